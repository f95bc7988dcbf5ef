/* Runs the examples of grammar/examples, and holds them to the table of diagnostics. */
#include "support/properties.h"
#include "unit/help.h"

#include <glob.h>

/* Cuts the next example off: its "== " line, and the text up to the next. */
static char *next_example(char **text, char **title)
{
    if (!*text || !(*title = strstr(*text, "== ")))
        return NULL;
    *title += 3;
    char *body = strchr(*title, '\n'), *end = strstr(body, "\n== ");
    *body++ = '\0';
    *text = end ? end + 1 : NULL;
    return (char *)printed("%.*s", end ? (int)(end + 1 - body) : (int)strlen(body), body);
}

Test(grammar, accepted_examples_are_clean)
{
    char *examples = file_text("grammar/examples/accepted.txt"), *title;
    int count = 0;
    for (const char *text; (text = next_example(&examples, &title)) != NULL; count++) {
        cr_expect_str_empty(findings_of(text), "%s: %s", title, findings_of(text));
        cr_expect_null(broken_by_records(text, strlen(text), NULL), "%s", title);
    }
    cr_expect_gt(count, 20);
}

Test(grammar, refused_examples_give_just_their_diagnostics)
{
    char *examples = file_text("grammar/examples/refused.txt"), *title;
    int count = 0;
    for (const char *text; (text = next_example(&examples, &title)) != NULL; count++) {
        cr_expect_str_eq(findings_of(text), title, "wanted %s, got %s in\n%s", title,
                         findings_of(text), text);
        cr_expect_null(broken_by_records(text, strlen(text), NULL), "%s", title);
    }
    cr_expect_gt(count, 60);
}

Test(grammar, every_code_is_provoked_by_a_test)
{
    const char *tests = file_text("grammar/examples/refused.txt");
    glob_t files;
    cr_assert_eq(glob(SOURCE_ROOT "/tests/cli/*.test.sh", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        tests = printed("%s%s", tests, file_text(files.gl_pathv[i] + strlen(SOURCE_ROOT "/")));
    globfree(&files);
    for (size_t i = 0; gk_code_name(i); i++)
        cr_expect(strstr(tests, printed(":%s", gk_code_name(i))) ||
                      strstr(tests, printed("[%s]", gk_code_name(i))),
                  "%s", gk_code_name(i));
}
