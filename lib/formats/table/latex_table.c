/* The format latex: a move table as a fragment that needs no package. It is only written. */
#include "base/escape.h"
#include "formats/table/table.h"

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
    out->failed |= text_release(&escaped);
}

static const struct table_style style = {
    .escape = escape_latex_figurines,
    .emphasis = "\\emph{",
    .emphasis_end = "}",
    .bracket = "(",
    .colon = ":",
    .move_quote = "",
    .key_open = "\\noindent\\textbf{",
    .key_close = ":} ",
    .key_end = "\\par\n",
    .keys_end = "\\medskip\n\n",
    .table_open = "\\noindent\\begin{tabular}{p{2em}p{9em}p{9em}}\n",
    .table_close = "\\end{tabular}\n\n",
    .head_open = "",
    .head_between = " & ",
    .head_close = " \\\\\n",
    .rule = "\\hline",
    .rule_of_notes = "",
    .rule_close = "\n",
    .row_open = "\\hfill ",
    .between = " & ",
    .row_close = " \\\\\n",
    .prose_open = "\\noindent ",
};

const struct format latex_format = {"latex", "tex latex ", GK_FORMAT_WRITE | GK_FORMAT_MANY,
                                    .style = &style, .write = move_table_write};
