/* Chooses the format of an input, once: by the user's word, the extension or a signature, and
 * otherwise by the first line that holds a part of a game. */
#include "import/typed.h"

enum { LINES_TO_SEARCH = 20000 };

enum search_state { NOT_FOUND, FOUND, NEEDS_MORE };

struct format_search {
    struct importer *importer;
    const struct input_hints *hints;
    const struct format *named; /* by the user, if that counts for this input */
    bool final;
    bool has_text;   /* a line other than a comment has come */
    bool has_header; /* typed keys have */
    bool has_players;
    const char *first_padded; /* a line of moves that was passed over as a table's title, or NULL */
    struct table_search table;
};

/* `start` is where the format's signature stands, or NULL if the text has none. */
static enum search_state choose(struct format_search *search, const struct format *found,
                                const char *start)
{
    const struct input_hints *hints = search->hints;
    const struct format *format = search->named ? search->named : found;
    const bool has_text_above =
        start && format == found && !format->has_movetext && !format->own_charset;
    search->importer->choice = (struct format_choice){
        .format = format,
        .is_strict =
            search->named || (format->read_row ? start != NULL
                                               : !format->has_movetext || !hints->is_plain_text ||
                                                     format == &paris_format),
        .is_declared = search->named || format == hints->by_extension || format == &paris_format,
        .separator = (char)(hints->is_tab ? '\t' : search->table.separator),
        .start = has_text_above ? (size_t)(start - search->importer->reading->text) : 0};
    return FOUND;
}

/* A file is paris only if every line is an action, so all of it must be seen. */
static enum search_state choose_typed(struct format_search *search, const char *at)
{
    const struct reading *reading = search->importer->reading;
    const struct format *by_extension = search->hints->by_extension;
    if (search->hints->is_tab)
        return choose(search, &csv_format, NULL);
    const char *const last_line = memrchr(at, '\n', (size_t)(reading->end - at));
    if (at == skip_blanks(reading->text) && paris_holds_lines(at, search->final ? reading->end
                                                                  : last_line   ? last_line
                                                                                : at))
        return search->final ? choose(search, &paris_format, NULL) : NEEDS_MORE;
    return choose(search, by_extension == &pgn_format ? by_extension : &gkr_format, NULL);
}

/* An article holds moves and has a header, but is no record. */
static bool may_be_article(const struct format_search *search)
{
    return search->hints->is_found && search->hints->by_extension == &markdown_format;
}

static bool ends_in_empty_cells(const struct typed_line *line)
{
    return line->end - line->at > 2 && is_one_of(line->end[-1], ",;") &&
           line->end[-2] == line->end[-1];
}

/* Looks at the line from `*at` on, and moves past it. */
static enum search_state try_line(struct format_search *search, const char **at)
{
    struct importer *importer = search->importer;
    struct reading *reading = importer->reading;
    const struct typed_line line =
        line_next(importer, *at, search->has_header ? BELOW_HEADER : OUTSIDE_GAME);
    const char *const start = start_of_bare_line(reading, line.at);
    if (!search->final && reading->end - line.at < LOOKAHEAD)
        return NEEDS_MORE;
    *at = line.end;
    if (line.at >= reading->end)
        return NOT_FOUND;
    const struct format *format = format_at_signature(line.at, reading->end);
    const bool is_quoted = start && *skip_spaces(start) == '>';
    if (format && format->heading)
        sheet_expect_heading(importer, format, line.at);
    if (format && (format->has_movetext ? line.kind == LINE_HEADER || !search->has_text
                                        : !is_quoted || !format->read_row))
        return choose(search, format, start ? start : line.at);
    if (start && (format = sheet_search(importer, &search->table, &line)) != NULL)
        return choose(search, format, NULL);
    /* A title above a table may look like anything, but it has the empty cells of its row. */
    if (ends_in_empty_cells(&line) && !search->first_padded) {
        search->first_padded = line.kind == LINE_MOVES ? line.at : NULL;
        return NOT_FOUND;
    }
    bool closed = true;
    if (line.kind == LINE_COMMENT && search->table.format != &wiki_format)
        *at = comment_end(reading, line.at, &closed);
    if (!closed && !search->final)
        return NEEDS_MORE;
    const bool has_result =
        line.kind == LINE_ENDING || line.kind == LINE_SCORE ||
        (line.kind == LINE_PLAYERS && (title_scan(importer, line.at, line.end) & TITLE_RESULT ||
                                       keys_value(importer, line.at, line.end, KEY_RESULT)));
    search->has_text |= line.kind != LINE_COMMENT;
    search->has_header |= line.kind == LINE_KEYS || line.kind == LINE_PLAYERS;
    search->has_players |= line.kind == LINE_PLAYERS || title_has_result_below(importer, &line);
    const bool is_game = line.kind == LINE_MOVES || !closed || (has_result && search->has_players);
    return is_game && (search->has_players || !may_be_article(search))
               ? choose_typed(search, search->first_padded ? search->first_padded : line.at)
               : NOT_FOUND;
}

