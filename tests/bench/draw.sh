#!/usr/bin/env bash
# Measures drawing, in CPU time, on 100 generated games: draw.sh BUILD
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
mkdir "$scratch/svg"

seconds=$(cpu "$bin/gounki-diagram" -j 1 --ply all --caption 'After {move}' \
    -o "$scratch/svg/%05d.svg" "$scratch/games.gkr")
count=$(find "$scratch/svg" -type f | wc -l)
awk -v n="$count" -v s="$seconds" 'BEGIN {
    printf "SVG diagrams: %d a second (%d files in %.2f s of CPU; the aim is 2000)\n", n / s, n, s }'

seconds=$(cpu "$bin/gounki-book" -j 1 --every 10 -o "$scratch/book.pdf" "$scratch/games.gkr")
printf 'PDF booklet of 100 games, a diagram every 10 moves: %.2f s of CPU (the aim is under 5)\n' \
    "$seconds"
