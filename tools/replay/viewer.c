/* gounki-replay -i: the screen and the keys. */
#include "replay/viewer.h"

#include "replay/cursor.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { ESCAPE_KEY = 27, MOST_ALTERNATIVES = 9 };

struct viewer {
    gk_record *const *records;
    size_t count, index;
    const gk_record *record;
    gk_board *board;
    size_t move;
    unsigned flags;
    gk_text *text, *scratch;
};

static void open_record(struct viewer *viewer, size_t index)
{
    gk_board_free(viewer->board);
    viewer->record = viewer->records[viewer->index = index];
    viewer->move = NOWHERE;
    cli_need_status(gk_board_new(viewer->record, &viewer->board));
}

static void print_visible(struct viewer *viewer, const char *text)
{
    gk_text_clear(viewer->scratch);
    cli_need_status(gk_text_append_visible(viewer->scratch, text));
    addstr(gk_text_data(viewer->scratch));
}

static void print_move(struct viewer *viewer, size_t move)
{
    gk_text_clear(viewer->text);
    cli_need_status(gk_item_number(viewer->record, move, viewer->text));
    cli_need_status(gk_text_append(viewer->text, " ", 1));
    for (size_t item = move; item == move || gk_item_type(viewer->record, item) == GK_ITEM_GLYPH;
         item++)
        cli_need_status(gk_item_text(viewer->record, item, NULL, viewer->text));
    addstr(gk_text_data(viewer->text));
}

static void print_heading(struct viewer *viewer)
{
    const char *const white = gk_record_meta(viewer->record, "white"), *const black =
                                                                           gk_record_meta(
                                                                               viewer->record,
                                                                               "black");
    attron(A_BOLD);
    print_visible(viewer, white ? white : "White");
    addstr(" - ");
    print_visible(viewer, black ? black : "Black");
    attroff(A_BOLD);
    printw("   %s   game %zu of %zu\n", gk_record_result(viewer->record), viewer->index + 1,
           viewer->count);
    if (viewer->move == NOWHERE)
        addstr("Start");
    else
        print_move(viewer, viewer->move);
    if (viewer->move != NOWHERE && gk_item_depth(viewer->record, viewer->move))
        printw("   (variation, depth %zu)", gk_item_depth(viewer->record, viewer->move));
    addch('\n');
}

static void print_notes(struct viewer *viewer, size_t last)
{
    const gk_record *record = viewer->record;
    const gk_side winner = gk_board_winner(viewer->board),
                  side = winner == GK_NOBODY ? gk_board_turn(viewer->board) : winner;
    printw("%s %s. Captured: %zu by White, %zu by Black.\n", side == GK_WHITE ? "White" : "Black",
           winner == GK_NOBODY ? "to move" : "wins", gk_board_captures(viewer->board, GK_WHITE),
           gk_board_captures(viewer->board, GK_BLACK));
    size_t other = cursor_alternative(record, viewer->move);
    for (int shown = 0; other != NOWHERE && shown < MOST_ALTERNATIVES;
         other = cursor_alternative(record, other)) {
        addstr(shown++ ? ", " : "Down for: ");
        print_move(viewer, other);
    }
    if (getcurx(stdscr) > 0)
        addch('\n');
    gk_text *prose = cli_need(gk_text_new());
    for (size_t item = viewer->move + 1; item < last + 1; item++) {
        if (gk_item_type(record, item) != GK_ITEM_COMMENT ||
            gk_item_depth(record, item) != gk_item_depth(record, last))
            continue;
        gk_text_clear(viewer->text);
        gk_text_clear(prose);
        cli_need_status(gk_item_text(record, item, NULL, viewer->text));
        cli_need_status(gk_comment_prose(gk_text_data(viewer->text), prose));
        print_visible(viewer, gk_text_data(prose));
        addstr(gk_text_size(prose) ? "\n" : "");
    }
    gk_text_free(prose);
    const gk_diagnostic *found;
    for (size_t i = 0; gk_item_type(record, last) == GK_ITEM_UNREAD &&
                       (found = gk_record_diagnostic(record, i)) != NULL;
         i++)
        if (found->severity == GK_ERROR && found->ply == gk_item_ply(record, last) + 1) {
            addstr("The record stops here: ");
            print_visible(viewer, found->message);
            break;
        }
}

