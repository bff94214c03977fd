/* The .cl files that the build put inside the program. */
#ifndef CLVET_SOURCE_H
#define CLVET_SOURCE_H

#include <stddef.h>

struct clvet_source {
    const char *name; /* the file's name, with no folder but "regressions/" */
    const char *text;
    size_t bytes; /* needed only where it is not text */
};

void clvet_register_source(const struct clvet_source *source);

/* The text of a file, for free(). An unknown name fails the test. Each line `#include "name"` is
 * replaced by that file, the first time that it is named, or left to the compiler if none is built
 * in. */
char *clvet_load_source(const char *name);

#endif
