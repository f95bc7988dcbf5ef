# shellcheck shell=bash
# gounki-diagram. What needs TeX, poppler or a browser is in tests/publish.

GAME=$SAMPLES/2003-beta-test.gkr

# query FILE XPATH: a value from an SVG file.
query() {
    sed 's/ xmlns="[^"]*"//' "$1" | xmllint --xpath "$2" -
}

# texts FILE: the words in the picture, one run a line.
texts() {
    sed -n 's/^<text[^>]*>\(.*\)<\/text>$/\1/p' "$1"
}

# shafts FILE: the points of the arrows of actions in a Gounki picture, where the centre of a1 is
# 110 810 and a cell is 100 wide.
shafts() {
    sed -n 's/^<path d="\([^"]*\)" fill="none" stroke="#b3261e" stroke-width="7.5".*/\1/p' "$1"
}

# word FILE OFFSET: a number of four bytes, as PNG stores them.
word() {
    echo $((16#$(od -An -tx1 -j"$2" -N4 "$1" | tr -d ' ')))
}

# A ko on 5x5: Black 7 takes White 2, and White 10 takes it back.
ko_game() {
    echo '(;GM[1]SZ[5];B[bb];W[cb];B[ca];W[da];B[cc];W[dc];B[ae];W[eb];B[db];W[ee];B[];W[cb])' >ko.sgf
}

test_text_is_the_default() {
    need_drawing
    run 0 gounki-diagram --ascii --ply 1 --arrow b2b4 --mark h8 --caption '{white}: {move}' "$GAME"
    has out 'Last played: 1. c1-b1+'
    has out 'Arrows: b2 to b4.'
    has out 'Marked: h8.'
    has out 'Black to move.'
    equal "$(tail -n 1 out)" 'MGounki: 1. c1-b1+'
    equal "$(tr -d '\n -~' <out)" ''
}

test_extension_chooses_the_format() {
    need_drawing
    for name in a.svg a.pdf a.PNG a.eps a.tex a.txt; do gounki-diagram -o "$name" "$GAME"; done
    xmllint --noout a.svg
    equal "$(head -c 5 a.pdf)" '%PDF-'
    equal "$(head -c 4 a.PNG | tail -c 3)" PNG
    has a.eps 'EPSF-3.0'
    has a.tex '\begin{tikzpicture}'
    lacks a.tex documentclass
    cmp a.txt <(gounki-diagram "$GAME")
    run 2 gounki-diagram -o a.jpg "$GAME"
    has err "'.jpg'"
}

test_same_input_gives_same_bytes() {
    need_drawing
    for to in svg pdf png eps tikz; do
        gounki-diagram --to $to --caption 'Ход {move}' -o one "$GAME"
        TZ=Asia/Tokyo LC_ALL=C LANGUAGE=ja gounki-diagram --to $to --caption 'Ход {move}' "$GAME" >two
        cmp one two
        lacks one CreationDate
    done
}

test_size_is_true() {
    need_drawing
    gounki-diagram --size 4.5cm -o a.svg "$GAME"
    equal "$(query a.svg 'concat(/svg/@width, " ", /svg/@height)')" '45mm 45mm'
    gounki-diagram --size 2in -o a.pdf "$GAME"
    has a.pdf '/MediaBox [ 0 0 144 144 ]'
    gounki-diagram --size 100pt -o a.eps "$GAME"
    has a.eps '%%BoundingBox: 0 0 100 100'
    gounki-diagram --size 2in --dpi 254 -o a.png "$GAME"
    equal "$(word a.png 16) $(word a.png 20) $(word a.png 41)" '508 508 10000'
}

test_themes_keep_to_their_inks() {
    need_drawing
    local options=(--ply 13w --arrow Rb2b4 --mark Gh8 --caption text "$GAME")
    gounki-diagram --theme print -o print.svg "${options[@]}"
    equal "$(grep -o '#[0-9a-f]\{6\}' print.svg | sort -u | paste -sd' ')" '#000000 #ffffff'
    gounki-diagram --theme grey -o grey.svg "${options[@]}"
    equal "$(grep -o '#[0-9a-f]\{6\}' grey.svg | grep -cv '#\(..\)\1\1' || true)" 0
    gounki-diagram --theme grey -o grey.tex "${options[@]}"
    has grey.tex 'black!25'
    lacks grey.tex rgb
    gounki-diagram --theme color -o color.tex "${options[@]}"
    has color.tex rgb
    gounki-diagram -o print.eps "${options[@]}"
    equal "$(grep -c ' rg$' print.eps || true)" 0
    # The depth and the colour type.
    for row in 'print 1 0' 'grey 8 0' 'color 8 2'; do
        gounki-diagram --theme "${row%% *}" --size 20 -o a.png "${options[@]}"
        equal "$(od -An -tu1 -j24 -N2 a.png | xargs)" "${row#* }"
    done
}

test_all_stacks_look_different() {
    need_drawing
    for stack in C S CC SS SC CCC SSS SSC CCS c s cc ss sc ccc sss ssc ccs; do
        [ ${#stack} = 1 ] || stack="($stack)"
        gounki-diagram --theme print --to svg --position "7s/8/8/8/8/8/8/${stack}6S w" |
            grep -v '<desc>' | cksum
    done >sums
    equal "$(sort -u sums | wc -l)" 18
}

test_arrow_bends_at_a_rebound() {
    need_drawing
    gounki-diagram --position 's7/8/6s1/8/6(CC)1/8/8/8 w' --then g4xg6 -o a.svg
    [[ $(shafts a.svg) == 'M710 510L810 410L7'* ]] || fail "$(shafts a.svg)"
    equal "$(query a.svg 'count(//circle[@r=17])')" 1 # the badge of a capture
    gounki-diagram --position 's7/8/8/8/8/8/6(SS)1/8 w' --then g2-g2 -o a.svg
    [[ $(shafts a.svg) == *' 727L810 727'*'L827 710'*'L810 693L'* ]] || fail "$(shafts a.svg)"
    gounki-diagram --position 's7/8/8/8/6(CC)1/8/8/8 w' --then g4-g6 --flip -o a.svg
    [[ $(shafts a.svg) == 'M210 410L110 510L'* ]] || fail "$(shafts a.svg)"
}

test_deployment_outlines_each_drop() {
    need_drawing
    local dashed='concat(count(//circle[@stroke-dasharray]), " ", count(//path[@stroke-dasharray]))'
    gounki-diagram --ply 5 -o a.svg "$GAME"
    equal "$(query a.svg "$dashed")" '1 2'
    equal "$(shafts a.svg | wc -l)" 3
    gounki-diagram --ply 4 --show next -o a.svg "$GAME"
    equal "$(query a.svg "$dashed")" '1 2'
    has a.svg 'Next: 3. b2*c3,c4,c5.'
    gounki-diagram --ply 5 --show none -o a.svg "$GAME"
    equal "$(query a.svg "$dashed")$(shafts a.svg)" '0 0'
    gounki-diagram --position '8/8/2(sss)5/8/8/8/8/7S b' --then 'c6*b6,a6,b6+' --show next \
        --theme print -o a.svg
    equal "$(query a.svg "$dashed")" '0 3'
}

test_exit_stays_in_the_picture() {
    need_drawing
    gounki-diagram -o a.svg "$GAME"
        # The piece that is still carried, between the board's edge at 60 and the picture's at 0.
    has a.svg '<path d="M285.5 3.5L334.5 3.5L334.5 52.5L285.5 52.5Z" fill="#ffffff"'
    gounki-diagram --position '7S/8/8/8/8/8/8/4c3 b' --then e1-OUT -o a.svg
    equal "$(query a.svg 'count(//circle[@cy=892])')" 1
    gounki-diagram --position '7S/8/8/8/8/8/8/4s3 b' --then e1-OUT --show next -o a.svg
    equal "$(query a.svg 'count(//path[@stroke-dasharray])')" 1
    equal "$(query a.svg 'string(//text[.="e"]/@x)')" 468 # out of its way
    gounki-diagram --position '7s/8/8/8/8/8/8/4S3 w' --options h8 --options e1 -o a.svg
    equal "$(query a.svg 'count(//*[@stroke-dasharray])')" 0
}

test_options_draws_every_move() {
    need_drawing
    for side in w b; do
        run 0 gounki-diagram --position "s7/8/8/8/3(SSC)4/8/8/8 $side" --options d4 -o a.svg
        equal "$(shafts a.svg | wc -l)" 8
        has a.svg 'd4 can move to b4, c4, c5, d5, d6, e4, e5, f4.'
    done
    run 0 gounki-diagram --position 's6S/8/8/8/8/8/8/8 w' --options h8
    has out 'h8 can move to OUT, g8.'
}

test_comments_ask_for_diagrams() {
    need_drawing
    echo '1. c1-b1+ {[%cal Gb2b4,Ra2a3] [%csl Yh8]} (1. a1-a2+ {[%diagram Not {move\}]}) {[%diagram]}
        a8-b7+ {[%csl Rz9]} *' >a.gkr
    run 0 gounki-diagram --ply marked -o 'm-%d.svg' a.gkr
    equal "$(echo m-*)" 'm-1.svg m-2.svg'
    has m-1.svg 'Arrows: b2 to b4, a2 to a3. Marked: h8.'
    equal "$(texts m-2.svg | tail -n 1)" 'Not 1. a1-a2+'
    run 0 gounki-diagram a.gkr
    has err 'warning: ply 2: [%csl Rz9] names a place that is not on the board'
    run 1 gounki-diagram --ply marked -o none.svg "$SAMPLES/stacks.gkr"
    has err 'nothing to draw'
    [ ! -e none.svg ]
}

test_series() {
    need_drawing
    run 0 gounki-diagram --ply all -o 'all-%02d.svg' "$GAME"
    equal "$(find . -name 'all-*' | wc -l)" 32
    run 0 gounki-diagram --ply 0,2b,15w-15b,last --caption '={ply} {move} {turn}' "$GAME"
    equal "$(grep '^=' out | paste -sd'|')" \
        '=0 the start White|=4 2... b8-b7+ White|=29 15. e5xe6 Black|=30 15... e8xe7 White|=31 16. e6*d7,c8,OUT Nobody'
    run 2 gounki-diagram --ply 1,2 -o one.svg "$GAME"
    has err 'more than one diagram'
    [ ! -e one.svg ]
}

test_then_plays_on() {
    need_drawing
    gounki-diagram --ply 2 --then '2. b1-b2+ b8-b7+' --caption '{ply} {move}' -o a.svg "$GAME"
    gounki-diagram --ply 4 --caption '{ply} {move}' -o b.svg "$GAME"
    cmp a.svg b.svg
    run 0 gounki-diagram --ply 1 --spelling long --caption '{move} {result} {round}|{x}' "$GAME"
    equal "$(tail -n 1 out)" '1. Sc1-b1+ 1-0 |{x}'
}

test_text_stays_text() {
    need_drawing
    local text='<script> & \input{x} 5% Ход'
    gounki-diagram --size 100 --caption "$text" --font 'A & B' -o a.svg "$GAME"
    equal "$(query a.svg 'string(//text[last()])')" "$text"
    run 0 gounki-diagram --size 100 --caption "$text" --standalone --font 'Some Font' -o a.tex "$GAME"
    has a.tex '\textless{}script\textgreater{} \& \textbackslash{}input\{x\} 5\% Ход'
    has a.tex '\setsansfont{Some Font}'
    has err lualatex
    run 0 gounki-diagram --caption $'a\e[31m\xff' "$GAME"
    lacks out $'\e'
}

test_long_caption_wraps() {
    need_drawing
    local text='White prepares a long deployment through the centre with 12. f2-f4, and Black is lost'
    gounki-diagram --no-coordinates --size 45 --caption "$text" -o a.svg "$GAME"
    [ "$(texts a.svg | wc -l)" -ge 3 ]
    equal "$(texts a.svg | paste -sd' ')" "$text"
    has a.svg '12. f2-f4,'
    text=$(printf '囲碁%.0s' {1..20})
    gounki-diagram --no-coordinates --caption "$text" -o a.svg "$GAME"
    equal "$(texts a.svg | wc -l) $(texts a.svg | tr -d '\n')" "3 $text"
}

test_missing_glyph_and_font_are_warnings() {
    need_drawing
    run 0 gounki-diagram --caption $'\xf4\x8f\xbf\xb0 ご 바둑 棋' --font 'No Such Font' -o a.pdf "$GAME"
    has err 'missing glyph: no installed font has U+10FFF0'
    has err "the font 'No Such Font' is not installed"
    run 0 gounki-diagram --caption Ход --font 'DejaVu Serif' -o a.pdf "$GAME"
    empty err
    has a.pdf DejaVuSerif
    has a.pdf FontFile
}

test_numbers_as_books_print_them() {
    need_drawing
    ko_game
    run 0 gounki-diagram --ascii --numbers 1-50 ko.sgf
    equal "$(cat out)" ' 5 .   .   X3  O4  .
 4 .   X1  O2  X9  O8
 3 .   .   X5  O6  .
 2 .   .   .   .   .
 1 X7  .   .   .   O10
   A   B   C   D   E
11 passes, 12 at 2'
    run 0 gounki-diagram --numbers 1-8,9- --no-coordinates -o 'f%d.svg' ko.sgf
    equal "$(texts f2.svg | paste -sd'|')" 'a|9|10|11 passes, 12 at a'
    run 0 gounki-diagram --ascii --numbers 1-4 --ply 9 ko.sgf
    has out ' 4 .  X1 .  X  O'
    run 0 gounki-diagram --ascii --numbers all --crop C5:E3 --flip ko.sgf
    has out ' 4 O8 X9 O2'
    has out '1, 7, 10 elsewhere, 11 passes'
    run 0 gounki-diagram --ascii --numbers all <<<'(;GM[1]SZ[3];B[aa];W[bb];B[cc]LB[aa:7][bb:A])'
    has out ' 3 X7'
    equal "$(tail -n 1 out)" '1 at 7, 2 at A'
}

test_stones_show_the_last_and_next_move() {
    need_drawing
    ko_game
    gounki-diagram --ply 9 -o a.svg ko.sgf
    equal "$(query a.svg 'count(//circle[@r=15])')" 1
    equal "$(query a.svg 'count(//path[@stroke="#b3261e"])')" 1 # where the stone was taken
    gounki-diagram --ply 8 --show next -o a.svg ko.sgf
    equal "$(query a.svg 'count(//circle[@stroke-dasharray])')" 1
    echo '(;GM[1]SZ[5];B[cc];W[bb];B[];W[]TB[aa][bb]TW[ee])' | gounki-diagram -o a.svg
    has a.svg 'B4 (dead)'
}

test_sgf_markup() {
    need_drawing
    echo '(;GM[1]SZ[9]AB[aa][bb]AW[cc]TR[aa:ab]SQ[bb]CR[cc]MA[dd]LB[ee:a\]<b>][ff:7]L[gg][hh]
        AR[ai:ci]LN[ia:ic];B[ii]VW[gg:ii];W[hi];B[gi]VW[])' >a.sgf
    run 0 gounki-diagram --ply 0 -o a.svg a.sgf
    has a.svg 'Arrows: A1 to C1, J9 to J7. Marked: H2 (b), G3 (a), F4 (7), E5 (a]&lt;b&gt;),'
    has a.svg 'D6 (cross), C7 (circle), A8 (triangle), B8 (square), A9 (triangle).'
    gounki-diagram --ply 2 -o a.svg a.sgf
    equal "$(texts a.svg | paste -sd' ')" 'G H J 1 2 3'
    gounki-diagram --ply 3 -o a.svg a.sgf
    equal "$(texts a.svg | wc -l)" 18
    run 0 gounki-diagram --ply 0 a.sgf
    has out '●△'
}

test_crop_keeps_true_coordinates() {
    need_drawing
    gounki-diagram --ply 0 --crop auto -o a.svg "$SAMPLES/go-problem.sgf"
    equal "$(texts a.svg | paste -sd' ')" 'N O P Q R S T 14 15 16 17 18 19'
    run 0 gounki-diagram --ascii --ply 0 --crop b2:a1 "$GAME"
    equal "$(head -n 3 out)" $' 2 C S\n 1 S C\n   a b'
}

test_bad_input_leaves_the_old_file() {
    need_drawing
    ko_game
    echo old >a.png
    while read -r status message options; do
        # shellcheck disable=SC2086 # a list of words
        run "$status" gounki-diagram -o a.png ${options//GAME/$GAME}
        has err "${message//_/ }"
        equal "$(cat a.png) $(echo a.png* .[a-z]*)" 'old a.png .[a-z]*'
    done <<'ROWS'
2 no_ply_99 --ply 1,99 GAME
2 names_no_ply --ply soon GAME
2 run_backward --ply 5-2 GAME
2 --size:_' --size 0mm GAME
2 --size:_' --size big GAME
2 --dpi:_' --dpi 0 GAME
2 too_large --size 2000mm --dpi 4800 GAME
2 print,_grey_or_color --theme pink GAME
2 --to:_' --to jpeg GAME
2 --font:_' --font a}b GAME
2 arrow_takes --arrow b2 GAME
2 mark_takes --mark i9 GAME
2 no_cell --options z1 GAME
1 no_stack_on_d4 --options d4 GAME
2 crop_takes --crop A1:Z9 ko.sgf
2 --numbers:_' --numbers 9-2 ko.sgf
2 one_range --numbers 1-2,3-4 --ply 4 ko.sgf
2 no_move_40 --numbers 40-50 ko.sgf
1 [unreachable] --ply 0 --then a2-a5 GAME
2 [bad-position] --position 8/8
2 no_ply --game go --position 2/2 --ply 3
2 one_or_the_other --position 8/8 GAME
ROWS
    run 1 gounki-diagram --ply 1 -o a.png <<<'1. a1-a5 *'
    equal "$(cat a.png)" old
}

test_failed_write_exits_2() {
    need_drawing
    [ -w /dev/full ] || skip "there is no /dev/full"
    for to in text svg pdf png eps tikz; do
        equal "$(gounki-diagram --to $to "$GAME" 2>err >/dev/full || echo $?)" 2
    done
}

test_marks_outlast_a_comment_and_territory_is_listed() {
    need_drawing
    gounki-diagram --ply 1 <<<'(;SZ[5];B[cc]TR[cc];C[More])' | has - 'C3 (triangle)'
    gounki-diagram --ply 1 <<<'(;SZ[5];B[cc]TR[cc];SQ[aa])' | lacks - triangle
    gounki-diagram <<<'(;SZ[5];B[cc];W[];B[]TB[aa:ab]TW[ee])' >out
    has out "Black's territory: A4, A5."
    has out "White's territory: E1."
    gounki-diagram --crop A1:B2 --numbers all <<<'(;SZ[5];B[cc];W[dd];B[ee];W[ae];B[aa])' | has - '1–3, 5 elsewhere'
}
