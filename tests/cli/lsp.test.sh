# shellcheck shell=bash
# gounki-lsp: each feature from Neovim, and then the protocol itself.

# in_neovim SCENARIO: runs one of tests/lsp/neovim.lua, with the manual's lines as the set-up.
in_neovim() {
    need nvim
    sed -n '/^local gounki/,/^\.Ed/p' "$ROOT/man/gounki-editors.7" | sed '$d' >init.lua
    HOME=$PWD XDG_CACHE_HOME=$PWD XDG_DATA_HOME=$PWD XDG_STATE_HOME=$PWD SCENARIO=$1 LC_ALL=C.UTF-8 \
        run 0 nvim --headless -n -i NONE -u init.lua -c "luafile $ROOT/tests/lsp/neovim.lua" </dev/null
}

test_neovim_marks_diagnostics_after_any_characters() {
    in_neovim diagnostics
}

test_neovim_marks_only_a_half_typed_move() {
    in_neovim half_typed
}

test_neovim_shows_the_board_at_a_move() {
    in_neovim hover
}

test_neovim_completes_moves_keys_and_names() {
    in_neovim completion
}

test_neovim_applies_repairs_and_fixes() {
    in_neovim actions
}

test_neovim_formats_a_file_and_a_range() {
    in_neovim formatting
}

test_neovim_lists_and_folds_games_and_variations() {
    in_neovim symbols
}

test_neovim_serves_articles() {
    in_neovim articles
}

# frame TEXT: one message, whatever it holds.
frame() {
    local LC_ALL=C
    printf 'Content-Length: %d\r\n\r\n%s' "${#1}" "$1"
}

# request ID METHOD [PARAMS] and notify METHOD [PARAMS]
request() { frame "{\"jsonrpc\":\"2.0\",\"id\":$1,\"method\":\"$2\",\"params\":${3:-null}}"; }
notify() { frame "{\"jsonrpc\":\"2.0\",\"method\":\"$1\",\"params\":${2:-null}}"; }

# begin [CAPABILITIES]
begin() { request '"start"' initialize "{\"capabilities\":${1:-null}}"; }

# open_text URI: opens standard input as that document, which the next functions are about.
open_text() {
    uri=$1
    {
        printf '{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"%s","version":1,"text":"' "$uri"
        LC_ALL=C sed -z 's/[\\"]/\\&/g; s/\n/\\n/g; s/\t/\\t/g'
        printf '"}}}'
    } >body
    printf 'Content-Length: %d\r\n\r\n' "$(wc -c <body)"
    cat body
}

# ask ID METHOD LINE CHARACTER
ask() {
    local at="{\"line\":$3,\"character\":$4}"
    request "$1" "textDocument/$2" "{\"textDocument\":{\"uri\":\"$uri\"},\"position\":$at,\"range\":{\"start\":$at,\"end\":$at}}"
}

