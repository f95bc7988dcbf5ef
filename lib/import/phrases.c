/* Reads how a game ended, from words such as "Abandon des blancs" or "Black wins on time, 0-1".
 * Every word of a phrase must be known, and each side that it names must belong to one verb. */
#include "import/typed.h"

enum {
    LOSING_WORDS = WORD_LOSES | WORD_RESIGNS | WORD_TIME | WORD_FORFEIT,
    DRAWING_WORDS = WORD_DRAW | WORD_AGREED | WORD_REPETITION,
    VERBS = WORD_WINS | LOSING_WORDS | DRAWING_WORDS,
    PHRASE_WORDS = VERBS | WORD_ANY_SIDE | WORD_BY | WORD_AND | WORD_FILLER,
    LONGEST_PHRASE = 200,
    WORDS_OF_A_CLAIM = 7 /* a longer sentence that names no side speaks of something else */
};

/* What a phrase has said so far. Each of the first three is a set of word_kind. */
struct meaning {
    unsigned all;
    unsigned clause;  /* since the last comma, or word such as "by" */
    unsigned earlier; /* the verbs of the clause before, if a word such as "by" joins the two */
    enum outcome outcome;
    bool has_opponent; /* this clause has named the other side after its verb */
    bool is_unclear;
};

/* A clause that has a side and no verb takes the verb before it, as in "won by White". */
static void end_clause(struct meaning *meaning, bool joins_next)
{
    const unsigned sides = meaning->clause & WORD_ANY_SIDE;
    const unsigned verbs = meaning->clause & VERBS ? meaning->clause & VERBS : meaning->earlier;
    if (sides && !(verbs & DRAWING_WORDS)) {
        const gk_side side = side_of_kinds(sides);
        const enum outcome outcome = win_for(verbs & WORD_WINS ? side : other_side(side));
        /* A win by forfeit may have no word between the two, as in "gewinnt kampflos". */
        meaning->is_unclear |=
            sides == WORD_ANY_SIDE || !verbs ||
            (verbs & WORD_WINS && verbs & LOSING_WORDS & ~(unsigned)WORD_FORFEIT) ||
            (meaning->outcome != OUTCOME_OPEN && meaning->outcome != outcome);
        meaning->outcome = outcome;
    }
    meaning->earlier = joins_next && !sides ? verbs : 0;
    meaning->clause = 0;
    meaning->has_opponent = false;
}

/* Adds a word to the clause. False if it has no place there. */
static bool add_word(struct meaning *meaning, struct known_word word)
{
    /* After "White wins", the other side is only the opponent, as in "White wins against Black". */
    const unsigned subject = meaning->clause & VERBS ? meaning->clause & WORD_ANY_SIDE : 0;
    const bool is_opponent = subject && word.kinds & WORD_ANY_SIDE & ~subject;
    if (word.kinds & WORD_VERSUS || is_opponent) {
        meaning->has_opponent |= is_opponent;
        return subject != 0;
    }
    if (word.kinds & (WORD_BY | WORD_AND))
        end_clause(meaning, word.kinds & WORD_BY || !(meaning->clause & VERBS));
    meaning->is_unclear |= meaning->has_opponent && word.kinds & VERBS;
    meaning->clause |= word.kinds;
    meaning->all |= word.kinds;
    return word.kinds & PHRASE_WORDS || word.key == KEY_RESULT;
}

static bool name_has_word(const char *name, const char *word, size_t size)
{
    for (const char *at = name, *end; name && *at; at = end > at ? end : at + 1)
        if ((size_t)((end = skip_letters(at)) - at) == size && !memcmp(at, word, size))
            return true;
    return false;
}

