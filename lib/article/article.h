/* The inside of a gk_article. Places are offsets into its source, which is that of `report`. A
 * failed allocation is remembered in `report->failed`. */
#ifndef ARTICLE_ARTICLE_H
#define ARTICLE_ARTICLE_H

#include "base/map.h"
#include "fix/move_style.h"
#include "record/record.h"
#include "settings/pattern.h"

#include <gounki/article.h>
#include <gounki/solve.h>
#include <gounki/tree.h>

/* Text that was gathered from several places, such as the lines of a block in a quote. */
struct excerpt {
    gk_text text;
    uint32_t *places; /* the place of each byte in the source */
    size_t capacity;
    uint32_t end; /* the place after the last byte */
};

struct block_options {
    gk_setting *list;
    size_t count;
    uint32_t place;
};

/* A line of play in a game whose moves are in the prose. */
struct prose_line {
    size_t first, last; /* the nodes of the tree where it starts and where it now ends */
    bool broken;        /* the line has had an error, so its later moves cannot be checked */
};

/* The game that the moves in the prose currently belong to. */
struct prose_game {
    gk_record *record; /* holds only a header until the game ends; NULL if there is no game */
    gk_board *board;   /* NULL if the game's start position was wrong */
    gk_tree *tree;
    size_t at; /* the node where the board stands */
    /* For each node, twice the number of the move that is due there, plus 1 for the second side. */
    uint32_t *turns;
    size_t turn_capacity;
    struct prose_line main, variation;
    bool has_variation; /* the current paragraph has had a variation */
    bool awaits_first;  /* the game has no move yet, and its first would be numbered "1." */
    bool counts_plies;  /* its numbers count single stones, as Go books do */
    size_t first_part;  /* the index of the first part that was added since it began */
};

/* A file that the article uses. */
struct used_file {
    const char *path;
    size_t first, end; /* the range of the article's records that were read from it */
    const char *picture;
    size_t size;
};

struct kept_record {
    gk_record *record;
    bool used;    /* a block has picked it, so it is counted and reported */
    bool foreign; /* it is from another file, and carries its own diagnostics */
};

/* A piece of Markdown that only pandoc can set. */
struct extension {
    struct span span;
    const char *what; /* such as "a footnote" */
    gk_severity severity;
};

enum option_set {
    FOR_FRONT = GK_FOR_BOOK,
    FOR_DIAGRAM = GK_FOR_FIGURE,
    FOR_BOOK = GK_FOR_GAMES,
    FOR_STATS = 1 << 8,
    FOR_RECORD = 1 << 9,
    FOR_BLOCKS = FOR_DIAGRAM | FOR_BOOK | FOR_STATS
};

/* A record, and where it stands in the text. */
struct placed_record {
    gk_record *record;
    const struct excerpt *block; /* of the article that holds it, or NULL */
    size_t start;                /* of its source: in the block, or else in the text */
};

/* What an editor is told while a text is read, even one with errors. Any function may be NULL, and
 * none may start another reading. */
struct text_visitor {
    void *self;
    /* For each game, in an article's blocks too. It gives false to hear of no more. */
    bool (*game)(void *self, const struct placed_record *placed);
    /* For each record that has diagnostics to show. An article has one, which holds all its own. */
    void (*report)(void *self, const struct placed_record *placed);
    void (*options)(void *self, const struct excerpt *yaml, enum option_set set);
    /* A span in bold, which continues the game that has this header. */
    void (*main_line)(void *self, const struct excerpt *span, const gk_record *game);
    /* A move in the prose, with the board before it and the usual spelling of the moves so far.
     * `played` is 0 if the move is not legal. */
    void (*prose_move)(void *self, gk_board *board, gk_range range, gk_move played,
                       enum spelling spelling);
};

struct gk_article {
    const char *game, *encoding; /* NULL if they are not set */
    bool outside, proves;
    gk_severity proof; /* the severity of a puzzle that does not win as it claims */
    gk_solver *solver;
    const gk_spelling *spelling;
    const gk_schema *schema;
    gk_container_loader *loader;
    void *loader_self;
    struct text_visitor visitor;
    bool has_no_folder; /* the article is not saved in a folder, so it cannot use files */
    struct spelling_tally spellings; /* of the moves in its prose so far */

