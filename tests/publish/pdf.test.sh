# shellcheck shell=bash
# PDF, as poppler reads it.

AWKWARD='<script> & \input{x} 5% Ход'

# words FILE: a line for each word: page, left, top, right, bottom, text.
words() {
    pdftotext -bbox "$1" - | awk -F'"' '/<page / { page++ }
        /<word / { gsub(/^>|<.*/, "", $9); print page, $2, $4, $6, $8, $9 }'
}

booklet() {
    need_drawing
    need pdftotext
    gounki-moves --random 12 --seed 5 >random.gkr
    run 0 gounki-book --every 7 -o a.pdf "$@" "$SAMPLES"/{annotated.gkr,go-9x9.sgf,pente.gkr} random.gkr
}

test_text_stays_text_in_pdf() {
    need_drawing
    need pdftotext
    printf -- "---\nwhite: '%s'\n---\n1. c1-b1+ {%s} *\n" "$AWKWARD" "${AWKWARD/\}/\\\}}" >a.gkr
    gounki-book --columns 1 -o book.pdf a.gkr
    equal "$(pdftotext book.pdf - | grep -cF "$AWKWARD")" 2
    gounki-diagram --size 100 --caption '{white}' -o figure.pdf a.gkr
    equal "$(pdftotext figure.pdf - | grep -cF "$AWKWARD")" 1
    for file in book.pdf figure.pdf; do
        equal "$(pdffonts $file | awk 'NR > 2 { print $(NF - 4) }' | sort -u)" yes
    done
}

test_nothing_overflows_or_overlaps() {
    local paper width height
    while read -r paper width height; do
        booklet --paper "$paper"
        words a.pdf >all
        [ "$(wc -l <all)" -gt 1000 ]
        # Each word is within the margins, and its middle is in no other word.
        awk -v w="$width" -v h="$height" '
            $2 < 0.085 * w || $4 > 0.915 * w || $3 < 20 || $5 > h - 20 { print "outside:", $0 }
            $1 != page { page = $1; n = 0 }
            { x = ($2 + $4) / 2; y = ($3 + $5) / 2
              for (i = 0; i < n; i++)
                  if (x > l[i] && x < r[i] && y > t[i] && y < b[i]) print "overlaps:", $0
              l[n] = $2; t[n] = $3; r[n] = $4; b[n++] = $5 }' all >faults
        empty faults
    done <<<$'a4 595 842\na5 420 595'
}

test_nothing_is_stranded() {
    booklet --paper a5
    pdftotext -f 4 -raw a.pdf text
    [ "$(grep -Ec '^[0-9]+\. Player ' text)" -ge 10 ]
    equal "$(grep -Ec '(^| )[0-9]+\.(\.\.)?$' text || true)" 0
    # Above a page's number is no heading or diagram, and below its running head no caption.
    awk -v RS='\f' -F'\n' 'NF > 4 { last = $(NF - 1) ~ /^[0-9]+$/ ? $(NF - 2) : $(NF - 1)
        if (last ~ /Player | · |^[0-9]$/ || $2 ~ /^(After|Figure) [0-9]/) print $2, last }' text >faults
    empty faults
}

test_contents_give_the_true_pages() {
    booklet
    pdftotext -raw -l 1 a.pdf - | grep -E '^[0-9]+\. Player .* Player [0-9]+ [0-9]+$' >entries
    equal "$(wc -l <entries)" 12
    while read -r entry; do
        pdftotext -f "${entry##* }" -l "${entry##* }" -raw a.pdf text
        has text "${entry% *}"
    done <entries
}

test_pdf_png_and_tikz_agree() {
    need_drawing
    need pdftoppm
    # The PNG's pixels, by way of a PDF that holds it.
    need pdflatex
    local options=(--theme grey --size 2in --ply 13w "$SAMPLES/2003-beta-test.gkr")
    gounki-diagram -o direct.pdf "${options[@]}"
    gounki-diagram -o image.png "${options[@]}"
    gounki-diagram --standalone -o tikz.tex "${options[@]}"
    printf '%s\n' '\documentclass{article}\usepackage{graphicx}\begin{document}' \
        '\hoffset=-1in \voffset=-1in \pdfpagewidth=2in \pdfpageheight=2in' \
        '\shipout\hbox{\includegraphics{image.png}}\end{document}' >png.tex
    for name in png tikz; do pdflatex -halt-on-error -interaction=nonstopmode $name.tex >log; done
    for name in direct png tikz; do
        pdftoppm -gray -r 600 -x 500 -W 700 -H 700 $name.pdf | tail -c 490000 |
            od -An -v -tu1 -w1 >$name.dots
    done
    for name in png tikz; do
        different=$(paste direct.dots $name.dots | awk '($1 - $2) ^ 2 > 128 ^ 2 { n++ } END { print n + 0 }')
        [ "$different" -lt 2500 ] || fail "$name differs in $different of 490000 pixels"
    done
}