# change VERSION LINE FROM TO TEXT
change() {
    notify textDocument/didChange "{\"textDocument\":{\"uri\":\"$uri\",\"version\":$1},\"contentChanges\":[{\"range\":
        {\"start\":{\"line\":$2,\"character\":$3},\"end\":{\"line\":$2,\"character\":$4}},\"text\":\"$5\"}]}"
}

# serve STATUS [OPTION]...: serves ./in, and leaves a message a line in ./messages.
serve() {
    run "$1" gounki-lsp "${@:2}" <in
    empty err
    sed 's/Content-Length: [0-9]*\r$//' out | jq -c 'select(.id != "start")' >messages
}

answers() { jq -rc "select(has(\"id\")) | $1" messages | paste -sd' '; }
published() { jq -c "select(.method == \"textDocument/publishDiagnostics\").params.diagnostics | map($1)" messages | paste -sd' '; }

test_the_server_keeps_to_its_life_cycle() {
    {
        request 1 shutdown
        open_text file:///early.gkr <<<'1. a1-a5'
        begin
        request 2 initialize '{}'
        request 3 shutdown
        request 4 shutdown
        notify exit
        request 5 shutdown
    } >in
    serve 0
    equal "$(jq -c '[.id, .error.code]' messages | paste -sd' ')" '[1,-32002] [2,-32600] [3,null] [4,-32600]'
    has messages '"id":3,"result":null'
    { begin && notify exit; } >in
    serve 1
    run 2 gounki-lsp --layout sideways </dev/null
    run 2 sh -c 'gounki-lsp <in >/dev/full'
}

test_bad_messages_get_errors_and_stop_nothing() {
    {
        begin
        frame '{"jsonrpc":'
        frame ''
        frame '[1]'
        frame '{"jsonrpc":"2.0","id":{},"method":"shutdown"}'
        frame '{"jsonrpc":"1.0","id":1,"method":"shutdown"}'
        frame '{"jsonrpc":"2.0","id":2,"method":7}'
        frame "$(repeat 5000 '[')"
        printf 'Content-Length: x\r\n\r\n{}'
        request 3 no/such
        printf 'Content-Length: 99999999999999999999\r\n\r\n'
        printf 'Content-Length: 2\r\n\r\n{"cut":"short"}\0\1'
        request 4 '$/unknown'
        notify '$/unknown'
        frame '{"jsonrpc":"2.0","id":77,"result":null}'
        printf 'Content-Type: application/vscode-jsonrpc; charset=latin1\r\n' && request 5 shutdown
        request 6 textDocument/hover '{"textDocument":{"uri":"file:///closed.gkr"}}'
        open_text file:///a.gkr <<<'1. c1-b1+'
        notify textDocument/didChange "{\"textDocument\":{\"uri\":\"$uri\"},\"contentChanges\":[3]}"
        request 7 textDocument/hover '[]'
        ask 8 completion -1 0
        ask 9 codeAction '"one"' 0
        ask 10 hover 9999 99999999999
        printf 'content-type: application/vscode-jsonrpc; charset=utf8\r\n' && ask '"é"' hover 0 4
    } >in
    serve 0
    equal "$(answers '"\(.id):\(.error.code)"')" 'null:-32700 null:-32700 null:-32600 null:-32600 1:-32600 2:-32600 null:-32700 null:-32700 3:-32601 null:-32700 null:-32700 4:-32601 5:-32600 6:-32602 7:-32602 8:-32602 9:-32602 10:null é:null'
    has messages '"message":"textDocument/didChange: a change needs a text'
    has messages 'White moves a square from c1 to b1, where it joins a circle.'
}

test_text_that_is_not_unicode_keeps_its_columns() {
    {
        begin
        open_text file:///a.gkr <<<'{} a1-a5 *'
        change 2 0 1 1 '\ud83d'
        change 3 0 1 1 $'\xff'
        change 4 0 1 1 '\u0000'
    } >in
    serve 0
    equal "$(published '.code, .range.start.character')" '["unreachable",3] ["unreachable",4] ["unreachable",5] ["bad-byte",1]'
}

test_columns_count_what_the_editor_asks_for() {
    for pair in utf-8:12 utf-16:7 utf-32:6 other:7; do
        { begin "{\"general\":{\"positionEncodings\":[\"${pair%:*}\"]}}" && open_text file:///a.gkr <<<'{é碁😀} a1-a5 *'; } >in
        serve 0
        equal "$(published .range.start.character)" "[${pair#*:}]"
    done
}

test_a_document_past_the_limits_gets_one_diagnostic() {
    { echo '1. a1-a5 *' && head -c $((16 << 20)) /dev/zero | tr '\0' ' '; } >large.gkr
    {
        begin
        open_text file:///large.gkr <large.gkr
        for method in hover completion codeAction formatting documentSymbol; do ask 1 $method 1 4; done
        change 2 1 0 99999999 ''
        open_text file:///deep.gkr <<<"c1-b1 $(repeat 300 '(c1-b1 ') $(repeat 300 ')') *"
        notify textDocument/didClose "{\"textDocument\":{\"uri\":\"$uri\"}}"
    } >in
    serve 0
    equal "$(published .code)" '["limit"] ["unreachable"] ["limit"] []'
    equal "$(answers .result)" 'null {"isIncomplete":true,"items":[]} [] [] []'
}

test_a_half_typed_move_marks_nothing_after_it() {
    local move
    {
        begin
        for move in B 'B[' 'B[c' 'B[cg'; do
            open_text file:///a.sgf <<<"(;GM[1]SZ[9];B[cc];W[gg];$move;W[gc])"
            open_text file:///a.sgf <<<"(;GM[1]SZ[9];B[cc];W[gg];$move"$'\n(;W[ee]C[a])(;W[dd]))'
        done
        open_text file:///a.gkr <<<'1. c1-b1+ a8-b7+ b1- (1... e7-d7+ 2. b1-b2+) *'
        open_text file:///a.gkr <<<'1. c1-b1+ a8-b7+ b1*c2 (e7-d7+) *'
        open_text file:///a.gkr <<<$'---\ngame: go\n---\n1. Q16 D4 2. Q4 D (2. D16 Q4 3. C3) *'
    } >in
    serve 0
    equal "$(published '.range | .end.character - .start.character')" '[1] [1] [2] [2] [3] [3] [4] [4] [3] [5] [1]'
}

test_a_repair_of_sgf_takes_out_only_a_move() {
    {
        begin
        open_text file:///a.sgf <<<'(;SZ[9];B[aa];W[aa];B[cc])'
        ask 1 codeAction 0 15
    } >in
    serve 0
    equal "$(answers '[.result[].edit.changes[][] | select(.newText == "").range | [.start.character, .end.character]] | sort')" '[[8,14],[14,20]]'
}

# One line of eight games that each lack an early move, which take about a second to repair.
open_slow_games() {
    open_text file:///a.gkr < <(repeat 8 "$(sed -n 2p "$ROOT/tests/data/conformance/sheets.tsv" | cut -f3 | sed -E 's/ [^ ]+/ ???/3') * ")
}

test_a_repair_holds_up_nothing_and_can_be_stopped() {
    {
        begin
        open_slow_games
        ask 1 codeAction 0 0
        ask 2 hover 0 0
        notify '$/cancelRequest' '{"id":1}'
        ask 3 codeAction 0 0
        change 2 0 0 0 ' '
    } >in
    serve 0
    equal "$(answers .id | cut -d' ' -f1)" 2
    equal "$(jq -sc 'map(select(.error) | [.id, .error.code]) | sort' messages)" '[[1,-32800],[3,-32801]]'
}

test_edits_name_their_version_and_symbols_are_flat_unless_the_editor_nests_them() {
    {
        begin '{"workspace":{"workspaceEdit":{"documentChanges":true}}}'
        open_text untitled:1 <<<'1. c1xb1 (1. a1-a2+) *'
        change 7 0 0 0 ' '
        ask 1 codeAction 0 5
        ask 2 documentSymbol 0 0
    } >in
    serve 0
    equal "$(answers 'select(.id == 1).result[].edit.documentChanges[] | [.textDocument.version, .edits[].newText]')" '[7,"c1-b1+"]'
    equal "$(answers 'select(.id == 2).result[] | [.name, .containerName, .location.range.start.character]')" '["Game 1",null,1] ["1. a1-a2+","Game 1",10]'
}

test_an_article_reads_only_files_in_its_folder() {
    mkdir 'my notes'
    cp "$GAME" 'my notes/inside.gkr'
    cp "$GAME" outside.gkr
    ln -s ../outside.gkr 'my notes/link.gkr'
    # shellcheck disable=SC2016 # Markdown's fences
    printf '```gounki-book\nfile: %s\n```\n' inside.gkr ../outside.gkr link.gkr "$PWD/outside.gkr" outside.gkr >article
    { begin && open_text "file://$PWD/my%20notes/a.md" <article && open_text untitled:a.md <article; } >in
    serve 0
    equal "$(published '"\(.range.start.line) \(.code)"')" \
        '["4 missing-file","7 missing-file","10 missing-file","13 missing-file"] ["1 missing-file","4 missing-file","7 missing-file","10 missing-file","13 missing-file"]'
    equal "$(echo my\ notes/*)" 'my notes/inside.gkr my notes/link.gkr'
}

test_the_server_finds_what_check_does_in_every_sample() {
    local files=("$SAMPLES"/*.{gkr,sgf,txt,md})
    {
        begin '{"general":{"positionEncodings":["utf-32"]}}'
        for file in "${files[@]}"; do open_text "file://$file" <"$file"; done
    } >in
    serve 0
    jq -r '.params | .uri as $uri | .diagnostics[] |
        "\($uri):\(.range.start.line + 1):\(.range.start.character + 1):\(.code)"' messages | sort >served
    run 1 gounki-check -q --to json "${files[@]}"
    jq -r '"file://\(.file):\(.line):\(.column):\(.code)"' out | sort -u | diff - served
}

test_sheets_are_served_and_other_text_is_left_alone() {
    {
        begin
        open_text file:///list.txt <<<'Milk and eggs'
        open_text file:///prices.csv <<<$'Item,Price\nMilk,2'
        open_text file:///new.gkr </dev/null
        open_text file:///sheet.csv <<<$'No,White,Black\n1,c1-b1,a8-b7\n2,b1*c2,'
        ask 1 completion 2 7
    } >in
    serve 0
    equal "$(published .code)" '[] [] [] ["deploy-count"]'
    equal "$(answers '.result.items[].label' )" 'b1 * c2+ b2+ b1 * c2+ c3 b1 * c2+ d2+'
}

# shellcheck disable=SC2016 # Markdown's fences
test_only_the_blocks_of_markdown_are_formatted() {
    {
        begin
        open_text file:///a.md <<<$'Text\n\n```gounki\nc1b1   a8b7 *\n```\n\n> ```gounki\n> c1b1\n> a8b7 *\n> ```'
        ask 1 formatting 0 0
        open_text file:///b.md <<<$'1. c1-b1 a8-b7\n2. b1-b2'
        ask 2 formatting 0 0
    } >in
    serve 0
    equal "$(answers '.result | map([.range.start.line, .range.end.line, .newText])')" '[[3,3,"1. c1-b1+ a8-b7+"]] []'
}

test_options_reach_the_documents() {
    {
        begin
        open_text file:///a.gkr <<<'Q16 D4 *'
        ask 1 hover 0 0
        ask 2 formatting 0 0
        open_text file:///a.sgf <<<'(;GM[1]SZ[9]  ;B[aa]  )'
        ask 3 formatting 0 0
    } >in
    serve 0 --game go --ascii --all-formats --stdio
    equal "$(published .code)" '[] []'
    has messages '. X .'
    equal "$(answers 'select(.id > 1).result | length')" '1 1'
}

test_check_gives_fixes_in_json_and_sarif() {
    printf '{é} 1. c1xb1 a8-b7+ 3. b1-b2+ b8-b7+\n4. b2-b3 *\n' >game.gkr
    run 0 gounki-check --to json game.gkr "$GAME"
    equal "$(jq -c '.fixes[] | [.summary, (.edits[] | [.line, .column, .end_line, .end_column, .text])]' out | paste -sd' ')" \
        '["Change c1xb1 to c1-b1+",[1,8,1,13,"c1-b1+"]] ["Renumber the moves from here on",[1,21,1,22,"2"],[2,1,2,2,"3"]]'
    run 1 gounki-check --to sarif "$SAMPLES/sheet-white.txt"
    equal "$(jq -c '.runs[0].results[0].fixes[0] | [.description.text, .artifactChanges[0].replacements]' out)" \
        '["7. f3-h5 should be f3-d5",[{"deletedRegion":{"startLine":7,"startColumn":4,"endLine":7,"endColumn":9},"insertedContent":{"text":"f3-d5"}}]]'
    # shellcheck disable=SC2016 # Markdown's code
    printf '**`1. c1 x b1 a8 b7+ 3. b1 b2+`**\n\n- ```gounki\n  1. a1-a2+ a8xb7 *\n  ```\n' >a.md
    run 1 gounki-check --to json a.md
    equal "$(jq -c '.fixes[].edits[] | [.line, .column, .text]' out | paste -sd' ')" '[1,7,"c1-b1+"] [1,22,"2"] [4,13,"a8-b7+"]'
}

test_values_results_and_commands_have_fixes() {
    printf -- '---\nevent: Night #3\ndate: 04/05/2003\ntermination: time\nposition: 8/7s/8/8/8/8/8/C6c b 30\nresult: 1-0\n---\n{[%%diagarm]} h1-OUT 1-0\n---\n---\nc1-b1 ; end\n' >game.gkr
    run 1 gounki-check --to json game.gkr
    equal "$(jq -c '[.code, (.fixes[].edits | map(.text) | join(" "))]' out | paste -sd' ')" \
        '["value-cut","\"Night #3\""] ["ambiguous-date","2003-05-04","2003-04-05"] ["termination-mismatch","exit"] ["bad-command","diagram"] ["result-mismatch","0-1 0-1"] ["missing-result","\n*"]'
}

# The file is large enough to be divided among threads, and into the server's segments.
test_an_unclosed_header_in_a_large_pgn_file_hides_no_later_game() {
    awk 'BEGIN { for (game = 0; game < 20000; game++)
        printf "%s[White \"A\"]\n[Black \"B\"]\n\n1. c1-b1+ a8-b7+ 2. b1-b2+ b8-%s *\n\n",
            game == 10000 ? "---\n" : "", game % 4000 == 2002 ? "b1" : "b7+" }' >a.pgn
    local lines='[10014,30014,50001,50015,70015,90015]'
    for jobs in 1 2; do
        run 1 gounki-check --to json -j$jobs a.pgn
        equal "$(jq -sc 'map(.line)' out)" "$lines"
    done
    {
        begin
        open_text file:///a.pgn <a.pgn
    } >in
    serve 0
    equal "$(published '.range.start.line + 1')" "$lines"
}
