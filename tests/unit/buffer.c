/* gk_buffer, and the fixes of records. The property tests are seeded. */
#include "base/map.h"
#include "unit/help.h"

#include <gounki/buffer.h>
#include <stdlib.h>

static const char *text_of(const gk_buffer *buffer)
{
    return gk_text_data(gk_buffer_text(buffer));
}

static size_t size_of(const gk_buffer *buffer)
{
    return gk_text_size(gk_buffer_text(buffer));
}

static void replace(gk_buffer *buffer, size_t offset, size_t size, const char *text)
{
    if (gk_buffer_replace(buffer, (gk_range){offset, size}, text, strlen(text)) != GK_OK)
        cr_assert_fail("cannot replace %zu bytes at %zu of:\n%s", size, offset, text_of(buffer));
}

static gk_buffer *buffer_of(const char *name, const char *text)
{
    gk_buffer *buffer = gk_buffer_new();
    cr_assert_eq(gk_buffer_set(buffer, "name", name, NULL), GK_OK);
    replace(buffer, 0, 0, text);
    return buffer;
}

/* Criterion reports every assertion that passes to another process, which is slow in a loop. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            cr_assert_fail(__VA_ARGS__);                                                           \
    } while (0)

static size_t random_offset(const gk_buffer *buffer, uint64_t *seed)
{
    size_t offset = random_next(seed) % (size_of(buffer) + 1);
    while ((text_of(buffer)[offset] & 0xC0) == 0x80)
        offset--;
    return offset;
}

/* ---- Texts to type ---- */

static const char *random_record(const char *game, const char *position, size_t plies,
                                 uint64_t *seed, const char *format, const char *spelling)
{
    gk_board *board = board_of(game, position);
    gk_text *text = new_text();
    text_format(text, "---\ngame: %s\nwhite: Zoé 碁 😀\nblack: B\n%s---\n", game,
                position ? "size: 9\n" : "");
    for (const gk_move *moves; plies--;) {
        size_t count;
        cr_assert_eq(gk_board_moves(board, &moves, &count), GK_OK);
        if (!count)
            break;
        const gk_move move = moves[random_next(seed) % count],
                      other = moves[random_next(seed) % count];
        text_format(text, "%s ", spelled(board, move));
        if (plies % 9 == 4 && (same(format, "gkr") || same(format, "sgf")))
            text_format(text, "{é 😀} (%s) ", spelled(board, other));
        cr_assert_eq(gk_board_move(board, move), GK_OK);
    }
    text_put(text, "*");
    return written(record_of(text->data), format, spelling);
}

static const char *with_crlf(const char *text)
{
    gk_text *out = new_text();
    for (; *text; text++)
        text_format(out, "%s%c", *text == '\n' ? "\r" : "", *text);
    return text_string(out);
}

static const char *article_text(uint64_t *seed)
{
    return printed(
        "# Été 😀\n\nAfter **`1. c1-b1+ a8-b7+ 2. b1-b2+`** Black has `2... e7-d7+ 3. "
        "b2*c3,c4,c5`,\n"
        "but chose **`2... b8-b7+ 3. b2*c3,c4,c5`**.\n\n```gounki-diagram\ncaption: Here\n```\n\n"
        "```gounki\n%s```\n",
        random_record("gounki", NULL, 12, seed, "gkr", NULL));
}

struct sample {
    const char *name, *text;
    const char *below; /* a right game that stands below what is typed */
};

enum { SAMPLE_COUNT = 14 };

