/* Finds the text and the attachments of a message, with GMime. */
#include "base/chars.h"
#include "container/mail.h"

enum { DEEPEST_PART = 32, LARGEST_TEXT = 16 * MIB };

struct message_walk {
    struct level *level;
    const char *name; /* of the message */
    size_t depth;
    unsigned bodies, unnamed_files, forwarded; /* how many of each it has had so far */
    bool has_attachment;
};

/* The text of a message in one of its forms. Some programs cut it into pieces, with attachments
 * between them. */
struct mail_body {
    gk_text text;
    bool is_undecoded; /* a piece is not known to be UTF-8 */
    const char *fault; /* why a piece could not be read, or NULL */
};

static void walk_part(struct message_walk *walk, GMimeObject *part, struct mail_body *body);

static void hold_failure(const struct message_walk *walk, const char *cause)
{
    level_hold_failure(walk->level, walk->name, NULL, cause);
}

/* Gives labels such as "body", "body 2" and "body 3" in turn. The caller frees them. */
static char *numbered_label(const char *word, unsigned *count)
{
    return ++*count == 1 ? g_strdup(word) : g_strdup_printf("%s %u", word, *count);
}

static bool is_type(GMimeObject *part, const char *type, const char *subtype)
{
    return g_mime_content_type_is_type(g_mime_object_get_content_type(part), type, subtype);
}

static bool has_parameter(GMimeObject *part, const char *name, const char *value)
{
    const char *const given = g_mime_object_get_content_type_parameter(part, name);
    return given && same_word(given, value);
}

/* ---- The bytes of a part ---- */

static void read_stream(GMimeStream *stream, gk_text *out)
{
    while (!g_mime_stream_eos(stream) && text_reserve(out, READ_BLOCK)) {
        const ssize_t got = g_mime_stream_read(stream, out->data + out->size, READ_BLOCK);
        if (got < 0)
            break;
        text_commit(out, (size_t)got);
    }
}

/* In quoted-printable text, a "=" at the end of a line joins it to the next. Spaces may have been
 * added after it on the way (RFC 2045), and GMime does not allow for them. */
static GMimeStream *without_padding(GMimeStream *raw, gk_text *scratch)
{
    GMimeStream *stream = g_mime_stream_mem_new();
    read_stream(raw, scratch);
    const char *const end = text_string(scratch) + scratch->size;
    for (const char *line = text_string(scratch), *next; line < end; line = next) {
        const char *stop = next = next_line(line, end);
        while (stop > line && is_one_of(stop[-1], " \t\r\n"))
            stop--;
        const bool is_joined = stop > line && stop[-1] == '=';
        g_mime_stream_write(stream, line, (size_t)((is_joined ? stop : next) - line));
        if (is_joined)
            g_mime_stream_write(stream, "\n", 1);
    }
    text_cut(scratch, 0);
    g_mime_stream_reset(stream);
    return stream;
}

/* Fills an empty text with the bytes of a part, and undoes their transfer encoding. */
static void decode_content(GMimePart *part, gk_text *out)
{
    GMimeDataWrapper *content = g_mime_part_get_content(part);
    GMimeStream *raw = content ? g_mime_data_wrapper_get_stream(content) : NULL;
    if (!raw)
        return;
    const GMimeContentEncoding encoding = g_mime_data_wrapper_get_encoding(content);
    g_mime_stream_reset(raw);
    raw = encoding == GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE ? without_padding(raw, out)
                                                             : g_object_ref(raw);
    GMimeStream *stream = g_mime_stream_filter_new(raw);
    GMimeFilter *filter = g_mime_filter_basic_new(encoding, FALSE);
    g_mime_stream_filter_add(GMIME_STREAM_FILTER(stream), filter);
    read_stream(stream, out);
    g_object_unref(filter);
    g_object_unref(stream);
    g_object_unref(raw);
}

/* The character set that a part declares, or NULL. Mail programs write "us-ascii" when they do not
 * know, and they name a standard set for its Windows form, which has more letters. */
