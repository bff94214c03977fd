/* Holds a step's arguments against its kernel's parameters. A driver would take a float for an int,
 * and may crash on a number for a pointer. */
#ifndef HARNESS_WORKER_SIGNATURE_H
#define HARNESS_WORKER_SIGNATURE_H

#include "backends/backend.h"

/* Fails the case, with the kernel's and the parameter's names, if an argument cannot be right. */
void check_signature(const struct clvet_plan *plan, const struct launch *launch);

/* A buffer may be given to a pointer of another type on purpose, so that is only a hint for a
 * failure: "; argument 0 (float* x) of k is given a buffer of double", or "". For free(). */
char *hint_at_buffer_types(const struct clvet_plan *plan, const struct launch *launches);

#endif
