/* The steps of a plan that name an operation, made ready and run on the worker's device. */
#ifndef HARNESS_LIBRARIES_CALL_H
#define HARNESS_LIBRARIES_CALL_H

#include "libraries/adapter.h"

/* Loads the libraries that the plan needs, and returns a new object with their versions. */
json_t *open_libraries(const struct backend *backend, const struct clvet_plan *plan);

/* Sets the call in the launch of each such step, starting from the back end, type, threads and
 * planning time of `common`. All set-up happens here, and may overwrite the buffers' bodies. */
void prepare_calls(struct call common, const struct clvet_plan *plan, const struct buffer *buffers,
                   struct launch *launches);
void release_calls(const struct launch *launches, size_t count);

/* Before the device closes. */
void close_libraries(void);

#endif
