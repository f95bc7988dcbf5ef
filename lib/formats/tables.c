/* Move tables, which are only written: Markdown, MediaWiki, LaTeX and CSV. */
#include "base/escape.h"
#include "formats/native/native.h"
#include "record/comment.h"

enum { ROWS_OF_A_TABULAR = 20 }; /* LaTeX breaks a page only between two of them */

typedef void escaper(gk_text *out, const char *string);

static size_t next_move(const gk_record *record, size_t index)
{
    while (index < record->item_count && record->items[index].kind != GK_ITEM_MOVE)
        index = record_skip(record, index);
    return index;
}

/* Appends the items of one kind from `index` up to the next move of the main line. */
static void gather(struct writing *writing, size_t index, gk_item_kind kind, gk_text *out)
{
    const gk_record *record = writing->record;
    for (const size_t end = next_move(record, index); index < end;
         index = record_skip(record, index)) {
        const struct item *item = &record->items[index];
        if (item->kind != kind)
            continue;
        const size_t before = out->size;
        if (out->size && !(kind == GK_ITEM_GLYPH && glyph_sign(item->glyph) &&
                           !is_one_of(out->data[out->size - 1], "!?")))
            text_char(out, ' ');
        const size_t start = out->size;
        if (kind == GK_ITEM_OPEN)
            moves_write_variation(writing, index, out);
        else if (kind == GK_ITEM_COMMENT && writing->strip & PART_SGF)
            comment_without_sgf(item->comment, out);
        else
            gk_item_text(record, index, NULL, out);
        if (out->size == start)
            text_cut(out, before);
    }
}

static void put_escaped(struct writing *writing, escaper *escape, gk_text *text)
{
    escape(writing->out, text_string(text));
    writing->out->failed |= text->failed;
    gk_text_clear(text);
}

struct style {
    escaper *escape;
    const char *key_open, *key_close, *key_end, *keys_end;
    const char *table_open, *table_close;
    const char *head_open, *head_between, *head_close;
    const char *row_open, *between, *row_close;
    const char *prose_open;
    bool notes_in_column; /* or else the table stops for them */
};

static void put_prose(struct writing *writing, const struct style *style)
{
    writing->out->failed |= writing->notes.failed;
    if (writing->notes.size) {
        text_put(writing->out, style->prose_open);
        put_escaped(writing, style->escape, &writing->notes);
        text_put(writing->out, "\n\n");
    }
}

static void put_keys(struct writing *writing, const struct style *style)
{
    const gk_record *record = writing->record;
    for (size_t i = 0; i < record->entry_count; i++) {
        text_put(writing->out, style->key_open);
        style->escape(writing->out, record->entries[i].key);
        text_put(writing->out, style->key_close);
        style->escape(writing->out, record->entries[i].value);
        text_put(writing->out, style->key_end);
    }
    text_put(writing->out, record->entry_count ? style->keys_end : "");
}

static void put_head(struct writing *writing, const struct style *style, bool notes)
{
    const gk_side first = writing->record->game->first;
    text_format(writing->out, "%sNo.%s%s%s%s", style->head_open, style->head_between,
                side_name(first), style->head_between, side_name(other_side(first)));
    if (notes)
        text_format(writing->out, "%sNotes", style->head_between);
    text_put(writing->out, style->head_close);
    if (style->escape == escape_markdown)
        text_put(writing->out, notes ? "| --: | --- | --- | --- |\n" : "| --: | --- | --- |\n");
}