/* The next word. A part of one player's name stands for that player's side. */
static struct known_word next_word(struct importer *importer, const char *at)
{
    const gk_record *record = importer->reading->record;
    struct known_word word = words_longest(&importer->words, at);
    const char *const end = skip_letters(at);
    const size_t size = (size_t)(end - at);
    if (word.kinds & (VERBS | WORD_ANY_SIDE) || word.key == KEY_RESULT)
        return word;
    const bool is_white =
        record && size && name_has_word(record_value(record, KEY_WHITE), at, size);
    const bool is_black =
        record && size && name_has_word(record_value(record, KEY_BLACK), at, size);
    if (is_white != is_black && (starts_capital(at) || !word.end))
        return (struct known_word){end, is_white ? WORD_WHITE : WORD_BLACK, KEY_OTHER};
    /* A lone capital is somebody's initial, and no article. */
    if (size == 1 && is_upper(*at) && word.end == end)
        return (struct known_word){.key = KEY_OTHER};
    return word;
}

static const char *scan_score(const struct importer *importer, const char *at,
                              enum outcome *outcome)
{
    const gk_record *record = importer->reading->record;
    const bool is_counted = !record || !record->started || record->game->count;
    if (starts_with(at, "**"))
        return NULL;
    return result_scan(at, is_counted && (at[1] == '+' || !starts_with_word(at, "draw")), outcome);
}

/* The result that the record has given so far, or that its board shows. */
static enum outcome known_outcome(const struct importer *importer, bool counts_header)
{
    const gk_record *record = importer->reading->record;
    const struct state *position =
        record && record->started ? draft_position(&importer->reading->draft) : NULL;
    if (record && record->closing && record->closing_outcome != OUTCOME_OPEN)
        return record->closing_outcome;
    if (position && position->winner != GK_NOBODY)
        return win_for(position->winner);
    return record && counts_header ? record->outcome : OUTCOME_OPEN;
}

/* Works out the phrase's outcome and termination. False if its words do not tell who won. */
static bool settle(const struct importer *importer, const struct meaning *meaning, gk_side turn,
                   struct closing_phrase *phrase)
{
    const unsigned all = meaning->all;
    const bool is_drawn = all & WORD_DRAW, is_decided = all & (WORD_WINS | LOSING_WORDS);
    enum outcome outcome = is_drawn ? OUTCOME_DRAW : meaning->outcome;
    if (meaning->is_unclear || (all & DRAWING_WORDS && is_decided) ||
        (!(all & VERBS) && !phrase->score))
        return false;
    if (outcome == OUTCOME_OPEN)
        outcome = phrase->score ? phrase->outcome : known_outcome(importer, !(all & WORD_RESIGNS));
    if (outcome == OUTCOME_OPEN && turn != GK_NOBODY && (all & VERBS) == WORD_RESIGNS &&
        !phrase->score)
        outcome = win_for(other_side(turn));
    if (all & VERBS && (outcome == OUTCOME_OPEN || (outcome == OUTCOME_DRAW) == is_decided))
        return false;
    phrase->contradicts =
        phrase->score && phrase->outcome != OUTCOME_OPEN && phrase->outcome != outcome;
    phrase->outcome = outcome;
    phrase->termination = all & WORD_RESIGNS      ? "resignation"
                          : all & WORD_TIME       ? "time"
                          : all & WORD_FORFEIT    ? "forfeit"
                          : all & WORD_REPETITION ? "repetition"
                          : all & WORD_AGREED     ? "agreement"
                                                  : NULL;
    return true;
}

/* The end of words that only say when the game ended, such as "move 12" or "12e coup"; or NULL. */
static const char *when_end(struct importer *importer, const char *at)
{
    const char *const ordinal = is_digit(*at) ? skip_letters(at) : at;
    const char *const end = words_skip(
        &importer->words, WORD_MOVE, ordinal > at ? skip_spaces(ordinal + (*ordinal == '.')) : at);
    const char *const number = end && ordinal == at ? skip_spaces(end) : NULL;
    return number && is_digit(*number) &&
                   !scan_score(importer, number, &(enum outcome){OUTCOME_OPEN})
               ? scan_number(number, &(uint32_t){0})
               : end;
}

/* Reads a margin such as "2.5 points" in a game that is counted, and gives its end; or NULL. The
 * letter of the winner is filled in once the whole phrase is known. */
