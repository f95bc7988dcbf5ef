/* What must hold for any input at all. */
#include "support/properties.h"

#include "base/chars.h"
#include "base/map.h"
#include "header/schema.h"
#include "io/join.h"
#include "io/reader.h"
#include "rules/point.h"
#include "rules/spelling.h"
#include "support/same_meaning.h"

#include <stdio.h>
#include <stdlib.h>

static const char some_game[] = "---\nwhite: A\ndate: 2003-04-12\ntable: 3\n---\n"
                                "1. c1-b1+ a8-b7+ 2. b1-b2+ b8-b7+ 3. b2*c3,c4,c5 e7-d7+ 4. f1-e2+ "
                                "d7*c7+,d6 5. d2-e2+ d6xc5 *\n";

/* These are kept from one input to the next, since making them costs more than most inputs. */
static struct {
    gk_reader *again;
    gk_writer *writer;
    gk_record *record, *copy, *spare;
} kit;

static void prepare(void)
{
    if (!kit.again) {
        kit.again = gk_reader_new();
        kit.writer = gk_writer_new();
        kit.record = gk_record_new();
        kit.copy = gk_record_new();
        kit.spare = gk_record_new();
    }
}

static const char *show(const char *fault, const gk_text *first, const gk_text *second)
{
    fprintf(stderr, "%s\n<<<\n%s\n===\n%s\n>>>\n", fault, text_string(first), text_string(second));
    return fault;
}

/* What the `lossy` diagnostics of a write own up to. */
enum loss { LOST_DETAILS = 1, LOST_VARIATIONS = 2, LOST_RESULT = 4, LOST_PLAY = 8 };

static unsigned loss_named(const char *message)
{
    if (strstr(message, "may not be legal") || strstr(message, "another way out") ||
        strstr(message, "only the last position") || strstr(message, "the file is empty"))
        return LOST_PLAY;
    return LOST_DETAILS | (strstr(message, "variations") ? LOST_VARIATIONS : 0) |
           (strstr(message, "result") ? LOST_RESULT : 0);
}

/* Gives what was lost. A record that is not written, or has no room for a warning, has lost all. */
static unsigned write_as(gk_record *record, const char *format, gk_text *out)
{
    gk_text_clear(out);
    gk_writer_set(kit.writer, "to", format, NULL);
    gk_writer_begin(kit.writer, out);
    unsigned lost =
        gk_writer_write(kit.writer, record, out) == GK_OK && record->finding_count < FINDING_LIMIT
            ? 0
            : LOST_PLAY;
    for (size_t i = 0; i < record->finding_count; i++)
        if (record->findings[i].code == CODE_LOSSY)
            lost |= loss_named(record->findings[i].shown.message);
    return lost;
}

/* Starts kit.again on a text, with the format named or, for NULL, with none. */
static bool open_again(const char *data, size_t size, const char *format)
{
    kit.again->hints.named = format ? format_find(format) : NULL;
    return gk_reader_open_memory(kit.again, data, size, "again", NULL) == GK_OK;
}

static bool read_back(const gk_text *text, const char *format)
{
    return open_again(text_string(text), text->size, format) &&
           gk_reader_next(kit.again, kit.copy, NULL) == GK_OK &&
           gk_reader_next(kit.again, kit.spare, NULL) == GK_END && !kit.copy->errors &&
           kit.copy->number == 1;
}

/* The moves of a record, in any order: SGF puts the variations of a first move beside it. Whether a
 * stone was out of turn is the one thing that a format may see differently. */
static uint64_t sum_of_moves(const gk_record *record, unsigned lost)
{
    uint64_t sum = (uint64_t)record->plies << 3 | (lost & LOST_RESULT ? 0 : record->outcome);
    for (size_t i = 0; i < record->item_count; i++) {
        const struct item *item = &record->items[i];
        if (item->kind == GK_ITEM_MOVE && !(item->depth && lost & LOST_VARIATIONS))
            sum +=
                hash_mix(hash_mix(item->move | (record->game->point_moves ? POINT_NAMES_SIDE : 0)) +
                         2 * (uint64_t)item->ply + !item->depth);
    }
    return sum;
}

/* Whether the copy has every key of the record. The game and the result are facts of a record,
 * which a format may state outside its header, so they are compared with the moves. */
