/* The calls of printf that are tried. Each table ends with a row that has no name. */
#ifndef LANGUAGE_PRINTF_CALLS_H
#define LANGUAGE_PRINTF_CALLS_H

#include "../language.h"

/* Each of its specifications is tried on each of its values. */
struct conversion {
    const char *name;
    enum type_id type;
    const char *specifications; /* with | between them */
    const double *values;       /* the last is a zero, which is tried too, except as a character */
    unsigned lanes;             /* 0 for a scalar */
};

extern const struct conversion conversions[];

/* One specification each, less its width: there is a case for every width. */
extern const struct conversion vector_conversions[];

/* Statements with an int `x` of 42, and the lines that they print. */
struct text {
    const char *name, *statements, *printed;
    enum type_id type; /* that it needs */
};

extern const struct text texts[];

#endif