static const char *scan_margin(const struct importer *importer, const char *at, const char *stop,
                               struct closing_phrase *phrase)
{
    static const char *const units[] = {"point",   "points", "pts", "punkte",
                                        "punkten", "moku",   NULL};
    const gk_record *record = importer->reading->record;
    const char *const whole = scan_number(at, &(uint32_t){0});
    const char *const end = is_one_of(*whole, ".,") && is_digit(whole[1])
                                ? scan_number(whole + 1, &(uint32_t){0})
                                : whole;
    const char *const unit = skip_spaces(end), *const unit_end = skip_letters(unit);
    const bool has_unit = find_word(units, unit, (size_t)(unit_end - unit)) >= 0;
    if (whole == at || *phrase->counted || (record && record->started && !record->game->count) ||
        (size_t)(end - at) + sizeof "B+" > sizeof phrase->counted ||
        !(has_unit || (end > whole && (unit >= stop || *unit == '.'))))
        return NULL;
    char *const number = stpcpy(phrase->counted, "?+");
    memcpy(number, at, (size_t)(end - at));
    if (end > whole)
        number[whole - at] = '.';
    return has_unit ? unit_end : end;
}

static bool scan_bare_phrase(struct importer *importer, const char *at, const char *stop,
                             gk_side turn, struct closing_phrase *phrase)
{
    struct meaning meaning = {.outcome = OUTCOME_OPEN};
    bool may_be_margin = false;
    *phrase = (struct closing_phrase){at, at, .outcome = OUTCOME_OPEN};
    for (bool in_brackets = false; (at = skip_spaces(at)) < stop; phrase->end = at) {
        enum outcome outcome;
        const char *const margin = may_be_margin ? scan_margin(importer, at, stop, phrase) : NULL;
        may_be_margin = false;
        if (margin) {
            at = margin;
            continue;
        }
        const char *const number = move_number_end(at, &(uint32_t){0});
        const char *const score = phrase->score ? NULL : scan_score(importer, at, &outcome);
        const char *const when = !score && meaning.all & VERBS ? when_end(importer, at) : NULL;
        if (when) {
            at = when;
            continue;
        }
        if (!score && (is_one_of(*at, "{;[") || (*at == ')' && !in_brackets) ||
                       header_rule_end(at) || (at > phrase->at && number && !is_digit(*number))))
            break;
        if (score) {
            phrase->score = at;
            phrase->score_end = at = score;
            phrase->outcome = outcome;
        } else if (starts_with(at, "**")) {
            at += 2;
        } else if (at > phrase->at ? is_one_of(*at, ".,:!()") || dash_size(at) : *at == '(') {
            in_brackets = *at == '(' || (in_brackets && *at != ')');
            if (*at != ':' &&
                (*at != '.' || !(meaning.clause & WORD_ANY_SIDE) || meaning.clause & VERBS))
                end_clause(&meaning, false);
            at += dash_size(at) ? dash_size(at) : 1;
        } else {
            const struct known_word word = next_word(importer, at);
            if (!add_word(&meaning, word) || at - phrase->at > LONGEST_PHRASE)
                return false;
            phrase->has_words = true;
            may_be_margin =
                meaning.all & (WORD_WINS | WORD_LOSES) && word.kinds & (WORD_BY | WORD_FILLER);
            at = word.end;
        }
    }
    end_clause(&meaning, false);
    if (!settle(importer, &meaning, turn, phrase))
        return false;
    if (!*phrase->counted)
        return true;
    /* A margin leaves no room for another way to end, or for a score with a margin of its own. */
    *phrase->counted = phrase->outcome == OUTCOME_WHITE ? 'W' : 'B';
    return !phrase->termination &&
           (!phrase->score || phrase->score[1] != '+' ||
            same_slice(phrase->score, (size_t)(phrase->score_end - phrase->score),
                       phrase->counted));
}

