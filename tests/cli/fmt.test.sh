# shellcheck shell=bash
# gounki-fmt.

test_formatted_files_stay_as_they_are() {
    gounki-fmt "$GAMES" | cmp - "$GAMES"
    run 0 gounki-fmt --check "$GAME" "$SAMPLES"/{annotated,position,pente}.gkr
}

test_everything_typed_survives() {
    cat >game.gkr <<'TEXT'
Club night

{above}
---
# who played
White:   "A"   # the guest
...
c1 b1 $1 ; first
a8xb7 ( 1... a7a6!? {a  b
 c \} d} ) 7. b1 * c2 c3
1-0 {below} ; the end
TEXT
    run 0 gounki-fmt game.gkr
    diff - out <<'TEXT'
Club night

{above}
---
# who played
White:   "A"   # the guest
...
1. c1-b1+ $1 ; first
1... a8-b7+ (1... a7-a6!? {a  b
 c \} d}) 2. b1*c2+,c3 1-0 {below} ; the end

TEXT
}

test_formatting_twice_changes_nothing_in_any_layout() {
    # The paris spelling could not say which way out this variation takes.
    sed 's/e6\*f7,g8,OUT/e6-f7/' "$SAMPLES/annotated.gkr" >annotated.gkr
    as_json . annotated.gkr >wanted
    gounki-convert --to pgn annotated.gkr >annotated.pgn
    for layout in wrap lines columns; do
        for spelling in standard loose long figurine paris; do
            for file in annotated.gkr annotated.pgn; do
                gounki-fmt --layout $layout --spelling $spelling --width 30 "$file" >once
                gounki-fmt --layout $layout --spelling $spelling --width 30 once | cmp - once
                as_json . once | cmp - wanted
                ! grep -qE '(^|[ (])[0-9]+\.+$' once || fail "a number ends a line: $layout $spelling"
            done
        done
    done
}

test_layouts_and_width() {
    echo '1. c1-b1+ a8-b7+ 2. b1*c2,c3 {c} b7-b6 *' >game.gkr
    equal "$(gounki-fmt --layout lines game.gkr 2>&1 | head -n 1)" "game.gkr:1:34: error: the double circle on b7 cannot reach b6: circles move diagonally [unreachable]"
    sed -i s/b7-b6/b7-c6/ game.gkr
    equal "$(gounki-fmt --layout lines game.gkr)" $'1. c1-b1+ a8-b7+\n2. b1*c2+,c3 {c}\n2... b7-c6\n*'
    equal "$(gounki-fmt --layout columns game.gkr)" $'  1. c1-b1+            a8-b7+\n  2. b1*c2+,c3 {c}\n  2. ...               b7-c6\n*'
    equal "$(gounki-fmt --width 24 --spelling figurine "$GAME" | tail -n +9 | wc -L)" 24
    equal "$(gounki-fmt --width 0 "$GAME" | wc -l)" 10
}

test_a_wrong_record_is_copied_unchanged() {
    printf -- '---\nround: 2\n---\n1.  b2 b4   {kept}  g7 g6\n\n\n' >wrong.gkr
    cat - wrong.gkr "$GAME" <<<'b2b3 *' >three.gkr
    run 1 gounki-fmt three.gkr
    printf '1. b2-b3 *\n\n' | cat - wrong.gkr "$GAME" | cmp - out
}

test_each_format_stays_itself() {
    equal "$(gounki-fmt <<<'[white "A"] [Date "12 April 2003"] b2 b3 *')" $'[white "A"]\n[Date "12 April 2003"]\n\n1. b2-b3 *'
    equal "$(gounki-fmt --spelling long <<<$'A2-B3\n\n g7-g6 ')" $'a2-b3\ng7-g6'
    run 0 gounki-fmt "$SAMPLES/go-9x9.sgf"
    cmp out "$SAMPLES/go-9x9.sgf"
    has err gounki-convert
    echo b2-b3 >one.txt
    run 2 gounki-fmt one.txt one.txt
}

test_strip_keeps_the_commands_of_play() {
    printf -- '---\ngame: go\n---\n{a} 1. Q16! {b [%%setup W:A1] [%%clk 1]} (1. D4) D4 {c} *\n' >game.gkr
    equal "$(gounki-fmt --strip comments,variations,glyphs game.gkr | tail -n +4)" '1. Q16 {[%setup W:A1]} 1... D4 *'
    run 2 gounki-fmt --strip moves game.gkr
}

test_check_lists_what_would_change() {
    echo 'b2b3 *' >loose.gkr
    sed 's/$/\r/' "$GAME" >dos.gkr
    run 1 gounki-fmt --check loose.gkr "$GAME" dos.gkr "$SAMPLES/go-9x9.sgf"
    equal "$(cat out)" $'loose.gkr\ndos.gkr'
    run 0 gounki-fmt -w loose.gkr dos.gkr
    run 0 gounki-fmt --check loose.gkr dos.gkr
    cmp dos.gkr "$GAME"
}

test_in_place_keeps_the_mode_and_follows_links() {
    mkdir real
    echo 'b2b3 *' >real/game.gkr
    chmod 640 real/game.gkr
    ln -s real/game.gkr link.gkr
    run 0 gounki-fmt -w link.gkr
    [ -L link.gkr ]
    equal "$(stat -c %a real/game.gkr) $(cat real/game.gkr) $(ls -A real)" '640 1. b2-b3 * game.gkr'
    stat -c %i real/game.gkr >inode
    run 0 gounki-fmt -w real
    equal "$(stat -c %i real/game.gkr)" "$(cat inode)"
}

test_in_place_keeps_records_that_are_not_picked() {
    printf 'b2b3 *\nd2d3 *\nf2f3 *\n' >three.gkr
    run 0 gounki-fmt -w --record 2 three.gkr
    equal "$(cat three.gkr)" $'b2b3 *\n1. d2-d3 *\n\nf2f3 *'
}

test_in_place_refuses_what_it_cannot_do() {
    echo 'b2b3 *' | gzip >game.gkr.gz
    cp game.gkr.gz before
    run 2 gounki-fmt -w game.gkr.gz
    cmp game.gkr.gz before
    run 2 gounki-fmt -w
    run 2 gounki-fmt -w -o other before
}

test_a_file_that_mixes_encodings_is_not_rewritten() {
    { printf '1. c1b1 1-0\n\n' && iconv -f UTF-8 -t UTF-16 "$GAME"; } | tee before >mixed.gkr
    run 2 gounki-fmt -w mixed.gkr
    cmp before mixed.gkr
    run 1 gounki-convert mixed.gkr
    has err '[bad-byte]'
}

test_the_usual_start_keeps_its_tag() {
    printf '[White "Ann"]\n[FEN "startpos"]\n\n1. c1-b1+ *\n\n' >game.pgn
    run 0 gounki-fmt game.pgn
    cmp game.pgn out
}
