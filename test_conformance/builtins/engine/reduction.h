/* For --repro: looks for the smallest kernel file that shows a failure on this device, and offers
 * it. If none does, the runner writes the case's calls instead. */
#ifndef BUILTINS_REDUCTION_H
#define BUILTINS_REDUCTION_H

#include "findings.h"
#include "inputs.h"
#include "program.h"

/* The launch that the wrong value came from. */
struct origin {
    struct operands operands; /* with no calls in a sweep, which keeps none */
    bool has_constants;
    size_t group;
};

/* The sighting that a kernel file should show; NULL if none broke a rule, or no file is wanted. */
const struct sighting *sighting_to_reduce(const struct findings *findings);

void reduce_wrong_lane(const struct clvet_environment *env, const struct rules *rules,
                       const struct sighting *sighting, struct origin origin);

/* An element of call `item`'s room that should have been left alone. */
void reduce_stray_store(const struct clvet_environment *env, struct origin origin, size_t item,
                        unsigned element);

/* Before a program for one overload is built: leaves an offer if a single call of it is refused,
 * crashes or hangs. */
void reduce_build(const struct clvet_environment *env, const struct rules *rules);

#endif
