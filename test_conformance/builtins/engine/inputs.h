/* Operands that find faults. */
#ifndef BUILTINS_INPUTS_H
#define BUILTINS_INPUTS_H

#include "function.h"

enum { SMOKE_EFFORT = 1, DEFAULT_EFFORT = 4, FULL_EFFORT = 32 };

/* The operands of some calls: for each, the encodings of its lanes, call after call. */
struct operands {
    const struct overload *overload;
    size_t calls;
    uint64_t *bits[MOST_OPERANDS];
};

/* A multiple of `group` calls. `effort` is the number of draws from each binade. The case owns the
 * memory. */
struct operands draw_operands(const struct overload *overload, uint64_t seed, unsigned effort,
                              size_t group);

/* A few calls, to be written into the source. They depend on no seed, so that a driver's cache of
 * programs stays of use. */
struct operands constant_operands(const struct overload *overload, unsigned effort);

struct call call_at(const struct operands *operands, size_t index, unsigned lane);

#endif
