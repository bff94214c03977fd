/* Expressions as in C, over 64-bit integers and doubles, with names for numbers and the functions
 * min, max, divide_up and round_up. */
#ifndef HARNESS_KERNEL_FILES_EXPRESSION_H
#define HARNESS_KERNEL_FILES_EXPRESSION_H

#include <clvet/plan.h>

struct number {
    bool is_real;
    int64_t whole;
    double real; /* set for both kinds */
};

enum { MOST_NAMES = CLVET_MAX_DIMENSIONS + CLVET_MAX_PARAMETERS + 3 };

struct scope {
    const char *names[MOST_NAMES];
    int64_t values[MOST_NAMES];
    size_t count;
    size_t usable_count; /* the others are known, but vary after the data has been made */
};

struct evaluation {
    struct number number;
    const char *end; /* of the longest expression that the text starts with */
    char flaw[160];  /* empty if there is none */
};

/* Without a scope, only the form is judged. */
struct evaluation evaluate_text(const char *text, const struct scope *scope);

/* The length of the name that the text starts with, or 0. */
size_t name_length(const char *text);

#endif
