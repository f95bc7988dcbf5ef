# shellcheck shell=bash disable=SC2016 # backquotes are Markdown's here
# shellcheck disable=SC2153 # GAME is in lib.sh
# Reading and checking articles.

# found TEXT [OPTION...]: the findings in an article, which may hold printf's escapes.
found() {
    printf '%b\n' "$1" >a.md
    findings "${@:2}" a.md
}

# block LANGUAGE TEXT: a fenced block.
block() {
    printf '```%s\\n%s\\n```\\n' "$1" "$2"
}

test_the_samples_are_clean() {
    run 0 gounki-check --strict "$SAMPLES"/*.md
    run 0 gounki-check "$SAMPLES/premiers-pas.md"
    has err '1 record, 7 plies, 0 errors'
}

# Each move in turn is made to start from a ninth rank, and then from the fifth cell of the h file,
# where no piece of these games ever stands.
test_a_wrong_move_in_the_sample_is_placed() {
    cp "$SAMPLES/puzzles.gkr" .
    awk '/^```/ { fenced = !fenced } { at = 0; rest = $0
        while (!fenced && match(rest, /`[0-9]+\.[^`]*`/)) {
            start = at + RSTART; span = substr(rest, RSTART, RLENGTH); at += RSTART + RLENGTH - 1; rest = substr($0, at + 1)
            for (i = 1; i < length(span); i++) if (substr(span, i, 2) ~ / [a-h]/) print NR, start + i } }' \
        "$SAMPLES/learn-gounki.md" >moves
    equal "$(wc -l <moves)" 35
    while read -r line column; do
        sed -E "${line}s/^(.{$column})./\\19/" "$SAMPLES/learn-gounki.md" >a.md
        equal "$(findings a.md)" "$line:$column:error:syntax"
        sed -E "${line}s/^(.{$((column - 1))})../\\1h5/" "$SAMPLES/learn-gounki.md" >a.md
        equal "$(findings a.md)" "$line:$column:error:empty-origin"
    done <moves
}

test_a_table_reports_a_sheet_with_no_round_that_may_count_twice() {
    echo '[Round "1"] [White "A"] [Black "B"] 1-0' >list.pgn
    printf '[White "A"] [Black "B"] %s 1-0\n' c1-b1 a2-b3 >sheets.pgn
    for table in crosstable standings; do
        equal "$(found "$(block gounki-stats "file: [list.pgn, sheets.pgn]\ntable: $table")")" 2:1:error:bad-article
        run 1 gounki-check a.md
        has out 'sheets.pgn:2: error: this sheet has no round'
    done
    equal "$(found "$(block gounki-stats 'file: [list.pgn, sheets.pgn]\ntable: players')")" ''
    equal "$(found "$(block gounki-stats 'file: sheets.pgn')")" ''
}

test_places_count_characters_in_quotes_lists_and_tables() {
    equal "$(found '> - é **`1. c1-b1+\n>   a8-a5`**')" 2:5:error:unreachable
    equal "$(found '| é | b |\n|---|---|\n| é | `1. a1-a3` |')" 3:11:error:unreachable
    equal "$(found '\xef\xbb\xbf---\r\ntitle: é\r\n---\r\n\r\né `1. a1-a3`\r')" 5:7:error:unreachable
    equal "$(found '> ```gounki\n> 1. c1-b1+ *\n>\n> 1. c1-b1+ {é} a8-a5 *\n> ```')" 4:17:error:unreachable
    equal "$(found "$(block gounki-diagram '- {caption: é, thne: x}')")" 2:16:error:bad-article
    echo '**`1. a1-a3`**' >a.md
    run 1 gounki-check --board a.md
    has out '    1 | **`1. a1-a3`**'
    has out 'note: the position is'
}

test_variations_branch_from_the_game_or_go_on() {
    local game='**`1. c1-b1+ a8-b7+ 2. b1-b2+`**'
    equal "$(found "$game"' `1... g7-g6` then `2. h2-h3 g6-g5` or `2... g6-f6` or `1. b2-b3`')" ''
    equal "$(found "$game"' `1... c7-c6` then `2. b2-b3` but\n\n`2. b1-b2+`, `2... c7-c6`')" ''
    equal "$(found "$game"' `1... c7-c6`\n\n`2. b2-b3 c6-c5`')" 3:11:error:empty-origin
    equal "$(found "$game"' `2... c7-c6 3. b2-b4`\n\n`3... c6-c5`')" 3:2:error:bad-article
    equal "$(found "$game"' `2... c7-c6` **`2... b8-b7+ 3. b2-b4`** **`1. b2-b3`**')" ''
    equal "$(found '`1. b2-b3` or `1. d2-d3 c7-c6`')" ''
}

test_an_error_stops_only_its_own_line() {
    equal "$(found '**`1. b2-b3 b7-b4 2. zz`** **`2... zz`** `2. zz`\n\n`1... a7-a5`\n\n**`1. a1-a3`**')" \
        '1:13:error:unreachable 3:7:error:unreachable 5:7:error:unreachable'
}

test_numbers_marks_glyphs_and_results() {
    equal "$(found '**`1. b2-b3 c7-c6 3. b3-b4`**')" 1:19:error:move-number
    equal "$(found '**`1. b2-b3 2.`**')" 1:13:error:move-number
    equal "$(found '**`1. b2-b3 c7-c6 2.`**')" 1:19:error:syntax
    equal "$(found '**`1. b2-b3+!? $14 1… c7 c6 0-1`**')" 1:7:warning:false-mark
    equal "$(found '`1.0`, `2.`, `3.14 is pi`, `2) first` and `d4` are code.')" ''
    equal "$(found "$(block gounki-diagram '{position: 7s/S7/8/8/8/8/8/8 w, start: yes}')"'**`1. a7-a8 h8-h7 2. a8-OUT 0-1`**')" \
        4:29:error:result-mismatch
}

test_stones_may_be_counted_one_by_one() {
    local front='---\ngame: go\nsize: 9\n---\n'
    equal "$(found "$front"'**`1. E5 2. C3 3. G7`** but `3. C4 4. G7`')" ''
    equal "$(found "$front"'**`1. E5 C3 2. G7`** but `2. C4 G7` or\n\n`1... G7`')" ''
    equal "$(found "$front"'**`1. E5 2. C3 3. G7`** but `3. C3`')" 5:33:error:occupied
    equal "$(found "$front"'**`1. Q16`**' | cut -d: -f1-3)" 5:7:error
    equal "$(found '**`1. K10 L9`**' --game pente)" ''
}

test_figures_are_checked() {
    cp "$GAME" game.gkr
    local d=gounki-diagram
    equal "$(found "$(block $d 'position: 9/8 w')")" 2:11:error:bad-position
    equal "$(found "$(block $d 'then: 1. b2-b3 b7-b4')")" 2:16:error:bad-article
    equal "$(found "$(block $d 'actions: c7-c6 b2-b3 d2-d5')")" 2:22:error:bad-article
    equal "$(found "$(block $d '{file: game.gkr, ply: 99}')")" 2:23:error:bad-article
    equal "$(found "$(block $d '{file: game.gkr, record: 2}')")" 2:26:error:bad-article
    equal "$(found "$(block $d '{file: game.gkr, ply: 15b, start: yes}')"'**`16. e6*d7,c8,OUT`** `15. a1-a2`')" 4:25:error:bad-article
    equal "$(found "$(block $d 'caption: {move}')")" 2:10:error:bad-article
    equal "$(found "$(block $d 'a: &a b\nc: *a')")" 3:4:error:bad-article
    equal "$(found "$(block gounki-daigram '')")" 1:4:error:bad-article
    equal "$(found "$(block gounki '')" | cut -d: -f3-)" error:no-records
    equal "$(found '`{SSCC}` `{Sc}` `{scc}` `{other}`')" '1:2:error:bad-article 1:11:error:bad-article'
}

test_references_must_lead_somewhere() {
    equal "$(found '# Été 2003!\n[](#a) [x](#été-2003) [x](#%C3%A9t%C3%A9-2003)\n'"$(block gounki-diagram 'id: a')")" ''
    equal "$(found 'See [](#none).')" 1:8:error:bad-article
    equal "$(found "$(block gounki-diagram '[{id: a}, {id: a}]')")" 2:16:error:bad-article
    equal "$(found '[x](javascript:alert)')" 1:5:warning:bad-article
    run 1 gounki-check --strict a.md
}

test_files_stay_within_the_folder() {
    mkdir -p in/sub in-other
    cp "$GAME" in/sub/game.gkr
    cp "$GAME" in-other/game.gkr
    ln -s ../in-other/game.gkr in/link.gkr
    for name in ../in-other/game.gkr "$PWD/in-other/game.gkr" link.gkr; do
        printf '%b' "$(block gounki-book "file: $name")" >in/a.md
        equal "$(findings in/a.md)" 2:7:error:missing-file
        run 0 gounki-check --allow-outside in/a.md
    done
    printf '%b' "$(block gounki-book 'file: [sub/game.gkr, sub, none.gkr]')" '![x](none.png) ![x](sub/game.gkr)' >in/a.md
    equal "$(findings in/a.md)" '2:22:error:missing-file 2:27:error:missing-file 4:6:error:missing-file 4:21:error:bad-article'
    printf -- '---\nspelling: ../in-other/game.gkr\nallow-outside: yes\n---\n' >in/a.md
    equal "$(findings in/a.md)" '2:11:error:missing-file 3:1:error:bad-article'
}

test_a_wrong_record_in_a_file_has_both_places() {
    printf '1. b2-b3 *\n1. a1-a3 *\n' >games.gkr
    equal "$(found "$(block gounki-book 'file: games.gkr')")" '2:7:error:bad-article 2:4:error:unreachable'
    run 1 gounki-check a.md
    has out 'games.gkr:2:4: error'
    equal "$(found "$(block gounki-book '{file: games.gkr, record: 1}')")" ''
    run 2 gounki-check -o games.gkr a.md
    run 2 gounki-check -o a.md a.md
}

test_a_record_that_is_named_md_is_still_a_record() {
    cp "$GAME" game.md
    run 0 gounki-check game.md
    has err '31 plies'
    equal "$(found '1. a1-a3 *')" 1:4:error:unreachable
    equal "$(found '---\ntitle: Notes\n---\n1. Buy a board.\n2. Play.')" ''
    equal "$(findings --stdin-name x.md <<<'1. a1-a3 *')" 1:4:error:unreachable
    equal "$(findings --stdin-name x.md <<<'See `1. a1-a3`')" 1:9:error:unreachable
}

test_limits_of_an_article() {
    equal "$(found "$(repeat 40 '>') deep" | cut -d: -f3-)" error:limit
    repeat 1700000 'ten bytes ' >a.md
    equal "$(findings a.md)" 1:1:error:limit
}

test_a_line_may_be_thought_of_past_the_last_move() {
    need_drawing
    printf '%s\n\n' 'Try `1. b2-b3 g7-g6`.' 'After **`1. c1-b1+`** Black may answer `1... a8-b7+ 2. b1-b2+`.' \
        "$(printf '```gounki-diagram\ncaption: After {move}\n```')" >a.md
    for format in pdf tex html; do
        run 0 gounki-book -o a.$format a.md
        empty err
    done
    has a.html 'After 1. c1-b1+'
    lacks a.html '%node'
}

test_a_figure_keeps_its_own_theme_in_markdown() {
    need_drawing
    printf '```gounki-diagram\ntheme: color\n```\n' >a.md
    gounki-book --theme color -o color.md a.md
    gounki-book --theme print -o print.md a.md
    cmp color-01.png print-01.png
}

test_latex_and_markdown_keep_their_pictures_apart() {
    need_drawing
    gounki-diagram --size 20 -o board.png "$GAME"
    printf 'A `{SC}` and\n\n![a board](board.png)\n' >a.md
    gounki-book -o set.tex a.md
    gounki-book -o set.md a.md
    has set.tex set-picture-01.png
    cmp set-picture-01.png board.png
}

test_the_look_of_a_block_holds_for_the_board_of_a_web_page() {
    need_drawing
    cp "$SAMPLES/go-9x9.sgf" .
    look='no-coordinates: yes\nflip: yes\ntheme: print'
    printf '%b' "$(block gounki-book "file: go-9x9.sgf\n$look")" >block.md
    printf '%b' "---\n$look\n---\n$(block gounki-book 'file: go-9x9.sgf')" >front.md
    gounki-book -o block.html block.md
    gounki-book -o front.html front.md
    has block.html 'class="board"'
    cmp block.html front.html
}
