# shellcheck shell=bash
# gounki-repair, and the hints of gounki-check.

SHEETS=$ROOT/tests/data/sheets

main_line() {
    as_json '[.moves[].move] | join(" ")' "$@"
}

# slip SED: the 2003 game, a move a line with no numbers or result, changed by that script.
slip() {
    as_json '.moves[].move' "$GAME" | sed "$1" | paste -sd' '
}

# mends SED KINDS: that slip is repaired into the 2003 game.
mends() {
    slip "$1" >sheet.gkr
    run 0 gounki-repair sheet.gkr
    has err '[repaired]'
    has out '[%was '
    equal "$(findings out) $(main_line out)" " $(main_line "$GAME")"
    equal "$(gounki-repair -q --to json sheet.gkr | jq -r '[.status, (.candidates[0].changes | map(.kind) | unique[])] | join(" ")')" "repaired $2"
}

test_the_sample_sheets_give_the_2003_game() {
    for file in from-the-other-side.txt late-error.txt; do
        run 0 gounki-repair "$SHEETS/$file"
        equal "$(main_line out)" "$(main_line "$GAME")"
    done
    has out 'f3-d5 {[%was f3-h5]}'
    has err 'late-error.txt:7:4: warning: 7. f3-h5 is changed to f3-d5 [repaired]'
    equal "$(gounki-repair -q --to json "$SHEETS/late-error.txt" | jq -c '[.record, .status, .candidates[0].changes]')" \
        '[1,"repaired",[{"kind":"character","ply":13,"line":7,"column":4,"was":"f3-h5","now":"f3-d5"}]]'
}

test_each_kind_of_slip() {
    mends '1s/c1/cl/' character
    mends '13s/.*/c3-e5/' mirror
    mends '13s/d5/?5/' unreadable
    mends '13s/.*/???/' unreadable
    mends 13d missing-ply
    slip 9,10d | run 1 gounki-repair --to json
    jq -r '.candidates[:2][] | [(.changes | map(.kind) | unique[]), .moves[]] | join(" ")' out | has - "missing-pair $(main_line "$GAME")"
    mends '11h; 12 { H; G }' repeated-pair
    mends '11 { h; d }; 12 { x; H; d }; 13G' swapped
    mends '$!N; s/\(.*\)\n\(.*\)/\2\n\1/' columns
    mends '1s/c1/cl/; 13s/d5/h5/' character
    slip '1s/c1/cl/; 13s/d5/h5/' | run 1 gounki-repair --max-slips 1
    has err '[no-repair]'
}

test_valid_records_pass_untouched() {
    { printf 'A title\n' && sed 's/ 2\. /   2./' "$GAME" "$SAMPLES/annotated.gkr"; } >valid.gkr
    for file in valid.gkr "$SHEETS/semicolons.csv" "$SAMPLES/go-9x9.sgf"; do
        gounki-repair -q "$file" | cmp - "$file"
        gounki-repair -q <"$file" >piped
        cmp piped "$file"
    done
    equal "$(gounki-repair -q --to json valid.gkr | jq -r .status | paste -sd' ')" 'valid valid'
}

test_a_tie_is_never_guessed() {
    echo '1. b2-b3 ??? 2. b3-b4 *' >tie.gkr
    run 1 gounki-repair tie.gkr
    cmp out tie.gkr
    has err '[ambiguous-repair]'
    has err "look up Black's move 1"
    has err '--pick 2: '
    gounki-repair -q --to json tie.gkr >found.json 2>/dev/null || true
    equal "$(jq -c '[.status, (.candidates | length)]' found.json)" '["ambiguous",10]'
    run 0 gounki-repair --pick 2 tie.gkr
    equal "$(main_line out)" "$(jq -r '.candidates[1].moves | join(" ")' found.json)"
}

test_the_other_sheet_settles_a_tie() {
    echo '1. b2-b3 ??? 2. b3-b4 a7-a6 *' >white.txt
    printf '1;b2-b3;g7-g6\n2;b3-b9;a7-a6\n' >black.csv
    run 0 gounki-repair --with black.csv white.txt
    equal "$(main_line out)" 'b2-b3 g7-g6 b3-b4 a7-a6'
    echo '1. b2-b3 e7-e6 *' | run 0 gounki-repair --with black.csv
    has err '[other-sheet]'
}

test_in_place() {
    { cat "$SAMPLES/annotated.gkr" "$SHEETS/late-error.txt" && printf '\n---\nwhite: A\n---\nb2-b3 ??? *\n'; } >club.gkr
    run 1 gounki-repair -w club.gkr
    head -c "$(wc -c <"$SAMPLES/annotated.gkr")" club.gkr | cmp - "$SAMPLES/annotated.gkr"
    equal "$(main_line --record 2 club.gkr)" "$(main_line "$GAME")"
    has club.gkr 'b2-b3 ??? *'
    sed 's/f3-d5/f3-h5/' "$SHEETS/semicolons.csv" | tee before >sheet.csv
    run 2 gounki-repair -w sheet.csv
    cmp before sheet.csv
    { cat "$SHEETS/semicolons.csv" sheet.csv; } | run 0 gounki-repair
    equal "$(main_line out | uniq -c | tr -s ' ')" " 2 $(main_line "$GAME")"
}

test_a_hopeless_record_fails_within_its_budget() {
    repeat 30 'a1-h8 ' >hopeless.gkr
    run 1 gounki-repair hopeless.gkr
    has err '[no-repair]'
    cmp out hopeless.gkr
    run 1 gounki-repair --budget 10 "$SHEETS/late-error.txt"
    has err '--budget allows more'
}

test_stones_are_repaired_where_the_rules_tell() {
    echo '1. K1O L9 2. N10 *' | run 0 gounki-repair --game pente
    equal "$(main_line --game pente out)" 'K10 L9 N10'
}

test_check_hints_at_one_character_in_the_first_mebibyte() {
    run 1 gounki-check "$SHEETS/late-error.txt"
    has out 'if 7. f3-h5 was f3-d5, the rest is legal'
    { printf -- '---\n---\n' && cat "$SHEETS/late-error.txt"; } >late.gkr
    cat late.gkr "$GAMES" "$GAMES" "$GAMES" "$GAMES" late.gkr >archive.gkr
    for jobs in 1 2; do
        run 1 gounki-check -j$jobs archive.gkr
        equal "$(grep -c empty-origin out) $(grep -c 'the rest is legal' out)" '2 1'
    done
}
