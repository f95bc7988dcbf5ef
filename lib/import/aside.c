/* Sets aside the text that is no part of a record, unless it looks like a part of one. */
#include "import/typed.h"

void aside_note(struct importer *importer, const char *at, const char *end)
{
    struct reading *reading = importer->reading;
    gk_record *record = reading->record;
    at = skip_quote_marks(at) < end ? skip_quote_marks(at) : end;
    const struct span span = span_of(&reading->draft, at, trim_end(at, end));
    const size_t last = importer->seen.aside;
    struct span *before =
        last && last <= record->finding_count ? &record->findings[last - 1].span : NULL;
    if (!span.size)
        return;
    /* One note covers text that is divided only by blanks, quote marks and the ends of cells. */
    const char *const gap = before ? reading->source + before->at + before->size : NULL;
    const char *const signs = record->typed & TYPED_IN_CELLS ? " \t\n>,;|\"" : " \t\n>";
    if (before && before->at <= span.at && gap + strspn(gap, signs) >= reading->source + span.at)
        before->size = span.at + span.size - before->at;
    else if (record_report(record, CODE_SKIPPED_TEXT, span,
                           "this text is no part of the game, and is set aside"))
        importer->seen.aside = record->finding_count;
}

struct finding *aside_refuse(struct importer *importer, struct span span, const char *hint,
                             const char *format, ...)
{
    gk_record *record = importer->reading->record;
    va_list arguments;
    va_start(arguments, format);
    struct finding *finding =
        record_vreport(record, CODE_SKIPPED_TEXT, GK_ERROR, span, format, arguments);
    va_end(arguments);
    if (hint)
        finding_hint(record, finding, "%s", hint);
    record_damage(record, DAMAGE_TEXT);
    return finding;
}

/* Above a game, one move with no number is only mentioned, as in a title. */
static bool holds_moves(struct importer *importer, const char *at, const char *stop, bool is_below)
{
    const bool has_points = importer->reading->record->game->point_moves || !is_below;
    unsigned count = is_below;
    for (bool is_led = false; at < stop;) {
        const char *const number = move_number_end(at, &(uint32_t){0});
        const char *const action = game_default()->scan_blind(at, &(gk_move){0});
        const bool is_point = has_points && looks_like_point(at);
        if (action && !dash_size(at) && action <= stop ? is_led || count++ : is_point && is_led)
            return true;
        const char *const end = number ? number : action ? action : skip_letters(at);
        is_led = number || (is_point && !action && is_below);
        at = skip_spaces(end > at ? end : at + 1);
    }
    return false;
}

/* A signature may give a site or a title of its own. "Player 1:" and "W:" name a player without
 * saying which side that is, since B stands for both Black and Blancs. */
static bool is_key_of_game(struct importer *importer, const struct typed_key *key)
{
    if (importer->seen.in_signature)
        return key->meaning.kinds & WORD_ANY_SIDE || key->meaning.key == KEY_RESULT;
    return key->meaning.key != KEY_OTHER ||
           words_skip(&importer->words, WORD_PLAYER | WORD_ANY_SIDE, key->key) ||
           (key->key_end == key->key + 1 && is_one_of(*key->key, "WBNS"));
}

/* Whether a known key has a value here, or each side has a name beside it. */
static bool holds_keys(struct importer *importer, const char *at, const char *stop)
{
    struct typed_key key;
    for (const char *next = at; next < stop && key_scan(importer, next, stop, &key);
         next = key.rest)
        if (key.value < key.value_end && is_key_of_game(importer, &key))
            return true;
    const char *const side = words_skip(&importer->words, WORD_ANY_SIDE, at);
    const char *const name = side ? skip_spaces(side) + (*skip_spaces(side) == '(') : NULL;
    const char *const end =
        name && name > side ? player_name_end(importer, name, stop, false) : NULL;
    const char *const rest = end ? skip_spaces(end + (*end == ')')) : NULL;
    if (!rest || rest >= stop)
        return rest != NULL;
    return words_skip(&importer->words, WORD_ANY_SIDE,
                      skip_spaces(rest + (is_one_of(*rest, ",;/") ? 1 : dash_size(rest)))) != NULL;
}

const char *aside_doubt(struct importer *importer, const char *at, const char *stop, bool is_below)
{
    /* Below the dashes that open a signature, one word such as B2-B3 may well be a room. */
    const bool is_marked = importer->seen.in_signature && importer->seen.has_dashes;
    return holds_moves(importer, at, stop, is_below && !is_marked) ? "moves"
           : phrase_is_suggested(importer, at, stop, is_below)     ? "a result"
           : holds_keys(importer, at, stop)                        ? "a line of the header"
                                                                   : NULL;
}

void aside_loose(struct importer *importer, const char *at, const char *stop, bool is_below)
{
    const char *const doubt = aside_doubt(importer, at, stop, is_below);
    if (doubt)
        aside_refuse_as(importer, at, stop, doubt);
    else
        aside_note(importer, at, stop);
}

void aside_refuse_as(struct importer *importer, const char *at, const char *stop, const char *doubt)
{
    struct reading *reading = importer->reading;
    const char *const hint =
        same(doubt, "moves")      ? "moves stand on lines or in columns of their own"
        : same(doubt, "a result") ? RESULT_HINT
                                  : "a header stands above the moves, in lines such as 'White: "
                                    "Name', and a record has only one";
    struct finding *finding =
        aside_refuse(importer, span_of(&reading->draft, at, trim_end(at, stop)), hint,
                     "this text looks like %s, but cannot be read as that here", doubt);
    finding_hint(reading->record, finding, "if it is a remark, put it in %s",
                 reading->record->typed & TYPED_IN_CELLS ? "a column named Notes" : "braces");
}
