/* Reads one word among the moves: a number, a glyph or a move, in whatever form. */
#include "formats/native/native.h"
#include "record/comment.h"
#include "rules/point.h"

enum { LONGEST_MOVE = 32 };

static const char *word_end(const char *at, const char *end)
{
    do
        at++;
    while (at < end && !is_one_of(*at, "\n{;()") && !space_size(at));
    return at;
}

static const char *read_club_move(struct reading *reading, const char *at)
{
    gk_text *text = &reading->scratch;
    gk_text_clear(text);
    const char *const end =
        spelling_read(reading->spelling, &reading->matcher, at, reading->end, text);
    if (!text_seal(text))
        reading->record->failed = true;
    else if (end)
        draft_spelled(&reading->draft, text->data, span_of(&reading->draft, at, end), GK_NOBODY,
                      (struct span){0});
    return end;
}

static const char *refuse_glyph(struct draft *draft, const char *at)
{
    const char *const end =
        *at == '$' ? scan_number(at + 1, &(uint32_t){0}) : at + strspn(at, "!?");
    draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span_of(draft, at, end),
                "'%.*s' is no glyph: there are ! ? !! ?? !? ?! and $0 to $255",
                QUOTED(at, (size_t)(end - at)));
    return end;
}

const char *word_refuse(struct reading *reading, const char *at)
{
    const char *end = word_end(at, reading->end);
    /* It may be the first half of an action in the loose spelling. */
    if (end - at == 2 && *end == ' ' && (is_letter(end[1]) || end[1] == '?')) {
        const char *const second = word_end(end, reading->end);
        const bool doubtful = memchr(at, '?', (size_t)(second - at));
        if (doubtful ? second - end == 3 && !reading->record->game->point_moves : is_digit(at[1]))
            end = second;
    }
    draft_word(&reading->draft, NULL, span_of(&reading->draft, at, end));
    return end;
}

/* The first word of four letters or more that starts within a move's length, or NULL. */
static const char *find_long_word(const char *at)
{
    for (size_t i = 0, letters = 0; i < LONGEST_MOVE && (unsigned char)at[i] >= ' '; i++)
        if ((letters = is_letter(at[i]) ? letters + 1 : 0) == 4)
            return at + i - 3;
    return NULL;
}

/* Reads a move in which a player's word stands for OUT, or that is one for a pass. */
static const char *scan_worded_move(struct reading *reading, const char *at, gk_move *written)
{
    const char *word = find_long_word(at);
    if (!word)
        return NULL;
    word += to_lower(*word) == 'x';
    const char *after = words_match(&reading->words, word == at ? WORD_PASS : WORD_EXIT, word);
    if (!after)
        return NULL;
    char text[LONGEST_MOVE + 4 + TEXT_SLACK] = "";
    memcpy(text, at, (size_t)(word - at));
    const char *const end = stpcpy(text + (word - at), word == at ? "--" : "OUT");
    return draft_scan(&reading->draft, text, written) == end ? after : NULL;
}

static bool is_detached(const struct reading *reading, const char *at)
{
    return at == reading->start || is_one_of(at[-1], " \t\n.>") || !at[-1];
}

/* Question marks stand for what could not be read if there are three, or a move goes on after. */
static bool starts_unreadable(struct reading *reading, const char *at)
{
    const char *const end = at + strspn(at, "?");
    gk_move written;
    if (!is_detached(reading, at) || move_number_end(end, &(uint32_t){0}))
        return false;
    enum outcome outcome;
    return end - at >= 3 ||
           ((is_alnum(*end) || dash_size(end)) && !draft_scan(&reading->draft, end, &written) &&
            !result_scan(end, true, &outcome) && !glyph_scan(end, &(unsigned){0}));
}

/* A detached question mark may stand for a move: first on its line, or after a number or another.
 */
static void doubt_glyph(struct reading *reading, const char *at, const char *end)
{
    const char *const before = trim_end(reading->start, at);
    const struct state *position = draft_position(&reading->draft);
    const char *const number = move_number_end(skip_blanks(end), &(uint32_t){0});
    if (!position || !is_detached(reading, at) || end != at + strspn(at, "?"))
        return;
    const bool skips_reply =
        number && number[-1] == '.' && number[-2] != '.' && position->turn != position->game->first;
    if (start_of_bare_line(reading, at) || skips_reply ||
        (before > reading->start && is_one_of(before[-1], ".?")))
        finding_hint(reading->record,
                     record_report_as(
                         reading->record, CODE_UNREADABLE_MOVE, GK_WARNING,
                         span_of(&reading->draft, at, end),
                         "this is read as a glyph of the move before it, but may stand for a move"),
                     "write ??? for a move that cannot be read, and a glyph right after its move");
}

static const char *read_glyph(struct reading *reading, const char *at)
{
    unsigned glyph;
    if (*at == '?' && starts_unreadable(reading, at))
        return word_refuse(reading, at);
    const char *const end = glyph_scan(at, &glyph);
    if (!end)
        return is_one_of(*at, "!?$") ? refuse_glyph(&reading->draft, at) : NULL;
    draft_glyph(&reading->draft, glyph, span_of(&reading->draft, at, end),
                *at == '$' ? ITEM_NUMERIC : 0);
    if (*at == '?')
        doubt_glyph(reading, at, end);
    return end;
}

static const char *read_number(struct reading *reading, const char *at)
{
    struct draft *draft = &reading->draft;
    uint32_t number;
    const char *end = move_number_end(at, &number);
    const bool ellipsis = end && (end[-1] != '.' || end[-2] == '.');
    /* With no dot, a zero is a move in Pente, and a bracket may close a variation. */
    if (!end && (*at == '0' || !(end = any_number_end(at, &number)) ||
                 (end[-1] == ')' && draft_depth(draft))))
        return NULL;
    draft_number(draft, number, ellipsis, span_of(draft, at, end));
    return end;
}

const char *word_read(struct reading *reading, const char *at)
{
    struct draft *draft = &reading->draft;
    const char *end;
    gk_move written = 0;
    if (is_digit(*at) && (end = read_number(reading, at)) != NULL)
        return end;
    if (!is_letter(*at) && (end = skip_dots(at)) > at + 1)
        return end; /* as in "12. ... a8-b7" */
    if (spelling_covers(reading->spelling, reading->record->game) &&
        (end = read_club_move(reading, at)) != NULL)
        return end;
    if (!is_letter(*at) && (end = read_glyph(reading, at)) != NULL)
        return end;
    if (UNLIKELY(reading->record->typed & TYPED_BLACK_FIRST) && starts_with(at, "A0") &&
        !is_alnum(at[2])) {
        draft_move(draft, MOVE_VALID | POINT_PASS, span_of(draft, at, at + 2), 0);
        return at + 2;
    }
    end = draft_scan(draft, at, &written);
    /* With only spaces between its drops, a deployment may go on in a word. */
    if (!end || (*end == ' ' && is_letter(end[1]) && is_letter(end[2]))) {
        gk_move worded;
        const char *const further = scan_worded_move(reading, at, &worded);
        written = further ? worded : written;
        end = further ? further : end;
    }
    if (!end)
        return read_glyph(reading, at);
    draft_move(draft, written, span_of(draft, at, end), 0);
    return end;
}