    gk_record *report;
    bool was_read, is_whole, is_record;
    bool has_own_syntax; /* it has a block or a span that only an article has */
    bool has_games; /* it has a block that names games, or a move that is surely of our games */
    /* It has a span that other Markdown may have too, such as `{s}`, `1. Install` or `1. e4`. */
    bool has_doubtful_span;
    gk_part *parts;
    size_t part_count, part_capacity;
    struct kept_record *records;
    size_t record_count;
    const gk_record **reports;
    size_t report_count;
    struct map ids; /* the value of each tells whether it names a figure */
    struct map file_names;
    struct used_file *files;
    size_t file_count;
    struct extension *extensions;
    size_t extension_count, extension_capacity;
    struct block_options front;
    struct block_options shared; /* the options that apply to the whole of the current block */
    struct prose_game prose;
    gk_reader *block_reader; /* for the blocks that have no options; NULL until it is needed */
    gk_builder *builder;
    struct matcher matcher;
    gk_text scratch, why;
    gk_part spare; /* what article_add() gives when memory has run out */
};

/* ---- article.c ---- */

/* Adds a part. The pointer is good until the next part is added, and is never NULL. */
gk_part *article_add(gk_article *article, gk_part_kind kind, uint32_t place);
gk_part *article_add_settings(gk_article *article, gk_part_kind kind,
                              const struct block_options *settings);
void article_set_text(gk_article *article, gk_part *part, const char *text, size_t size);
struct finding *article_fault(gk_article *article, enum code code, size_t place, const char *format,
                              ...) PRINTF_LIKE(4, 5);
/* Tells whether the status is GK_OK. If not, reports `article->why` after `subject`. */
bool article_check(gk_article *article, gk_status status, enum code code, size_t place,
                   const char *subject);
/* The same for the status of applying a setting, whose name and place the report gets. */
bool article_check_setting(gk_article *article, const gk_setting *setting, gk_status status);
/* Makes the article the owner of a record, and gives it back. If the record is NULL or memory runs
 * out, the article has failed, and this gives NULL. */
gk_record *article_keep_record(gk_article *article, gk_record *record, bool foreign);
/* Makes a reader with the article's options, and the game, format and encoding in `settings`.
 * Returns NULL on failure. */
gk_reader *article_reader(gk_article *article, const struct block_options *settings);
/* Registers an id. Returns false if a figure or a heading already has it. */
bool article_add_id(gk_article *article, const char *id, bool figure);
/* Registers the id of a figure, or reports that it is taken. */
void article_add_figure_id(gk_article *article, const gk_setting *id);
/* Lists the records that gk_article_report() gives. */
void article_list_reports(gk_article *article);

/* Appends text that stands at `place`. Unless it is `in_source`, all its bytes get that one place.
 */
void excerpt_add(struct excerpt *excerpt, const char *text, size_t size, uint32_t place,
                 bool in_source);
/* Appends the bytes of another excerpt from the offset `start` to `end`. */
void excerpt_copy(struct excerpt *excerpt, const struct excerpt *from, size_t start, size_t end);
/* Where the bytes from the offset `start` to `end` stand in the source. */
struct span excerpt_span(const struct excerpt *excerpt, size_t start, size_t end);
void excerpt_release(struct excerpt *excerpt);
/* Fills `moved` with the edits of a fix at their places in the source. Their offsets count from
 * `start` in the excerpt. Returns false if an edit would cross text that is not in the excerpt,
 * such as the "> " of a quote. */
bool excerpt_move_edits(const struct excerpt *excerpt, size_t start, const gk_fix *fix,
                        gk_edit *moved);

/* ---- markdown_reader.c ---- */

void markdown_read(gk_article *article, uint32_t start);

/* ---- breaks.c ---- */

/* If the words from the part `first` on are only a command such as \newpage, replaces them by that
 * break and gives true. `nested` is whether they are in a list or a quote. */
bool take_break(gk_article *article, size_t first, bool nested);

/* ---- attributes.c ---- */

/* Reads the attributes that start at an offset in `text`, and gives the offset after them, or else
 * `start`. "#x" is named id, ".x" is named class and "=x" is named format. With `takes_words`, a
 * word with no sign is a class too. */
