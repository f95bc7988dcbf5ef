# shellcheck shell=bash
# gounki-replay and gounki-moves.

test_every_ply_is_shown_from_the_start() {
    run 0 gounki-replay --to json "$GAME"
    equal "$(jq -sc '[length, .[0].move, .[10].move, .[10].captures, .[31].pieces, .[31].winner]' out)" \
        '[32,null,"d6xc5",{"white":0,"black":1},{"white":12,"black":12},"white"]'
    equal "$(gounki-replay --to position --ply last "$GAME")" "$GAME_END"
    equal "$(gounki-replay --to position --ply 5b "$GAME")" "$(gounki-replay --to position --ply 10 "$GAME")"
    run 2 gounki-replay --ply 32 "$GAME"
    has err 'there is no ply 32: the main line has 31 plies'
    run 2 gounki-replay --ply 3x "$GAME"
}

test_the_board_shows_the_action_and_its_comment() {
    run 0 gounki-replay --ascii --flip --ply 1 "$SAMPLES/position.gkr"
    diff - out <<'TEXT'
1. g6*h7,g8,OUT!  (ply 1)
  +---------------------------------+
1 |  .   .   .   .   .   .   .   .  |
2 |  .   .   .   C   .   .   S   .  |
3 |  .   .   .   .   .   .   .   .  |
4 |  .   .   .   .   .   c   .   .  |
5 |  .   .   .   .   .   .   .   .  |
6 |  .   .   .   .   .   .  ss   .  |
7 |  C   s  sc   .   .   .   .   .  |
8 |  .   C   .   c   s   .   .   .  |
  +---------------------------------+
     h   g   f   e   d   c   b   a
Captured: 0 by White, 0 by Black. White wins.
The circles rebound from the side, and the square steps out.

TEXT
}

test_a_wrong_record_is_shown_up_to_its_error() {
    run 1 gounki-replay --to json <<<'1. b2-b3 g7-g6 2. b3-b5 *'
    equal "$(jq -r .ply out | paste -sd' ')" '0 1 2'
    has err '[unreachable]'
}

test_the_arrow_keys_step_into_a_variation_and_back() {
    need tmux
    local screen=(tmux -u -S "$PWD/socket")
    shows() {
        for _ in $(seq 200); do
            "${screen[@]}" capture-pane -p >screen
            ! grep -qF -- "$1" screen || return 0
            sleep 0.05
        done
        "${screen[@]}" kill-server
        has screen "$1"
    }
    cat "$SAMPLES"/{annotated,pente}.gkr >two.gkr
    "${screen[@]}" -f /dev/null new-session -d -x 80 -y 30 'gounki-replay -i --ply 2b <two.gkr; gounki-replay -i --ply 12b/1/13w/1 two.gkr; echo "exit $?"; sleep 20'
    shows '2... b8-b7+'
    "${screen[@]}" send-keys Right
    shows 'Down for: 3. b2-b4'
    "${screen[@]}" send-keys Down
    shows 'keeps the stack whole.'
    "${screen[@]}" send-keys Up Left Left
    shows '2. b1-b2+'
    "${screen[@]}" send-keys End f
    shows 'White wins.'
    shows 'h   g   f'
    "${screen[@]}" send-keys n Right
    shows '1. K10'
    "${screen[@]}" send-keys q
    shows '13. f4-g5'
    "${screen[@]}" send-keys q
    shows 'exit 0'
    "${screen[@]}" kill-server
    run 2 gounki-replay -i two.gkr
}

test_moves_are_listed_where_asked() {
    equal "$(gounki-moves --ply 0 "$GAME" | wc -l)" 36
    equal "$(gounki-moves "$GAME")" ''
    equal "$(gounki-moves --position '7C/8/8/8/8/8/8/s7' --spelling long)" Ch8-OUT
    equal "$(gounki-moves <<<$'---\nhandicap: first-moves-2\n---\n1. b2-b3 *')" '--'
    equal "$(gounki-moves --game pente --position '3/3/3')" B2
    equal "$(gounki-moves --game go --position '1W/W1 b' | paste -sd' ')" pass
    run 2 gounki-moves --position 8/8
    has err '[bad-position]'
    run 1 gounki-moves <<<'1. b2-b4 *'
    empty out
}

