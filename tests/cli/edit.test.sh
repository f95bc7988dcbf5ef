# shellcheck shell=bash
# gounki-fmt's edits, and its tidying of SGF and JSON.

make_club() {
    mkdir club
    printf -- '---\n# The first board\nWhite:   A. Lee   # sic\nblack: Bo\nsource: mail\n---\n1. c1-b1+ {good} *\n\n' >club/1.gkr
    printf -- '---\nwhite: A. Lee\n---\n1. a1-a5   {wrong} *\n\n' | tee wrong >>club/1.gkr
    printf '[White "Bo"]\n[Black "ana lee"]\n[Source "mail"]\n\n1. c1-b1+ {good} *\n\n' >club/2.pgn
    printf 'From Bo\n(;GM[1]SZ[9]PW[A. Lee]SO[mail]GC[good]\n ;B[ee]C[good]TE[1]TR[ee]BL[30](;W[aa])(;W[bb]C[good]))\nRegards\n' >club/3.sgf
    echo '{"game": "pente", "meta": {"black": "A. Lee", "source": "mail"}, "moves": [{"move": "K10", "comments": ["good"], "nags": [1]}]}' >club/4.json
}

test_every_format_is_edited_in_place_and_a_wrong_record_stays() {
    make_club
    printf 'Ana Lee: [A. Lee, ana lee]\nBo:\n' >names.yaml
    run 1 gounki-fmt -w --set 'event=Club: night #3' --unset source --names names.yaml club
    has err 'club/1.gkr:9: note: this record has an error, so it is not edited'
    equal "$(head -n 6 club/1.gkr)" $'---\n# The first board\nWhite:   Ana Lee   # sic\nblack: Bo\nevent: "Club: night #3"\n---'
    tail -n 5 club/1.gkr | cmp - wrong
    equal "$(as_json '.meta | [.white, .black, .event, .source]' --record 1 club | paste -sd' ')" \
        '["Ana Lee","Bo","Club: night #3",null] ["Bo","Ana Lee","Club: night #3",null] ["Ana Lee",null,"Club: night #3",null] [null,"Ana Lee","Club: night #3",null]'
    equal "$(head -n 1 club/3.sgf) $(sed -n 2p club/3.sgf | cut -c1-7) $(tail -n 1 club/3.sgf) $(cut -c1-7 club/4.json)" 'From Bo (;GM[1] Regards {"game"'
    cp -r club once
    run 1 gounki-fmt -w --set 'event=Club: night #3' --unset source --names names.yaml club
    diff -r club once
}

test_sgf_and_json_are_left_alone_unless_asked_for() {
    make_club
    for file in club/3.sgf club/4.json; do
        gounki-fmt -q $file | cmp - $file
        run 0 gounki-fmt --check $file
        run 1 gounki-fmt --check --all-formats $file
        as_json . $file >before
        gounki-fmt -q -w --all-formats $file
        run 0 gounki-fmt --check --all-formats $file
        as_json . $file | cmp - before
    done
}

test_a_copy_of_what_is_left_alone_tells_of_a_broken_letter() {
    printf '(;GM[1]SZ[9]CA[UTF-8]PB[Ren\xe9];B[ee])\n' >broken.sgf
    run 0 gounki-fmt broken.sgf
    has err 'broken.sgf:1:28: warning: these bytes are not UTF-8'
    printf '(;GM[1]SZ[9]CA[ISO-8859-1]PB[Ren\xe9];B[ee])\n' >declared.sgf
    run 0 gounki-fmt declared.sgf
    has out 'CA[UTF-8]PB[René]'
    lacks err warning
}

test_strip_reaches_every_format() {
    make_club
    run 1 gounki-fmt -w --strip comments club
    equal "$(cat club/* | grep -c good)" 0
    for kept in 'TE[1]' 'TR[ee]' 'BL[30]' 'W[bb]'; do has club/3.sgf "$kept"; done
    has club/4.json nags
    run 1 gounki-fmt -w --strip glyphs,variations club
    equal "$(cat club/* | grep -c 'TE\[\|W\[bb\|nags')" 0
    echo '(;GM[1]SZ[9];B[ee];AW[aa]C[x];W[bb])' | gounki-fmt --strip comments | has - ';B[ee];AW[aa];W[bb])'
}

test_a_new_result_closes_the_game() {
    for closing in '*' 0-1 ''; do
        equal "$(echo "[White \"A\"] c1-b1 $closing" | gounki-fmt -q --set result=1-0)" $'[White "A"]\n[Result "1-0"]\n\n1. c1-b1+ 1-0'
    done
    equal "$(echo '{"game": "go", "moves": [{"move": "D4"}], "result": "W+R"}' | gounki-fmt --set result=B+3.5 | jq -r .result)" B+3.5
    echo '(;GM[1]RE[W+R];B[dd])' | gounki-fmt --set result=B+T | has - 'RE[B+T]'
    run 1 gounki-fmt --set result=0-1 "$GAME"
    has err '[result-mismatch]'
    cmp out "$GAME"
}

test_an_edit_that_would_lose_something_is_not_made_in_place() {
    echo '{"game": "gounki", "clock": 5, "moves": [{"move": "c1-b1"}]}' | tee game.json >before
    run 2 gounki-fmt -w --set round=1 game.json
    has err '[lossy]'
    cmp game.json before
}

test_a_bad_file_of_names_has_its_place() {
    printf 'Ana: [A]\nAlf: [B, A]\n' >names.yaml
    run 2 gounki-fmt --names names.yaml "$GAME"
    has err "names.yaml:2:10: 'A' already stands for 'Ana'"
    empty out
    echo '- Ana' >names.yaml
    run 2 gounki-fmt --names names.yaml "$GAME"
    run 2 gounki-fmt --names missing.yaml "$GAME"
    run 2 gounki-fmt --set event "$GAME"
}
