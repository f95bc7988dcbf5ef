#!/usr/bin/env bash
# Measures drawing, in CPU time, on 100 generated games: draw.sh BUILD
# With OLD_BUILD set to the build folder of another release, each is also given as a ratio to that.
set -euo pipefail
export LC_ALL=C
bin=$1/bin
if [ ! -x "$bin/gounki-diagram" ]; then
    echo "drawing: not built"
    exit
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# cpu COMMAND...: prints the seconds that it took, user and system together.
cpu() {
    local TIMEFORMAT='%3U %3S'
    { time "$@" 2>&3; } 3>&2 2>"$scratch/time"
    awk '{ print $1 + $2 }' "$scratch/time"
}

"$bin/gounki-moves" --random 100 --seed 1 >"$scratch/games.gkr"
"$bin/gounki-moves" --random 1 --seed 1 >"$scratch/game.gkr"

series() {
    "$1/gounki-diagram" -j 1 --ply all --caption 'After {move}' \
        -o "$(mktemp -d -p "$scratch")/%05d.svg" "$scratch/games.gkr"
}

singles() {
    for _ in {1..100}; do "$1/gounki-diagram" --to svg "$scratch/game.gkr" >/dev/null; done
}

booklet() {
    "$1/gounki-book" -j 1 --every 10 -o "$scratch/book.pdf" "$scratch/games.gkr"
}

median() { sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'; }

# measure TITLE JOB: medians of ROUNDS (11) rounds. The releases take turns to go first, since the
# second finds the file system busy with what the first wrote.
measure() {
    local round new old=1
    for round in $(seq "${ROUNDS:-11}"); do
        ((round % 2)) || new=$(cpu "$2" "$bin")
        [ -z "${OLD_BUILD:-}" ] || old=$(cpu "$2" "$OLD_BUILD/bin")
        ((round % 2 == 0)) || new=$(cpu "$2" "$bin")
        echo "$new $old"
    done >"$scratch/rounds"
    printf '%s: %.2f s of CPU' "$1" "$(cut -d' ' -f1 "$scratch/rounds" | median)"
    [ -z "${OLD_BUILD:-}" ] ||
        printf ', %.2f times the other release' "$(awk '{ print $1 / $2 }' "$scratch/rounds" | median)"
    echo
}

count=$("$bin/gounki-replay" --to position "$scratch/games.gkr" | wc -l)
measure "$count SVG diagrams in one run" series
measure "100 runs of one SVG diagram" singles
measure "PDF booklet of 100 games, a diagram every 10 moves" booklet
