#!/usr/bin/env bash
# coverage.sh BUILD: prints the line coverage of each folder of lib, and fails below 90% in all.
set -euo pipefail
find "$1/obj/lib" -name '*.gcno' -exec gcov -n {} \; 2>/dev/null | awk -F"[':% ]+" '
    /^File/ { file = $2 }
    /^Lines/ && file ~ /^lib\/.*\.c$/ {
        split(file, path, "/")
        lines[path[2]] += $5
        run[path[2]] += $3 * $5 / 100
        all += $5
        all_run += $3 * $5 / 100
        file = ""
    }
    END {
        for (folder in lines) printf "lib/%-10s %5.1f%% of %5d lines\n", folder, 100 * run[folder] / lines[folder], lines[folder] | "sort"
        close("sort")
        printf "%-14s %5.1f%% of %5d lines\n", "lib", 100 * all_run / all, all
        exit all_run < 0.9 * all
    }'
