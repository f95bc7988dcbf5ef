/* Writes move tables for people to read: Markdown, MediaWiki and LaTeX. */
#include "base/escape.h"
#include "formats/sheet/notes.h"
#include "formats/sheet/sheet.h"

enum { ROWS_OF_A_TABULAR = 20 }; /* LaTeX breaks a page only between two of them */

struct style {
    struct markup markup;
    const char *key_open, *key_close, *key_end, *keys_end;
    const char *table_open, *table_close;
    const char *head_open, *head_between, *head_close;
    const char *row_open, *between, *row_close;
    const char *prose_open;
    bool notes_in_column; /* or else the table stops for them */
};

static void put_notes(struct writing *writing)
{
    text_join(writing->out, &writing->notes);
    gk_text_clear(&writing->notes);
}

static void put_prose(struct writing *writing, const struct style *style)
{
    const bool any = writing->notes.size > 0;
    text_put(writing->out, any ? style->prose_open : "");
    put_notes(writing);
    text_put(writing->out, any ? "\n\n" : "");
}

/* A brace on a file's first line would be read as the start of a native comment, or of JSON. */
static void escape_braces(struct writing *writing)
{
    gk_text_clear(&writing->scratch);
    text_join(&writing->scratch, &writing->notes);
    gk_text_clear(&writing->notes);
    writing->out->failed |= writing->scratch.failed;
    for (const char *at = text_string(&writing->scratch); *at; at++) {
        text_put(&writing->notes, *at == '{' ? "\\" : "");
        text_char(&writing->notes, *at);
    }
}

static void put_keys(struct writing *writing, const struct style *style)
{
    const gk_record *record = writing->record;
    for (size_t i = 0; i < record->entry_count; i++) {
        text_put(writing->out, style->key_open);
        style->markup.escape(writing->out, record->entries[i].key);
        text_put(writing->out, style->key_close);
        style->markup.escape(writing->out, record->entries[i].value);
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
    if (style->markup.escape == escape_markdown)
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
        notes_spell_move(writing, index, &writing->scratch);
        if (style->markup.escape == escape_markdown && !writing->spelling)
            text_format(writing->out, "`%s`",
                        text_string(&writing->scratch)); /* keeps the stars readable */
        else
            style->markup.escape(writing->out, text_string(&writing->scratch));
        writing->out->failed |= writing->scratch.failed;
        notes_write(writing, &style->markup, index + 1, &writing->notes);
        index = record_next_move(record, index + 1);
    }
    return index;
}

static void put_table(struct writing *writing, const struct style *style)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out;
    size_t index = record_next_move(record, 0), rows = 0;
    bool column = false;
    gk_text_clear(&writing->notes);
    for (size_t i = index; style->notes_in_column && !column && i < record->item_count;
         i = record_next_move(record, i + 1)) {
        notes_write(writing, &style->markup, i + 1, &writing->notes);
        column = writing->notes.size > 0;
        text_cut(&writing->notes, 0);
    }
    notes_lose_commands(writing, &style->markup);
    put_keys(writing, style);
    notes_write(writing, &style->markup, 0, &writing->notes);
    if (style->markup.escape == escape_markdown && !record->entry_count)
        escape_braces(writing);
    put_prose(writing, style);
    for (bool first = true; index < record->item_count; first = false) {
        text_put(out, rows++ ? "" : style->table_open);
        if (first)
            put_head(writing, style, column);
        index = put_row(writing, style, index);
        if (column) {
            text_put(out, style->between);
            put_notes(writing);
        }
        text_put(out, style->row_close);
        if (index == record->item_count ||
            (!style->notes_in_column && (writing->notes.size || rows == ROWS_OF_A_TABULAR))) {
            text_put(out, style->table_close);
            put_prose(writing, style);
            rows = 0;
        }
    }
    text_put(&writing->notes, "Result: ");
    style->markup.escape(&writing->notes, record->result);
    put_prose(writing, style);
}

void markdown_write(struct writing *writing)
{
    static const struct style style = {{escape_markdown, "*", "*", "\\(", true},
                                       "- **",
                                       ":** ",
                                       "\n",
                                       "\n",
                                       "",
                                       "\n",
                                       "| ",
                                       " | ",
                                       " |\n",
                                       "| ",
                                       " | ",
                                       " |\n",
                                       "",
                                       true};
    put_table(writing, &style);
}

void wiki_write(struct writing *writing)
{
    static const struct style style = {{escape_wiki, "''", "''", "&#40;", true},
                                       "* '''",
                                       ":''' ",
                                       "\n",
                                       "\n",
                                       "{| class=\"wikitable\"\n",
                                       "|}\n\n",
                                       "! ",
                                       " !! ",
                                       "\n",
                                       "|-\n| ",
                                       " || ",
                                       "\n",
                                       "<nowiki/>",
                                       true};
    put_table(writing, &style);
}

/* pdflatex has no figurines, and no signs for glyphs, so they are drawn. */
static void escape_latex_figurines(gk_text *out, const char *string)
{
    static const char *const drawn[][2] = {{"○", "$\\circ$"},
                                           {"●", "$\\bullet$"},
                                           {"∞", "$\\infty$"},
                                           {"∓", "$\\mp$"},
                                           {"−", "$-$"},
                                           {"⩲", "$\\stackrel{+}{=}$"},
                                           {"⩱", "$\\stackrel{=}{+}$"},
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
    static const struct style style = {{escape_latex_figurines, "\\emph{", "}", "(", false},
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

const struct format latex_format = {"latex", "tex latex ", GK_FORMAT_WRITE | GK_FORMAT_MANY,
                                    .write = latex_write};
