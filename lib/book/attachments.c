/* The files that go beside a book: the figures of Markdown, and the pictures of LaTeX. */
#include "book/book.h"

#include <glib.h>

const char *book_attach_as(gk_book *book, const gk_text *bytes, const char *name)
{
    struct map_key *file =
        bytes->failed ? NULL : map_put(&book->attachments, text_string(bytes), bytes->size);
    if (file && !file->string)
        file->string = name;
    return file && !book->document.failed ? file->string : NULL;
}

const char *book_attach(gk_book *book, const gk_text *bytes)
{
    /* An article is often typeset as both Markdown and LaTeX in one folder, so the two formats use
     * different file names. */
    const char *name =
        document_format(&book->document, "%s-%s%02zu.%s",
                        book->attachment_stem.size ? book->attachment_stem.data : "figure",
                        book->to == BOOK_LATEX ? "picture-" : "", book->attachments.count + 1,
                        is_jpeg(bytes) ? "jpg" : "png");
    return book_attach_as(book, bytes, name);
}

void append_data_address(const gk_text *bytes, const char *media_type, gk_text *out)
{
    int state = 0, saved = 0;
    text_format(out, "data:%s;base64,", media_type);
    if (!text_reserve(out, (bytes->size / 3 + 4) * 4))
        return;
    text_commit(out, g_base64_encode_step((const guchar *)bytes->data, bytes->size, FALSE,
                                          out->data + out->size, &state, &saved));
    text_commit(out, g_base64_encode_close(FALSE, out->data + out->size, &state, &saved));
}

const char *gk_book_attachment(const gk_book *book, size_t index, const void **data, size_t *size)
{
    if (index >= book->attachments.count)
        return NULL;
    const struct map_key *file = &book->attachments.keys[index];
    *data = file->text;
    *size = file->size;
    return file->string;
}
