# shellcheck shell=bash
# Language files, and the language of a diagram.

LANGUAGES=$ROOT/grammar/languages

# keys FILE
keys() {
    sed -n 's/^\([a-z0-9-]*\): .*/\1/p' "$1"
}

test_languages_have_the_same_phrases() {
    for language in fr de; do
        diff <(keys "$LANGUAGES/en.yaml" | sort) <(keys "$LANGUAGES/$language.yaml" | sort)
        has "$LANGUAGES/$language.yaml" model-translated
    done
    equal "$(keys "$LANGUAGES/en.yaml" | sort | uniq -d)" ''
    equal "$(grep -v '^#' "$LANGUAGES/fr.yaml" | grep -E ' [:;!?»]|« ' || true)" ''
}

test_every_phrase_that_the_code_names_exists() {
    cat "$ROOT"/lib/*/*.c "$ROOT"/lib/*/*/*.c | tr -d '\n' |
        grep -aoE '(SAY\([^,;]*,[^,;]*|language_word\([^,;]*), *"[a-z0-9-]+"' |
        sed 's/.*"\(.*\)"/\1/' | sort -u >used
    [ "$(wc -l <used)" -gt 20 ]
    equal "$(keys "$LANGUAGES/en.yaml" | sort | comm -13 - used)" ''
}

test_diagram_speaks_the_language() {
    need_drawing
    local caption='Trait aux {turn} : « {date} » !' space=$'\xc2\xa0'
    run 0 gounki-diagram --language fr --ply 1 --caption "$caption" "$GAME"
    has out "Dernier coup$space: 1. c1-b1+"
    equal "$(tail -n 1 out)" "Trait aux Noirs$space: «${space}12 avril 2003$space»$space!"
    printf -- '---\nlanguage: de-AT\ndate: 2003-03\n---\n*\n' >a.gkr
    equal "$(gounki-diagram --caption '{date}' a.gkr | tail -n 2)" $'Weiß am Zug.\nMärz 2003'
    equal "$(gounki-diagram --language en --caption '{date}' a.gkr | tail -n 1)" 'March 2003'
    equal "$(gounki-diagram --caption '{date}' "$GAME" | tail -n 1)" 2003-04-12
    gounki-diagram --language fr --numbers all -o a.svg <<<'(;SZ[5]AB[ab]AW[aa];B[ba];W[];B[aa]TR[ab])'
    has a.svg 'xml:lang="fr"'
    has a.svg '>2 passe, 3 en a<'
    equal "$(grep -E '^<(title|desc)' a.svg | grep -owE 'White|Black|board|move|Marked|Last' || true)" ''
}

test_header_never_names_a_file() {
    need_drawing
    echo 'to-move: "{side} plays"' >mine.yaml
    run 0 gounki-diagram <<<$'---\nlanguage: mine.yaml\n---\n*'
    has out 'White to move.'
    has err "the language 'mine.yaml' is not built in"
}

test_language_files() {
    need_drawing
    for language in en fr de; do
        cmp <(gounki-diagram --language $language --to svg --options b3 "$GAME") \
            <(gounki-diagram --language "$LANGUAGES/$language.yaml" --to svg --options b3 "$GAME")
    done
    printf '%s\n' 'tag: fr' 'black: Noir' 'to-move: "<{side}> joue \e!"' >mine.yaml
    gounki-diagram --language mine.yaml --ply 1 "$GAME" >out
    has out 'Dernier coup'
    has out '<Noir> joue'
    lacks out $'\e'
    gounki-diagram --language mine.yaml --ply 1 --to svg "$GAME" | xmllint --noout -
    while IFS='|' read -r text message; do
        printf '%b\n' "$text" >bad.yaml
        run 2 gounki-diagram --language bad.yaml "$GAME"
        has err "bad.yaml:$message"
    done <<'ROWS'
white: A\nwite: B|2:1: there is no phrase 'wite'
to-move: "{who} plays"|1:10: 'to-move' has no gap {who}
white: A\nwhite: B|2:1: 'white' is given twice
tag: a"b|1:6: 'tag' takes only letters
white: [A]|1:8: expected text
- A|1:1: expected 'key: value'
ROWS
    run 2 gounki-diagram --language xx "$GAME"
    has err "'xx' is not en, fr, de or a language file"
}