static struct sample sample_at(size_t index, uint64_t *seed)
{
    static const char *const spellings[] = {"standard", "loose", "long", "figurine", "paris"};
    static const char nine[] = "9/9/9/9/9/9/9/9/9 b",
                      gkr[] = "\n\n---\nwhite: C\n---\n1. a1-a2+ a8-b7+ *\n";
    if (index < COUNT_OF(spellings))
        return (struct sample){
            "a.gkr", random_record("gounki", NULL, 15, seed, "gkr", spellings[index]), gkr};
    switch (index - COUNT_OF(spellings)) {
    case 0:
        return (struct sample){"a.gkr",
                               with_crlf(random_record("gounki", NULL, 15, seed, "gkr", NULL)),
                               with_crlf(gkr)};
    case 1:
        return (struct sample){"a.pgn", random_record("gounki", NULL, 15, seed, "pgn", NULL), ""};
    case 2:
        return (struct sample){"a.sgf", random_record("go", nine, 15, seed, "sgf", NULL),
                               "\n(;GM[1]SZ[9];B[aa];W[bb])\n"};
    case 3:
        return (struct sample){"a.gkr", random_record("go", nine, 15, seed, "gkr", NULL), gkr};
    case 4:
        return (struct sample){"a.gkr", random_record("pente", NULL, 8, seed, "gkr", "traditional"),
                               gkr};
    case 5:
        return (struct sample){"a.md", random_record("gounki", NULL, 15, seed, "markdown", NULL),
                               ""};
    case 6:
        return (struct sample){"a.md", article_text(seed), ""};
    case 7:
        return (struct sample){"a.csv",
                               "White,Zoé\r\nNo,White,Black\r\n1,c1-b1+,a8-b7+\r\n2,b1-b2+,b8-b7+"
                               "\r\n3,\"b2*c3,c4,c5\",e7-d7+\r\n4,f1-e2+,d7 * c7+ d6\r\n",
                               ""};
    default:
        return (struct sample){"a.txt",
                               "Blancs : Zoé\nNoirs : B\n\n1. c1-b1 a8-b7\n2. b1-b2 b8-b7\n3. "
                               "b2*c3,c4,c5 e7-d7\n4. f1-e2 d7*c7,d6\n",
                               ""};
    }
}

/* ---- What must hold of any text ---- */

struct tally {
    size_t moves, fixes, hovers;
};

/* Puts in some of the moves that are offered, and asks whether each is then legal. */
static void try_completion(gk_buffer *buffer, gk_buffer *spare, size_t offset, uint64_t *seed,
                           struct tally *tally)
{
    const gk_completion *list;
    const gk_hover *hover;
    gk_range word;
    size_t count;
    REQUIRE(gk_buffer_complete(buffer, offset, &word, &list, &count) == GK_OK, "%s",
            text_of(buffer));
    REQUIRE(word.offset <= offset && offset <= word.offset + word.size &&
                word.offset + word.size <= size_of(buffer) &&
                !memchr(text_of(buffer) + word.offset, '\n', word.size),
            "a wrong range at %zu of:\n%s", offset, text_of(buffer));
    for (size_t tried = 0; tried < 3 && tried < count && list->kind == GK_COMPLETE_MOVE; tried++) {
        const char *const move = list[count > 3 ? random_next(seed) % count : tried].text;
        /* What follows the word is cut off, but for the signs that close a span or a cell. */
        const char *const rest = text_of(buffer) + word.offset + word.size;
        const char *const line = memrchr(text_of(buffer), '\n', word.offset);
        size_t backquotes = 0, quotes = 0;
        for (const char *at = line ? line : text_of(buffer); at < rest; at++) {
            backquotes += *at == '`';
            quotes += *at == '"';
        }
        replace(spare, 0, size_of(spare), text_of(buffer));
        replace(spare, word.offset, size_of(spare) - word.offset, move);
        replace(spare, size_of(spare), 0, backquotes % 2 ? "`** x" : quotes % 2 ? "\"\n" : "\n");
        REQUIRE(gk_buffer_hover(spare, word.offset, &hover) == GK_OK && hover->move,
                "%s is offered at %zu of:\n%s\nbut is not legal in:\n%s", move, offset,
                text_of(buffer), text_of(spare));
        tally->moves++;
    }
}