test_perft_and_its_division() {
    equal "$(gounki-moves --ply 0 --perft 3 "$GAME")" 53892
    equal "$(gounki-moves --ply 0 --perft 3 --divide "$GAME" | awk '{ sum += $2 } END { print NR, sum }')" '36 53892'
    equal "$(gounki-moves --perft 0 "$GAME") $(gounki-moves --perft 1 "$GAME")" '1 0'
    run 2 gounki-moves --divide "$GAME"
}

test_random_games_are_whole_right_and_repeatable() {
    gounki-moves --random 30 --seed 5 >first.gkr
    gounki-moves --random 30 --seed 5 | cmp - first.gkr
    ! gounki-moves --random 30 --seed 6 | cmp -s - first.gkr || fail "the seed changes nothing"
    run 0 gounki-check --strict first.gkr
    equal "$(last '.winner != null' first.gkr | uniq -c | tr -s ' ')" ' 30 true'
    for name in go pente gobang; do
        gounki-moves --random 2 --game $name --position '7/7/7/7/7/7/7' | run 0 gounki-check --strict
        has err '2 records'
    done
    gounki-moves --random 5 --ply 1 - <<<$'---\nhandicap: first-moves-3\n---\n1. b2-b3 *' | run 0 gounki-check --strict
    has err '5 records'
}

test_random_games_follow_the_spelling_and_the_extension() {
    gounki-moves --random 3 -o plain.gkr
    gounki-moves --random 3 --spelling long -o long.pgn
    gounki-convert --to pgn --spelling long plain.gkr | cmp - long.pgn
    run 2 gounki-moves --random 1 -o game.sgf
    run 2 gounki-moves --random 1 --ply 5 <<<'c1b1 *'
}

test_json_gives_the_next_action_and_the_result() {
    run 1 gounki-replay --to json <<<'1. b2-b3 {c} (1. d2-d3) g7-g6 0-1 1. a2-b3 a8-a1 1-0'
    equal "$(jq -c '[.move, .next, .result]' out | paste -sd' ')" \
        '[null,"b2-b3","0-1"] ["b2-b3","g7-g6","0-1"] ["g7-g6",null,"0-1"] [null,"a2-b3","1-0"] ["a2-b3",null,"1-0"]'
}

test_a_path_leads_into_a_variation() {
    echo '1. b2-b3 g7-g6 (1... e7-e6 {side} 2. b3-b4 (2. d2-d3 e6-e5)) {main} 2. f2-f3 1-0' >game.gkr
    for row in '1b/1 3 b3-b4 null b2b3_e7e6_b3b4' '1b/1/1 1 b2-b3 e7-e6 b2b3' '1b/1/1b 2 e7-e6 b3-b4 b2b3_e7e6' \
        '2/1/2w/1/last 4 e6-e5 null b2b3_e7e6_d2d3_e6e5'; do
        read -r path ply move next line <<<"$row"
        echo "${line//_/ } *" >plain.gkr
        equal "$(gounki-replay --ply "$path" --to json game.gkr | jq -r '"\(.ply) \(.move) \(.next) \(.position)"')" \
            "$ply $move $next $(last .position plain.gkr)"
        equal "$(gounki-moves --ply "$path" --to json game.gkr | jq -c '[.ply, .moves]')" \
            "$(gounki-moves --to json plain.gkr | jq -c '[.ply, .moves]')"
    done
    run 0 gounki-replay --ply 1b/1/1b game.gkr
    has out side
    run 0 gounki-replay --ply 1b/1 game.gkr
    has out 'Black to move.'
    lacks out main
    run 2 gounki-replay --ply 1b/2 game.gkr
    has err 'there is no variation 2 of 1b'
    run 2 gounki-moves --ply 1b/x game.gkr
}
