/* Divides the cases that have to run into bundles. One job runs a bundle from start to end: it is
 * benchmark cases that are sampled in turn, or API cases that share a batch. */
#ifndef HARNESS_SCHEDULE_BUNDLES_H
#define HARNESS_SCHEDULE_BUNDLES_H

#include "schedule/schedule.h"

struct bundle {
    struct test_case **cases;
    size_t count;
    struct clvet_case *rows; /* of the cases of an API test that has any, side by side */
};

struct bundles {
    struct bundle *items;
    size_t count;
};

/* Takes cases in the schedule's order. With `joins_problems`, a bundle has as many problems as are
 * light enough together, so that each case's samples span a longer time at no cost. */
struct bundles make_bundles(struct test_case *const *cases, size_t count, bool joins_problems);
void free_bundles(struct bundles *bundles);

/* Bounds depend on a device's arithmetic, so the cases of a problem share a reference only if they
 * agree in it. Returns the first case that shares that of case `index`. */
size_t first_alike(const struct bundle *bundle, size_t index);

/* The memory that its references take. */
uint64_t bundle_dataset_bytes(const struct bundle *bundle);

/* Whether it needs an idle device, or more than its share of the memory among that many jobs. */
bool must_run_alone(const struct bundle *bundle, const struct device_list *devices, size_t jobs);

/* How many of these cases of a bundle fit in memory together; at least one. */
size_t count_that_fit(struct test_case *const *cases, size_t count);

#endif