static void try_hover(gk_buffer *buffer, size_t offset, struct tally *tally)
{
    const gk_hover *hover;
    const gk_status status = gk_buffer_hover(buffer, offset, &hover);
    REQUIRE(status == GK_END || (status == GK_OK && hover->range.offset <= offset + 1 &&
                                 offset <= hover->range.offset + hover->range.size + 1 &&
                                 *hover->words && *hover->board),
            "a wrong hover at %zu of:\n%s", offset, text_of(buffer));
    tally->hovers += status == GK_OK;
}

/* Makes a fix's edits in a copy of the text, and requires that its diagnostic is gone. */
static void try_fix(const char *text, gk_buffer *spare, const gk_diagnostic *diagnostic,
                    size_t base, const gk_fix *fix)
{
    const gk_diagnostic *after;
    size_t count, offset = base + diagnostic->range.offset;
    replace(spare, 0, size_of(spare), text);
    for (size_t i = fix->edit_count; i-- > 0;) {
        const gk_edit *edit = &fix->edits[i];
        replace(spare, base + edit->offset, edit->size, edit->text);
        if (edit->offset + edit->size <= diagnostic->range.offset)
            offset += strlen(edit->text) - edit->size;
    }
    REQUIRE(gk_buffer_diagnostics(spare, &after, &count) == GK_OK, "%s", text);
    for (size_t i = 0; i < count; i++)
        REQUIRE(after[i].range.offset != offset || !same(after[i].code, diagnostic->code),
                "'%s' leaves %s in:\n%s", fix->summary, diagnostic->code, text_of(spare));
}

static void try_fixes(gk_buffer *buffer, gk_buffer *spare, gk_repair *repair, struct tally *tally)
{
    const gk_diagnostic *list;
    size_t count;
    REQUIRE(gk_buffer_fixes(buffer, (gk_range){0, size_of(buffer)}, repair, &list, &count) == GK_OK,
            "%s", text_of(buffer));
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < list[i].fix_count; k++, tally->fixes++)
            try_fix(text_of(buffer), spare, &list[i], 0, &list[i].fixes[k]);
}

static gk_repair *quick_repair(void)
{
    gk_repair *repair = gk_repair_new();
    cr_assert_eq(gk_repair_set(repair, "budget", "5000", NULL), GK_OK);
    return repair;
}

/* ---- Properties ---- */

Test(buffer, a_game_can_be_typed_one_character_at_a_time)
{
    uint64_t seed = 25;
    struct tally tally = {0};
    gk_repair *repair = quick_repair();
    for (size_t index = 0; index < SAMPLE_COUNT; index++) {
        const struct sample sample = sample_at(index, &seed);
        gk_buffer *buffer = buffer_of(sample.name, sample.below),
                  *spare = buffer_of(sample.name, "");
        const gk_diagnostic *list;
        size_t count = 0;
        for (size_t at = 0, size; sample.text[at]; at += size) {
            size = utf8_read(sample.text + at, strlen(sample.text + at), &(uint32_t){0});
            REQUIRE(gk_buffer_replace(buffer, (gk_range){at, 0}, sample.text + at, size) == GK_OK,
                    "%zu", at);
            REQUIRE(gk_buffer_diagnostics(buffer, &list, &count) == GK_OK, "%s", text_of(buffer));
            /* Once a header is whole, nothing that is half typed may spoil the game below. */
            const char *const typed_header = strstr(text_of(buffer), "\n---");
            if (count && *sample.below &&
                (*sample.text == '(' ? at > 20 : typed_header < text_of(buffer) + at - 4))
                REQUIRE(list[count - 1].range.offset <= at + size + 1, "%s in:\n%s",
                        list[count - 1].message, text_of(buffer));
            const size_t offset = random_next(&seed) % 2 ? at + size : random_offset(buffer, &seed);
            try_hover(buffer, offset, &tally);
            if (random_next(&seed) % 3 == 0)
                try_completion(buffer, spare, offset, &seed, &tally);
            if (random_next(&seed) % 12 == 0)
                try_fixes(buffer, spare, repair, &tally);
        }
        cr_expect_eq(count, 0, "%s in:\n%s", count ? list->message : "", text_of(buffer));
        gk_buffer_free(buffer);
        gk_buffer_free(spare);
    }
    gk_repair_free(repair);
    cr_expect(tally.moves > 600 && tally.hovers > 600 && tally.fixes > 100,
              "%zu moves, %zu hovers, %zu fixes", tally.moves, tally.hovers, tally.fixes);
}

