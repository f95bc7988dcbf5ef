#!/usr/bin/env bash
# run.sh BUILD: measures speed and memory, as medians of ratios within each round. The method is in
# gounki-performance(7). ROUNDS (11) sets how many.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
PATH=$build/bin:$PATH:/usr/games
export LC_ALL=C.UTF-8
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

copies() { for _ in $(seq "$1"); do cat "${@:2}"; done; }
plies() { { gounki-check "$@" >/dev/null || true; } 2>&1 | awk '{ print $3 }'; }
# measure FIELD COMMAND...: 1 is CPU seconds, 2 wall seconds and 3 peak KiB.
measure() { "$build/tests/measure" "${RUNS:-1}" "$(type -P "$2")" "${@:3}" | cut -d' ' -f"$1"; }
calculate() { awk "BEGIN { print $1 }"; }
median() { sort -g "$1" | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'; }

# row NAME VALUE least|most TARGET
row() {
    awk -v name="$1" -v value="$2" -v way="$3" -v target="$4" 'BEGIN {
        held = way == "most" ? value <= target : value >= target
        printf "%-58s %8.2f   at %-5s %-5s %s\n", name, value, way, target, held ? "holds" : "MISSED" }'
}

copies 27 "$root/tests/data/conformance/games.gkr" >tenth.gkr
copies 10 tenth.gkr >games.gkr
copies 20 /usr/share/pgn-extract/eco.pgn >chess.pgn
chess_plies=$(pgn-extract -s -Wuci --notags -C chess.pgn 2>/dev/null | grep -oE '\b[a-h][1-8][a-h][1-8]' | wc -l)
gounki_plies=$(plies games.gkr)

mkdir go
if [ -d "$root/../shared/records/go/pro" ]; then
    go_kind=professional
    gounki-convert -q --to sgf -o 'go/%d.sgf' "$root/../shared/records/go/pro"
else
    go_kind=generated
    gounki-moves --game go --random 30 | gounki-convert -q -o 'go/%d.sgf'
fi
for _ in $(seq 5); do printf 'loadsgf %s\n' go/*.sgf; done >load.gtp
echo quit >idle.gtp
echo quit >>load.gtp
cat go/*.sgf >once.sgf
copies 300 once.sgf >go.sgf

for _ in $(seq "${ROUNDS:-11}"); do
    counting=$(measure 1 wc -w games.gkr)
    read -r check wall <<<"$(measure 1,2 gounki-check -j1 games.gkr)"
    calculate "$check / $counting" >>words
    calculate "$wall / $(measure 2 gounki-check -j2 games.gkr)" >>threads
    calculate "2 * $wall / $(measure 2 sh -c 'gounki-check -j1 games.gkr & gounki-check -j1 games.gkr; wait')" >>ceiling
    calculate "$gounki_plies / $check / ($chess_plies / $(measure 1 pgn-extract -r -s chess.pgn))" >>openings
    calculate "$(measure 1 gounki-fmt -j1 games.gkr) / $check" >>fmt
    calculate "$(measure 1 gounki-convert -j1 --to pgn games.gkr) / $check" >>convert
    calculate "$(RUNS=200 measure 2 gounki-check "$root/samples/2003-beta-test.gkr") / $(RUNS=200 measure 2 true)" >>start
    loading=$(calculate "$(measure 1 gnugo --mode gtp --gtp-input load.gtp) - $(measure 1 gnugo --mode gtp --gtp-input idle.gtp)")
    calculate "(300 / $(measure 1 gounki-check -j1 go.sgf)) / (5 / $loading)" >>gnugo
    calculate "$gounki_plies / $check / 1e6" >>speed
done

echo "$(($(wc -c <games.gkr) / 1000000)) MB, $gounki_plies plies, checked at $(printf %.0f "$(median speed)") million plies a second"
row 'gounki-check -j1: CPU against wc -w' "$(median words)" most 0.65
row 'gounki-check -j1: plies a second against pgn-extract' "$(median openings)" least 12
gounki-check -j1 games.gkr "$root/samples/mistakes.gkr" >one 2>&1 || true
gounki-check -j2 games.gkr "$root/samples/mistakes.gkr" 2>&1 | cmp - one || [ "${PIPESTATUS[1]}" = 0 ]
row 'gounki-check -j2: speed against -j1, with the same output' "$(median threads)" least 1.7
printf '%-58s %8.2f   the most that this machine gives\n' '  two separate checks at once' "$(median ceiling)"
row 'gounki-fmt: CPU against the check' "$(median fmt)" most 3
row 'gounki-convert --to pgn: CPU against the check' "$(median convert)" most 3
for tool in check fmt 'convert --to pgn' 'grep --player 7' stats; do
    # shellcheck disable=SC2086 # several words
    read -r small large <<<"$(measure 3 gounki-$tool -j1 tenth.gkr) $(measure 3 gounki-$tool -j1 games.gkr)"
    row "gounki-$tool: peak MiB ($(calculate "int($small / 102.4) / 10") on a tenth)" "$(calculate "$large / 1024")" most 4
done

awk '/^white: / { $0 = $0 " no. " ++count } 1' games.gkr >distinct.gkr
awk '/^white: / { $0 = $0 " no. " ++count } 1' tenth.gkr >distinct-tenth.gkr
read -r small_cpu small <<<"$(RUNS=3 measure 1,3 gounki-uniq -j1 distinct-tenth.gkr)"
read -r large_cpu large <<<"$(RUNS=3 measure 1,3 gounki-uniq -j1 distinct.gkr)"
row 'gounki-uniq: bytes for each distinct game' "$(calculate "($large - $small) * 1024 / (243 * 500)")" most 100
row 'gounki-uniq: CPU on ten times the games' "$(calculate "$large_cpu / $small_cpu")" most 13
row 'gounki-check of one small file: wall time against true' "$(median start)" most 2.5
row "Go, $go_kind games: moves a second against GNU Go" "$(median gnugo)" least 50