bool phrase_scan(struct importer *importer, const char *at, const char *stop, gk_side turn,
                 struct closing_phrase *phrase)
{
    /* Markdown's marks for emphasis may stand round the whole phrase, as in *1-0*. */
    const size_t marks = at < stop ? strspn(at, "*_") : 0;
    const char *const end = marks ? trim_end(at, stop) : stop;
    if (!marks || (size_t)(end - at) <= 2 * marks || space_size(at + marks) ||
        memcmp(at, end - marks, marks) != 0 ||
        !scan_bare_phrase(importer, at + marks, end - marks, turn, phrase) ||
        phrase->end != end - marks)
        return scan_bare_phrase(importer, at, stop, turn, phrase);
    phrase->at = at;
    phrase->end = end;
    return true;
}

/* The side that all of the text names, by its colour or by its player; or GK_NOBODY. */
static gk_side side_named(struct importer *importer, const char *at, const char *stop)
{
    unsigned sides = 0;
    while (at < stop) {
        const struct known_word word = next_word(importer, at);
        if (!(word.kinds & WORD_ANY_SIDE))
            return GK_NOBODY;
        sides |= word.kinds & WORD_ANY_SIDE;
        at = word.end + strspn(word.end, " ,.-");
    }
    return sides == WORD_ANY_SIDE ? GK_NOBODY : side_of_kinds(sides);
}

bool phrase_scan_value(struct importer *importer, const char *at, const char *stop,
                       struct closing_phrase *phrase)
{
    /* Four for White's win, four for Black's and the rest for neither, without the sign between the
     * two halves. */
    static const char *const forfeits[] = {"+-",  "1f0f", "10f", "1f",   "-+",  "0f1f",
                                           "01f", "f1",   "--",  "0f0f", "00f", NULL};
    static const enum outcome outcomes[] = {OUTCOME_WHITE, OUTCOME_BLACK, OUTCOME_VOID};
    enum { LONGEST_SIGN = 7 };
    char text[LONGEST_SIGN + 1];
    size_t size = 0;
    for (const char *next = at; (next = skip_spaces(next)) < stop && size < LONGEST_SIGN;) {
        if (size && words_skip(&importer->words, WORD_FORFEIT, next) == stop)
            break; /* as in "+:- kampflos" */
        const size_t dash = dash_size(next);
        const bool is_between =
            is_one_of(*next, "/:") || (dash && size && is_alnum(text[size - 1]));
        if (!is_between)
            text[size++] = (char)(dash ? '-' : *next);
        next += dash ? dash : 1;
    }
    const int found = find_word(forfeits, text, size);
    const gk_side winner = side_named(importer, at, stop);
    if (winner != GK_NOBODY || words_skip(&importer->words, WORD_NO_RESULT, at) == stop) {
        *phrase = (struct closing_phrase){
            at, stop, .outcome = winner == GK_NOBODY ? OUTCOME_OPEN : win_for(winner),
            .has_words = true};
        return true;
    }
    if (size == 2 && same_slice(text, size, "xx")) { /* French lists write a draw as X - X */
        *phrase = (struct closing_phrase){at, stop, .outcome = OUTCOME_DRAW};
        return true;
    }
    if (found < 0)
        return phrase_scan(importer, at, stop, GK_NOBODY, phrase) &&
               skip_spaces(phrase->end) >= stop;
    *phrase =
        (struct closing_phrase){at, stop, .termination = "forfeit", .outcome = outcomes[found / 4]};
    return true;
}

/* Whether the text starts as "Ana beat Bo" or "Ana won against Bo" does, with any two names. */
static bool has_verb_between_names(struct importer *importer, const char *at, const char *stop)
{
    const char *const first = player_name_end(importer, at, stop, false);
    const char *const verb =
        first ? words_skip(&importer->words, WORD_WINS | WORD_LOSES | WORD_RESIGNS | WORD_DRAW,
                           skip_spaces(first))
              : NULL;
    const char *const versus =
        verb ? words_skip(&importer->words, WORD_VERSUS, skip_spaces(verb)) : NULL;
    return verb && player_name_end(importer, skip_spaces(versus ? versus : verb), stop, false);
}

