/* What libgounki-draw promises its callers, beyond what the tools show. */
#include <criterion/criterion.h>
#include <gounki/draw.h>
#include <string.h>

static gk_text *out, *why;
static gk_record *record;
static gk_diagram *diagram;
static gk_book *book;

static void start(void)
{
    out = gk_text_new();
    why = gk_text_new();
    record = gk_record_new();
    diagram = gk_diagram_new();
    book = gk_book_new();
}

static void finish(void)
{
    gk_book_free(book);
    gk_diagram_free(diagram);
    gk_record_free(record);
    gk_text_free(why);
    gk_text_free(out);
}

static void read_record(const char *text)
{
    gk_reader *reader = gk_reader_new();
    cr_assert_eq(gk_reader_open_memory(reader, text, strlen(text), "test", NULL), GK_OK);
    cr_assert_eq(gk_reader_next(reader, record, NULL), GK_OK);
    gk_reader_free(reader);
}

TestSuite(draw, .init = start, .fini = finish);

Test(draw, nothing_open_is_nothing_to_draw)
{
    cr_expect_eq(gk_diagram_next(diagram, out, why), GK_END);
    cr_expect_eq(gk_book_finish(book, out, NULL), GK_ERROR_RECORD);
    cr_expect_eq(gk_text_size(out), 0);
    gk_diagram_free(NULL);
    gk_book_free(NULL);
}

Test(draw, unknown_options_are_named)
{
    cr_expect_eq(gk_diagram_set(diagram, "paper", "a4", why), GK_ERROR_ARGUMENT);
    cr_expect_not_null(strstr(gk_text_data(why), "'paper'"));
    cr_expect_eq(gk_book_set(book, "dpi", "300", NULL), GK_ERROR_ARGUMENT);
    cr_expect_eq(gk_diagram_set(diagram, "flip", "maybe", NULL), GK_ERROR_ARGUMENT);
    cr_expect_eq(gk_diagram_set(diagram, "ply", "", NULL), GK_ERROR_ARGUMENT);
}

Test(draw, a_wrong_record_is_refused)
{
    read_record("1. a1-a5 *");
    cr_expect_eq(gk_diagram_open(diagram, record, NULL), GK_ERROR_RECORD);
    cr_expect_eq(gk_diagram_next(diagram, out, NULL), GK_END);
    cr_expect_eq(gk_book_add(book, record, NULL), GK_ERROR_RECORD);
}

Test(draw, a_failure_appends_nothing)
{
    gk_text_append(out, "before", 6);
    cr_assert_eq(gk_diagram_set(diagram, "mark", "z9", NULL), GK_OK);
    cr_assert_eq(gk_diagram_open_position(diagram, NULL, NULL, NULL), GK_OK);
    cr_expect_eq(gk_diagram_next(diagram, out, NULL), GK_ERROR_ARGUMENT);
    cr_expect_str_eq(gk_text_data(out), "before");
}

Test(draw, each_warning_comes_once)
{
    read_record("1. c1-b1+ {[%csl z9] [%csl z9] [%csl y9]} *");
    cr_assert_eq(gk_diagram_open(diagram, record, NULL), GK_OK);
    cr_assert_eq(gk_diagram_next(diagram, out, NULL), GK_OK);
    cr_expect_not_null(strstr(gk_diagram_warning(diagram), "z9"));
    cr_expect_not_null(strstr(gk_diagram_warning(diagram), "y9"));
    cr_expect_null(gk_diagram_warning(diagram));
}

Test(draw, a_book_outlives_its_records)
{
    cr_assert_eq(gk_book_set(book, "to", "html", NULL), GK_OK);
    read_record("1. c1-b1+ {The first. [%diagram]} *");
    cr_assert_eq(gk_book_add(book, record, NULL), GK_OK);
    read_record("1. a1-a2+ *");
    cr_expect_eq(gk_book_set(book, "to", "pdf", NULL), GK_ERROR_ARGUMENT);
    cr_assert_eq(gk_book_finish(book, out, NULL), GK_OK);
    cr_expect_not_null(strstr(gk_text_data(out), "The first."));
    cr_expect_not_null(strstr(gk_text_data(out), "After 1. c1-b1+"));
}
