# shellcheck shell=bash
# Diagrams, as a press and other programs read them.

# plates FILE: for each of cyan, magenta, yellow and black, 1 if it has any ink.
plates() {
    gs -q -o - -sDEVICE=inkcov "$1" | awk '{ print ($1 > 0), ($2 > 0), ($3 > 0), ($4 > 0) }'
}

test_diagram_is_black_only() {
    need_drawing
    need gs
    need qpdf
    for row in 'print:0 0 0 1' 'grey:0 0 0 1' 'color:1 1 1 1'; do
        gounki-diagram --theme "${row%:*}" --ply 13w --arrow Rb2b4 --caption '1 0 0 rg (0 0 1 RG' \
            --size 80 --bleed 3 -o a.pdf "$GAME"
        equal "$(plates a.pdf)" "${row#*:}"
        run 0 qpdf --check a.pdf
        pdftotext a.pdf - | has - '1 0 0 rg (0 0 1 RG'
    done
}

# dots FILE: the first page in grey, its top left 300 by 200 pixels, a pixel a line.
dots() {
    pdftoppm -gray -r 150 -W 300 -H 200 "$1" | tail -c 60000 | od -An -v -tu1 -w1
}

test_back_ends_agree_on_the_rule_figures() {
    need_drawing
    for program in gs pdflatex pdftoppm; do need $program; done
    local options=(--theme grey --size 2in)
    "$SAMPLES/rule-figures.sh" pdf "${options[@]}"
    "$SAMPLES/rule-figures.sh" eps "${options[@]}"
    "$SAMPLES/rule-figures.sh" tex "${options[@]}" --standalone
    for name in 05-deploy-SSC-circles 06-rebounds 08-sacrifice 09-win; do
        dots $name.pdf >wanted
        pdflatex -halt-on-error -interaction=nonstopmode -jobname tikz $name.tex >log
        gs -q -dEPSCrop -sDEVICE=pdfwrite -o eps.pdf $name.eps
        for other in tikz eps; do
            different=$(dots $other.pdf | paste wanted - | awk '($1 - $2) ^ 2 > 160 ^ 2 { n++ } END { print n + 0 }')
            [ "$different" -lt 300 ] || fail "$name as $other differs in $different of 60000 pixels"
        done
    done
}
