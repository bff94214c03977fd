/* Reads a user's text file line by line, or quits with a message that names the file and line. */
#ifndef HARNESS_BASE_LINES_H
#define HARNESS_BASE_LINES_H

#include "base/text.h"

#include <stdio.h>

enum { MAX_LINE_BYTES = 1 << 20, MAX_FILE_BYTES = 1 << 30 };

struct lines {
    const char *path;
    FILE *file;
    const char *unread; /* in place of a file */
    char *storage;
    bool may_end_in_zeros; /* as a power cut can leave a file that was growing */

    char *text; /* the current line, without a byte-order mark or white space at its ends */
    size_t number;
    bool has_newline;
    size_t end_offset; /* in the file */
};

struct lines open_lines(const char *path);
struct lines lines_of_text(const char *name, const char *text);

/* Passes over empty lines. At the end it closes the file and returns false. */
bool next_line(struct lines *lines);

_Noreturn void quit_at_line(const struct lines *lines, const char *format, ...) CLVET_PRINTF(2, 3);

/* Cuts white space from both ends, in place. */
char *trim(char *text);

#endif
