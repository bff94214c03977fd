/* Whether a case's libraries are there, so that one without them is skipped before its reference
 * is computed. */
#ifndef HARNESS_LIBRARIES_PRESENCE_H
#define HARNESS_LIBRARIES_PRESENCE_H

#include "libraries/library.h"

/* Loads a library in a process of its own. Returns why it is absent, for free(), or NULL. */
struct library_finder {
    char *(*try_loading)(const struct library *library, const void *context);
    const void *context;
};

/* Returns why a plan must be skipped, for free(), or NULL. Each library is tried once. */
char *find_missing_library(const struct clvet_plan *plan, const struct backend *backend,
                           enum memory_mode memory, struct library_finder finder);

/* An OpenCL library builds kernels for seconds at each new shape. */
bool builds_at_each_shape(const struct clvet_family *family, const struct backend *backend);

#endif
