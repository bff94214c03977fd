/* What printf must print: as C99's does, which the host's library stands for. */
#ifndef LANGUAGE_PRINTF_REFERENCE_H
#define LANGUAGE_PRINTF_REFERENCE_H

#include "../language.h"

/* For a scalar, or one lane of a vector. */
const char *reference_text(const char *specification, const struct type *type, struct number value);

/* OpenCL leaves open the spelling of infinity and NaN, the first digit of %a, and the digits past
 * those that tell one double from another. */
bool is_other_spelling(const char *specification, const char *needed, const char *found);

#endif
