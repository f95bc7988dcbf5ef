/* Reads the pieces of a Go server's file, and makes header entries of them. */
#include "formats/servers/server_game.h"

struct piece piece_trimmed(const char *at, const char *end)
{
    while (at < end && (*at == '\n' || space_size(at)))
        at += *at == '\n' ? 1 : space_size(at);
    return at < end ? (struct piece){at, trim_end(at, end)} : (struct piece){end, end};
}

struct piece piece_next_field(struct piece *rest, char separator)
{
    const char *const at = rest->at;
    const char *const stop =
        at < rest->end ? memchr(at, separator, (size_t)(rest->end - at)) : NULL;
    rest->at = stop ? stop + 1 : rest->end;
    return piece_trimmed(at, stop ? stop : rest->end);
}

bool piece_next_line(struct piece *rest, struct piece *line)
{
    const bool has_more = rest->at < rest->end;
    *line = piece_next_field(rest, '\n');
    return has_more;
}

bool piece_starts(struct piece piece, const char *prefix)
{
    return piece.at && (size_t)(piece.end - piece.at) >= strlen(prefix) &&
           starts_with(piece.at, prefix);
}

int piece_number(struct piece piece, int otherwise)
{
    uint32_t number = 0;
    if (piece.at == piece.end)
        return otherwise;
    const char *const digits = piece.at + (*piece.at == '-');
    if (digits == piece.end || scan_number(digits, &number) != piece.end || number > 1000000000)
        return otherwise;
    return digits > piece.at ? -(int)number : (int)number;
}

const char *piece_keep(struct reading *reading, struct piece piece)
{
    return piece.at ? record_keep(reading->record, piece.at, (size_t)(piece.end - piece.at)) : "";
}

void server_key(struct reading *reading, enum key key, struct piece value)
{
    if (value.at < value.end)
        server_key_format(reading, key, value, "%.*s", (int)(value.end - value.at), value.at);
}

void server_key_format(struct reading *reading, enum key key, struct piece source,
                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const value = record_keep_format(reading->record, format, arguments);
    va_end(arguments);
    draft_derive(&reading->draft, key, value, piece_span(reading, source));
}

void server_key_decimal(struct reading *reading, enum key key, struct piece source,
                        const char *prefix, double value)
{
    text_decimal(reading_scratch(reading), value, 2);
    server_key_format(reading, key, source, "%s%s", prefix, text_string(&reading->scratch));
}

void server_date(struct reading *reading, struct piece date)
{
    unsigned parts[3] = {0};
    const char *at = date.at;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        while (at < date.end && !is_digit(*at))
            at++;
        for (int digits = i ? 2 : 4; digits && at < date.end && is_digit(*at); digits--)
            parts[i] = parts[i] * 10 + (unsigned)(*at++ - '0');
    }
    if (parts[0] >= 1000 && parts[1] && parts[2])
        server_key_format(reading, KEY_DATE, date, "%u-%02u-%02u", parts[0], parts[1], parts[2]);
    else if (parts[0]) /* the judge says what is wrong with it */
        server_key(reading, KEY_DATE, date);
}

void server_player(struct reading *reading, gk_side side, struct piece name, struct piece rank)
{
    static const char *const numerals[] = {"初", "二", "三", "四", "五", "六", "七", "八", "九",
                                           "１", "２", "３", "４", "５", "６", "７", "８", "９"};
    const enum key key = rating_key(side);
    server_key(reading, side == GK_WHITE ? KEY_WHITE : KEY_BLACK, name);
    for (unsigned i = 0; i < COUNT_OF(numerals); i++)
        if (piece_starts(rank, numerals[i]) && starts_with(rank.at + strlen(numerals[i]), "段"))
            server_key_format(reading, key, rank, "%u段", i % 9 + 1);
    if (rank.end - rank.at > 2 && is_digit(*rank.at) && rank.end[-1] == 'P')
        server_key_format(reading, key, rank, "%cp", *rank.at); /* a professional, as in 9DP */
    server_key(reading, key, rank);
}

bool server_read_result(struct reading *reading, struct piece sentence)
{
    if (!go_result_of_sentence(piece_keep(reading, sentence), reading_scratch(reading)))
        return false;
    draft_derive(&reading->draft, KEY_RESULT, text_string(&reading->scratch),
                 piece_span(reading, sentence));
    return true;
}

void server_check_number(struct reading *reading, struct piece move, int number, int due)
{
    if (number != due)
        record_report(reading->record, CODE_MOVE_NUMBER, piece_span(reading, move),
                      "this is move %d, but move %d is due: a line is missing or repeated", number,
                      due);
}

void server_skip(struct reading *reading, gk_severity severity, struct piece text, const char *what)
{
    text.end = line_end(text.at, text.end);
    record_report_as(reading->record, CODE_SKIPPED_TEXT, severity, piece_span(reading, text),
                     "%s is skipped", what);
}

const char *server_plain_comment(struct reading *reading, struct piece text)
{
    gk_text *plain = reading_scratch(reading);
    for (const char *at = text.at; at < text.end; at++) {
        text_char(plain, *at);
        if (at[0] == '[' && at[1] == '%')
            text_char(plain, ' ');
    }
    return record_keep_text(reading->record, plain);
}