static void draw(struct viewer *viewer)
{
    const size_t last = cursor_last_note(viewer->record, viewer->move);
    cli_need_status(last == NOWHERE ? gk_board_seek_ply(viewer->board, 0)
                                    : gk_board_seek_item(viewer->board, last));
    erase();
    move(0, 0);
    print_heading(viewer);
    gk_text_clear(viewer->text);
    cli_need_status(gk_board_show(viewer->board, viewer->flags, viewer->text));
    addstr(gk_text_data(viewer->text));
    print_notes(viewer, last);
    if (getcury(stdscr) < LINES - 1)
        mvaddnstr(LINES - 1, 0,
                  "Left/Right move  Down/Up variation  Home/End  n/p game  f flip  q quit",
                  COLS - 1);
    refresh();
}

static void go(struct viewer *viewer, size_t move)
{
    viewer->move = move == NOWHERE ? viewer->move : move;
}

static void press(struct viewer *viewer, int key)
{
    const gk_record *record = viewer->record;
    const size_t next = cursor_next(record, viewer->move);
    if (key == KEY_RIGHT || key == 'l' || key == ' ') {
        go(viewer, next);
    } else if (key == KEY_LEFT || key == 'h' || key == KEY_BACKSPACE) {
        viewer->move = cursor_previous(record, viewer->move);
    } else if (key == KEY_DOWN || key == 'j') {
        /* With no alternative to this move, one to the next move will do. */
        const size_t other = cursor_alternative(record, viewer->move);
        go(viewer, other != NOWHERE || next == NOWHERE ? other : cursor_alternative(record, next));
    } else if (key == KEY_UP || key == 'k') {
        go(viewer, cursor_replaced(record, viewer->move));
    } else if (key == KEY_HOME || key == 'g') {
        viewer->move = NOWHERE;
    } else if (key == KEY_END || key == 'G') {
        for (size_t move = next; move != NOWHERE; move = cursor_next(record, move))
            viewer->move = move;
    } else if ((key == 'n' || key == KEY_NPAGE) && viewer->index + 1 < viewer->count) {
        open_record(viewer, viewer->index + 1);
    } else if ((key == 'p' || key == KEY_PPAGE) && viewer->index > 0) {
        open_record(viewer, viewer->index - 1);
    } else if (key == 'f') {
        viewer->flags ^= GK_SHOW_FLIP;
    }
}

void viewer_run(struct cli *cli, gk_record *const *records, size_t count, size_t item,
                unsigned flags)
{
    /* The records may have come through standard input. */
    FILE *keys = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    setlocale(LC_CTYPE, "");
    if (strcmp(nl_langinfo(CODESET), "UTF-8") != 0 && !setlocale(LC_CTYPE, "C.UTF-8"))
        flags |= GK_SHOW_ASCII;
    SCREEN *screen = keys ? newterm(NULL, stdout, keys) : NULL;
    if (!screen)
        cli_misuse(cli, "-i cannot use this terminal; is TERM set?");
    struct viewer viewer = {.records = records,
                            .count = count,
                            .flags = flags,
                            .text = cli_need(gk_text_new()),
                            .scratch = cli_need(gk_text_new())};
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    open_record(&viewer, 0);
    viewer.move = cursor_at(records[0], item);
    for (int key = 0; key != 'q' && key != ESCAPE_KEY && key != ERR; press(&viewer, key)) {
        draw(&viewer);
        key = getch();
    }
    endwin();
    delscreen(screen);
    if (keys != stdin)
        fclose(keys);
    gk_board_free(viewer.board);
    gk_text_free(viewer.text);
    gk_text_free(viewer.scratch);
}
