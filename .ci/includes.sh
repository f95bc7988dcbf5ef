#!/usr/bin/env bash
# Includes point one way: see lib/README.md. Prints each that does not, and then fails.
set -euo pipefail
basics='base source settings language'
declare -A may=(
    [lib/base]='base'
    [lib/source]='base source'
    [lib/settings]='base source settings'
    [lib/language]=$basics
    [lib/header]="$basics header"
    [lib/rules]="$basics header rules"
    [lib/record]="$basics header rules record"
    [lib/games]="$basics header rules record games"
    [lib/replay]="$basics header rules record replay"
    [lib/judge]="$basics header rules record replay judge"
    [lib/builder]="$basics header rules record replay judge builder"
    [lib/tree]="$basics header rules record builder tree"
    [lib/formats]="$basics header rules record replay builder formats"
    [lib/import]="$basics header rules record replay builder formats import"
    [lib/io]="$basics header rules record replay builder formats import io"
    [lib/generator]="$basics header rules record replay builder"
    [lib/report]="$basics header rules record replay report"
    [lib/compare]="$basics header rules record replay compare"
    [lib/filter]="$basics header rules record replay compare edit filter"
    [lib/solve]="$basics header rules record replay judge builder solve"
    [lib/engine]="$basics header rules record replay builder solve engine"
    [lib/edit]="$basics header rules record replay builder tree formats compare edit"
    [lib/stats]="$basics header rules record replay builder compare edit stats"
    [lib/article]="$basics header rules record replay judge builder formats import io fix article"
    [lib/repair]="$basics header rules record replay judge builder fix repair"
    [lib/fix]="$basics header rules record replay formats fix"
    [lib/buffer]="$basics header rules record replay formats import io fix article buffer"
    [lib/container]='base source container'
    [lib/draw]="$basics draw"
    [lib/book]="$basics draw book"
    [lib/pandoc]="$basics draw book pandoc"
    [tools]='pandoc draw analyse match common input output lsp book check solve convert replay'
)
status=0
for folder in lib/*/; do
    [ "$folder" = lib/include/ ] || [ -n "${may[${folder%/}]:-}" ] || { echo "$folder has no rule" && status=1; }
done
for folder in "${!may[@]}"; do
    [ ! -d "$folder" ] || ! grep -rnE '^#include "[^"]*/' "$folder" | grep -vE "#include \"(${may[$folder]// /|})/" || status=1
done
exit $status
