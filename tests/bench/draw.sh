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

# measure TITLE JOB: the least of three turns, which the two releases take in turn.
measure() {
    for _ in 1 2 3; do
        echo "$(cpu "$2" "$bin") $([ -z "${OLD_BUILD:-}" ] || cpu "$2" "$OLD_BUILD/bin")"
    done | awk -v title="$1" 'NR == 1 || $1 < new { new = $1 } NR == 1 || $2 < old { old = $2 }
        END { printf "%s: %.2f s of CPU", title, new
              if (old) printf ", %.2f times the other release", new / old
              print "" }'
}

count=$("$bin/gounki-replay" --to position "$scratch/games.gkr" | wc -l)
measure "$count SVG diagrams in one run" series
measure "100 runs of one SVG diagram" singles
measure "PDF booklet of 100 games, a diagram every 10 moves" booklet
