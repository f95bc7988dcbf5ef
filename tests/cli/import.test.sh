# shellcheck shell=bash
# What the tools do with text that people typed. tests/data/typed has the forms that are read.

mail() {
    printf '%s\n' 'From: ann@example.org' 'Subject: our game' '' 'Hello Bo,' '' 'White: Ann' 'Black: Bo' '' \
        '1. c1-b1 a8-b7' "2. b1-b2 $1" '-- ' 'Ann, telephone 555 0100'
}

test_the_envelope_of_a_mail_reaches_no_output() {
    for ending in '' 1-0; do
        mail "$ending" >game.txt
        for command in convert 'convert --to json' 'convert --to markdown' grep sort uniq merge replay; do
            # shellcheck disable=SC2086 # several words
            run 0 gounki-$command -q game.txt game.txt
            has out b1-b2
            for private in 555 example.org Hello; do lacks out $private; done
        done
    done
}

test_text_that_is_set_aside_is_never_lost_in_place() {
    mail 1-0 | tee before >game.txt
    for tool in convert sort uniq grep; do
        run 2 gounki-$tool -o game.txt game.txt
        cmp before game.txt
    done
    run 0 gounki-fmt -w game.txt
    has game.txt 'Hello Bo,'
    has game.txt 'telephone 555 0100'
    equal "$(as_json '[.meta.white, (.moves | length), .result, .comments]' game.txt)" '["Ann",3,"1-0",null]'
}

test_a_short_deployment_does_not_tear_a_game_in_two() {
    printf -- '---\nwhite: A\n---\n1. c1-b1 a8-b7 2. b1*c3 b7*c6,c5 3. a2-b3 1-0\n---\nwhite: C\n---\n1. a2-b3 *\n' >games.gkr
    right_or_wrong gounki-sort -q -o games.gkr games.gkr
    has games.gkr '1. c1-b1 a8-b7 2. b1*c3 b7*c6,c5 3. a2-b3 1-0'
    run 1 gounki-check games.gkr
    has err '2 records, 3 plies, 1 error'
}

test_a_comment_comes_back_from_a_table_as_a_comment() {
    for comment in 'Result: 1-0' 'White: Bo' 'Round 7: A - B' 'White resigns' '1. b2-b3' '...' '- **white:** A' '| 1 | a |'; do
        echo "{$comment} 1. c1-b1 {$comment} a8-b7 *" >game.gkr
        for format in markdown wiki; do
            equal "$(gounki-convert --to $format game.gkr | as_json .)" "$(as_json . game.gkr)"
        done
        run 0 gounki-convert --to csv game.gkr
        has err '[lossy]'
        echo "1. c1-b1 a8-b7 {$comment} *" >game.gkr
        equal "$(gounki-convert --to csv game.gkr | as_json .)" "$(as_json . game.gkr)"
    done
}

test_a_null_move_shows_a_threat_only_in_a_variation() {
    equal "$(echo '[Event "a"] 1. c1-b1 a8-b7 (1... -- 2. b1-b2 {the threat}) 2. a2-b3 *' | findings)" ''
    equal "$(echo '[Event "a"] 1. c1-b1 -- 2. b1-b2 *' | findings)" 1:22:error:no-pass
}

test_the_list_of_games_reads_back_as_records_with_no_moves() {
    local facts='[.game, .meta.white, .meta.black, .meta.round, .meta.event, .result]'
    cat "$SAMPLES"/{league,pente}.gkr "$GAME" >games.gkr
    for format in text csv; do
        gounki-stats --games --to $format games.gkr >list
        run 0 gounki-check --strict list
        has err ' 0 plies'
        diff <(as_json "$facts" games.gkr) <(as_json "$facts" list)
    done
}

test_a_date_in_place_of_a_result_or_a_move_blames_the_spreadsheet() {
    for table in 'Round,White,Black,Result\n1,A,B,01-Jan\n' 'No;White;Black\n1;c1-b1;a8-b7\n2;02/01/2026;\n'; do
        printf '%b' "$table" | run 1 gounki-check
        has out 'the spreadsheet has changed what was typed'
    done
}

test_csv_can_start_with_a_byte_order_mark() {
    gounki-convert -q --set white=Zoé --bom -o games.csv "$GAME" "$GAME"
    equal "$(head -c 9 games.csv)" $'\xef\xbb\xbfrecord'
    equal "$(grep -c $'\xef\xbb\xbf' games.csv) $(as_json .meta.white games.csv | paste -sd' ')" '1 Zoé Zoé'
    gounki-convert -q --bom -o 'by/{white}.csv' "$GAME"
    equal "$(head -c 9 by/MGounki.csv)" $'\xef\xbb\xbfrecord'
}

test_a_format_that_is_only_read_cannot_be_asked_for() {
    run 2 gounki-convert -o game.gib "$SAMPLES/go-9x9.sgf"
    has err 'gib is only read'
}

# Vim's gqq replaces one line by what gounki-fmt --part makes of it.
test_a_game_stays_the_same_when_any_one_line_is_formatted() {
    for file in "$GAME" "$SAMPLES/annotated.gkr"; do
        gounki-fmt --width 60 --record 1 "$file" >game.gkr
        as_json . game.gkr >wanted
        for line in $(seq "$(wc -l <game.gkr)"); do
            {
                head -n $((line - 1)) game.gkr
                sed -n "${line}p" game.gkr | right_or_wrong gounki-fmt -q --part 2>/dev/null
                tail -n +$((line + 1)) game.gkr
            } | as_json . | cmp - wanted || fail "line $line of $file"
        done
    done
}

test_a_wrong_file_is_as_wrong_after_formatting() {
    printf '%s\n' 'Ann - Bo' '0-1' 'or 0-0' 'White: Cy' '1. c1b1 1-0' '' '1. a2b3 0-1' >games.txt
    run 1 gounki-fmt games.txt
    has err 'games.txt:4:1: note: this record is not tidied'
    diff <(head -n 5 games.txt) <(head -n 5 out)
    has out '1. a2-b3 0-1'
    cp out tidied.txt
    equal "$(gounki-check tidied.txt 2>&1 | grep -c ': error:')" 1
    run 1 gounki-fmt --set event=Open games.txt
    has out 'white: Cy'
}
