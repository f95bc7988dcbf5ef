/* Reads the comments of gkr and pgn. */
#include "formats/native/native.h"
#include "record/comment.h"

static bool is_escape(const char *at)
{
    return at[0] == '\\' && is_one_of(at[1], "}\\-[");
}

/* An unclosed comment ends where `resumes` sees the next record. */
static const char *find_end(const char *at, const char *end, line_test *resumes, bool *closed)
{
    const char *const start = at;
    *closed = true;
    if (*at != '{')
        return line_end(at, end);
    for (at++; (at += strcspn(at, "}\\\n")) < end; at += is_escape(at) ? 2 : 1) {
        if (*at == '}')
            return at + 1;
        if (*at == '\n' && resumes(start, at + 1)) {
            end = at + 1;
            break;
        }
    }
    *closed = false;
    return end;
}

/* PGN has no escapes, but release 1.0 wrote them, so they are honoured unless that would leave the
 * comment unclosed. */
const char *comment_end(struct reading *reading, const char *at, bool *closed)
{
    line_test *const resumes = reading->format->resumes;
    const char *end = find_end(at, reading->end, resumes ? resumes : gkr_starts, closed);
    reading_look_at(reading, end);
    const char *const brace =
        !*closed && reading->format->has_tags ? memchr(at, '}', (size_t)(end - at)) : NULL;
    *closed |= brace != NULL;
    return brace ? brace + 1 : end;
}

const char *comments_skip(struct reading *reading, const char *at)
{
    for (bool closed; comment_starts(reading, at = skip_blanks(at));) {
        const char *end = comment_end(reading, at, &closed);
        if (!closed)
            break;
        at = end;
    }
    reading_look_at(reading, at);
    return at;
}

/* In braces, a space at both ends is padding, and one at a single end is text. */
static void unescape_comment(const char *at, const char *end, gk_text *out)
{
    if (end - at >= 2 && *at == ' ' && end[-1] == ' ') {
        at++;
        end--;
    }
    while (at < end) {
        const size_t left = (size_t)(end - at), plain = strcspn(at, "\\}");
        text_add(out, at, plain < left ? plain : left);
        if ((at += plain) >= end)
            break;
        at += at + 1 < end && is_escape(at);
        text_char(out, *at++);
    }
}

/* Whether a comment seems to lack its closing brace, and so to run on to the end of the next
 * comment. It then holds numbered moves or tags, followed by an unclosed '{'. In PGN, an unnumbered
 * move counts too if it follows an escaped '}'. */
static bool has_run_on(const char *at, const char *end, bool is_pgn)
{
    const char *const brace = memrchr(at, '{', (size_t)(end - at));
    bool escaped = false;
    if (!brace || memchr(brace, '}', (size_t)(end - brace)))
        return false;
    for (const char *number; at < brace; at++) {
        escaped |= is_pgn && at[-1] == '}';
        if (at[-1] == '\n' && tag_starts(at))
            return true;
        if (is_one_of(at[-1], " \n}") && escaped && is_letter(at[0]) && is_digit(at[1]))
            return true;
        if (is_one_of(at[-1], " \n") && (number = move_number_end(at, &(uint32_t){0})) != NULL &&
            is_letter(*(number = skip_blanks(number))) && is_digit(number[1]))
            return true;
    }
    return false;
}

static void read_braces(struct reading *reading, const char *at, const char *end, unsigned flags)
{
    struct draft *draft = &reading->draft;
    const bool is_pgn = reading->format->has_tags;
    if (has_run_on(at + 1, end - 1, is_pgn)) {
        struct finding *finding = record_report_as(
            reading->record, CODE_UNCLOSED_COMMENT, GK_WARNING, span_of(draft, at, at + 1),
            "this comment holds moves and another '{', so its own '}' may be missing");
        if (is_pgn && memchr(at, '}', (size_t)(end - 1 - at)))
            finding_hint(reading->record, finding,
                         "'\\}' is read as a brace in the text; put a space between the two to end "
                         "the comment there");
    }
    gk_text *text = reading_scratch(reading);
    unescape_comment(at + 1, end - 1, text);
    draft_comment(draft, text->data, text->size, span_of(draft, at, end), flags);
}

/* Whether the text after a semicolon goes on with the game: it is the next number and a move, or a
 * move with no words after it. */
static bool goes_on_with_game(const struct draft *draft, const char *at)
{
    uint32_t number;
    const char *const numbered = move_number_end(at, &number);
    const char *end = draft_position(draft)
                          ? draft_scan(draft, numbered ? skip_spaces(numbered) : at, &(gk_move){0})
                          : NULL;
    if (!end || numbered)
        return end && number == draft_position(draft)->number;
    end = skip_spaces(end);
    return !*end || is_one_of(*end, ";\n") || draft_scan(draft, end, &(gk_move){0});
}

const char *comment_read(struct reading *reading, const char *at, unsigned flags, bool *closed)
{
    struct draft *draft = &reading->draft;
    const char *const end = comment_end(reading, at, closed);
    if (!*closed) {
        reading->record->typed |= TYPED_OPEN_ENDED;
        draft_fault(draft,
                    (struct fault){CODE_UNCLOSED_COMMENT, .hint = "a comment ends with '}'",
                                   .is_urgent = true},
                    span_of(draft, at, at + 1), "this comment is never closed");
    } else if (*at == '{') {
        read_braces(reading, at, end, flags);
    } else {
        const char *const text = skip_spaces(at + 1);
        if (*at == ';' && at > reading->start && (is_alnum(at[-1]) || at[-1] == '+') &&
            goes_on_with_game(draft, text))
            finding_hint(reading->record,
                         record_report(
                             reading->record, CODE_SYNTAX, span_of(draft, at, at + 1),
                             "this semicolon starts a comment, so the moves after it are not read"),
                         "take the semicolon out, or put a space before it if they are a remark");
        draft_comment(draft, text, (size_t)(trim_end(text, end) - text), span_of(draft, at, end),
                      flags | ITEM_TO_EOL);
    }
    return end;
}
