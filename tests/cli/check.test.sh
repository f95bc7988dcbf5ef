# shellcheck shell=bash
# gounki-check, and what all the tools share.

test_the_published_game_is_clean() {
    need_shared
    run 0 gounki-check "$SHARED/records/gounki/portable-2003.txt"
    empty out
    equal "$(cat err)" "1 record, 31 plies, 0 errors, 0 warnings"
    equal "$(last '[.ply, .position, .winner]' "$SHARED/records/gounki/portable-2003.txt")" "[31,\"$GAME_END\",\"white\"]"
}

test_every_sample_but_the_mistakes_is_clean() {
    for sample in "$SAMPLES"/*.{gkr,sgf}; do
        [ "$sample" = "$SAMPLES/mistakes.gkr" ] || run 0 gounki-check --strict "$sample"
    done
    run 1 gounki-check "$SAMPLES/mistakes.gkr"
    equal "$(cat err)" "9 records, 16 plies, 6 errors, 7 warnings"
}

test_an_error_reads_like_a_compilers() {
    printf -- '---\nwhite: Ж\n---\n{ё}\t1. a1-a2+ a8-a7 2. a2-b2+ *\n' >club.gkr
    run 1 gounki-check -q club.gkr
    empty err
    diff - out <<'TEXT'
club.gkr:4:15: error: the circle on a8 cannot reach a7: circles move diagonally [unreachable]
    4 | {ё} 1. a1-a2+ a8-a7 2. a2-b2+ *
      |               ^~~~~
note: it can play a8-b7+
TEXT
    run 1 gounki-check --board club.gkr
    has out 'note: the position is cscscscs/scscscsc/8/8/8/8/(SC)SCSCSCS/1CSCSCSC b 1'
    run 1 gounki-check --color always club.gkr
    has out $'\033[1;31merror:'
    on_terminal 'gounki-check club.gkr || true' | has - $'\033[1;31m'
    on_terminal 'NO_COLOR=1 gounki-check club.gkr || true' | lacks - $'\033[1;31m'
}

# Each action of the annotated game in turn, variations included, starts from an empty cell.
test_one_wrong_action_anywhere_gives_one_error() {
    gounki-fmt --strip comments "$SAMPLES/annotated.gkr" >game.gkr
    as_json '.. | objects | select(.move) | .move' game.gkr | wc -l >count
    local tried=0 line column
    while IFS=: read -r line column; do
        {
            cat "$GAME"
            sed "${line}s/^\(.\{$((column - 1))\}\)../\1h4/" game.gkr
            echo '1. b2-b4 *'
        } >three.gkr
        run 1 gounki-check -q --to json three.gkr
        equal "$(jq -r '"\(.record) \(.line) \(.column) \(.code)"' out | paste -sd,)" \
            "2 $((line + $(wc -l <"$GAME"))) $column empty-origin,3 $(wc -l <three.gkr) 4 unreachable"
        tried=$((tried + 1))
    done < <(awk '/^---/ { rules++ } rules == 2 {
        for (at = 1; match(substr($0, at), /[a-h][1-8][-x*]/); at += RSTART + 2) print NR ":" at + RSTART - 1 }' game.gkr)
    equal "$tried" "$(cat count)"
}

test_the_ply_counts_along_a_variation() {
    run 1 gounki-check --to json <<<'1. b2-b3 g7-g6 2. b3-b4 (2. d2-d3 g6-g4) g6-g5 3. b4-b6 *'
    equal "$(jq -c '[.file, .ply]' out | paste -sd' ')" '["-",4] ["-",5]'
    run 1 gounki-check --to json <<<$'---\ngame: chess\n---\n*'
    equal "$(jq -c '[.ply, .severity, .hints]' out)" '[null,"error",[]]'
}

test_strict_ignore_and_explain() {
    echo '1. b2-b3+ *' >marked.gkr
    run 0 gounki-check marked.gkr
    run 1 gounki-check --strict marked.gkr
    run 0 gounki-check --strict --ignore move-number,false-mark marked.gkr
    empty out
    run 2 gounki-check --ignore nonsense marked.gkr
    run 0 gounki-check --explain ko
    equal "$(cat out)" 'ko: A ko may not be retaken at once.'
    run 2 gounki-check --explain nonsense
}

test_reports_for_programs_parse() {
    cp "$SAMPLES/mistakes.gkr" 'a, b<&>%.gkr'
    run 1 gounki-check --to sarif 'a, b<&>%.gkr' "$GAME"
    equal "$(jq -c '.runs[0] | [(.results | length), .results[0].locations[0].physicalLocation]' out)" \
        '[13,{"artifactLocation":{"uri":"a%2C%20b%3C%26%3E%25.gkr"},"region":{"startLine":4,"startColumn":11,"endLine":4,"endColumn":16}}]'
    equal "$(jq -c '.runs[0] | [.results[].ruleId] - [.tool.driver.rules[].id]' out)" '[]'
    run 0 gounki-check --to sarif "$GAME"
    equal "$(jq -c '.runs[0].results' out)" '[]'
    run 1 gounki-check --to junit 'a, b<&>%.gkr' "$GAME"
    equal "$(xmllint --xpath 'concat(count(//testcase), " ", count(//failure), " ", //testsuite/@failures, " ", //testcase/@classname)' out)" \
        '10 6 6 a, b<&>%.gkr'
    run 1 gounki-check --to junit --strict 'a, b<&>%.gkr'
    equal "$(xmllint --xpath 'count(//failure)' out)" 9
    run 1 gounki-check --to github 'a, b<&>%.gkr'
    equal "$(head -n 1 out)" '::error file=a%2C b<&>%25.gkr,line=4,col=11,endLine=4,endColumn=16,title=unreachable::the circle on a8 cannot reach a7: circles move diagonally%0Ait can play a8-b7+'
}

test_directories_are_walked_in_byte_order() {
    mkdir -p top/b top/.hidden
    for name in top/a.gkr top/B.PGN top/b/c.txt top/.hidden/d.gkr top/.e.gkr top/f.rec; do echo '1. b2-b4 *' >"$name"; done
    echo '1. b2-b4 *' | gzip >top/g.gkr.gz
    echo 'Minutes of the meeting' >top/notes.txt
    ln -s .. top/b/loop
    run 1 gounki-check --to json top/
    equal "$(jq -r '"\(.file) \(.severity)"' out | paste -sd,)" \
        'top/B.PGN error,top/a.gkr error,top/b/c.txt error,top/g.gkr.gz error,top/notes.txt warning'
    run 1 gounki-check --to json --include '*.rec' top
    equal "$(jq -r .file out)" top/f.rec
}

test_a_missing_file_does_not_stop_the_others() {
    run 2 gounki-check missing.gkr "$SAMPLES/mistakes.gkr"
    has err 'gounki-check: missing.gkr: No such file or directory'
    has out '[unreachable]'
}

test_records_are_picked_and_keep_their_numbers() {
    run 1 gounki-check --to json --record 2,5-6,9- "$SAMPLES/mistakes.gkr"
    equal "$(jq -r .record out | uniq | paste -sd' ')" '2 5 6 9'
    run 2 gounki-check --record 12 "$SAMPLES/mistakes.gkr"
    has err 'there is no record 12: it has 9'
}

test_misuse_exits_2() {
    for options in --nonsense -Z --to '--to x' '--from latex' '--game chess' '--encoding x' '--record 0' '--record 3-2' '-j x' \
        '--color red' '--schema missing' '--read-spelling missing'; do
        # shellcheck disable=SC2086 # several words
        run 2 gounki-check "$GAME" $options
        has err 'gounki-check: '
    done
}

test_gounki_runs_the_tools() {
    run 0 gounki
    has out '  convert '
    run 1 "$BUILD/bin/gounki" check "$SAMPLES/mistakes.gkr"
    run 0 gounki help fmt
    has out 'Usage: gounki-fmt'
    equal "$(gounki --version | cut -d' ' -f2)" "$(gounki-uniq --version | cut -d' ' -f2)"
    run 2 gounki nonsense
    run 2 gounki ../x
}

test_a_club_schema_adds_its_rules() {
    printf '[White "A"]\n[Date "2003.??.??"]\n[Board "x"]\n*\n' >club.pgn
    equal "$(findings --schema "$ROOT/grammar/club-schema.yaml" club.pgn)" \
        '1:1:error:missing-key 2:8:warning:bad-value 3:9:warning:bad-value'
    run 0 gounki-check --strict --schema "$ROOT/grammar/club-schema.yaml" "$GAME"
    printf 'white:\n  pattern: "(a"\n' >bad.yaml
    run 2 gounki-check --schema bad.yaml "$GAME"
    has err "bad.yaml:2:12: bad pattern '(a' at offset 2"
    printf 'white: {requird: yes}\n' >bad.yaml
    run 2 gounki-check --schema bad.yaml "$GAME"
    has err "bad.yaml:1:9: 'requird' is not known"
}

# says TEXT PLACE WORDS: checking it gives one error, at that place, and says those words.
says() {
    printf '%b' "$1" >slip
    run 1 gounki-check slip
    equal "$(grep ': error: ' out | cut -d: -f2,3)" "$2"
    has out "$3"
}

test_a_slip_in_the_layout_is_named() {
    says '---\nwhite: A\n\tblack: B\n---\n*\n' 3:2 'as it is indented'
    says '---\nwhite: A\n  black: B\n---\n*\n' 3:3 'as it is indented'
    says '---\nclock:\n\tbase: 5\n---\n*\n' 3:2 'with spaces'
    says '---\nclock:\n    base: 5\n  more: 2\n---\n*\n' 4:3 'as it is indented'
    says '---\nwhite: A\n  ---\nb2b3 *\n' 1:1 'must not be indented'
    says '[{"moves":[]}]\n' 1:1 'not in an array'
    says '[\n  {\n    "moves": []\n  }\n]\n' 1:1 'not in an array'
    says '---\nwhite: A\n---\n1. Q16 D4 *\n' 4:4 'game: go'
    says '1. c1-b1 a8-b7 2. b1-c2,c3 *\n' 1:19 "'b1-c2,c3'"
    says '1. c1-b3 *\n' 1:4 'goes one step'
    says '1. A1-A9 *\n' 1:4 'cannot read'
    lacks out 'game: go'
}

test_a_second_schema_is_not_taken_for_the_only_one() {
    run 2 gounki-check --schema "$ROOT/grammar/club-schema.yaml" --schema "$ROOT/grammar/metadata.yaml" "$GAME"
    has err twice
}

test_the_output_names_its_form() {
    for name in report.json report.sarif report.xml report.txt; do
        run 1 gounki-check -o $name "$SAMPLES/mistakes.gkr"
    done
    equal "$(head -n 1 report.json | jq -r .code) $(jq -r .version report.sarif)" 'unreachable 2.1.0'
    has report.xml '<testsuite'
    has report.txt ': error: '
    gounki-replay --ply 1 -o plies.jsonl "$GAME"
    equal "$(jq -r .move plies.jsonl)" c1-b1+
}

test_every_form_gives_the_end_of_a_diagnostic() {
    printf '1. □c1-b1+ a8-a7 *\n1. b2 -\n b5 *\n' >game.gkr
    run 1 gounki-check --to json game.gkr
    equal "$(jq -c '[.line, .column, .end_line, .end_column]' out | paste -sd' ')" '[1,12,1,17] [2,4,3,4]'
    run 1 gounki-check --to sarif game.gkr
    equal "$(jq -c '.runs[0].results[1].locations[0].physicalLocation.region' out)" '{"startLine":2,"startColumn":4,"endLine":3,"endColumn":4}'
    run 1 gounki-check --to github game.gkr
    has out '::error file=game.gkr,line=1,col=12,endLine=1,endColumn=17,title=unreachable::'
}
