#include "base/lines.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct lines open_lines(const char *path)
{
    FILE *file = fopen(path, "re");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0)
        quit(WRONG_CALL, "cannot read %s: %s", path, strerror(errno));
    if (status.st_size > MAX_FILE_BYTES)
        quit(WRONG_CALL, "%s is larger than the limit of %s", path,
             format_bytes(MAX_FILE_BYTES).text);
    return (struct lines){
        .path = path, .file = file, .storage = clvet_allocate(MAX_LINE_BYTES + 1, 1)};
}

struct lines lines_of_text(const char *name, const char *text)
{
    return (struct lines){
        .path = name, .unread = text, .storage = clvet_allocate(MAX_LINE_BYTES + 1, 1)};
}

void quit_at_line(const struct lines *lines, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = clvet_vformat(format, arguments);
    va_end(arguments);
    quit(WRONG_CALL, "%s:%zu: %s", lines->path, lines->number, message);
}

char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length > 0 && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static int next_byte(struct lines *lines)
{
    if (lines->file)
        return getc_unlocked(lines->file);
    return *lines->unread ? (unsigned char)*lines->unread++ : EOF;
}

static bool take_line_feed(struct lines *lines)
{
    int next = next_byte(lines);
    if (next != '\n' && lines->file)
        ungetc(next, lines->file);
    else if (next != '\n' && next != EOF)
        lines->unread--;
    return next == '\n';
}

/* Returns whether they reach the end of the file. */
static bool skip_zeros(struct lines *lines)
{
    int byte;
    while ((byte = next_byte(lines)) == '\0') {
    }
    return byte == EOF;
}

/* A line ends with LF, CR LF or CR. Returns false at the end of the file. */
static bool read_line(struct lines *lines)
{
    size_t length = 0;
    int byte;
    lines->number++;
    while ((byte = next_byte(lines)) != EOF && byte != '\n' && byte != '\r') {
        if (byte == '\0' && lines->may_end_in_zeros && lines->number > 1 && skip_zeros(lines)) {
            byte = EOF;
            break;
        }
        if (byte == '\0')
            quit_at_line(lines, "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
        if (length == MAX_LINE_BYTES)
            quit_at_line(lines, "the line is longer than the limit of %s",
                         format_bytes(MAX_LINE_BYTES).text);
        lines->storage[length++] = (char)byte;
    }
    if (lines->file && ferror(lines->file))
        quit(WRONG_CALL, "cannot read %s: %s", lines->path, strerror(errno));
    lines->storage[length] = '\0';
    lines->has_newline = byte != EOF;
    lines->end_offset += length + lines->has_newline + (byte == '\r' && take_line_feed(lines));
    return length > 0 || lines->has_newline;
}

bool next_line(struct lines *lines)
{
    while (read_line(lines)) {
        bool marked = strncmp(lines->storage, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
        lines->text = trim(lines->storage + (marked ? strlen(BYTE_ORDER_MARK) : 0));
        if (*lines->text)
            return true;
    }
    if (lines->file)
        fclose(lines->file);
    free(lines->storage);
    return false;
}
