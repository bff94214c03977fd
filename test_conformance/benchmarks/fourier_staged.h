/* How a pass is laid out over a work-group, in the terms of fourier_staged.cl. */
#ifndef BENCHMARKS_FOURIER_STAGED_H
#define BENCHMARKS_FOURIER_STAGED_H

#include "fourier_passes.h"

enum { FOURIER_WARP = 32 };

struct fourier_design {
    struct fourier_stages stages;
    size_t items, columns, held, pitch, pieces;
    size_t stride, span; /* if they are short, so that work-items follow them; else 0 */
    size_t local_bytes;
    double cost;
};

/* In units of the time that a copy takes for one complex float. */
double fourier_estimate(const struct clvet_plan *plan, const struct fourier_pass *pass,
                        const struct fourier_design *design);

/* Of the second transform, if the pass filters a whole line. */
static inline size_t fourier_written_span(const struct fourier_pass *pass)
{
    return pass->extras == FOURIER_FILTERS ? pass->lanes : pass->span;
}

#endif
