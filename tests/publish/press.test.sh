# shellcheck shell=bash
# Booklets and articles, as a press and an editor's own tools take them.

test_a_booklet_is_black_only_whole_and_reproducible() {
    need_drawing
    need gs
    need qpdf
    local options=(--theme grey --bleed 3mm --every 5 "$SAMPLES"/{annotated.gkr,go-9x9.sgf})
    gounki-book -o a.pdf "${options[@]}"
    equal "$(gs -q -o - -sDEVICE=inkcov a.pdf | awk '{ print ($1 + $2 + $3 > 0), ($4 > 0) }' | sort -u)" '0 1'
    run 0 qpdf --check a.pdf
    pdfinfo -box a.pdf | grep -Eq 'TrimBox: +8\.50 +8\.50 '
    gounki-book "${options[@]}" | cmp - a.pdf
}

# phrase_words LANGUAGE: the words of its phrases, without their gaps.
phrase_words() {
    sed -n 's/^[a-z0-9-]*: "\(.*\)"$/\1/p' "$ROOT/grammar/languages/$1.yaml" | sed 's/{[a-z-]*}//g' | words
}

words() {
    grep -oE '[[:alpha:]]{3,}' | sed 's/.*/\L&/' | sort -u
}

test_a_french_booklet_has_no_english() {
    need_drawing
    need pdflatex
    # shellcheck disable=SC2016 # glyphs
    printf -- '---\ndate: 2003-04-12\nround: 2\ntermination: resignation\n---\nc1b1 $22 {[%%diagram]} (b2b3) a8b7 $11 1-0\n' >games.gkr
    gounki-convert -q "$SAMPLES"/{go-9x9.sgf,pente.gkr,go-problem.sgf} | gounki-fmt --strip comments --unset title --unset event \
        --unset source --unset annotator --unset white --unset black >>games.gkr
    gounki-fmt --strip comments --unset title --unset source --unset event --unset white --unset black "$SAMPLES/puzzles.gkr" >puzzles.gkr
    comm -23 <(phrase_words en) <(phrase_words fr) | grep -vx out >english
    for input in games.gkr '--puzzles 2x2 puzzles.gkr'; do
        # shellcheck disable=SC2086 # several words
        for format in pdf html tex; do gounki-book --language fr -o "book.$format" $input; done
        pdflatex -halt-on-error -interaction=nonstopmode -jobname tex book.tex >log
        has book.html '<html lang="fr"'
        for format in pdf html tex; do
            case $format in
            pdf) pdftotext book.pdf - ;;
            tex) pdftotext tex.pdf - ;;
            html) sed '/<style/,/<\/style>/d; /<script/,/<\/script>/d' book.html | tr '\n' ' ' |
                sed -E 's/<[^>]*(aria-label|title|alt)="([^"]*)"[^>]*>/ \2 /g; s/<[^>]*>/ /g' ;;
            esac >text
            has text Noirs
            equal "$format: $(words <text | comm -12 - english | paste -sd' ')" "$format: "
        done
    done
}

test_the_sample_articles_are_set_in_every_format() {
    need_drawing
    need pdflatex
    for name in learn-gounki premiers-pas bulletin; do
        for format in pdf html tex; do
            run 0 gounki-book -o "$name.$format" "$SAMPLES/$name.md"
            empty err
        done
        run 0 qpdf --check "$name.pdf"
        pdflatex -halt-on-error -interaction=nonstopmode -jobname tex "$name.tex" >log || fail "$(tail log)"
        lacks tex.log Overfull
        equal "$(pdftotext -raw "$name.pdf" - | grep -Ec '(^| )[0-9]+\.\.\.$' || true)" 0
    done
    pdfinfo learn-gounki.pdf | grep -Eq '^Pages: +4$'
    run 0 gounki-check --prove --strict "$SAMPLES/learn-gounki.md"
}

test_pandoc_makes_a_word_file_with_all_the_figures() {
    need_drawing
    need pandoc
    gounki-book -o plain.md "$SAMPLES/learn-gounki.md"
    run 0 pandoc --fail-if-warnings -o plain.docx plain.md
    local figures
    figures=$(grep -o '!\[' plain.md | wc -l)
    [ "$figures" -ge 19 ]
    equal "$(pandoc -t native plain.docx | grep -ow Image | wc -l)" "$figures"
    pandoc -t plain --wrap none plain.docx | has - 'b2*c3,c4,c5'
}

test_a_wrong_article_writes_nothing() {
    need_drawing
    cp "$SAMPLES"/puzzles.gkr .
    for change in 's/7\. f3-d5/7. f3-d6/' 's/^mark: d5,b5/marc: d5/' 's/^file: puzzles/file: none/'; do
        sed "$change" "$SAMPLES/learn-gounki.md" >wrong.md
        for format in pdf md; do
            run 1 gounki-book -o "set.$format" wrong.md
            grep -Eq '^wrong.md:[0-9]+:[0-9]+: error' err
            equal "$(echo set*)" 'set*'
        done
    done
}
