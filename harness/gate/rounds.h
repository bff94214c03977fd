/* The samples of a case and of its ceilings, and the rounds of two runs in which the machine was in
 * a like state. A neighbour on a shared host slows a kernel and the ceilings by different factors,
 * so no division takes it out; but rounds in which the ceilings took the same time compare well. */
#ifndef HARNESS_GATE_ROUNDS_H
#define HARNESS_GATE_ROUNDS_H

#include <stddef.h>

enum series { COPY_SERIES, FMA_SERIES, LAUNCH_SERIES, CASE_SERIES, SERIES_COUNT };

/* The case was sampled first, and then the ceilings. */
struct round {
    float log_time[SERIES_COUNT];
};

struct rounds {
    const struct round *items;
    size_t count;
};

/* Pairs each round with the most alike of the other run, and keeps the closest quarter of the
 * pairs, but at least `fewest`. Returns their differences, new minus old, for free(). */
struct round *compare_like_rounds(struct rounds old, struct rounds new, size_t fewest,
                                  size_t *count);

#endif
