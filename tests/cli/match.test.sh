# shellcheck shell=bash disable=SC2016 # the engines' own variables
# gounki-match, with our engine, with engines that misbehave, and with GNU Go.

# fake NAME ACTION: writes a UGI engine that does ACTION when it is to move. The last position
# command is in $position. Each one notes its process, and those of children that it leaves running.
fake() {
    cat >"$1" <<END
#!/usr/bin/env bash
timeout 600 sleep 600 >/dev/null </dev/null &
in_a_group=\$!
setsid sleep 600 >/dev/null </dev/null &
echo \$\$ \$in_a_group \$! >>pids
while read -r command rest; do
    case \$command in
    ugi) echo ugiok ;;
    isready) echo readyok ;;
    position) position=\$rest ;;
    go) $2 ;;
    quit) exit ;;
    esac
done
END
    chmod +x "$1"
}

none_left() {
    local pid
    for pid in $(<pids); do
        [ ! -e "/proc/$pid" ] || fail "process $pid was left behind"
    done
}

test_each_opening_is_played_with_both_colours_and_a_match_can_be_repeated() {
    local match=(gounki-match -q --nodes 5000 --games 6 --engine gounki-engine --name a --engine 'gounki-engine --level 1' --name b)
    run 0 "${match[@]}" -o games.gkr
    has out 'a against b: +6 -0 =0, 6 of 6 (100.0%), Elo above +75'
    run 0 gounki-check --strict games.gkr
    equal "$(as_json .meta.white games.gkr | paste -sd' ')" 'a b a b a b'
    equal "$(grep '^1\. ' games.gkr | cut -d'{' -f1 | uniq -c | awk '{ print $1 }' | paste -sd' ')" '2 2 2'
    run 0 "${match[@]}" -j3
    diff <(gounki-sort --by round out | grep -v ^date) <(grep -v ^date games.gkr)
    run 0 "${match[@]}" --seed 2
    ! cmp -s out games.gkr || fail 'the seed changes nothing'
}

test_a_faulty_engine_forfeits_with_the_reason_and_leaves_no_process() {
    while IFS='|' read -r action reason; do
        fake faulty "$action"
        run 0 gounki-match -q --movetime 1 --margin "$([[ $action == sleep* ]] && echo 1000 || echo 60000)" -j2 \
            --engine ./faulty --engine 'gounki-engine --level 1' -o games.gkr
        has out '+0 -2 =0'
        run 0 gounki-check --strict games.gkr
        paste -sd' ' games.gkr >flat
        has flat "White forfeits: the engine $reason"
        has flat "Black forfeits: the engine $reason"
    done <<'END'
echo bestmove a1-a8|played the illegal move 'a1-a8'
printf 'bestmove }[%%dead\033\377\n'|played the illegal move '?[?dead??'
echo bestmove 1.|played the illegal move '1.'
echo bestmove|played the illegal move ''
exit 3|exited with status 3
kill -TERM $$|crashed with signal 15
sleep 600|did not answer in time
yes info string|flooded its output
cat /dev/zero|flooded its output
END
    none_left
}

test_an_engine_loses_on_its_clock_and_may_resign() {
    fake slow 'sleep 600'
    fake meek 'echo bestmove resign'
    run 0 gounki-match --time 0.05+0.01 --games 1 --engine ./slow --engine ./meek
    equal "$(as_json '[.meta.termination, .meta.result, .meta["time-control"]]' out)" '["time","0-1","0.05+0.01"]'
    run 0 gounki-match --nodes 1 --games 1 --engine ./meek --engine ./slow
    equal "$(as_json '[.meta.termination, .meta.result]' out)" '["resignation","0-1"]'
}

test_an_endless_game_is_drawn() {
    fake shuffler 'moves=(a1-b1 h8-g8 b1-a1 g8-h8); set -- ${position#*w 1}; echo bestmove ${moves[($# - ($# > 0)) % 4]}'
    printf '\xEF\xBB\xBF7s/8/8/8/8/8/8/S7 w 1\r\n\r\n' >openings
    run 0 gounki-match --nodes 1 --engine ./shuffler --engine ./shuffler --openings openings -o games.gkr
    has out './shuffler against ./shuffler (2): +0 -0 =2, 1 of 2 (50.0%), Elo +0 +/- '
    equal "$(as_json .meta.termination games.gkr | uniq)" repetition
    run 0 gounki-check --strict games.gkr
    gounki-match -q --nodes 1 --engine ./shuffler --engine ./shuffler --openings openings --max-plies 5 2>err | has - 'limit of 5 plies'
}

test_an_interrupt_loses_no_finished_game() {
    fake tiring 'if [ "$(wc -l <pids)" -le 3 ]; then echo bestmove resign; else touch stuck; sleep 600; fi'
    gounki-match --nodes 1 --games 10 --engine ./tiring --engine gounki-engine -o games.gkr >score 2>log &
    until [ -e stuck ]; do sleep 0.02; done
    equal "$(as_json .meta.round games.gkr | paste -sd' ')" '1 2 3'
    kill -TERM $!
    local status=0
    wait $! || status=$?
    equal $status 143
    has score '+0 -3 =0'
    run 0 gounki-check --strict games.gkr
    none_left
}