static bool keeps_keys(const gk_record *record, const gk_record *copy)
{
    for (size_t i = 0; i < record->entry_count; i++) {
        const struct entry *entry = &record->entries[i];
        bool is_kept = entry->known == KEY_GAME ||
                       (entry->known == KEY_RESULT &&
                        (same(entry->value, record->result) || same(entry->value, "*")));
        for (size_t j = 0; j < copy->entry_count && !is_kept; j++)
            is_kept = same(entry->key, copy->entries[j].key) &&
                      same(entry->value, copy->entries[j].value) &&
                      entry->nested == copy->entries[j].nested;
        if (!is_kept)
            return false;
    }
    return true;
}

/* The game, the result and every move, glyph, comment and variation, as JSON. */
static void describe_play(gk_record *record, gk_text *out)
{
    const size_t entries = record->entry_count;
    record->entry_count = 0;
    write_as(record, "json", out);
    record->entry_count = entries;
}

static bool is_same_record(gk_record *record, gk_record *copy)
{
    gk_text before = {0}, after = {0};
    describe_play(record, &before);
    describe_play(copy, &after);
    const bool is_same = same(text_string(&before), text_string(&after)) &&
                         keeps_keys(record, copy) && keeps_keys(copy, record);
    if (!is_same)
        show("as JSON, without the keys", &before, &after);
    text_release(&before);
    text_release(&after);
    return is_same;
}

static bool is_given_back(gk_record *record, gk_record *copy, const char *format)
{
    const bool has_own_ways = format_find(format)->own_charset || same(format, "sensei");
    return has_own_ways ? has_same_meaning(record, copy) : is_same_record(record, copy);
}

/* What is written reads back as it was, or the writer has warned. Even then, all that the warnings
 * do not speak of is the same. */
static const char *broken_by_writing(gk_record *record, const char *format)
{
    gk_text written = {0};
    const char *fault = NULL;
    const unsigned lost = write_as(record, format, &written);
    if (lost & LOST_PLAY)
        fault = NULL;
    else if (!read_back(&written, format))
        fault = "what was written does not read back as one right record";
    else if (sum_of_moves(record, lost) != sum_of_moves(kit.copy, lost))
        fault = "the moves or the result changed";
    else if (!lost && !is_given_back(record, kit.copy, format))
        fault = "the record changed with no warning";
    if (fault)
        show(fault, &record->source, &written);
    text_release(&written);
    return fault;
}

static bool has_finding(const gk_record *record, enum code code)
{
    for (size_t i = 0; i < record->finding_count; i++)
        if (record->findings[i].code == code)
            return true;
    return false;
}

/* What a file holds. */
struct tally {
    size_t records, wrong;
    uint64_t moves;
};

/* Formats a file as gounki-fmt does. It has no records if gounki-fmt would leave it alone. */
static struct tally tidy(const char *data, size_t size, const char *format, gk_text *out)
{
    struct tally tally = {0};
    gk_writer_set(kit.writer, "to", "same", NULL);
    gk_writer_set(kit.writer, "in-order", "yes", NULL);
    if (!open_again(data, size, format) || !gk_reader_format(kit.again) ||
        !(gk_format_flags(gk_reader_format(kit.again)) & GK_FORMAT_TIDY))
        return tally;
    for (; gk_reader_next(kit.again, kit.copy, NULL) == GK_OK; tally.records++) {
        if (has_finding(kit.copy, CODE_ENCODING))
            return (struct tally){0};
        tally.wrong += kit.copy->errors > 0;
        tally.moves += kit.copy->errors ? 0 : sum_of_moves(kit.copy, 0);
        if (gk_writer_write(kit.writer, kit.copy, out) != GK_OK)
            gk_record_source(kit.copy, out);
    }
    return tally;
}

/* Formatting keeps every game, right or wrong, and a second time changes nothing. */
static const char *broken_by_tidying(const char *data, size_t size, const char *format)
{
    gk_text once = {0}, twice = {0};
    const char *fault = NULL;
    const struct tally before = tidy(data, size, format, &once);
    if (!before.records)
        gk_text_clear(&once);
    const struct tally after =
        before.records ? tidy(text_string(&once), once.size, format, &twice) : before;
    if (after.wrong != before.wrong || after.records != before.records ||
        after.moves != before.moves)
        fault = "formatting changes the games";
    else if (!same(text_string(&once), text_string(&twice)))
        fault = "formatting twice changes something";
    if (fault)
        show(fault, &once, &twice);
    text_release(&once);
    text_release(&twice);
    return fault;
}

