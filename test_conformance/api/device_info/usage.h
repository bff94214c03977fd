/* What the tests that put a limit to use share. */
#ifndef API_DEVICE_INFO_USAGE_H
#define API_DEVICE_INFO_USAGE_H

#include "queries.h"

/* Fails fatally unless a call that kept within a limit succeeded. `use` names the limit and its
 * value. */
#define WITHIN_LIMIT(use, call) expect_accepted(use, call, #call)

void expect_accepted(const char *use, cl_int error, const char *call);

/* "<amount> <unit>, within <query> of <value>". A crash or a hang quotes it too. */
const char *describe_use(const struct clvet_environment *env, cl_device_info query, size_t amount,
                         const char *unit);

/* The limit, or `cap` with a note if that is less. */
size_t limit_within(const struct clvet_environment *env, cl_device_info query, size_t cap);

/* Runs a kernel that replaces each index in its first argument by the word that it names, for
 * indices that spread from the first of `words` to the last. */
void expect_gathered(const struct clvet_environment *env, cl_kernel kernel, const cl_uint *words,
                     size_t count, const char *use);

#endif