static bool opens_variation(const gk_buffer *buffer, size_t offset)
{
    while (offset && is_one_of(text_of(buffer)[offset - 1], "0123456789. "))
        offset--;
    return offset && text_of(buffer)[offset - 1] == '(';
}

/* Cuts each move short in turn, with the rest of its game still after it. */
Test(buffer, a_half_typed_move_has_one_error_and_is_offered)
{
    uint64_t seed = 26;
    size_t tried = 0;
    for (size_t index = 0; index < SAMPLE_COUNT; index++) {
        const struct sample sample = sample_at(index, &seed);
        gk_buffer *buffer = buffer_of(sample.name, printed("%s%s", sample.text, sample.below));
        const gk_hover *hover;
        for (size_t at = 0; at < strlen(sample.text); at++) {
            if ((sample.text[at] & 0xC0) == 0x80 || gk_buffer_hover(buffer, at, &hover) != GK_OK ||
                hover->range.offset != at)
                continue;
            const char *const move = printed("%.*s", (int)hover->range.size, sample.text + at);
            const char *const words =
                printed("%.*s", (int)strcspn(hover->words, "."), hover->words);
            size_t size = strlen(move);
            for (size_t kept = size; kept-- > 1;) {
                const gk_completion *offers;
                const gk_diagnostic *list;
                size_t count, errors = 0;
                gk_range word;
                /* In SGF, a lone letter runs into the name of the next property. */
                if ((move[kept] & 0xC0) == 0x80 || move[kept] == '[')
                    continue;
                replace(buffer, at + kept, size - kept, "");
                size = kept;
                /* The start of a move may be a whole one, as Q1 is of Q16. */
                const bool is_whole = gk_buffer_hover(buffer, at, &hover) == GK_OK && hover->move;
                cr_assert_eq(gk_buffer_diagnostics(buffer, &list, &count), GK_OK);
                /* Half a move may run into the next one. A variation after those two then replaces
                 * the wrong move, and is wrong too. In SGF, it may take in a closing bracket. */
                for (size_t i = 0; i < count; i++)
                    errors += list[i].severity == GK_ERROR &&
                              !opens_variation(buffer, list[i].range.offset);
                REQUIRE(errors <= (move[1] == '[' ? 2 : 1) || is_whole,
                        "%zu errors for half of %s in:\n%s", errors, move, text_of(buffer));
                cr_assert_eq(gk_buffer_complete(buffer, at + kept, &word, &offers, &count), GK_OK);
                while (
                    count &&
                    !starts_with(offers[count - 1].detail ? offers[count - 1].detail : "", words))
                    count--;
                REQUIRE(count || is_whole, "%s is not offered at %zu of:\n%s", move, at + kept,
                        text_of(buffer));
                tried++;
            }
            replace(buffer, at, size, move);
        }
        gk_buffer_free(buffer);
    }
    cr_expect_gt(tried, 600);
}

static void mistype(gk_buffer *buffer, uint64_t *seed)
{
    static const char *const slips[] = {"",  "a", "b", "e",   "h", "1",  "2", "5",  "8", "+",
                                        "x", "-", "*", "...", " ", "\n", "#", ": ", "é"};
    const size_t offset = random_offset(buffer, seed);
    const size_t size = random_next(seed) % 4 ? utf8_read(text_of(buffer) + offset,
                                                          size_of(buffer) - offset, &(uint32_t){0})
                                              : 0;
    replace(buffer, offset, offset < size_of(buffer) ? size : 0,
            slips[random_next(seed) % COUNT_OF(slips)]);
}