/* A record is copied between two others, as gounki-grep does. */
static const char *broken_by_joining(gk_record *record)
{
    static const char other[] = "1. c1-b1+\n";
    gk_text joined = {0}, copy = {0};
    write_as(record, "source", &copy);
    gk_writer_begin(kit.writer, &joined);
    gk_writer_join(kit.writer, (gk_seam){.flags = SEAM_OPEN}, false, other, strlen(other), &joined);
    gk_writer_join(kit.writer, gk_record_seam(record), false, copy.data, copy.size, &joined);
    gk_writer_join(kit.writer, (gk_seam){0}, false, other, strlen(other), &joined);
    text_release(&copy);
    const bool is_apart =
        open_again(joined.data, joined.size, record->format) &&
        gk_reader_next(kit.again, kit.spare, NULL) == GK_OK && kit.spare->item_count == 1 &&
        gk_reader_next(kit.again, kit.copy, NULL) == GK_OK && !kit.copy->errors &&
        gk_reader_next(kit.again, kit.spare, NULL) == GK_OK && kit.spare->item_count == 1 &&
        gk_reader_next(kit.again, kit.spare, NULL) == GK_END && is_same_record(record, kit.copy);
    const char *const fault =
        is_apart ? NULL
                 : show("it does not stay itself between other records", &record->source, &joined);
    text_release(&joined);
    return fault;
}

static const char *broken_by_showing(const gk_record *record)
{
    gk_report *report = gk_report_new();
    gk_board *board = NULL;
    gk_text out = {0};
    const char *fault = NULL;
    gk_report_set(report, "board", "yes", NULL);
    gk_report_add(report, record, &out);
    if (gk_board_new(record, &board) == GK_OK) {
        for (size_t i = 0; i < gk_record_items(record) && i < 300; i++)
            gk_board_seek_item(board, i);
        gk_board_show_ply(board, record->plies, "board", GK_SHOW_SCORE, &out);
    }
    for (size_t i = 0; i < out.size; i++)
        if ((unsigned char)out.data[i] < ' ' && out.data[i] != '\n' && out.data[i] != '\t')
            fault = "a control character would reach the terminal";
    if (!utf8_valid(out.data ? out.data : "", out.size))
        fault = "what is shown is not UTF-8";
    gk_board_free(board);
    gk_report_free(report);
    text_release(&out);
    return fault;
}

static void put_verdict(const gk_record *record, gk_text *out)
{
    text_format(out, "%zu errors, %u plies, %s\n", record->errors, (unsigned)record->plies,
                record->result);
    for (size_t i = 0; i < record->item_count; i++) {
        const struct item *item = &record->items[i];
        text_format(out, "%u %u %u %u\n", item->kind, item->flags & ITEM_JUDGED,
                    (unsigned)item->ply, (unsigned)item->link);
    }
}

/* A copy that the builder makes is judged in one pass, and must fare as it did while being read. */
static const char *broken_by_judging_again(const gk_record *record)
{
    gk_text first = {0}, second = {0};
    if (has_finding(record, CODE_BAD_BYTE) || has_finding(record, CODE_LIMIT))
        return NULL; /* these take the place of the verdict */
    if (record->typed & TYPED_CUT_SHORT || record->finding_count >= FINDING_LIMIT)
        return NULL;
    gk_builder *builder = gk_builder_new();
    gk_builder_begin(builder, record);
    gk_builder_copy(builder, record, 0, gk_record_written(record));
    gk_builder_finish(builder, kit.copy, NULL);
    put_verdict(record, &first);
    put_verdict(kit.copy, &second);
    const char *const fault = same(first.data, second.data)
                                  ? NULL
                                  : show("judging again changes the verdict", &first, &second);
    gk_builder_free(builder);
    text_release(&first);
    text_release(&second);
    return fault;
}

static const char *broken_by_record(gk_record *record, const char *format)
{
    const char *const formats[] = {
        gk_format_flags(record->format) & GK_FORMAT_WRITE ? record->format : "gkr", "json",
        same(record->format, "gkr") ? "pgn" : "gkr",
        record->game->sgf_number ? "sgf" : "boardspace",
        record->source.size % 3 ? record->source.size % 3 == 1 ? "csv" : "wiki" : "markdown"};
    const char *fault = broken_by_showing(record);
    if (!fault && record->number && record->damage != DAMAGE_HEADER)
        fault = broken_by_judging_again(record);
    const unsigned joined = GK_FORMAT_MANY | GK_FORMAT_TIDY;
    if (!fault && !record->errors && record->number && (gk_format_flags(format) & joined) == joined)
        fault = broken_by_joining(record);
    if (!record->number || gk_record_salvage(record) != GK_OK)
        return fault;
    for (size_t i = 0; i < COUNT_OF(formats) && !fault; i++)
        fault = broken_by_writing(record, formats[i]);
    gk_text table = {0};
    write_as(record, "latex", &table);
    text_release(&table);
    return fault;
}

