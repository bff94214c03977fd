/* What kernels print. */
#ifndef LANGUAGE_PRINTF_CAPTURE_H
#define LANGUAGE_PRINTF_CAPTURE_H

#include "../language.h"

/* Runs a range to its end, and returns what the process wrote to its standard output meanwhile. Of
 * that, only what stands between ^ and $ is kept, one line for each pair, since a driver may print
 * things of its own. */
char *capture_launch(const struct clvet_environment *env, cl_kernel kernel, size_t items);

#endif