/* A buffer tries its fixes before it offers them, and gounki-check does not. Both are held to it.
 */
Test(buffer, every_fix_removes_its_diagnostic)
{
    uint64_t seed = 27;
    struct tally tally = {0};
    size_t untried = 0;
    gk_repair *repair = quick_repair();
    gk_reader *reader = gk_reader_new();
    gk_record *record = gk_record_new();
    for (size_t index = 0; index < SAMPLE_COUNT; index++) {
        const struct sample sample = sample_at(index, &seed);
        gk_buffer *buffer = buffer_of(sample.name, ""), *spare = buffer_of(sample.name, "");
        for (int round = 0; round < 80; round++) {
            replace(buffer, 0, size_of(buffer), sample.text);
            for (int slips = 1 + round % 2; slips--;)
                mistype(buffer, &seed);
            try_fixes(buffer, spare, round % 4 ? NULL : repair, &tally);
            if (strchr(sample.text, '\r') || same(sample.name, "a.md"))
                continue;
            cr_assert_eq(
                gk_reader_open_memory(reader, text_of(buffer), size_of(buffer), sample.name, NULL),
                GK_OK);
            while (gk_reader_next(reader, record, NULL) == GK_OK) {
                const gk_diagnostic *diagnostic;
                cr_assert(gk_repair_hint(repair, record) == GK_OK &&
                          gk_record_find_fixes(record) == GK_OK);
                for (size_t i = 0; (diagnostic = gk_record_diagnostic(record, i)) != NULL; i++)
                    for (size_t k = 0; k < diagnostic->fix_count; k++, untried++)
                        try_fix(text_of(buffer), spare, diagnostic, gk_record_offset(record),
                                &diagnostic->fixes[k]);
            }
        }
        gk_buffer_free(buffer);
        gk_buffer_free(spare);
    }
    gk_repair_free(repair);
    gk_reader_free(reader);
    gk_record_free(record);
    cr_expect(tally.fixes > 500 && untried > 400, "%zu and %zu fixes", tally.fixes, untried);
}

static void try_outline(gk_buffer *buffer)
{
    const gk_section *list;
    size_t count;
    REQUIRE(gk_buffer_outline(buffer, &list, &count) == GK_OK, "%s", text_of(buffer));
    for (size_t i = 0; i < count; i++) {
        gk_range outer = {0, size_of(buffer)};
        for (size_t k = 0; k < i; k++)
            outer = list[k].depth + 1 == list[i].depth ? list[k].range : outer;
        REQUIRE(*list[i].name && outer.offset <= list[i].range.offset &&
                    list[i].range.offset + list[i].range.size <= outer.offset + outer.size,
                "section %zu is outside its parent in:\n%s", i, text_of(buffer));
    }
}

