#!/usr/bin/env bash
# Includes point one way: see lib/README.md. Prints each that does not, and then fails.
set -euo pipefail
declare -A may=(
    [lib/base]='base'
    [lib/record]='base record'
    [lib/games]='base record games'
    [lib/replay]='base record replay'
    [lib/formats]='base record replay formats'
    [lib/io]='base record replay formats io'
    [lib/report]='base record replay report'
    [lib/query]='base record replay query'
    [lib/draw]='base draw'
    [tools]='common replay'
)
status=0
for folder in lib/*/; do
    [ "$folder" = lib/include/ ] || [ -n "${may[${folder%/}]:-}" ] || { echo "$folder has no rule" && status=1; }
done
for folder in "${!may[@]}"; do
    ! grep -rnE '^#include "[^"]*/' "$folder" | grep -vE "#include \"(${may[$folder]// /|})/" || status=1
done
exit $status