static const char *declared_charset(GMimeObject *part)
{
    static const char *const wider[][2] = {{"iso-8859-1", "CP1252"},
                                           {"ks_c_5601-1987", "CP949"},
                                           {"euc-kr", "CP949"},
                                           {"shift_jis", "CP932"}};
    const char *const name = g_mime_object_get_content_type_parameter(part, "charset");
    if (!name || !*name || same_word(name, "us-ascii"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(wider); i++)
        if (same_word(name, wider[i][0]) || same_word(g_mime_charset_canon_name(name), wider[i][0]))
            return wider[i][1];
    return g_mime_charset_iconv_name(name);
}

/* Gives false, and leaves the text alone, if it is too large or is not in that character set. */
static bool convert_to_utf8(gk_text *text, const char *charset)
{
    gsize size = 0;
    char *const converted =
        charset && text->size <= LARGEST_TEXT
            ? g_convert(text_string(text), (gssize)text->size, "UTF-8", charset, NULL, &size, NULL)
            : NULL;
    if (converted) {
        text_cut(text, 0);
        text_add(text, converted, size);
    }
    g_free(converted);
    return converted;
}

/* ---- Attachments ---- */

/* `file_name` may be NULL. */
static struct held_member read_attachment(GMimeObject *part, const char *file_name,
                                          bool has_named_encoding)
{
    struct held_member file = {0};
    text_put(&file.file_name, file_name ? file_name : "");
    decode_content(GMIME_PART(part), &file.bytes);
    /* A mail program only guesses the character set of a file, and its usual guess is UTF-8. So
     * the declared set is not used if the user named one, or if the file is valid UTF-8 or
     * starts with a byte order mark. */
    const char *const bytes = text_string(&file.bytes);
    const size_t size = file.bytes.size;
    if (is_type(part, "text", "*") && !has_named_encoding && !starts_with(bytes, "\xFF\xFE") &&
        !starts_with(bytes, "\xFE\xFF") && signature_find(bytes, size) == CONTAINER_NONE &&
        (ascii_span(bytes, size) == size || !utf8_valid(bytes, size)))
        file.given.member.is_utf8 = convert_to_utf8(&file.bytes, declared_charset(part));
    return file;
}

static void hold_attachment(struct message_walk *walk, GMimeObject *part)
{
    const gk_container_input *input = walk->level->input;
    const char *const file_name = g_mime_part_get_filename(GMIME_PART(part));
    const bool has_extension = file_name && strchr(file_name, '.');
    char *const label = file_name && *file_name
                            ? g_strdup(file_name)
                            : numbered_label("attachment", &walk->unnamed_files);
    char *const name = g_strdup_printf("%s(%s)", walk->name, label);
    walk->has_attachment = true;
    if (is_type(part, "application", "ms-tnef"))
        level_hold_failure(
            walk->level, name, NULL,
            "Outlook has packed the attachments in its own format: ask for the mail to be "
            "sent as plain text or HTML");
    else if (has_extension ? input->wants(input->self, name, file_name)
                           : is_type(part, "text", "*") || is_type(part, "application", "*") ||
                                 is_type(part, "message", "*"))
        level_hold(walk->level, name, NULL,
                   read_attachment(part, has_extension ? file_name : NULL, input->encoding));
    else
        input->pass_over(input->self, name);
    g_free(name);
    g_free(label);
}

/* ---- The text ---- */

static void add_to_body(struct message_walk *walk, GMimeObject *part, struct mail_body *body)
{
    gk_text text = {0};
    decode_content(GMIME_PART(part), &text);
    const bool is_utf8 = convert_to_utf8(&text, declared_charset(part)) ||
                         convert_to_utf8(&text, walk->level->input->encoding) ||
                         utf8_valid(text_string(&text), text.size);
    const char *const start = text_string(&text);
    body->is_undecoded |= !is_utf8;
    if (body->text.size && body->text.data[body->text.size - 1] != '\n')
        text_char(&body->text, '\n');
    if (body->text.size + text.size > LARGEST_TEXT)
        body->fault = "it is larger than the limit of 16 MiB; send it as an attachment";
    else if (g_mime_part_get_openpgp_data(GMIME_PART(part)) == GMIME_OPENPGP_DATA_ENCRYPTED)
        body->fault = "it is encrypted; save it decrypted first";
    else if (is_type(part, "text", "html") && !is_utf8)
        body->fault = "it is not in the character set that it declares; name that with --encoding";
    else if (is_type(part, "text", "html") && !mail_text_of_html(start, text.size, &body->text))
        body->fault = "its HTML is damaged, or is nested more than 1,000 deep";
    else if (is_type(part, "text", "plain") && has_parameter(part, "format", "flowed"))
        mail_text_of_flowed(start, text.size, has_parameter(part, "delsp", "yes"), &body->text);
    else if (is_type(part, "text", "plain"))
        text_add(&body->text, start, text.size);
    walk->level->failed |= text_release(&text);
}

/* Holds the body, or frees it and gives false if it has no text. */
static bool hold_body(struct message_walk *walk, struct mail_body *body, const char *label,
                      bool is_alternative)
{
    if (body->fault) {
        text_cut(&body->text, 0);
        text_put(&body->text, body->fault);
    }
    if (strspn(text_string(&body->text), " \t\r\n") == body->text.size) {
        walk->level->failed |= text_release(&body->text);
        return false;
    }
    const gk_member member = {.kind = GK_MEMBER_MAIL_BODY, .is_utf8 = !body->is_undecoded};
    level_hold(walk->level, walk->name, label,
               (struct held_member){.given = {member, .is_alternative = is_alternative},
                                    .bytes = body->text,
                                    .is_unreadable = body->fault});
    return true;
}

/* Holds each form of the text. They stand in order from the plainest, which is the one to read
 * first. A form may have attachments in it that the others lack. */
static void walk_alternatives(struct message_walk *walk, GMimeMultipart *forms)
{
    char *const label = numbered_label("body", &walk->bodies);
    bool has_form = false;
    for (int i = 0; i < g_mime_multipart_get_count(forms); i++) {
        struct mail_body body = {0};
        walk_part(walk, g_mime_multipart_get_part(forms, i), &body);
        has_form |= hold_body(walk, &body, label, has_form);
    }
    g_free(label);
}

/* ---- The tree of parts ---- */

static void walk_message(struct message_walk *walk, GMimeObject *top)
{
    struct level *level = walk->level;
    struct mail_body body = {0};
    const size_t first = level->held_count;
    if (top)
        walk_part(walk, top, &body);
    char *const label = numbered_label("body", &walk->bodies);
    const size_t attachments = level->held_count - first;
    if (hold_body(walk, &body, label, false) && !level->failed) {
        /* The text is read before the attachments, as its reader sees it. */
        const struct held_member text = level->held[first + attachments];
        memmove(&level->held[first + 1], &level->held[first], attachments * sizeof text);
        level->held[first] = text;
    }
    g_free(label);
    for (size_t i = first; i < level->held_count && walk->has_attachment; i++)
        level->held[i].given.is_cover_letter = level->held[i].given.member.kind != GK_MEMBER_FILE;
}

static void walk_forwarded(struct message_walk *walk, GMimeMessagePart *part)
{
    GMimeMessage *message = g_mime_message_part_get_message(part);
    char *const name = g_strdup_printf("%s(message %u)", walk->name, ++walk->forwarded);
    struct message_walk inner = {walk->level, name, .depth = walk->depth};
    walk_message(&inner, message ? g_mime_message_get_mime_part(message) : NULL);
    walk->has_attachment = true;
    g_free(name);
}

static bool is_body_text(GMimeObject *part)
{
    return (is_type(part, "text", "plain") || is_type(part, "text", "html")) &&
           !g_mime_part_is_attachment(GMIME_PART(part)) &&
           !g_mime_part_get_filename(GMIME_PART(part));
}

static void walk_multipart(struct message_walk *walk, GMimeObject *part, struct mail_body *body)
{
    GMimeMultipart *multipart = GMIME_MULTIPART(part);
    const int count = g_mime_multipart_get_count(multipart);
    if (!count)
        hold_failure(walk, "this message is damaged (its parts cannot be told apart)");
    else if (is_type(part, "multipart", "alternative"))
        walk_alternatives(walk, multipart);
    else if (is_type(part, "multipart", "signed")) /* the other part is the signature */
        walk_part(walk, g_mime_multipart_get_part(multipart, 0), body);
    else
        for (int i = 0; i < count; i++)
            walk_part(walk, g_mime_multipart_get_part(multipart, i), body);
}

/* The text that it finds is added to `body`. */
static void walk_part(struct message_walk *walk, GMimeObject *part, struct mail_body *body)
{
    if (++walk->depth > DEEPEST_PART)
        hold_failure(walk, "this message is past a limit: its parts are nested over 32 deep");
    else if (is_type(part, "multipart", "encrypted") ||
             is_type(part, "application", "pkcs7-mime") ||
             is_type(part, "application", "x-pkcs7-mime"))
        hold_failure(walk, "this message is encrypted or sealed; save it decrypted first");
    else if (GMIME_IS_MULTIPART(part))
        walk_multipart(walk, part, body);
    else if (GMIME_IS_MESSAGE_PART(part))
        walk_forwarded(walk, GMIME_MESSAGE_PART(part));
    else if (is_body_text(part))
        add_to_body(walk, part, body);
    else
        hold_attachment(walk, part);
    walk->depth--;
}

static void note_damage(gint64 offset, GMimeParserWarning warning, const char *item, void *self)
{
    (void)offset, (void)item;
    *(bool *)self |=
        warning == GMIME_WARN_TRUNCATED_MESSAGE || warning == GMIME_WARN_MALFORMED_MULTIPART;
}

void mail_hold_parts(struct level *level, const char *name, GMimeStream *message)
{
    struct message_walk walk = {level, name, .depth = 0};
    bool is_damaged = false;
    GMimeParserOptions *options = g_mime_parser_options_new();
    g_mime_parser_options_set_warning_callback(options, note_damage, &is_damaged);
    GMimeParser *parser = g_mime_parser_new_with_stream(message);
    /* As a part, and not as a message, so that no address is parsed. */
    GMimeObject *top = g_mime_parser_construct_part(parser, options);
    walk_message(&walk, top);
    if (is_damaged || !top)
        hold_failure(&walk, "this message is damaged or cut short");
    g_clear_object(&top);
    g_object_unref(parser);
    g_mime_parser_options_free(options);
}
