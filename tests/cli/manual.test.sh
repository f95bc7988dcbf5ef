# shellcheck shell=bash
# Holds the README, the manual, --help and the table of diagnostics to each other.

# run_examples FILE: runs each "$ " line on standard input, and compares the lines after it, if any.
run_examples() {
    mkdir examples
    awk '/^\$ / { file = sprintf("examples/%03d", ++count); print substr($0, 3) > (file ".sh"); more = /\\$/; next }
        /^(\.Ed|```)/ { file = "" }
        more { print > (file ".sh"); more = /\\$/; next }
        file { print > (file ".out") }'
    mkdir place
    cp -r "$SAMPLES"/* "$ROOT"/grammar/* place
    for example in examples/*.sh; do
        [ -e "$example" ] || break
        if grep -qE 'gounki.(diagram|book)' "$example" && [ ! -x "$BUILD/bin/gounki-diagram" ]; then continue; fi
        for program in git parallel; do
            ! grep -qw $program "$example" || (need $program) || { [ $? = 77 ] && continue 2; }
        done
        local status=0
        (cd place && HOME=$PWD bash "../$example") >out 2>&1 || status=$?
        if [ -e "${example%.sh}.out" ]; then
            diff "${example%.sh}.out" out || fail "$1: $(cat "$example")"
        else
            [ $status = 0 ] || fail "$1: $(cat "$example")" "$(cat out)"
        fi
        echo >>ran
    done
    rm -rf examples place
}

test_every_example_in_the_manual_runs() {
    for page in "$ROOT"/man/*; do
        sed 's/\\&//g; s/\\(aq/'"'"'/g; s/\\e/\\/g' "$page" | run_examples "$page"
    done
    [ "$(wc -l <ran)" -gt 30 ]
}

test_every_example_in_the_readme_runs() {
    run_examples README.md <"$ROOT/README.md"
    [ "$(wc -l <ran)" -gt 3 ]
}

test_the_librarys_example_compiles_and_runs() {
    example_of "$ROOT/man/gounki.3" >example.c
    compile example example.c
    ./example <"$GAME" | has - "$GAME_END"
    ./example <"$SAMPLES/mistakes.gkr" | has - 'circles move diagonally'
}

options_in_page() {
    sed -n 's/^\.It Fl \(. , Fl \)\{0,1\}-\([a-z-]*\).*/\2/p' "$ROOT/man/$1.1" | sort -u
}

test_help_and_manual_list_the_same_options() {
    for program in "$BUILD"/bin/gounki-*; do
        local name=${program##*/}
        "$program" --help >help.txt
        diff <(sed -n '/^Options:/,/^$/s/^  ....--\([a-z-]*\).*/\1/p' help.txt | sort) <(options_in_page "$name")
        diff <(sed -n '/^Options of/,/^$/s/^  ....--\([a-z-]*\).*/\1/p' help.txt | sort) <(options_in_page gounki)
        has help.txt "Examples:"
        gounki | has - "  ${name#gounki-} "
        has "$ROOT/man/gounki.1" "Xr $name 1"
    done
}

test_the_manual_explains_every_code_as_the_table_does() {
    sed -n 's/^ *X([A-Z_]*, "\([a-z-]*\)", GK_\([A-Z]*\),.*/\1 \2/p' "$ROOT/lib/base/codes.h" |
        while read -r code severity; do echo "${severity,,} $(gounki-check --explain "$code")"; done >table
    awk '/^\.Ss / { severity = tolower(substr($2, 1, length($2) - 1)) }
        /^\.(It|El)/ && line { print line; line = "" }
        line { line = line " " $0 }
        /^\.It Cm / { line = severity " " $3 ":" }' "$ROOT/man/gounki-diagnostics.7" | diff table -
    [ "$(wc -l <table)" -gt 50 ]
}

test_the_manual_names_every_function() {
    for function in $(grep -ohE '\bgk_[a-z_]+\(' "$ROOT"/lib/include/gounki/*.h | tr -d '(' | sort -u); do
        grep -qw "$function" "$ROOT"/man/*.3 || fail "the manual lacks $function"
    done
}

test_every_page_that_the_manual_refers_to_exists() {
    sed -n 's/.*Xr \(gounki[a-z-]*\) \([1-7]\).*/\1.\2/p' "$ROOT"/man/* | sort -u >referred
    diff referred <(cd "$ROOT/man" && printf '%s\n' * | sort)
}
