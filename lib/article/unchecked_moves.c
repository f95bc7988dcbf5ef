/* Warns of moves that would be printed without having been played. */
#include "article/article.h"

#include "base/chars.h"
#include "formats/native/native.h"
#include "import/shapes.h"

/* The words of a text, by kind. Move numbers, results and signs are not counted. */
struct word_counts {
    size_t moves, others;
    size_t numbered;         /* the moves that follow a number or an ellipsis */
    const char *first, *end; /* of the first numbered move, or else of the first move */
};

/* The current game's rules, or the article's default game if none has begun. */
static const struct game *likely_game(const gk_article *article)
{
    if (article->prose.board)
        return article->prose.record->game;
    return article->game ? game_find(article->game) : game_default();
}

/* The end of the move that seems to start here, or NULL. No position is needed. */
static const char *scan_any_move(const struct game *game, const char *at)
{
    if (!game->scan_blind)
        return looks_like_point(at) ? at + strcspn(at, " \n,;.!?)") : NULL;
    const char *const end = game->scan_blind(at, &(gk_move){0});
    if (end && !is_alnum(*end) && !is_one_of(*at, "-?"))
        return end;
    /* A mistyped move, such as c1-c9, still starts with a cell. */
    return is_one_of(*at, "abcdefgh") && is_digit(at[1]) && looks_like_action(at)
               ? at + strcspn(at, " \n")
               : NULL;
}

bool starts_with_move(const gk_article *article, const char *text)
{
    return scan_any_move(likely_game(article), text) != NULL;
}

bool has_cell_and_sign(const char *text, size_t size)
{
    for (size_t i = 2; i < size; i++)
        if (is_letter(text[i - 2]) && is_digit(text[i - 1]) && is_one_of(text[i], "-x*+#"))
            return true;
    return false;
}

static struct word_counts count_words(const struct game *game, const char *at)
{
    struct word_counts counts = {0};
    for (bool after_number = false; *(at = skip_blanks(at));) {
        const char *const digits_end = scan_number(at, &(uint32_t){0});
        const char *const dots_end = skip_dots(digits_end), *move_end;
        const bool is_number = digits_end > at ? dots_end > digits_end || *digits_end == ')'
                                               : dots_end - at >= (int)strlen("...");
        if (is_number) {
            at = dots_end + (dots_end == digits_end);
        } else if ((move_end = scan_any_move(game, at)) != NULL) {
            if (!counts.moves++ || (after_number && !counts.numbered)) {
                counts.first = at;
                counts.end = move_end;
            }
            counts.numbered += after_number;
            at = move_end;
        } else if (is_letter(*at)) {
            counts.others++;
            at += strcspn(at, " \t\n(");
        } else {
            at = digits_end > at ? digits_end : at + 1;
        }
        after_number = is_number;
    }
    return counts;
}

/* One point on its own, such as D4, more often names a place than a move. */
static bool seem_to_be_played(const struct game *game, struct word_counts counts,
                              enum text_setting setting)
{
    const bool is_place = !game->scan_blind && counts.moves == 1 && !counts.numbered;
    const bool mostly_moves = counts.others <= (game->scan_blind ? counts.moves : counts.numbered);
    switch (setting) {
    case IN_PLAIN_TEXT:
        return (game->scan_blind && counts.numbered) || (!counts.others && !is_place);
    case IN_CODE_BLOCK:
        return counts.numbered && mostly_moves;
    case IN_CODE_SPAN:
        return counts.numbered || (mostly_moves && !is_place);
    default:
        return counts.numbered || mostly_moves;
    }
}

void warn_of_unchecked_moves(gk_article *article, const struct excerpt *text,
                             enum text_setting setting)
{
    const struct game *game = likely_game(article);
    const char *const data = text_string(&text->text);
    const struct word_counts counts = count_words(game, data);
    if (!counts.moves || !seem_to_be_played(game, counts, setting))
        return;
    struct finding *finding = record_report(
        article->report, CODE_UNCHECKED_MOVE,
        excerpt_span(text, (size_t)(counts.first - data), (size_t)(counts.end - data)),
        "'%.*s' is not checked, since %s",
        QUOTED(counts.first, (size_t)(counts.end - counts.first)),
        setting == IN_PLAIN_TEXT   ? "it is not in backquotes"
        : setting == IN_CODE_BLOCK ? "this block has no language"
                                   : "no move number opens its backquotes");
    finding_hint(article->report, finding, "%s",
                 setting == IN_CODE_BLOCK
                     ? "give the block the language gounki to check it, or text to leave it"
                     : "moves are checked when written as `12. MOVE` or `12... MOVE`; write an "
                       "example as `MOVE`{.unchecked}");
}
