/* Splits a Fourier workload into Stockham passes, as fourier_pass.cl defines one. A family says
 * what each pass would cost it, and gets the cheapest list. */
#ifndef BENCHMARKS_FOURIER_PASSES_H
#define BENCHMARKS_FOURIER_PASSES_H

#include "fourier.h"

/* The parts of a convolution (see fourier_fill_weights) that a pass does besides. One that filters
 * does the last pass of the first transform and the first of the second. */
enum { FOURIER_CHIRPS_IN = 1, FOURIER_FILTERS = 2, FOURIER_CHIRPS_OUT = 4, FOURIER_CONVOLVES = 7 };

struct fourier_pass {
    size_t blocks, radix, stride, span, lanes, hop, target_hop;
    unsigned extras;
    size_t length, padded; /* of the convolution */
};

static inline size_t fourier_transforms(const struct fourier_pass *pass)
{
    return pass->blocks * pass->stride;
}

/* The points of each small transform. */
static inline size_t fourier_points(const struct fourier_pass *pass)
{
    return pass->extras == FOURIER_CONVOLVES ? pass->padded : pass->radix;
}

/* The kernels' arguments that every pass has. */
enum { FOURIER_PASS_ARGUMENTS = 10 };

struct fourier_strategy {
    /* In any unit, or INFINITY. Radices up to FOURIER_LARGEST_PLAIN_PRIME must be possible. */
    double (*cost)(const struct clvet_plan *plan, const struct fourier_pass *pass);

    /* Sets the kernel and the geometry. */
    void (*shape_step)(struct clvet_plan *plan, const struct fourier_pass *pass,
                       struct clvet_step *step);

    /* Whether its kernel does the extras, and can write a pass's results over its points. If not,
     * it sees no extras, and the weights get launches of their own. */
    bool fuses;
};

void fourier_plan_passes(struct clvet_plan *plan, const struct fourier_strategy *strategy);

/* A transform in registers or in the cache has a few stages, each of a radix up to 32. */
enum { FOURIER_MOST_STAGES = 5, FOURIER_LARGEST_RADIX = 32 };

struct fourier_stages {
    size_t radix[FOURIER_MOST_STAGES], count;
};

/* As few stages as `largest` allows, as alike as possible, and the largest first. None if there
 * would be too many. */
struct fourier_stages fourier_split(size_t points, size_t largest);

/* The kernels' macro STAGES: two decimal digits for each radix, with the first stage's lowest. */
struct clvet_define fourier_define_stages(const struct fourier_stages *stages);

#endif
