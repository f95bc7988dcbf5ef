# shellcheck shell=bash
# Tools in pipelines, and held open by another program.

FEW='s7/8/8/8/8/8/8/6S1 w 1'

# hold COMMAND...: starts it on two pipes. ask TEXT sends it text, and answer prints its next line.
hold() {
    rm -f questions answers
    mkfifo questions answers
    "$@" <questions >answers 2>err &
    held=$!
    exec 8>questions 9<answers
}

ask() {
    printf '%b' "$1" >&8
}

answer() {
    local line
    IFS= read -r -t 60 line <&9 || fail "no answer came" "$(cat err)"
    printf '%s\n' "$line"
}

# release STATUS: ends its input, leaves the rest of its output in ./out and expects that status.
release() {
    local status=0
    exec 8>&-
    cat <&9 >out
    wait "$held" || status=$?
    equal "$status" "$1"
}

test_each_position_is_answered_before_the_next_is_sent() {
    hold gounki-moves --position - --to json
    ask "$FEW\n"
    equal "$(answer)" '{"file":"-","record":1,"ply":0,"position":"'"$FEW"'","moves":["g1-f1","g1-g2","g1-h1"]}'
    ask '\nnonsense\n'
    equal "$(answer | jq -c '[.record, has("error")]')" '[3,true]'
    ask "$GAME_END\r\n"
    equal "$(answer | jq -c '[.record, .moves[0]]')" '[4,"b5*b4,a3,b2"]'
    release 1
    empty out
    has err 'gounki-moves: -:3: '
}

test_positions_in_text_and_lines_that_are_none() {
    { echo "$FEW" && repeat 70000 8 && printf '\n%s\0\n%s' "$FEW" "$FEW"; } >lines
    run 1 gounki-moves --position - --stdin-name list <lines
    equal "$(paste -sd, out)" g1-f1,g1-g2,g1-h1,,g1-f1,g1-g2,g1-h1,
    has err 'list:2: the line is longer than 64 KiB'
    has err 'list:3: the line holds a NUL'
    run 1 gounki-moves --position - --perft 2 <lines
    equal "$(paste -sd, out)" 6,6
    run 2 gounki-moves --position - --game chess <lines
}

test_moves_as_json() {
    equal "$(gounki-moves --to json --position "$FEW" --perft 2 --divide | jq -c '[.file, .record, .divide, .perft]')" '[null,null,[2,2,2],6]'
    gounki-moves --ply 12b -o moves.jsonl "$GAME"
    equal "$(jq -r '.file, .record, .ply, .position, .moves[]' moves.jsonl)" \
        "$(printf '%s\n' "$GAME" 1 24 && gounki-replay --ply 24 --to position "$GAME" && gounki-moves --ply 24 "$GAME")"
    gounki-moves --random 2 --to pgn | has - '[Result '
    run 2 gounki-moves --to pgn "$GAME"
}

test_standard_input_can_be_named() {
    cp "$SAMPLES/mistakes.gkr" wrong
    run 1 gounki-check --stdin-name 'my club.gkr' <wrong
    has out 'my club.gkr:4:11: error'
    equal "$(gounki-grep -l --invalid --stdin-name piped wrong - <"$SAMPLES/mistakes.gkr" | paste -sd,)" wrong,piped
    equal "$(as_json .meta.source --set 'source={file}' --stdin-name wrong <"$GAME")" wrong
    run 2 gounki-check --stdin-name '' <wrong
}
