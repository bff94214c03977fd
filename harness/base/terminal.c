#include "base/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct cell {
    char *text;
    enum colour colour;
};

bool is_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

void print_coloured(enum colour colour, const char *text)
{
    const char *no_colour = getenv("NO_COLOR");
    if (colour != PLAIN && is_terminal(stdout) && !(no_colour && *no_colour))
        printf("\033[%dm%s\033[0m", colour, text);
    else
        fputs(text, stdout);
}

static bool shows_status_line;

void show_status_line(const char *text)
{
    enum { NARROWEST_TERMINAL = 80 };
    clear_status_line();
    fprintf(stderr, "%.*s", NARROWEST_TERMINAL - 1, text);
    shows_status_line = true;
}

void clear_status_line(void)
{
    if (shows_status_line)
        fputs("\r\033[K", stderr);
    shows_status_line = false;
}

/* How many bytes of the text's first line to put in `room` columns. A character is never split. */
static size_t fitting_length(const char *text, size_t room)
{
    size_t length = strcspn(text, "\n");
    if (length <= room)
        return length;
    for (length = room; length > room / 2; length--)
        if (text[length] == ' ')
            return length;
    for (length = room; length > 1 && (text[length] & 0xC0) == 0x80;)
        length--;
    return length;
}

void print_wrapped(const char *text, size_t start, size_t indent, size_t most_lines)
{
    static const char ellipsis[] = " ...";
    size_t room = SCREEN_COLUMNS - clvet_min(start, SCREEN_COLUMNS - 2 * sizeof ellipsis);
    for (;; room = SCREEN_COLUMNS - indent) {
        size_t length = fitting_length(text, room);
        if (text[length] && --most_lines == 0) {
            printf("%.*s%s\n", (int)fitting_length(text, room - strlen(ellipsis)), text, ellipsis);
            return;
        }
        printf("%.*s\n", (int)length, text);
        text += length + (text[length] == ' ' || text[length] == '\n');
        if (!*text)
            return;
        printf("%*s", (int)indent, "");
    }
}

void add_cell(struct table *table, enum colour colour, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    table->cells = clvet_grow(table->cells, table->cell_count, sizeof *table->cells);
    table->cells[table->cell_count++] = (struct cell){clvet_vformat(format, arguments), colour};
    va_end(arguments);
}

/* `row` is NULL for the titles. Padding is put off until text follows it. */
static void print_row(const struct table *table, const size_t *widths, const struct cell *row)
{
    size_t owed = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        if (widths[i] == 0)
            continue;
        const char *text = row ? row[i].text : table->columns[i].title;
        size_t padding = widths[i] - strlen(text);
        owed += table->columns[i].right_aligned ? padding : 0;
        if (*text) {
            printf("%*s", (int)owed, "");
            print_coloured(row ? row[i].colour : BOLD, text);
            owed = 0;
        }
        owed += 2 + (table->columns[i].right_aligned ? 0 : padding);
    }
    putchar('\n');
}

void print_table(struct table *table)
{
    size_t *widths = clvet_allocate(table->column_count, sizeof *widths);
    for (size_t i = 0; i < table->cell_count; i++) {
        size_t column = i % table->column_count, length = strlen(table->cells[i].text);
        if (length > 0)
            widths[column] =
                clvet_max(clvet_max(widths[column], length), strlen(table->columns[column].title));
    }
    if (table->cell_count > 0)
        print_row(table, widths, NULL);
    for (size_t i = 0; i < table->cell_count; i += table->column_count)
        print_row(table, widths, table->cells + i);
    for (size_t i = 0; i < table->cell_count; i++)
        free(table->cells[i].text);
    free(table->cells);
    free(widths);
}
