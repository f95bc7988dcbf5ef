# shellcheck shell=bash
# gounki-grep's searches for parts of a board and for moves in a row.

# One game a file, each in another format. The last has a wrong move.
make_games() {
    mkdir games
    echo '1. c1-b1 a8-b7 (1... h8-h7 2. a2-b3 (2. d2-d3 c7-c6)) 2. b1-b2 b8-b7 3. b2*c3,c4,c5' |
        gounki-convert --to pgn >games/1.pgn
    echo '(;GM[1]SZ[9];B[ch](;W[cg];B[ee];W[dh];B[])(;W[aa];W[ia]))' >games/2.sgf
    echo '0 R1 U1 L2D1' | gounki-convert --game pente --to json >games/3.json
    echo '1. h1-g2 a7-a6 2. a1-a5 h7-g6 *' >games/4.gkr
}

finds() {
    equal "$*: $({ gounki-grep -l "${@:2}" games 2>err || [ $? = 1 ]; } | cut -c7 | paste -sd '')" "$*: $1"
}

test_a_pattern_is_found_anywhere_or_at_a_cell() {
    make_games
    finds 2 --pattern 'W?/bW'
    has err 'games/4.gkr:1:19: error'
    finds 2 --pattern 'W?/bW' --at C2
    finds 2 --at c2 --pattern 'W?/bW'
    finds '' --pattern 'W?/bW' --at C3
    finds 2 --pattern 'W1/bW b'
    finds 3 --pattern 'W1/Wb'
    finds '' --pattern 'b/W' --at J10
    finds 3 --pattern Wb --at K10
    finds 1 --pattern 'S/S/C'
    finds 4 --pattern '(CC)'
    finds 4 --pattern '(CC)' --at g2 --pattern s --at a6
    finds '' --pattern '(CC)' --at a6 --pattern s --at g2
    finds 1234 --pattern '??/?1'
}

test_symmetries_keep_the_sense_of_each_game() {
    make_games
    finds '' --pattern 'bW/?b' --at F7
    finds 2 --pattern 'bW/?b' --at F7 --symmetric
    finds 2 --pattern 'bW/W?' --at B6 --symmetric
    finds '' --pattern 'bW/W?' --at B5 --symmetric
    finds 1 --pattern '(SSC)' --at g2 --symmetric
    finds 1 --pattern '(ssc)' --at b7 --symmetric
    finds '' --pattern '(SSC)' --at b7 --symmetric
    finds 1 --pattern 'c/s/s' --at f4 --symmetric
    finds '' --pattern 'C/S/S' --at c3 --symmetric
    finds '' --pattern 'SSC' --at c3 --symmetric
    finds 2 --position '9/6W2/9/9/9/9/9/9/9 b' --symmetric
    finds '' --position '9/6W2/9/9/9/9/9/9/9 w' --symmetric
}

test_a_line_is_found_in_any_spelling() {
    make_games
    for line in 'b1-b2+ b8-b7+ b2*c3,c4,c5' 'b1 b2 b8 b7 b2 * c3 c4 c5' '2. SCb1-b2! Sb8b7?' 'b8-b7 b2*c3-c4-c5'; do
        finds 1 --line "$line"
    done
    finds '' --line 'c1-b1 b1-b2'
    finds '' --line 'b2*c3,c4,d4'
    finds 4 --line 'h1-g2 a7-a6'
    finds '' --line 'a7-a6 a1-a5'
    finds 2 --line 'e5 2... D2 pass'
    finds 2 --line 'B:E5 W:D2 --'
    finds '' --line 'W:E5'
    finds '' --line 'E5 D20'
    finds 3 --line 'L10 K11'
    finds 3 --line 'R1 U1 L2D1'
    finds 3 --line 'D1 L1' --symmetric
    finds 2 --line 'H7 G7' --symmetric
    finds 1 --line 'f1-g1 h8-g7' --symmetric
    finds '' --line 'f1-g1 h8-g7'
    echo 'C3 D4 C5 D6 C7' | gounki-grep --game go -c --line 'C5 D6' | has - 1
    echo 'pass C3 pass D4' | gounki-grep --game go -c --line 'pass D4' | has - 1
    run 0 gounki-grep -c --line 'e8-e7 e6#' "$GAME"
}

test_variations_are_searched_when_asked() {
    make_games
    for test in --line='c1-b1 h8-h7 d2-d3' --moves='^c1-b1\+ h8-h7\+ d2-d3 c7-c6$' --pattern='c1/s(sc)'; do
        finds '' "$test"
        finds 1 "$test" --variations
    done
    finds '' --line 'c1-b1 h8-h7'
    finds '' --moves 'h8-h7'
    finds '' --line 'a8-b7 h8-h7' --variations
    finds '' --line 'a2-b3 c7-c6' --variations
    finds '' --line 'c7-c6 b1-b2' --variations
    finds 1 --line 'a8-b7 b1-b2' --variations
    finds '' --pattern W7W
    finds 2 --pattern W7W --variations
    finds 2 --line 'C2 A9 J9' --variations
    finds 2 --position 'W8/9/9/9/9/9/9/2b6/9' --variations
}

test_a_search_that_cannot_match_is_an_error() {
    run 2 gounki-grep --position 8/8/8/8/8/8/8 "$GAME"
    has err 'the position is 8 by 7 cells, and the board is 8 by 8'
    run 2 gounki-grep -v -o kept.gkr --pattern 'S8' "$GAME"
    run 2 gounki-grep --pattern SS --at h1 "$GAME"
    run 2 gounki-grep --pattern S --at j1 "$GAME"
    run 2 gounki-grep --pattern S --at 11 "$GAME"
    run 2 gounki-grep --at a1 "$GAME"
    run 2 gounki-grep --pattern 'SS/S' "$GAME"
    run 2 gounki-grep --pattern '' "$GAME"
    run 2 gounki-grep --line '1.' "$GAME"
    run 2 gounki-grep --line 'c1-b1 a8-b9' "$GAME"
    has err "cannot read 'a8-b9' as a move"
    run 1 gounki-grep --position b8/9/9/9/9/9/9/9/9 "$GAME" "$SAMPLES/go-9x9.sgf"
}
