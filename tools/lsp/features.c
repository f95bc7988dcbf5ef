/* The requests that are answered at once: hover, completion, formatting, symbols and folding. */
#include "lsp/server.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Values of the protocol's CompletionItemKind and SymbolKind. */
enum { ITEM_PROPERTY = 10, ITEM_VALUE = 12, ITEM_KEYWORD = 14, ITEM_REFERENCE = 18 };
enum { SYMBOL_CLASS = 5, SYMBOL_METHOD = 6 };

/* ---- Hover ---- */

void answer_hover(struct lsp_request *request)
{
    const bool is_markdown = request->server->client.shows_markdown;
    const gk_hover *hover;
    const gk_status status =
        gk_buffer_hover(request->document->buffer, request->range.offset, &hover);
    request_check(request, status);
    if (status != GK_OK)
        return;
    gk_text *text = cli_need(gk_text_new());
    /* None of these strings is the user's own text, so Markdown needs no escapes here. */
    if (hover->move)
        cli_append(text, is_markdown ? "`%s`: " : "%s: ", hover->move);
    cli_append(text, is_markdown ? "%s\n\n```text\n%s```\n\n`%s`" : "%s\n\n%s\n%s", hover->words,
               hover->board, hover->position);
    gk_json_format(request->out, "{'contents': {'kind': %s, 'value': %s}",
                   is_markdown ? "markdown" : "plaintext", gk_text_data(text));
    put_range(request, "range", hover->range);
    gk_json_close(request->out, '}');
    gk_text_free(text);
}

/* ---- Completion ---- */

static void put_completion(const struct lsp_request *request, const gk_completion *completion,
                           gk_range word, const char *typed)
{
    static const int kinds[] = {[GK_COMPLETE_MOVE] = ITEM_VALUE,
                                [GK_COMPLETE_KEY] = ITEM_PROPERTY,
                                [GK_COMPLETE_NAME] = ITEM_REFERENCE,
                                [GK_COMPLETE_VALUE] = ITEM_KEYWORD};
    gk_json_format(request->out, "{'label': %s, 'kind': %d", completion->label,
                   kinds[completion->kind]);
    if (completion->detail)
        gk_json_string(request->out, "detail", completion->detail);
    /* The editor filters the list once more, and would drop a move that agrees only loosely. */
    if (strncasecmp(completion->label, typed, strlen(typed)) != 0)
        gk_json_string(request->out, "filterText", typed);
    put_text_edit(request, "textEdit", word, completion->text);
    gk_json_close(request->out, '}');
}

void answer_completion(struct lsp_request *request)
{
    const gk_completion *list;
    gk_range word;
    size_t count;
    gk_buffer *buffer = request->document->buffer;
    const size_t offset = request->range.offset;
    request_check(request, gk_buffer_complete(buffer, offset, &word, &list, &count));
    char *const typed =
        cli_need(strndup(gk_text_data(gk_buffer_text(buffer)) + word.offset, offset - word.offset));
    /* The list is for this very prefix, so the editor must ask again after each key. */
    gk_json_format(request->out, "{'isIncomplete': true, 'items': [");
    for (size_t i = 0; i < count; i++)
        put_completion(request, &list[i], word, typed);
    gk_json_format(request->out, "]}");
    free(typed);
}

/* ---- Formatting ---- */

void answer_formatting(struct lsp_request *request)
{
    const gk_edit *edits;
    size_t count;
    request_check(request,
                  gk_buffer_format(request->document->buffer, request->range, &edits, &count));
    put_text_edits(request, NULL, edits, count);
}

/* ---- Symbols and folding ---- */

static void begin_symbol(gk_text *out, const gk_section *section)
{
    gk_json_format(out, "{'name': %s, 'kind': %d", section->name,
                   section->depth ? SYMBOL_METHOD : SYMBOL_CLASS);
}

static void put_nested_symbols(const struct lsp_request *request, const gk_section *sections,
                               size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const size_t next_depth = i + 1 < count ? sections[i + 1].depth : 0;
        begin_symbol(request->out, &sections[i]);
        if (*sections[i].detail)
            gk_json_string(request->out, "detail", sections[i].detail);
        put_range(request, "range", sections[i].range);
        put_range(request, "selectionRange", (gk_range){sections[i].range.offset, 0});
        gk_json_open(request->out, "children", '[');
        for (size_t open = sections[i].depth + 1; open > next_depth; open--)
            gk_json_format(request->out, "]}");
    }
}

static void put_flat_symbols(const struct lsp_request *request, const gk_section *sections,
                             size_t count)
{
    const char *game = NULL;
    for (size_t i = 0; i < count; i++) {
        begin_symbol(request->out, &sections[i]);
        if (sections[i].depth)
            gk_json_string(request->out, "containerName", game);
        else
            game = sections[i].name;
        gk_json_format(request->out, "'location': {'uri': %s", request->document->uri);
        put_range(request, "range", sections[i].range);
        gk_json_format(request->out, "}}");
    }
}

void answer_symbols(struct lsp_request *request)
{
    const gk_section *sections;
    size_t count;
    request_check(request, gk_buffer_outline(request->document->buffer, &sections, &count));
    gk_json_open(request->out, NULL, '[');
    if (request->server->client.nests_symbols)
        put_nested_symbols(request, sections, count);
    else
        put_flat_symbols(request, sections, count);
    gk_json_close(request->out, ']');
}

void answer_folding(struct lsp_request *request)
{
    gk_buffer *buffer = request->document->buffer;
    const gk_section *sections;
    size_t count;
    request_check(request, gk_buffer_outline(request->document->buffer, &sections, &count));
    gk_json_open(request->out, NULL, '[');
    for (size_t i = 0; i < count; i++) {
        const gk_range range = sections[i].range;
        const size_t first = gk_buffer_cursor(buffer, range.offset, GK_UNIT_BYTE).line;
        const size_t last = gk_buffer_cursor(buffer, range.offset + range.size, GK_UNIT_BYTE).line;
        if (first != last)
            gk_json_format(request->out, "{'startLine': %zu, 'endLine': %zu}", first, last);
    }
    gk_json_close(request->out, ']');
}
