# shellcheck shell=bash
# The web page, in a real browser, on a phone held both ways and on a desktop.

make_pages() {
    need_drawing
    need chromium
    cat >game.gkr <<'RECORD'
---
white: </script><script>document.title = 1</script>
black: Averyveryveryveryveryveryveryveryveryveryveryveryverylongnamewithoutaspace
event: A & B
---
1. c1-b1+ a8-b7+ (1... h8-h7+ {A comment.} 2. g1-g2+ {[%diagram] [%cal Gb2b4]}) 2. b1-b2+ *
RECORD
    cat >puzzles.gkr <<'RECORD'
---
position: 1(sc)(sc)1(ss)3/8/8/4(SC)3/(SSC)2(cc)(CCS)3/8/8/8 w 1
---
1. e4-g6 e8-d8 2. g6*f7,e8,OUT 1-0
---
position: 8/8/8/3S1(ccs)2/8/s5(SS)1/5C2/1S1(CC)4 b 1
---
1... f5-d3 2. b1-c1 d3*c2,b1,OUT 0-1
---
position: 8/c6c/3(cc)4/2(SS)5/1(CCS)5(SS)/1s6/8/8 w 1
---
1. c5-c7 d6xb4 2. c7-OUT 1-0
RECORD
    gounki-book -o game.html game.gkr
    gounki-book --puzzles 2x2 -o puzzles.html puzzles.gkr
    gounki-book -o annotated.html "$SAMPLES/annotated.gkr"
    gounki-book -o two.html "$GAME" "$SAMPLES/pente.gkr"
    gounki-book -o article.html "$SAMPLES/learn-gounki.md"
    awk 'BEGIN { printf "(;SZ[19]"; for (i = 0; i < 120; i++) printf ";%s[%c%c]", i % 2 ? "W" : "B", 97 + i % 19, 97 + 3 * int(i / 19); print ")" }' |
        gounki-book -o go.html
    echo '(;SZ[9];B[aa];W[bb];B[cc];W[dd](;B[ee])(;B[ff]LB[ff:1];W[gg];B[hh]))' |
        gounki-book -o numbered.html
}

browse() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --user-data-dir="$PWD/profile"
        --allow-file-access-from-files --hide-scrollbars '--window-size=1400,1000')
    [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
    run 0 chromium "${flags[@]}" "$@"
}

# on_every_screen SCENES [FLAG]: runs those of scenes.js, and expects the lines of standard input.
on_every_screen() {
    local wanted
    wanted=$(cat)
    cp "$ROOT"/tests/publish/{drive,scenes}.js .
    echo '<!DOCTYPE html><meta charset="utf-8"><body><script src="drive.js"></script><script src="scenes.js"></script>' >drive.html
    browse --virtual-time-budget=120000 "${@:2}" --dump-dom "file://$PWD/drive.html#$1" </dev/null
    sed -n 's/^saw //p' out >seen
    for screen in phone sideways desktop; do
        diff <(echo "$wanted") <(sed -n "s/^$screen: //p" seen) || fail "on the screen '$screen'" "$(grep Error seen)"
    done
}

test_games_in_chromium() {
    make_pages
    on_every_screen keys,fits,forward,address,stones,second,covered <<'SEEN'
ArrowRight ArrowRight ArrowDown ArrowRight ArrowLeft ArrowUp: 1. c1-b1+, 1... a8-b7+, 1... h8-h7+, 2. g1-g2+, 1... h8-h7+, 1... a8-b7+
click: 2. g1-g2+, 2. g1-g2+
as its diagram: true
sign of a variation: true
main line: 1... a8-b7+, false
Home: Start
as at first: true
choice: 1... h8-h7+
Escape End: 1... a8-b7+, 2. b1-b2+
scripts: 3, A &amp; B
game, live: true, true
game, still: true, true
puzzles, live: true, true
puzzles, still: true, true
article, live: true, true
article, still: true, true
annotated: 31 plies, 31 in view, 4 with their comments
go: 120 plies, 120 in view, 0 with their comments
reloaded: 6... b7-b5, 10. N12
back: 6... b7-b5, 10. N12
back again: 6... b7-b5, Start
shared: 10. N12, true
number: 3. H2, 3. H2
L11: Captures: 0 by Black, 0 by White
K9: Captures: 0 by Black, 2 by White
Right: 6... b7-b5, 1. K10, false
tapped: 12. f2-f4, true, true
buttons: 8, true
SEEN
}

test_puzzles_and_articles_in_chromium() {
    make_pages
    on_every_screen answers,tries,article,contrast --force-high-contrast <<'SEEN'
Right at the top: 0, Start, []
at the end: []
asked for: [game-2], true
way back: true
e4 e5: That is not the solution., true
e4 e4 e4 g6: That follows the solution., false
g6 f7 e8 OUT: Solved., false
again: Tap your move on the board., true
e4 g6: That follows the solution., false
g6 h7 h6: That is not the solution., false
g6 h7 g8 OUT: Solved., false
solution open: 0
board at first: false
tapped: 3. b2*c3,c4,c5, true, true
as its figure: true
tapped: 15... e8-d7, true, true
Right: 16. e6*f7,g8,OUT, true
closed: false
forced: true, true
SEEN
}

# printed PAGE: its text, with the layout kept and a form feed after each sheet.
printed() {
    browse --no-pdf-header-footer --print-to-pdf=printed.pdf "file://$PWD/$1"
    pdftotext -layout printed.pdf printed.txt
}

sheet() {
    awk -v RS='\f' "NR == $1" printed.txt
}

test_printing_from_chromium() {
    make_pages
    need pdftotext
    printed puzzles.html
    equal "$(tr -cd '\f' <printed.txt | wc -c)" 2
    sheet 1 | grep -q 'Puzzle 1 .*Puzzle 2'
    equal "$(sheet 1 | grep -o 'to move' | wc -l)" 3
    sheet 1 | lacks - e4-g6
    sheet 2 | has - e4-g6
    sheet 2 | has - c7-OUT

    # Where one of many puzzles breaks the page, its heading goes with it.
    cat puzzles.gkr{,,,,} | gounki-book --puzzles 2x3 -o many.html
    printed many.html
    for number in 1 2 3; do
        equal "$(sheet $number | grep -o 'Puzzle [0-9]' | wc -l)" "$(sheet $number | grep -o 'to move' | wc -l)"
    done

    printed 'annotated.html#game-1/3'
    has printed.txt 'Final position'
    lacks printed.txt Start
    lacks printed.txt '«'
}