/* BUFFER_ROUNDS in the environment makes this run for longer. */
Test(buffer, any_question_about_a_damaged_text_has_an_answer)
{
    static const char *const names[] = {"annotated.gkr", "mistakes.gkr", "go-9x9.sgf",
                                        "learn-gounki.md", "sheet-white.txt"};
    static const char *const signs[] = {"(",
                                        ")",
                                        "{",
                                        "}",
                                        "[",
                                        "]",
                                        "\"",
                                        "`",
                                        "**",
                                        ";",
                                        "\r",
                                        "\n---\n",
                                        "\n```gounki\n",
                                        "> ",
                                        "|",
                                        ",",
                                        "\xEF\xBB\xBF",
                                        "\n\xEF\xBB\xBF"};
    const char *const wanted = getenv("BUFFER_ROUNDS");
    const long rounds = wanted ? strtol(wanted, NULL, 10) : 10;
    uint64_t seed = 31;
    struct tally tally = {0};
    gk_repair *repair = quick_repair();
    for (size_t index = 0; index < SAMPLE_COUNT + COUNT_OF(names); index++) {
        const char *const name = index < COUNT_OF(names) ? names[index] : NULL;
        const struct sample sample =
            name ? (struct sample){name, file_text(printed("samples/%s", name)), ""}
                 : sample_at(index - COUNT_OF(names), &seed);
        gk_buffer *buffer = buffer_of(sample.name, ""), *spare = buffer_of(sample.name, "");
        for (long round = 0; round < rounds; round++) {
            const gk_completion *offers;
            const gk_edit *edits;
            gk_range word;
            size_t count;
            if (round % 5 == 0)
                replace(buffer, 0, size_of(buffer), sample.text);
            const size_t offset = random_offset(buffer, &seed);
            replace(buffer, offset, round % 5 == 3 ? size_of(buffer) - offset : 0,
                    signs[random_next(&seed) % COUNT_OF(signs)]);
            for (size_t at = offset > 2 ? offset - 2 : 0; at < offset + 4 && at <= size_of(buffer);
                 at++) {
                if ((text_of(buffer)[at] & 0xC0) == 0x80)
                    continue;
                REQUIRE(gk_buffer_hover(buffer, at, &(const gk_hover *){NULL}) <= GK_END &&
                            gk_buffer_complete(buffer, at, &word, &offers, &count) == GK_OK &&
                            word.offset <= at && word.offset + word.size <= size_of(buffer),
                        "at %zu of:\n%s", at, text_of(buffer));
            }
            try_outline(buffer);
            try_fixes(buffer, spare, round % 4 ? NULL : repair, &tally);
            REQUIRE(gk_buffer_format(buffer, (gk_range){0, SIZE_MAX}, &edits, &count) == GK_OK,
                    "%s", text_of(buffer));
            while (count--)
                REQUIRE(edits[count].offset + edits[count].size <= size_of(buffer) &&
                            (!count || edits[count - 1].offset + edits[count - 1].size <=
                                           edits[count].offset),
                        "%s", text_of(buffer));
        }
        gk_buffer_free(buffer);
        gk_buffer_free(spare);
    }
    gk_repair_free(repair);
    cr_expect_gt(tally.fixes, 50);
}

static void put_place(gk_text *out, const gk_diagnostic *diagnostic)
{
    /* In an editor's text a byte order mark takes a column, and in a file it does not. */
    if (diagnostic->line == 1)
        text_format(out, "1 %s\n", diagnostic->message);
    else
        text_format(out, "%d:%d-%d:%d %s\n", (int)diagnostic->line, (int)diagnostic->column,
                    (int)diagnostic->end_line, (int)diagnostic->end_column, diagnostic->message);
}

