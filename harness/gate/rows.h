/* Lines that a spreadsheet may have saved. */
#ifndef HARNESS_GATE_ROWS_H
#define HARNESS_GATE_ROWS_H

/* No name of a case has one of these, or a quote, or a #. So it does not matter which a file uses,
 * or whether it stood inside quotes. */
#define SEPARATORS ",;\t"

struct row {
    char *text;    /* may be empty */
    char *comment; /* what follows the first #, or NULL */
};

/* Takes off the quotes around cells, and the empty cells at both ends, in place. */
struct row read_row(char *line);

#endif
