#!/usr/bin/env bash
# Measures the solver against the plain one of ../shared/baseline, in CPU time: solve.sh BUILD
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$1
baseline=$root/../shared/baseline/solver.c
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# cpu COUNT SCRIPT ARGUMENT...: the seconds that one run of a shell command takes, out of that many.
cpu() {
    "$build/tests/measure" "$1" /bin/sh -c "$2" sh "${@:3}" | awk -v count="$1" '{ print $1 / count }'
}

seconds=$(cpu 1 'exec "$@"' "$build/bin/gounki-solve" -j1 --puzzles "$root/tests/data/conformance/played.gkr")
printf 'Puzzles from 200 games at depth 4: %.2f s of CPU\n' "$seconds"

if [ ! -e "$baseline" ]; then
    echo "the solver's speed: there is no ../shared/baseline/solver.c to measure it against"
    exit
fi
"${CC:-cc}" -O2 -o "$scratch/plain" "$baseline"
awk -F'\t' '$4 == "game" { print $1 }' "$root/tests/data/conformance/wins.tsv" >"$scratch/positions"

# shellcheck disable=SC2016 # the inner shell's arguments
{
    plain=$(cpu 1 'exec "$1" 4 <"$2" >"$2.plain"' "$scratch/plain" "$scratch/positions")
    ours=$(cpu 50 'exec "$1" -j1 --depth 4 --to json --position - <"$2" >"$2.json"' \
        "$build/bin/gounki-solve" "$scratch/positions")
}
# Both must have found the same wins.
jq '.win_in // 0' "$scratch/positions.json" | diff - <(cut -f2 "$scratch/positions.plain")
awk -v plain="$plain" -v ours="$ours" -v count="$(wc -l <"$scratch/positions")" 'BEGIN {
    printf "The solver: %.0f times the plain one (%d positions at depth 4 in %.3f s of CPU, against %.1f s; at least 20: %s)\n",
        plain / ours, count, ours, plain, (plain / ours >= 20 ? "holds" : "MISSED") }'
