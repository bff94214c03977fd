/* Numbers of a kernel's types, from text. */
#ifndef HARNESS_KERNEL_FILES_VALUES_H
#define HARNESS_KERNEL_FILES_VALUES_H

#include "kernel_files/expression.h"

/* Reads the word that `text` starts with into `*value`, as the host holds values of the type.
 * Returns its length, or 0 if it is no number of that type. An integer of up to 64 bits wraps to
 * the type, which piglit's tests count on, and true and false are 1 and 0. */
size_t parse_value(const char *text, enum clvet_type type, double *value);

/* All three return a flaw for free(), or NULL. The first takes such a word, or an expression. */
char *evaluate_value(const char *text, const struct scope *scope, enum clvet_type type,
                     double *value);
char *evaluate_size(const char *text, const struct scope *scope, size_t least, size_t *size);
char *evaluate_real(const char *text, const struct scope *scope, double *real);

#endif