const char *broken_by_records(const char *data, size_t size, const char *from)
{
    static gk_reader *reader;
    static const char *reads;
    const char *fault = NULL;
    prepare();
    if (!reader || reads != from) {
        gk_reader_free(reader);
        reader = gk_reader_new();
        if ((reads = from) != NULL)
            gk_reader_set(reader, "from", from, NULL);
    }
    if (gk_reader_open_memory(reader, data, size, "input", NULL) != GK_OK)
        return NULL;
    while (!fault && gk_reader_next(reader, kit.record, NULL) == GK_OK)
        fault = broken_by_record(kit.record, gk_reader_format(reader));
    return fault ? fault : broken_by_tidying(data, size, from);
}

static const char *broken_by_board(gk_board *board, const char *game)
{
    gk_text first = {0}, second = {0};
    gk_board *again = NULL;
    const gk_move *moves;
    size_t count = 0;
    const char *fault = NULL;
    gk_board_position(board, &first);
    if (gk_board_parse(game, first.data, &again, NULL) != GK_OK)
        fault = show("a position does not read back", &first, &second);
    else
        gk_board_moves(again, &moves, &count);
    for (size_t i = 0; i < count && i < 200 && !fault; i++) {
        gk_text_clear(&second);
        gk_board_spell(again, moves[i], NULL, &second);
        if (gk_board_play(again, second.data, NULL) != GK_OK || gk_board_undo(again) != moves[i])
            fault = show("a listed move is not judged the same", &first, &second);
    }
    gk_text_clear(&second);
    if (!fault && (gk_board_position(again, &second) != GK_OK || !same(first.data, second.data)))
        fault = show("the position changed", &first, &second);
    gk_board_free(again);
    text_release(&first);
    text_release(&second);
    return fault;
}

const char *broken_by_position(const char *text)
{
    const char *fault = NULL;
    for (size_t i = 0; game_at(i) && !fault; i++) {
        gk_board *board;
        gk_text why = {0};
        if (gk_board_parse(game_at(i)->name, text, &board, &why) == GK_OK)
            fault = broken_by_board(board, game_at(i)->name);
        else if (!why.size)
            fault = "a position is refused with no cause";
        gk_board_free(board);
        text_release(&why);
    }
    return fault;
}

/* Reads and writes a game with these, and reads what was written. */
static const char *broken_by_use(gk_status status, const gk_text *why, const gk_spelling *spelling,
                                 const gk_schema *schema)
{
    if (status != GK_OK)
        return why->size ? NULL : "a file is refused with no cause";
    gk_reader *reader = gk_reader_new();
    gk_writer *writer = gk_writer_new();
    gk_text text = {0};
    prepare();
    gk_reader_use(reader, NULL, schema);
    gk_reader_open_memory(reader, some_game, strlen(some_game), "game", NULL);
    const char *fault = gk_reader_next(reader, kit.record, NULL) != GK_OK || kit.record->plies != 10
                            ? "a schema changed the game"
                            : NULL;
    gk_writer_use(writer, spelling);
    gk_writer_write(writer, kit.record, &text);
    gk_reader_use(reader, spelling, schema);
    if (gk_reader_open_memory(reader, text.data, text.size, "again", NULL) == GK_OK)
        while (!fault && gk_reader_next(reader, kit.record, NULL) == GK_OK)
            fault = broken_by_record(kit.record, gk_reader_format(reader));
    text_release(&text);
    gk_writer_free(writer);
    gk_reader_free(reader);
    return fault;
}

const char *broken_by_spelling(const char *data, size_t size)
{
    gk_spelling *spelling;
    gk_text why = {0};
    const gk_status status = spelling_parse("spelling", data, size, &spelling, &why);
    const char *fault = broken_by_use(status, &why, spelling, NULL);
    gk_spelling_free(spelling);
    text_release(&why);
    return fault;
}

const char *broken_by_schema(const char *data, size_t size)
{
    gk_schema *schema;
    gk_text why = {0};
    const gk_status status = schema_parse("schema", data, size, &schema, &why);
    const char *fault = broken_by_use(status, &why, NULL, schema);
    gk_schema_free(schema);
    text_release(&why);
    return fault;
}
