/* Writes a program as OpenCL C, much as a person would: it ends up in a bug report. */
#ifndef HARNESS_PROGRAMS_PRINTER_H
#define HARNESS_PROGRAMS_PRINTER_H

#include "programs/tree.h"

#include <stdio.h>

struct printer {
    const struct program *program;
    const size_t *lengths; /* of each shared array */
    char *text;
    struct variable_name {
        char text[24]; /* empty if it is never mentioned */
    } names[MOST_VARIABLES];

    /* Of the present function. */
    const struct node *function;
    bool is_declared[MOST_VARIABLES];
    unsigned depth;
};

#define EMIT(printer, ...) clvet_append(&(printer)->text, __VA_ARGS__)

/* Names the variables in the order in which they appear. */
struct printer begin_printing(const struct program *program, const size_t *lengths);
void print_program(struct printer *printer);

/* In brackets if it binds more loosely than `loosest`. */
void print_expression(struct printer *printer, const struct node *node, enum level loosest);

/* For where C converts the value itself, so that a cast to the node's type can be left out. */
void print_assigned(struct printer *printer, const struct node *node);

/* Fills in the format of an operation with the node's children. */
void print_format(struct printer *printer, const char *format, const struct node *node,
                  enum level level);

void print_variable(struct printer *printer, unsigned variable);
void print_statements(struct printer *printer, const struct node *block);

/* Whether the function is handed the variable by its caller, and whether the struct. */
bool is_handed_on(const struct printer *printer, const struct node *function, unsigned variable);
bool uses_struct(const struct printer *printer, const struct node *function);

#endif
