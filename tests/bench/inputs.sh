#!/usr/bin/env bash
# inputs.sh BUILD: measures other kinds of input and work against wc -w, as medians of ratios within
# each round. The method is in gounki-performance(7). ROUNDS (5) sets how many.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
PATH=$build/bin:$PATH
export LC_ALL=C.UTF-8
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cpu() { "$build/tests/measure" 1 "$(type -P "$1")" "${@:2}" | cut -d' ' -f1; }

# row NAME TARGET COMMAND...: runs it on about 50 MB of copies of standard input.
row() {
    cat >once
    for _ in $(seq $((50000000 / $(wc -c <once)))); do echo once; done | xargs cat >input
    for _ in $(seq "${ROUNDS:-5}"); do
        echo "$(cpu "${@:3}" -q -j1 input) $(cpu wc -w input)"
    done | awk '{ print $1 / $2 }' | sort -g | awk -v name="$1: CPU against wc -w" -v most="$2" '{ values[NR] = $1 } END {
        median = values[int((NR + 1) / 2)]
        printf "%-58s %8.2f", name, median
        print most ? sprintf("   at most  %-5s %s", most, median <= most ? "holds" : "MISSED") : "" }'
}

# peak NAME: the memory that a check of the last row's input takes.
peak() {
    for _ in $(seq "${ROUNDS:-5}"); do
        "$build/tests/measure" 1 "$build/bin/gounki-check" -q -j1 input | cut -d' ' -f3
    done | sort -g | awk -v name="$1: peak MiB" '{ values[NR] = $1 / 1024 } END {
        median = values[int((NR + 1) / 2)]
        printf "%-58s %8.2f   at most  4     %s\n", name, median, median <= 4 ? "holds" : "MISSED" }'
}

games=$root/tests/data/conformance/games.gkr
row 'replay --to json' 8 gounki-replay --to json <"$games"
sed -E '/^[0-9a-h]/ s/([a-h][1-8]-[a-h][1-8])( |$)/\1+\2/g' "$games" | row 'check, most moves falsely marked' 5 gounki-check
row 'check of annotated games' 0 gounki-check <"$root/samples/annotated.gkr"
gounki-convert --spelling loose "$games" | row 'check of the loose spelling' 1.8 gounki-check
gounki-convert --to json "$games" | row 'check of JSON' 5 gounki-check
peak 'check of JSON'
gounki-convert -q --to csv "$games" | row 'check of CSV' 6 gounki-check
peak 'check of CSV'
if [ -d "$root/../shared/records/go/pro" ]; then
    gounki-grep -q --valid "$root/../shared/records/go/pro" | row 'check of real SGF' 1.8 gounki-check
    peak 'check of real SGF'
fi
