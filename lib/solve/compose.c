/* A builder that is checked once, at its end. */
#include "solve/compose.h"

void compose_begin(struct composer *composer, gk_solver *solver, const gk_record *origin,
                   bool edits)
{
    *composer = (struct composer){solver, gk_builder_new(), solver_language(solver, origin),
                                  .status = GK_OK};
    compose_mind(composer, composer->builder
                               ? gk_builder_begin(composer->builder, edits ? origin : NULL)
                               : GK_ERROR_MEMORY);
}

void compose_mind(struct composer *composer, gk_status status)
{
    if (composer->status == GK_OK)
        composer->status = status;
}

static bool is_well(struct composer *composer)
{
    compose_mind(composer, text_status(&composer->text));
    return composer->status == GK_OK;
}

gk_status compose_end(struct composer *composer, gk_record *record, gk_text *why)
{
    if (is_well(composer))
        composer->status = gk_builder_finish(composer->builder, record, why);
    gk_builder_free(composer->builder);
    text_release(&composer->text);
    return composer->status;
}

void compose_key(struct composer *composer, const char *key)
{
    if (is_well(composer))
        composer->status =
            gk_builder_key(composer->builder, key, text_string(&composer->text), NULL);
    gk_text_clear(&composer->text);
}

void compose_sign(struct composer *composer, gk_item_kind kind, const char *text)
{
    if (is_well(composer))
        composer->status = gk_builder_add(composer->builder, kind, text, NULL);
}

void compose_comment(struct composer *composer)
{
    compose_sign(composer, GK_ITEM_COMMENT, text_string(&composer->text));
    gk_text_clear(&composer->text);
}

void compose_moves(struct composer *composer, const gk_move *moves, size_t count)
{
    for (size_t i = 0; i < count && is_well(composer); i++)
        composer->status = gk_builder_move(composer->builder, moves[i]);
}

void compose_copy(struct composer *composer, const gk_record *from, size_t first, size_t end)
{
    if (is_well(composer))
        composer->status = gk_builder_copy(composer->builder, from, first, end);
}