/* Writes one move number's row, and gives the next move. Its notes are left in writing->notes. */
static size_t put_row(struct writing *writing, const struct style *style, size_t index)
{
    const gk_record *record = writing->record;
    text_put(writing->out, style->row_open);
    text_number(writing->out, record->items[index].number);
    for (int column = 0; column < 2; column++) {
        const gk_side side = column ? other_side(record->game->first) : record->game->first;
        text_put(writing->out, style->between);
        if (gk_item_side(record, index) != side || writing->notes.size)
            continue;
        gk_text_clear(&writing->scratch);
        spelling_write(writing->spelling, &writing->matcher, record->game,
                       record->items[index].move, &writing->scratch);
        gather(writing, index + 1, GK_ITEM_GLYPH, &writing->scratch);
        if (style->escape == escape_markdown && !writing->spelling)
            text_format(writing->out, "`%s`",
                        text_string(&writing->scratch)); /* keeps the stars readable */
        else
            style->escape(writing->out, text_string(&writing->scratch));
        writing->out->failed |= writing->scratch.failed;
        gather(writing, index + 1, GK_ITEM_COMMENT, &writing->notes);
        gather(writing, index + 1, GK_ITEM_OPEN, &writing->notes);
        index = next_move(record, index + 1);
    }
    return index;
}

/* A table is for people, to whom SGF's properties say nothing. */
static void leave_sgf_out(struct writing *writing)
{
    const gk_record *record = writing->record;
    writing->strip |= PART_SGF;
    for (size_t i = 0; i < record->item_count; i++)
        if (record->items[i].kind == GK_ITEM_COMMENT &&
            strstr(record->items[i].comment, "[%sgf ")) {
            writing_lose(writing, record->items[i].at,
                         "SGF's marks and other properties, so they are dropped");
            return;
        }
}

static void put_table(struct writing *writing, const struct style *style)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out;
    size_t index = next_move(record, 0), rows = 0;
    bool column = false;
    for (size_t i = index; style->notes_in_column && i < record->item_count; i++)
        column |= record->items[i].kind == GK_ITEM_COMMENT || record->items[i].kind == GK_ITEM_OPEN;
    leave_sgf_out(writing);
    put_keys(writing, style);
    gk_text_clear(&writing->notes);
    gather(writing, 0, GK_ITEM_COMMENT, &writing->notes);
    gather(writing, 0, GK_ITEM_OPEN, &writing->notes);
    put_prose(writing, style);
    for (bool first = true; index < record->item_count; first = false) {
        text_put(out, rows++ ? "" : style->table_open);
        if (first)
            put_head(writing, style, column);
        index = put_row(writing, style, index);
        if (column) {
            text_put(out, style->between);
            put_escaped(writing, style->escape, &writing->notes);
        }
        text_put(out, style->row_close);
        if (index == record->item_count ||
            (!style->notes_in_column && (writing->notes.size || rows == ROWS_OF_A_TABULAR))) {
            text_put(out, style->table_close);
            put_prose(writing, style);
            rows = 0;
        }
    }
    text_format(&writing->notes, "Result: %s", record->result);
    put_prose(writing, style);
    writing->strip &= ~(unsigned)PART_SGF;
}

static void markdown_write(struct writing *writing)
{
    static const struct style style = {
        escape_markdown, "- **", ":** ", "\n",  "\n",   "", "\n", "| ",
        " | ",           " |\n", "| ",   " | ", " |\n", "", true};
    put_table(writing, &style);
}

static void wiki_write(struct writing *writing)
{
    static const struct style style = {
        escape_wiki, "* '''",     ":''' ", "\n", "\n",     "{| class=\"wikitable\"\n",
        "|}\n\n",    "! ",        " !! ",  "\n", "|-\n| ", " || ",
        "\n",        "<nowiki/>", true};
    put_table(writing, &style);
}

/* pdflatex has no figurines, so they are drawn. */
static void escape_latex_figurines(gk_text *out, const char *string)
{
    static const char *const drawn[][2] = {{"○", "$\\circ$"},
                                           {"●", "$\\bullet$"},
                                           {"■", "\\rule{.9ex}{.9ex}"},
                                           {"□", "\\frame{\\phantom{\\rule{.9ex}{.9ex}}}"}};
    gk_text escaped = {0};
    escape_latex(&escaped, string);
    for (const char *at = text_string(&escaped); *at;) {
        size_t i = 0;
        while (i < COUNT_OF(drawn) && !starts_with(at, drawn[i][0]))
            i++;
        if (i < COUNT_OF(drawn))
            text_put(out, drawn[i][1]);
        else
            text_char(out, *at);
        at += i < COUNT_OF(drawn) ? strlen(drawn[i][0]) : 1;
    }
    out->failed |= escaped.failed;
    text_release(&escaped);
}

