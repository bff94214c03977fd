/* Divides the cases that still have to run into heats. The cases of a heat are sampled in turn. */
#ifndef HARNESS_SCHEDULE_HEATS_H
#define HARNESS_SCHEDULE_HEATS_H

#include "schedule/schedule.h"

struct heat {
    struct test_case **cases; /* for free() */
    size_t count;
};

bool is_pending(const struct test_case *one);

/* Takes the pending cases of the problem at `*next` and, for `bench`, of as many more problems as
 * are light enough together. Each case's samples then span a longer time at no cost. */
struct heat take_heat(const struct schedule *schedule, size_t *next);

/* Bounds depend on a device's arithmetic, so the cases of a problem share a reference only if they
 * agree in it. Returns the first case that shares that of case `index`. */
size_t first_alike(struct heat heat, size_t index);

/* The most memory that the references of one heat take. */
uint64_t largest_datasets(const struct schedule *schedule);

/* How many of these cases of a heat fit in memory together; at least one. */
size_t count_that_fit(struct test_case *const *cases, size_t count);

#endif
