# Makes score sheets with generated slips: awk -v seed=N -v kinds='mirror swapped' -f slips.awk
#
# It reads a line a game, "name TAB moves TAB result", with | between the moves, and gives the
# kinds in turn to the games. It writes "name TAB kind TAB moves TAB result". A kind may be several,
# with + between them. `columns` names the board's files, and `rows` counts its ranks. The slips
# share no code with lib/repair, and their random numbers are the same in every awk.
BEGIN {
    FS = OFS = "\t"
    kind_count = split(kinds, kind_of, " ")
    if (!columns) columns = "abcdefgh"
    if (!rows) rows = 8
    split("ce ec bh hb ad da 17 71 38 83 1l", pairs, " ")
    for (i in pairs) like[substr(pairs[i], 1, 1)] = like[substr(pairs[i], 1, 1)] substr(pairs[i], 2)
    for (i = 0; i < 4; i++) below(2)
}

function below(count) {
    seed = (seed + 1) * 48271 % 2147483647
    return int(seed / 2147483647 * count)
}

function splice(text, at, part) { return substr(text, 1, at - 1) part substr(text, at + 1) }

# The place of a random file or digit, or 0 if the move has none.
function some_place(move,    at, count, places) {
    for (at = 1; at <= length(move); at++)
        if (substr(move, at, 1) ~ /[0-9]/ ||
            (index(columns, substr(move, at, 1)) && substr(move, at + 1, 1) ~ /[0-9]/))
            places[count++] = at
    return count ? places[below(count)] : 0
}

function miswritten(move,    at, old, line, choices) {
    if (!(at = some_place(move))) return move
    old = substr(move, at, 1)
    line = old ~ /[0-9]/ ? substr(rows > 9 ? "0123456789" : "123456789", 1, rows) : columns
    choices = like[old] substr(line, index(line, old) + 1, 1)
    if (index(line, old) > 1) choices = choices substr(line, index(line, old) - 1, 1)
    return splice(move, at, substr(choices, below(length(choices)) + 1, 1))
}

function mirrored(move, files, ranks,    done, file, rank) {
    while (match(move, "[" columns "][0-9]+")) {
        file = substr(move, RSTART, 1)
        rank = substr(move, RSTART + 1, RLENGTH - 1)
        if (files) file = substr(columns, length(columns) + 1 - index(columns, file), 1)
        done = done substr(move, 1, RSTART - 1) file (ranks ? rows + 1 - rank : rank)
        move = substr(move, RSTART + RLENGTH)
    }
    return done move
}

function swap(a, b,    kept) {
    kept = moves[a]
    moves[a] = moves[b]
    moves[b] = kept
}

function remove(at, count,    i) {
    for (i = at; i + count <= plies; i++) moves[i] = moves[i + count]
    plies -= count
}

function slip(kind,    at, i) {
    at = below(plies - 3) + 1
    if (kind == "character") {
        moves[at] = miswritten(moves[at])
    } else if (kind == "mirror") {
        i = below(2)
        moves[at] = mirrored(moves[at], i, !i)
    } else if (kind == "unreadable") {
        moves[at] = "???"
    } else if (kind == "blot") {
        if ((i = some_place(moves[at]))) moves[at] = splice(moves[at], i, "?")
    } else if (kind == "missing-ply" || kind == "missing-pair") {
        remove(at, kind == "missing-ply" ? 1 : 2)
    } else if (kind == "repeated-pair") {
        for (i = plies += 2; i >= at + 2; i--) moves[i] = moves[i - 2]
    } else if (kind == "swapped") {
        swap(at, at + 2)
    } else if (kind == "columns") {
        for (i = 1; i < plies; i += 2) swap(i, i + 1)
    } else if (kind == "other-side") {
        for (i = 1; i <= plies; i++) moves[i] = mirrored(moves[i], 1, 1)
    } else {
        print "slips.awk: there is no slip '" kind "'" >"/dev/stderr"
        exit 2
    }
}

{
    plies = split($2, moves, "|")
    kind = kind_of[NR % kind_count + 1]
    part_count = split(kind, parts, "+")
    for (part = 1; part <= part_count; part++) slip(parts[part])
    written = moves[1]
    for (ply = 2; ply <= plies; ply++) written = written "|" moves[ply]
    print $1, kind, written, $3
}