size_t attributes_read(gk_article *article, const struct excerpt *text, size_t start,
                       bool takes_words, struct block_options *attributes);
bool attributes_have_class(const struct block_options *attributes, const char *name);
/* Makes the attributes the settings of a picture. */
void attributes_give_picture(gk_article *article, const struct block_options *attributes,
                             gk_part *picture);

/* ---- extensions.c ---- */

void extension_add(gk_article *article, struct span span, const char *what, gk_severity severity);

/* ---- block_options.c ---- */

/* Gives the name of the next option of a set, or NULL. `*index` starts at 0. */
const char *options_next_name(size_t *index, enum option_set set);
typedef void options_taker(gk_article *article, const struct block_options *settings);
/* Reads YAML that is one set of options, or for a diagram a list of sets. Each set without an error
 * is passed to `take`. */
void options_read(gk_article *article, const struct excerpt *yaml, enum option_set set,
                  options_taker *take);
const gk_setting *options_find(const struct block_options *settings,
                               const char *name); /* the last with that name, or NULL */
const char *options_value(const struct block_options *settings, const char *name); /* or NULL */
bool options_switch(gk_article *article, const struct block_options *settings, const char *name);

/* ---- used_files.c ---- */

/* Makes the value of `language` or `spelling` a path, unless it is built in. */
void files_resolve(gk_article *article, gk_setting *setting);
/* Reads a PNG or JPEG file into the part. */
void files_picture(gk_article *article, gk_part *part, const char *name);
typedef void record_taker(gk_article *article, const struct block_options *settings,
                          gk_record *record, void *context);
/* Gives `take` each record that `file` and `record` pick, if it has no error. */
void files_records(gk_article *article, const struct block_options *settings, record_taker *take,
                   void *context);

/* ---- diagram_block.c ---- */

void diagram_read(gk_article *article, const struct block_options *settings);

/* ---- fenced_blocks.c ---- */

/* Reads the front matter, if any, and gives where the text starts. */
uint32_t blocks_front(gk_article *article);
/* Reads a fenced block, and tells whether its language is one of ours. `info` is the text after its
 * opening fence. */
bool blocks_read(gk_article *article, const struct excerpt *info, const struct excerpt *body);

/* ---- prose_game.c ---- */

/* Ends the current game and starts another. Where `game` or `position` is NULL, the front matter
 * decides. */
void prose_game_begin(gk_article *article, const char *game, const char *position, uint32_t place);
/* Ends the current game, and starts one whose position is unknown because of an error. Its moves
 * are not checked. */
void prose_game_begin_unknown(gk_article *article);
/* Makes the tree a record, and gives the parts their items. */
void prose_game_end(gk_article *article);
static inline const gk_node *prose_node(const struct prose_game *prose, size_t node)
{
    return gk_tree_node(prose->tree, node);
}

void prose_game_release(struct prose_game *prose);
/* Moves the board to a node of the tree. Returns false if memory ran out. */
bool prose_game_go(gk_article *article, size_t node);
/* Plays a legal move at the line's end, where the board stands. */
void prose_game_extend(gk_article *article, struct prose_line *line, gk_move move);

/* ---- prose_moves.c ---- */

/* Whether a code span starts with a move number, and so holds moves to check. */
bool prose_opens_moves(const gk_article *article, const char *text, bool bold);
/* Checks a code span of moves, and adds its parts in the style and with the link of `model`. */
void prose_read(gk_article *article, const struct excerpt *span, const gk_part *model);

/* ---- unchecked_moves.c ---- */

/* Where some text stands. A prominent span is in bold or in a table, where a game's moves are
 * usually written. */
enum text_setting { IN_PLAIN_TEXT, IN_CODE_BLOCK, IN_CODE_SPAN, IN_PROMINENT_SPAN };

/* Whether the text starts with what looks like a move of the article's game. */
bool starts_with_move(const gk_article *article, const char *text);
/* Whether a text has a cell with a sign after it, as a move of Gounki has and one of chess has not.
 */
bool has_cell_and_sign(const char *text, size_t size);
/* Warns if a text that is not being played seems to hold moves. */
void warn_of_unchecked_moves(gk_article *article, const struct excerpt *text,
                             enum text_setting setting);

#endif
