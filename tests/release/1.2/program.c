/* A program written against release 1.2. It must compile, and print program.out, for good. */
#include <gounki/buffer.h>
#include <gounki/engine.h>
#include <gounki/tree.h>
#include <stdio.h>
#include <string.h>

_Static_assert(GK_UNIT_UTF16 == 1 && GK_COMPLETE_VALUE == 3 && GK_BLUNDER == 3, "enumerations");

static const char game[] = "White: Ann\nBlack: Bo\n1. c1-b1 (1. a2-b3 {wide}) a8-b7\n";

static void promote_the_variation(gk_record *record, gk_builder *builder, gk_text *text)
{
    gk_record *changed = gk_record_new();
    gk_writer *writer = gk_writer_new();
    gk_tree *tree = NULL;
    if (gk_tree_new(record, &tree) == GK_OK) {
        const size_t other = gk_tree_node(tree, gk_tree_node(tree, 0)->child)->sibling;
        printf("%zu nodes, the note '%s'\n", gk_tree_size(tree),
               gk_tree_note(tree, gk_tree_node(tree, other)->note)->text);
        gk_tree_continue(tree, 0, other);
        gk_builder_begin(builder, record);
        gk_builder_tree(builder, tree, NULL);
        gk_builder_finish(builder, changed, NULL);
        gk_writer_write(writer, changed, text);
        printf("%s", gk_text_data(text));
    }
    gk_tree_free(tree);
    gk_writer_free(writer);
    gk_record_free(changed);
}

static void edit_a_buffer(void)
{
    gk_buffer *buffer = gk_buffer_new();
    const gk_diagnostic *found = NULL;
    size_t count = 0;
    gk_buffer_replace(buffer, (gk_range){0, 0}, game, strlen(game));
    const size_t offset = gk_buffer_offset(buffer, (gk_cursor){2, 6}, GK_UNIT_UTF16);
    gk_buffer_replace(buffer, (gk_range){offset, 2}, "c5", 2);
    gk_buffer_diagnostics(buffer, &found, &count);
    for (size_t i = 0; i < count; i++)
        if (found[i].severity == GK_ERROR)
            printf("%s at %d:%d\n", found[i].code, (int)found[i].line, (int)found[i].column);
    gk_buffer_free(buffer);
}

static void rank_a_won_position(void)
{
    gk_engine *engine = gk_engine_new();
    gk_board *board = NULL;
    const gk_ranking *ranking = NULL;
    if (gk_board_parse("gounki", "8/C7/8/8/8/s7/8/8 w 1", &board, NULL) == GK_OK &&
        gk_engine_rank(engine, board, &ranking, NULL) == GK_OK)
        printf("White wins %d, in %u\n", ranking->lines[0].evaluation.winner == GK_WHITE,
               ranking->lines[0].evaluation.win_in);
    gk_board_free(board);
    gk_engine_free(engine);
}

int main(void)
{
    gk_reader *reader = gk_reader_new();
    gk_record *record = gk_record_new();
    gk_builder *builder = gk_builder_new();
    gk_text *text = gk_text_new();
    gk_reader_open_memory(reader, game, strlen(game), "typed", NULL);
    gk_reader_next(reader, record, NULL);
    promote_the_variation(record, builder, text);
    edit_a_buffer();
    rank_a_won_position();
    gk_text_free(text);
    gk_builder_free(builder);
    gk_record_free(record);
    gk_reader_free(reader);
    return 0;
}