bool phrase_is_suggested(struct importer *importer, const char *at, const char *stop, bool is_below)
{
    const char *const start = at;
    unsigned all = 0;
    unsigned words = 0;
    bool claims_draw = false;
    while (at < stop) {
        const bool starts_word = at == start || !is_one_of(at[-1], "-/.:,+");
        const char *const score = starts_word && *at != '*'
                                      ? scan_score(importer, at, &(enum outcome){OUTCOME_OPEN})
                                      : NULL;
        /* "1/2" alone may count pages, and a sign with a digit after it goes on a longer number. */
        if (score && (!is_letter(*at) || (at[1] == '+' && score > at + 2)) &&
            !(score == at + 3 && at[1] == '/') &&
            !(is_one_of(*score, "-/.:") && is_digit(score[1])))
            return true;
        const struct known_word word = next_word(importer, at);
        const char *const end = word.end ? word.end : skip_letters(at);
        all |= word.kinds;
        words += end > at;
        at = skip_spaces(end > at ? end : at + 1);
        claims_draw |=
            word.kinds & WORD_DRAW && (at >= stop || is_one_of(*at, ".,!") ||
                                       words_skip(&importer->words, WORD_BY | WORD_AND, at));
    }
    if (all & WORD_NO_RESULT && !(all & (WORD_AGREED | WORD_RESIGNS)))
        return false;
    if (all & WORD_ANY_SIDE && all & (WORD_WINS | (LOSING_WORDS & ~(unsigned)WORD_TIME)))
        return true;
    if (!importer->seen.in_signature && has_verb_between_names(importer, start, stop))
        return true;
    /* Such words often come up in passing, so they count only below a game that lacks its result.
     */
    if (!is_below || known_outcome(importer, true) != OUTCOME_OPEN)
        return false;
    if (all & (WORD_RESIGNS | WORD_FORFEIT) || claims_draw ||
        (all & WORD_DRAW && all & WORD_AGREED) || (all & WORD_TIME && all & WORD_ANY_SIDE))
        return true;
    return all & (WORD_WINS | WORD_LOSES) && words <= WORDS_OF_A_CLAIM &&
           !importer->seen.in_signature;
}

bool phrase_may_start(struct importer *importer, const char *at, const char *stop)
{
    if (importer->seen.in_signature || !words_skip(&importer->words, WORD_ANY_SIDE, at) ||
        known_outcome(importer, true) != OUTCOME_OPEN)
        return false;
    for (const char *end; at<stop; at = end> at ? end : at + 1) {
        if (words_skip(&importer->words, WORD_NO_RESULT, at))
            return false;
        end = skip_letters(at);
    }
    return true;
}

void phrase_take(struct importer *importer, const struct closing_phrase *phrase)
{
    struct reading *reading = importer->reading;
    gk_record *record = reading->record;
    const struct state *position = draft_position(&reading->draft);
    const struct span span = span_of(&reading->draft, phrase->at, phrase->end);
    const bool is_counted = phrase->score && phrase->score[1] == '+';
    if (phrase->contradicts)
        record_report(record, CODE_RESULT_MISMATCH, span,
                      "these words say %s, but the score is %.*s", outcome_text(phrase->outcome),
                      (int)(phrase->score_end - phrase->score), phrase->score);
    closing_take(reading, is_counted ? phrase->score : phrase->at,
                 is_counted ? phrase->score_end : phrase->end, phrase->outcome);
    if (*phrase->counted && record->closing && record->closing_outcome == phrase->outcome) {
        if (!result_is_detailed(record->closing))
            draft_result(&reading->draft, phrase->counted, strlen(phrase->counted), phrase->outcome,
                         span);
        else if (!same_word(record->closing, phrase->counted))
            record_report(record, CODE_RESULT_MISMATCH, span,
                          "the result is given as %s, and here as %s", record->closing,
                          phrase->counted);
    }
    if (!phrase->termination || record->known[KEY_TERMINATION] ||
        (position && position->winner != GK_NOBODY))
        return;
    /* A header that is copied as it was typed must gain this key. */
    draft_derive(&reading->draft, KEY_TERMINATION, phrase->termination, (struct span){span.at, 0});
    if (record->known[KEY_TERMINATION])
        record_entry(record, KEY_TERMINATION)->edited = true;
}