/* Whether the text at `at` is in the format that its name promises. Movetext may have no header. */
static bool starts_as(const struct format *format, const char *at, const char *end)
{
    const char *const number = move_number_end(at, &(uint32_t){0});
    return !format->own_charset &&
           (format_starts(format, at, end) ||
            (format->starts && format->has_movetext && number && *number == ' ' &&
             at + strcspn(at, "|\t\n") >= line_end(at, end)));
}

bool import_choose(struct importer *importer, const struct input_hints *hints, bool final)
{
    struct reading *reading = importer->reading;
    struct format_search search = {importer, hints, .final = final, .table.is_tab = hints->is_tab};
    search.named = hints->is_tab ? NULL : hints->named;
    search.table.named = hints->is_tab  ? &csv_format
                         : search.named ? search.named
                                        : hints->by_extension;
    const struct format *expected = search.table.named;
    const char *const first = skip_blanks(reading->text), *at = reading->text;
    importer->choice = (struct format_choice){.format = NULL};
    *importer->round = *importer->next_round = '\0';
    sheet_forget(&importer->sheet);
    if (!import_prepare(importer))
        return true;
    if (!final && reading->end - first < LOOKAHEAD)
        return false;
    if (json_array_starts(first, reading->end) ||
        (may_be_article(&search) &&
         (header_rule_end(first) ||
          memmem(first, (size_t)(reading->end - first), "```gounki-", strlen("```gounki-")))))
        return true;
    /* Most inputs start with a signature, and then no line needs to be looked at. */
    const struct format *format = expected && starts_as(expected, first, reading->end)
                                      ? expected
                                      : format_at_signature(first, reading->end);
    if (format && !format->heading)
        return choose(&search, format, reading->text) == FOUND;
    enum search_state state = NOT_FOUND;
    size_t lines = 0;
    for (;
         state == NOT_FOUND && at < reading->end && !reading->row.failed && lines < LINES_TO_SEARCH;
         lines++)
        state = try_line(&search, &at);
    if (state != NOT_FOUND || (!final && lines < LINES_TO_SEARCH))
        return state == FOUND;
    /* Some formats have no signature at their start. Their readers say what is wrong. */
    if (search.named || (expected && !expected->read_row && !expected->has_movetext &&
                         !(expected->flags & GK_FORMAT_JOIN) && first < reading->end))
        choose(&search, expected, NULL);
    else if ((search.has_players || search.first_padded) && !may_be_article(&search))
        choose(&search, &gkr_format, NULL);
    else if (search.table.results_format)
        choose(&search, search.table.results_format, NULL);
    return true;
}

void import_report_no_record(gk_record *record, gk_severity severity)
{
    const char *const source = text_string(&record->source);
    const bool is_blank = record->begin == record->source.size;
    struct finding *finding = record_report_as(
        record, CODE_NO_RECORDS, is_blank ? GK_WARNING : severity,
        (struct span){is_blank ? 0 : record->begin, 0},
        is_blank ? "the input is empty" : "no game record starts here, or anywhere after");
    if (json_array_starts(source, source + record->source.size))
        finding_hint(record, finding,
                     "JSON records stand one a line, not in an array: jq -c '.[]' takes them out");
    else if (!is_blank)
        finding_hint(record, finding,
                     "if it is one, --from, --game or --encoding may be needed to read it");
}
