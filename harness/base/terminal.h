/* Colour, aligned columns, and lines that fit the screen. */
#ifndef HARNESS_BASE_TERMINAL_H
#define HARNESS_BASE_TERMINAL_H

#include "base/text.h"

#include <stdio.h>

enum colour { PLAIN = 0, BOLD = 1, RED = 31, GREEN = 32, YELLOW = 33 };

/* Whether the stream is a terminal that knows escape sequences. */
bool is_terminal(FILE *stream);

/* To stdout; in colour only on a terminal, and only without NO_COLOR. */
void print_coloured(enum colour colour, const char *text);

/* One line on a terminal's stderr, which the next takes the place of. */
void show_status_line(const char *text);
void clear_status_line(void);

enum { SCREEN_COLUMNS = 100 };

/* Prints the text from column `start` on, broken at spaces to fit the screen, with further lines
 * indented. Ends with "..." if it needs more than `most_lines`. */
void print_wrapped(const char *text, size_t start, size_t indent, size_t most_lines);

struct column {
    const char *title;
    bool right_aligned;
};

struct table {
    const struct column *columns;
    size_t column_count;
    struct cell *cells;
    size_t cell_count;
};

/* Cells fill the rows from left to right. */
void add_cell(struct table *table, enum colour colour, const char *format, ...) CLVET_PRINTF(3, 4);

/* Leaves out columns with nothing in them, and frees the cells. */
void print_table(struct table *table);

#endif
