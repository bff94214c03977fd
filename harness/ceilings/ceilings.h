/* The ceilings of a `bench` run. Each is set up once, stays with its device's worker, and is
 * sampled beside every case that it applies to. One that fails is an incident. */
#ifndef HARNESS_CEILINGS_CEILINGS_H
#define HARNESS_CEILINGS_CEILINGS_H

#include "supervisor/held_case.h"

struct ceilings {
    struct ceiling *items;
    size_t count;
    struct effort effort;
    struct turn_rules rules;
};

/* Adds those that the case needs. */
void plan_ceilings(struct ceilings *ceilings, const struct test_case *beside);
uint64_t ceiling_dataset_bytes(const struct ceilings *ceilings);

/* Computes their references, which stay when other datasets are cleared. */
void prepare_ceilings(struct ceilings *ceilings, struct slot *slot);

void attach_ceilings(const struct ceilings *ceilings, struct held_case *held);

/* Checks a timed launch of each, records it, and frees them. */
void finish_ceilings(struct ceilings *ceilings);

#endif
