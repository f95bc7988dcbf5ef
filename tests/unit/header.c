/* Headers: YAML's traps, the short way against libyaml, and dates and results as they are typed. */
#include "base/map.h"
#include "header/date.h"
#include "unit/help.h"

static gk_record *with_header(const char *lines)
{
    return record_of(printed("---\n%s\n---\n*\n", lines));
}

/* A YAML comment sends the whole header to libyaml. */
Test(header, the_short_way_agrees_with_libyaml)
{
    static const char *const keys[] = {"white",    "Date", "round", "RESULT", "x",
                                       "a-b_c",    "X",    "sit",   "site",   "sites",
                                       "handicap", "a b",  "a!",    "1a",     "event "};
    static const char *const pieces[] = {"a",
                                         "B",
                                         "1",
                                         "2003",
                                         " ",
                                         ":",
                                         "#",
                                         "-",
                                         "?",
                                         "*",
                                         "&",
                                         "!",
                                         "|",
                                         ">",
                                         "'",
                                         "\"",
                                         "%",
                                         "@",
                                         "`",
                                         "[",
                                         "]",
                                         "{",
                                         "}",
                                         ",",
                                         "\\",
                                         "\t",
                                         "é",
                                         "囲",
                                         "\xC2\xA0",
                                         "\xC2\x85",
                                         "\xE2\x80\xA8",
                                         "\x7F",
                                         "~",
                                         "No",
                                         "1-0"};
    uint64_t seed = 1;
    size_t clean = 0;
    gk_text *lines = new_text();
    for (int round = 0; round < 3000; round++) {
        gk_text_clear(lines);
        for (uint64_t count = 1 + random_next(&seed) % 2; count; count--) {
            text_format(lines, "%s: %s", keys[random_next(&seed) % COUNT_OF(keys)],
                        round % 4 ? "a" : "");
            for (uint64_t length = random_next(&seed) % 5; length; length--)
                text_put(lines, pieces[random_next(&seed) % COUNT_OF(pieces)]);
            text_char(lines, '\n');
        }
        gk_record *parsed = with_header(printed("%s#", lines->data));
        gk_record *shortest = record_of(printed("---\n%s---\n*\n", lines->data));
        cr_assert_str_eq(codes_of(shortest), codes_of(parsed), "%s", lines->data);
        if (gk_record_errors(shortest))
            continue;
        clean++;
        for (size_t i = 0; gk_record_diagnostic(shortest, i); i++)
            cr_assert_eq(gk_record_diagnostic(shortest, i)->column,
                         gk_record_diagnostic(parsed, i)->column, "%s", lines->data);
        cr_assert_str_eq(written(shortest, "json", NULL), written(parsed, "json", NULL), "%s",
                         lines->data);
    }
    cr_expect_gt(clean, 1500);
}

Test(header, values_stay_text)
{
    const gk_record *record =
        with_header("White: No\nround: 1.10\nresult: *\nblack: ?\nsite: -\nClub Name: null\nevent: "
                    "&e Open\ntitle: *e\n"
                    "more:\n  list: &l [1, yes]\n  again: *l\nsource: |\n  two\n  lines");
    const char *const wanted[][2] = {
        {"white", "No"},
        {"round", "1.10"},
        {"result", "*"},
        {"black", "?"},
        {"site", "-"},
        {"Club Name", "null"},
        {"event", "Open"},
        {"title", "Open"},
        {"more", "{\"list\":[\"1\",\"yes\"],\"again\":[\"1\",\"yes\"]}"},
        {"source", "two\nlines\n"}};
    cr_expect_str_empty(codes_of(record));
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        cr_expect_str_eq(gk_record_key(record, i), wanted[i][0]);
        cr_expect_str_eq(gk_record_meta(record, wanted[i][0]), wanted[i][1]);
    }
    cr_expect_null(gk_record_key(record, COUNT_OF(wanted)));
}

Test(header, a_refused_line_is_shown_quoted)
{
    cr_expect_str_eq(
        gk_record_diagnostic(with_header("white: A\nevent: Paris Open: round 2"), 0)->hints[0],
        "to keep the whole value, write: event: \"Paris Open: round 2\"");
}