/* The plain twin of a buffer, which reads only the games that changed, is a reader of the whole. */
Test(buffer, a_long_text_has_the_diagnostics_that_a_reader_gives)
{
    uint64_t seed = 28;
    const struct sample samples[] = {
        sample_at(0, &seed),
        sample_at(5, &seed),
        sample_at(6, &seed),
        sample_at(7, &seed),
        {"typed.txt",
         "Club night\nWhite: Zoé\nBlack: B\n\n1. c1-b1 a8-b7 {A remark.}\n2. b1-b2 b8-b7\n"
         "3. b2*c3,c4,c5 e7-d7\n4. f1-e2 d7*c7,d6\nBlack resigns\n\n",
         ""},
        {"sheets.csv", "No;White;Black\n1;c1-b1;a8-b7\n2;b1-b2;b8-b7\n3;b2*c3,c4,c5;e7-d7\n", ""},
        {"rows.csv", "White,Black,Moves\nZoé,B,c1-b1 a8-b7 b1-b2 b8-b7 b2-b4 e7-d7 *\n", ""},
        {"bare.gkr", "1. c1-b1+ a8-b7+ 2. b1-b2+ b8-b7+ (2... e7-d7+) 3. b2*c3,c4,c5 *\n", ""}};
    gk_reader *reader = gk_reader_new();
    gk_record *record = gk_record_new();
    gk_text *got = new_text(), *wanted = new_text();
    cr_assert_eq(gk_reader_set(reader, "encoding", "UTF-8", NULL), GK_OK);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const struct sample sample = samples[i];
        gk_buffer *buffer = buffer_of(sample.name, "\xEF\xBB\xBF");
        while (size_of(buffer) < 40000)
            replace(buffer, size_of(buffer), 0, sample.text);
        for (int round = 0; round < 60; round++) {
            const gk_diagnostic *list;
            size_t count;
            mistype(buffer, &seed);
            if (round % 10 == 9)
                replace(buffer, random_offset(buffer, &seed), 0, sample.text);
            gk_text_clear(got);
            gk_text_clear(wanted);
            cr_assert_eq(gk_buffer_diagnostics(buffer, &list, &count), GK_OK);
            for (size_t k = 0; k < count; k++)
                put_place(got, &list[k]);
            cr_assert_eq(
                gk_reader_open_memory(reader, text_of(buffer), size_of(buffer), sample.name, NULL),
                GK_OK);
            while (gk_reader_next(reader, record, NULL) == GK_OK)
                for (size_t k = 0; gk_record_diagnostic(record, k); k++)
                    put_place(wanted, gk_record_diagnostic(record, k));
            cr_assert_str_eq(text_string(got), text_string(wanted));
        }
        cr_expect_gt(got->size, 0);
        gk_buffer_free(buffer);
    }
    gk_reader_free(reader);
    gk_record_free(record);
}

Test(buffer, lines_and_columns_follow_every_change)
{
    static const char *const pieces[] = {"", "a", "é", "碁", "😀", "\n", "\r", "\r\n", "b\nc"};
    uint64_t seed = 29;
    gk_buffer *buffer = buffer_of("a.gkr", "");
    for (int round = 0; round < 2000; round++) {
        const size_t a = random_offset(buffer, &seed),
                     b = round % 8 ? a : random_offset(buffer, &seed);
        replace(buffer, a < b ? a : b, a < b ? b - a : a - b,
                pieces[random_next(&seed) % COUNT_OF(pieces)]);
        const char *const text = text_of(buffer);
        const size_t offset = random_offset(buffer, &seed);
        size_t line = 0, columns[3] = {0};
        for (size_t at = 0, size; at < offset; at += size) {
            size = utf8_read(text + at, offset - at, &(uint32_t){0});
            columns[GK_UNIT_BYTE] += size;
            columns[GK_UNIT_UTF16] += size == 4 ? 2 : 1;
            columns[GK_UNIT_CHARACTER]++;
            if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')) {
                line++;
                memset(columns, 0, sizeof columns);
            }
        }
        const bool splits_line_end = offset && text[offset - 1] == '\r' && text[offset] == '\n';
        for (gk_unit unit = 0; unit <= GK_UNIT_CHARACTER; unit++) {
            const gk_cursor cursor = gk_buffer_cursor(buffer, offset, unit);
            REQUIRE(cursor.line == line && cursor.column == columns[unit] &&
                        gk_buffer_offset(buffer, cursor, unit) == offset - splits_line_end,
                    "round %d, unit %d", round, unit);
        }
    }
    replace(buffer, 0, size_of(buffer), "é");
    cr_expect_eq(gk_buffer_replace(buffer, (gk_range){1, 1}, "", 0), GK_ERROR_ARGUMENT);
    cr_expect_eq(gk_buffer_replace(buffer, (gk_range){2, 1}, "", 0), GK_ERROR_ARGUMENT);
    cr_expect_eq(gk_buffer_replace(buffer, (gk_range){0, 0}, "\xFF", 1), GK_ERROR_ARGUMENT);
    cr_expect_str_eq(text_of(buffer), "é");
    gk_buffer_free(buffer);
}

