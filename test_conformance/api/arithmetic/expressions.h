/* Evaluates OpenCL C expressions of x, y and z on the device. */
#ifndef API_ARITHMETIC_EXPRESSIONS_H
#define API_ARITHMETIC_EXPRESSIONS_H

#include "../rules.h"

enum { SAMPLES = 512, OPERANDS = 3 };

struct expressions {
    const char *type; /* of operands and results; the expressions may call it T */
    size_t type_bytes;
    const char *const *texts;
    size_t count;
};

/* Takes OPERANDS values for each sample, and returns `count` for each. */
void *evaluate(const struct clvet_environment *env, struct expressions expressions,
               const void *operands);

#endif