static void latex_write(struct writing *writing)
{
    static const struct style style = {escape_latex_figurines,
                                       "\\noindent\\textbf{",
                                       ":} ",
                                       "\\par\n",
                                       "\\medskip\n\n",
                                       "\\noindent\\begin{tabular}{p{2em}p{9em}p{9em}}\n",
                                       "\\end{tabular}\n\n",
                                       "",
                                       " & ",
                                       " \\\\\n\\hline\n",
                                       "\\hfill ",
                                       " & ",
                                       " \\\\\n",
                                       "\\noindent ",
                                       false};
    put_table(writing, &style);
}

static const enum key csv_keys[] = {KEY_WHITE, KEY_BLACK, KEY_EVENT, KEY_SITE, KEY_DATE, KEY_ROUND};

static void csv_begin(gk_text *out)
{
    text_put(out, "record,game,");
    for (size_t i = 0; i < COUNT_OF(csv_keys); i++)
        text_format(out, "%s,", key_name(csv_keys[i]));
    text_put(out, "result,ply,number,side,move,glyphs,comment\n");
}

static bool has_column(struct writing *writing, const struct entry *entry)
{
    bool found = entry->known == KEY_RESULT;
    for (size_t i = 0; i < COUNT_OF(csv_keys); i++)
        found |= entry->known == csv_keys[i];
    return found && writing->record->plies;
}

static void csv_write(struct writing *writing)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out, *cell = &writing->notes;
    gk_text_clear(cell);
    for (size_t i = next_move(record, 0); i < record->item_count; i = next_move(record, i + 1)) {
        const struct item *item = &record->items[i];
        text_number(out, record->number);
        text_format(out, ",%s,", record->game->name);
        for (size_t k = 0; k < COUNT_OF(csv_keys); k++) {
            escape_csv(out, record->known[csv_keys[k]] ? record_value(record, csv_keys[k]) : "");
            text_char(out, ',');
        }
        text_format(out, "%s,%u,%u,%s,", record->result, (unsigned)item->ply,
                    (unsigned)item->number, side_word(move_side(item->move)));
        spelling_write(writing->spelling, &writing->matcher, record->game, item->move, cell);
        put_escaped(writing, escape_csv, cell);
        text_char(out, ',');
        gather(writing, i + 1, GK_ITEM_GLYPH, cell);
        put_escaped(writing, escape_csv, cell);
        text_char(out, ',');
        if (item->ply == 1)
            gather(writing, 0, GK_ITEM_COMMENT, cell);
        gather(writing, i + 1, GK_ITEM_COMMENT, cell);
        put_escaped(writing, escape_csv, cell);
        text_char(out, '\n');
    }
    writing_lose_keys(writing, has_column);
    writing_lose_parts(writing, PART_VARIATIONS | (record->plies ? 0 : PART_COMMENTS));
}

const struct format markdown_format = {"markdown", "md markdown ", GK_FORMAT_WRITE | GK_FORMAT_MANY,
                                       .write = markdown_write};
const struct format wiki_format = {"wiki", "wiki mediawiki ", GK_FORMAT_WRITE | GK_FORMAT_MANY,
                                   .write = wiki_write};
const struct format latex_format = {"latex", "tex latex ", GK_FORMAT_WRITE | GK_FORMAT_MANY,
                                    .write = latex_write};
const struct format csv_format = {"csv", "csv ", GK_FORMAT_WRITE | GK_FORMAT_MANY,
                                  .begin = csv_begin, .write = csv_write};