static const char *games_in(const char *text)
{
    gk_text *games = new_text();
    gk_reader *reader = reader_of(text, NULL);
    for (gk_record *record; (record = next_record(reader)) != NULL;)
        text_put(games, gk_record_errors(record) ? "wrong\n" : written(record, "csv", NULL));
    return text_string(games);
}

Test(buffer, formatting_any_range_keeps_the_games)
{
    static const char text[] =
        "c1b1 a8b7\r\n2. b1 b2 {é} (b1-a2) b8-b7\r\n3. b2 * c3\r\n c4 c5 * 1.a1a2\r\n\r\n"
        "---\r\nwhite:   😀\r\n---\r\n1. a1-a5 *\r\n[White \"A\"]\r\na1a2 "
        "1-0\r\n---\r\n---\r\nb2-b3   a8-b7";
    uint64_t seed = 30;
    size_t changed = 0;
    const char *const games = games_in(text);
    gk_buffer *buffer = buffer_of("a.gkr", ""), *spare = buffer_of("a.gkr", "");
    for (int round = 0; round < 100; round++) {
        const gk_edit *edits;
        size_t count;
        replace(buffer, 0, size_of(buffer), text);
        replace(spare, 0, size_of(spare), text);
        const size_t start = random_offset(buffer, &seed);
        cr_assert_eq(
            gk_buffer_format(buffer, (gk_range){start, random_next(&seed) % 40}, &edits, &count),
            GK_OK);
        changed += count > 0;
        while (count--)
            replace(spare, edits[count].offset, edits[count].size, edits[count].text);
        cr_assert_str_eq(games_in(text_of(spare)), games, "%s", text_of(spare));
        for (const char *at = text_of(spare); (at = strchr(at + 1, '\n')) != NULL;)
            REQUIRE(at[-1] == '\r', "%s", text_of(spare));
    }
    cr_expect_gt(changed, 70);
    gk_buffer_free(buffer);
    gk_buffer_free(spare);
}

/* ---- Places in a record ---- */

static const char *piece(const char *text, const gk_record *record, gk_range range)
{
    return printed("%.*s", (int)range.size, text + gk_record_offset(record) + range.offset);
}

Test(buffer, a_record_tells_where_its_entries_and_items_are)
{
    static const char text[] =
        "1. a1-a2+ *\n\n---\nwhite: Zoé\n---\n1. c1-c5 a8-b7 {x} (1... a7-a6) resigns\n"
        "\n[Black \"B\"]\n1. c1-c5 (1. a1-a2+) *\n";
    gk_reader *reader = reader_of(text, NULL);
    gk_range key, value;
    next_record(reader);
    const gk_record *record = next_record(reader);
    cr_assert(gk_record_entry_ranges(record, 0, &key, &value));
    cr_expect_str_eq(piece(text, record, key), "white");
    cr_expect_str_eq(piece(text, record, value), "Zoé");
    cr_expect_str_eq(gk_record_key(record, 1), "termination");
    cr_expect_not(gk_record_entry_ranges(record, 1, &key, &value));
    cr_expect_not(gk_record_entry_ranges(record, 2, &key, &value));
    cr_expect_eq(gk_written_at(record, 3), GK_START);
    const size_t item =
        gk_written_at(record, (size_t)(strstr(text, "8-b7") - text) - gk_record_offset(record));
    cr_expect_str_eq(piece(text, record, gk_written_range(record, item)), "a8-b7");
    cr_expect_eq(gk_item_of_written(record, item), GK_START);

    record = next_record(reader);
    cr_assert(gk_record_entry_ranges(record, 0, &key, &value));
    cr_expect_str_eq(printed("%s %s", piece(text, record, key), piece(text, record, value)),
                     "Black B");
    cr_expect_str_eq(piece(text, record, gk_record_diagnostic(record, 0)->range), "c1-c5");
    cr_expect_eq(gk_written_of_item(record, gk_item_of_written(record, 2)), 2);
    cr_expect_eq(gk_item_type(record, gk_item_of_written(record, 2)), GK_ITEM_MOVE);
}