test_three_engines_play_a_round_robin_from_a_file_of_records() {
    fake meek 'echo bestmove resign'
    printf '1. b2-b3 *\n\n1. d2-d3 e7-e6 *\n' >openings.gkr
    run 0 gounki-match -q --nodes 5000 --games 4 --openings openings.gkr -o games.pgn --engine ./meek \
        --engine gounki-engine --name full --engine 'gounki-engine --level 1' --name weak
    equal "$(tail -n 3 out | cut -d, -f1 | paste -sd' ')" '1. full: +8 -0 =0 2. weak: +4 -4 =0 3. ./meek: +0 -8 =0'
    equal "$(grep -c '^1\. d2-d3 e7-e6' games.pgn)" 6
}

# The first engine wins four pairs and splits one, so the score is 0.9 and the variance 0.04.
test_the_elo_and_the_sequential_test_follow_their_formulas() {
    fake first 'if [ "$(wc -l <pids)" -le 2 ]; then echo bestmove resign; else echo bestmove a8-OUT; fi'
    fake second 'echo bestmove resign'
    echo 'S7/8/8/8/8/8/8/s7 w 1' >openings
    run 0 gounki-match -q --nodes 1 --games 10 --sprt 0,10 --openings openings --engine ./first --engine ./second -o games.gkr
    has out '+9 -1 =0, 9 of 10 (90.0%), Elo +382 +/- 338'
    has out 'LLR 0.71, bounds -2.94 and 2.94: undecided'
    run 0 gounki-match -q --nodes 1 --sprt 0,100 --openings openings --engine ./second --engine ./first -o games.gkr
    has out 'H0 accepted'
}

test_pente_is_refereed_by_its_own_rules() {
    fake first_legal 'echo "bestmove $(echo "${position#*moves} *" | gounki-moves --game pente | head -n 1)"'
    run 0 gounki-match --game pente --nodes 1 --games 1 --engine ./first_legal --engine ./first_legal -o games.gkr
    run 0 gounki-check --strict games.gkr
    lacks games.gkr forfeit
    has games.gkr 'game: pente'
}

test_gnu_go_plays_itself_to_a_count() {
    need gnugo
    local gnugo='gnugo --mode gtp --level 0 --seed 1 --never-resign'
    run 0 gounki-match --game go --size 7 --games 1 --engine "$gnugo" --engine "$gnugo" -o games.sgf
    run 0 gounki-check --strict games.sgf
    grep -qE 'RE\[[BW]\+[0-9]+\.5\]' games.sgf || fail "$(cat games.sgf)"
}

test_a_faulty_go_engine_forfeits() {
    while IFS='|' read -r cases reason; do
        printf '%s\n' "while read -r command _; do case \$command in $cases;; *) printf '=\r\n\r\n';; esac; done" >faulty
        run 0 gounki-match --game go --size 9 --games 1 --engine 'sh faulty' --engine 'sh faulty' -o games.gkr
        run 0 gounki-check --strict games.gkr
        paste -sd' ' games.gkr | has - "$reason"
    done <<'END'
genmove) printf '= A1\n\n'|White forfeits: the engine played the illegal move 'A1'
genmove) printf '= Z30\n\n'|Black forfeits: the engine played the illegal move 'Z30'
boardsize) printf '? unacceptable size\n\n'|the engine refused the command 'boardsize 9'
genmove) printf '= PASS\n\n'|result: W+7.5
END
}

test_a_go_engine_may_not_repeat_a_board_or_force_a_suicide() {
    while IFS='|' read -r size opening move reason; do
        printf -- '---\ngame: go\nsize: %s\n---\n%s *\n' "$size" "$opening" >opening.gkr
        printf '%s\n' "while read -r c _; do case \$c in genmove) printf '= $move\n\n';; *) printf '=\n\n';; esac; done" >faulty
        run 0 gounki-match --game go --size "$size" --games 1 --openings opening.gkr --engine 'sh faulty' --engine 'sh faulty' -o games.gkr
        paste -sd' ' games.gkr | has - "$reason"
    done <<'END'
2|1. A1 B2 2. B1 A2 3. A1 B1|A1|Black forfeits: the engine played the illegal move 'A1': it repeats an earlier board
3|1. A1 A2 2. pass B2 3. pass C1|ko:B1|Black forfeits: the engine played the illegal move 'ko:B1'.
END
}

test_misuse_plays_nothing_and_spoils_no_file() {
    echo precious >games.gkr
    printf -- '---\nhandicap: exit-c-f\n---\n1. b2-b3 *\n' >handicap.gkr
    local engines=(--engine gounki-engine --engine gounki-engine -o games.gkr)
    run 2 gounki-match --engine gounki-engine --engine ./missing -o games.gkr
    has err "cannot run './missing'"
    run 2 gounki-match --engine gounki-engine -o games.gkr
    run 2 gounki-match "${engines[@]}" --time 10 --nodes 5
    run 2 gounki-match "${engines[@]}" --time 1m
    run 2 gounki-match "${engines[@]}" --sprt 5,0
    run 2 gounki-match "${engines[@]}" --openings games.gkr
    run 2 gounki-match "${engines[@]}" --openings handicap.gkr
    has err 'handicap'
    equal "$(cat games.gkr)" precious
    run 2 gounki-match "${engines[@]}" --nodes 1 -o no/such/folder.gkr
}
