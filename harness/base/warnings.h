/* Warnings about the entries of a file, of which there may be thousands. */
#ifndef HARNESS_BASE_WARNINGS_H
#define HARNESS_BASE_WARNINGS_H

#include "base/text.h"

/* Counts the warning, and prints it if it is among the first few. */
void warn_of_entry(size_t *count, const char *format, ...) CLVET_PRINTF(2, 3);

/* Says how many were not printed, as in "and 7 more <what>". */
void warn_of_the_rest(size_t count, const char *what);

#endif