Test(header, dates_and_results_as_typed)
{
    static const char *const rows[][4] = {{"date", "2003.04.12", "2003-04-12", ""},
                                          {"date", "2003.??.??", "2003", ""},
                                          {"date", "2003.04.??", "2003-04", ""},
                                          {"date", "12 April 2003", "2003-04-12", ""},
                                          {"date", "April 12th, 2003", "2003-04-12", ""},
                                          {"date", "8 mars 2004", "2004-03-08", ""},
                                          {"date", "29 FÉVRIER 2004", "2004-02-29", ""},
                                          {"date", "8 MÄRZ 2004", "2004-03-08", ""},
                                          {"date", "1er août 2004", "2004-08-01", ""},
                                          {"date", "12-Apr-2003", "2003-04-12", ""},
                                          {"date", "Sat 12 Apr 2003", "2003-04-12", ""},
                                          {"date", "April 2003", "2003-04", ""},
                                          {"date", "2003/4/2", "2003-04-02", ""},
                                          {"date", "20030412", "2003-04-12", ""},
                                          {"date", "2003年4月12日", "2003-04-12", ""},
                                          {"date", "13/05/2003", "2003-05-13", ""},
                                          {"date", "05/13/2003", "2003-05-13", ""},
                                          {"date", "05/05/2003", "2003-05-05", ""},
                                          {"date", "04/05/2003", NULL, "ambiguous-date"},
                                          {"date", "????.??.??", NULL, ""},
                                          {"date", "1975-09-04,05", NULL, ""},
                                          {"date", "May 16-18, 1842", NULL, ""},
                                          {"date", "2017-01-04T09:35:00Z", NULL, ""},
                                          {"date", "2017.08.28 12:50", NULL, ""},
                                          {"date", "2003-02-29", NULL, "bad-value"},
                                          {"date", "2004-02-29", NULL, ""},
                                          {"date", "2003-13-01", NULL, "bad-value"},
                                          {"date", "2003-00-01", NULL, "bad-value"},
                                          {"date", "last spring", NULL, "bad-value"},
                                          {"date", "1740?", NULL, "bad-value"},
                                          {"date", "12/4/03", NULL, "bad-value"},
                                          {"date", "2003-2004", NULL, "bad-value"},
                                          {"result", "1 - 0", "1-0", ""},
                                          {"result", "1–0", "1-0", ""},
                                          {"result", "0:1", "0-1", ""},
                                          {"result", "½-½", "1/2-1/2", ""},
                                          {"result", "draw", "1/2-1/2", ""},
                                          {"result", "0-0", NULL, ""},
                                          {"result", "?", "*", ""},
                                          {"result", "2-0", NULL, "bad-value"},
                                          {"result", "B+R", NULL, "bad-value"},
                                          {"white-rating", "3k", NULL, ""},
                                          {"white-rating", "strong", NULL, "bad-value"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const gk_record *record = with_header(printed("%s: %s", rows[i][0], rows[i][1]));
        cr_expect_str_eq(gk_record_meta(record, rows[i][0]), rows[i][2] ? rows[i][2] : rows[i][1]);
        cr_expect_str_eq(codes_of(record), rows[i][3], "%s: %s", rows[i][1], codes_of(record));
    }
}

Test(header, a_date_in_standard_form_reads_as_it_does_with_dots)
{
    for (int i = 0; i < 5 * 14 * 33; i++) {
        static const int years[] = {0, 1900, 2000, 2003, 2004};
        const int year = years[i / 33 / 14], month = i / 33 % 14, day = i % 33;
        struct date fast, plain;
        cr_assert_eq(date_parse(printed("%04d-%02d-%02d", year, month, day), false, &fast),
                     date_parse(printed("%04d.%02d.%02d", year, month, day), false, &plain));
        cr_assert_arr_eq(&fast, &plain, sizeof fast);
    }
}

Test(header, a_value_is_judged_alike_after_any_others)
{
    static const char *const ratings[] = {"3k",       "3x",       "1850",      "k3",
                                          "12345678", "x2345678", "x12345678", "112345678"};
    uint64_t seed = 5;
    size_t chosen[200];
    gk_text *file = new_text();
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        chosen[i] = random_next(&seed) % COUNT_OF(ratings);
        text_format(file, "---\nwhite-rating: %s\nkomi: 3k\n---\n*\n", ratings[chosen[i]]);
    }
    gk_reader *reader = reader_of(file->data, NULL);
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        cr_assert_str_eq(
            codes_of(next_record(reader)),
            codes_of(with_header(printed("white-rating: %s\nkomi: 3k", ratings[chosen[i]]))));
}

Test(header, pente_org_has_its_own_tags)
{
    const gk_record *record =
        record_of("[Game \"Pente\"]\n[Date \"03/11/2007\"]\n[Rated \"Y\"]\n[Player 1 Name "
                  "\"a\"]\n[Player 2 Rating \"1700\"]\n"
                  "[Result \"?\"]\n\n1. K10 K9 ?\n");
    cr_expect_str_empty(codes_of(record));
    cr_expect_str_eq(gk_record_meta(record, "date"), "2007-03-11");
    cr_expect_str_eq(gk_record_meta(record, "white"), "a");
    cr_expect_str_eq(gk_record_meta(record, "black-rating"), "1700");
    cr_expect_str_eq(gk_record_meta(record, "rules"), "tournament");
    cr_expect_eq(gk_record_items(record), 2);
}
