/* Evaluates OpenCL C expressions of x, y and z on the device. */
#ifndef API_ARITHMETIC_EXPRESSIONS_H
#define API_ARITHMETIC_EXPRESSIONS_H

#include "../rules.h"

enum { SAMPLES = 512, OPERANDS = 3 };

/* The row of a case, or its beginning. */
struct expression {
    const char *name, *text;
};

/* For `prepare`. Takes OPERANDS values of `type` for each sample, and returns SAMPLES results of
 * that type for each case of the batch. */
void *evaluate_expressions(const struct clvet_environment *env, const char *type, size_t type_bytes,
                           const void *operands);

#endif
