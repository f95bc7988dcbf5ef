# shellcheck shell=bash
# What we write, the other readers of each format take with the same meaning.
# shellcheck disable=SC2016 # glyphs such as $14

FAULTS=$ROOT/tests/data/faults

test_pyyaml_reads_every_value_as_its_text() {
    /usr/bin/python3 -c 'import yaml' 2>/dev/null || need python3-yaml
    cat >values.py <<'PYTHON'
import json, random, sys, yaml
pieces = ["No", "yes", "ON", "y", "null", "~", "1", "0", "10", ".", "5", ":", "00", "-", "+", "_", "e3", "0x1F", "0o7",
          "0b1", ".inf", ".NaN", "2003-04-12", "2003-4-1", "T10:00:00", " ", "#", "=", "<<", "&", "*", "!", "|", ">", "'",
          '"', "%", "@", "`", "[", "]", "{", "}", ",", "?", "\\", "\u00e9", "\u0085", "\u2028", "\t", "\n", "True"]
random.seed(1)
values = pieces + ["2003-02-30", "1e3", "1_000", "010", "-0", "+1"]
values += ["".join(random.choices(pieces, k=random.randint(2, 4))) for _ in range(3000)]
if sys.argv[1] == "write":
    for value in values:
        print(json.dumps({"meta": {"event": value, "k" + value: "x", value: "y"}, "moves": []}))
else:
    headers = sys.stdin.buffer.read().decode().split("---\n*\n")[:-1]
    assert len(headers) == len(values), len(headers)
    for value, header in zip(values, headers):
        read = {str(key): str(text) for key, text in yaml.safe_load(header).items()}
        assert read == {"event": value, "k" + value: "x", value: "y"}, (value, header)
PYTHON
    /usr/bin/python3 values.py write | gounki-convert -q | /usr/bin/python3 values.py read
    printf '[Round "3"]\n[Date "2003.04.12"]\n*\n' | gounki-convert | paste -sd' ' | has - 'round: 3 date: 2003-04-12'
    gounki-convert "$FAULTS/yaml-types.pgn" | paste -sd' ' | has - 'white: "No" black: "null" round: "1.10" time-control: "5:00"'
}

test_pgn_extract_reads_the_tags_and_comments() {
    need pgn-extract
    printf '%s\n' '---' 'white: A "the \ rook"' 'black: Zoé' 'event: "Club: night"' '---' '{first words} {and [more]} *' |
        gounki-convert --to pgn >game.pgn
    run 0 pgn-extract -s game.pgn
    empty err
    for text in '[White "A \"the \\ rook\""]' '[Black "Zoé"]' '[Event "Club: night"]' '{ first words }' '{ and [more] }'; do
        has out "$text"
    done
}

test_pgn_has_no_escapes_and_sets_up_its_position() {
    run 0 gounki-convert --to pgn "$FAULTS/brace.gkr"
    has out '; a } b'
    empty err
    printf 'b2-b3 {two \\}\nlines} *\n' | run 0 gounki-convert --to pgn
    has err '[lossy]'
    gounki-convert -q --to pgn "$SAMPLES/position.gkr" | grep -A1 -F '[SetUp "1"]' | has - '[FEN "'
}

test_sgf_is_valid_ff4() {
    run 0 gounki-convert --to sgf "$FAULTS/loose-values.gkr"
    equal "$(tr -d '\n' <out)" '(;GM[1]FF[4]CA[UTF-8]SZ[9]KM[6.5]GKTM[10 min + 5s]GKHA[none]DT[2003-04-12]PW[a: b];B[ee]TE[1]GKNAG[2][1];W[cg]TR[aa][bb])'
    equal "$(as_json '[.meta."time-control", .meta.handicap, .moves[0].nags]' out)" '["10 min + 5s","none",[1,2,1]]'
    echo '(;DT[12 April 2003, 10:00]RE[B+2.5 (counted twice)];B[aa]N[one]N[two])' | tee old.sgf | run 0 gounki-convert --to sgf
    tr -d '\n' <out | has - 'GKDT[12 April 2003, 10:00]DT[2003-04-12]GKRE[B+2.5 (counted twice)]RE[B+2.5];B[aa]N[one]GKXN[two])'
    equal "$(as_json .meta out)" "$(as_json .meta old.sgf)"
}

test_gnu_go_loads_what_we_write() {
    need gnugo
    gounki-moves --game go --random 3 >random.gkr
    gounki-convert -q --to sgf -o '%d.sgf' "$FAULTS"/{loose-values.gkr,stone-by-stone.sgf,late-info.sgf,pente-org-go.pgn} \
        "$SAMPLES/go-9x9.sgf" random.gkr
    for game in [0-9].sgf; do
        printf 'loadsgf %s\nlist_stones black\nlist_stones white\n' "$game" | gnugo --mode gtp >answers 2>err
        empty err
        equal "$(grep '^[=?]' answers | tail -n 2 | awk '{ print NF - 1 }' | paste -sd' ')" \
            "$(last '.position | split(" ")[0] | "\([scan("b")] | length) \([scan("W")] | length)"' "$game")"
    done
    printf 'loadsgf 1.sgf\nget_komi\n' | gnugo --mode gtp | has - 6.5
}

test_boardspace_deploys_past_the_edge_by_shape() {
    gounki-convert -q --to boardspace "$FAULTS/circles-out.gkr" | has - 'Deploy G 8 F 9 E 10]'
}

test_boardspace_is_given_no_ending_that_it_would_misread() {
    for ending in 'resignation 0-1' 'agreement 1/2-1/2' 'forfeit 1-0' 'time 1-0'; do
        # shellcheck disable=SC2086 # two words
        printf -- '---\ntermination: %s\n---\n1. b2-b3 %s\n' $ending | run 0 gounki-convert --to boardspace
        has err '[unplayable]'
        for gesture in Resign Draw WinOnTime; do lacks out $gesture; done
        equal "$(as_json .result out)" "${ending#* }"
    done
    printf -- '---\ntermination: resignation\n---\n1. b2-b3 1-0\n' | run 0 gounki-convert --to boardspace
    has out 'P1[3 Resign ]'
    empty err
    equal "$(echo '(;GM[Gounki];P0[OfferDraw];P0[Done];P1[AcceptDraw];P1[Done])' | as_json .result)" 1/2-1/2
}

test_move_tables_read_as_prose() {
    for format in markdown wiki latex; do
        run 0 gounki-convert --to $format "$SAMPLES/annotated.gkr"
        for sign in '[%' '%cal' '$18' '\{' '&#123;' '{keeps' ; do lacks <(sed 's/\\emph{/</g' out) "$sign"; done
        has out 'keeps the stack whole.'
        has err 'note: '
    done
    echo 'b2-b3 $22 g7-g6 $14 *' | gounki-convert --to markdown | paste -sd' ' | has - 'White: in zugzwang | | 1 |  | `g7-g6 ⩲` |'
}
