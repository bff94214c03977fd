/* Seeded random shapes and settings for the stress test. */
#ifndef HARNESS_STRESS_DRAW_H
#define HARNESS_STRESS_DRAW_H

#include "base/dice.h"
#include "settings/job.h"

/* Random shapes cost at most HEADROOM times the dearest shape that the workload lists for the tier,
 * so each takes a moment. */
enum { HEADROOM = 2 };

struct shape_limits {
    size_t longest[CLVET_MAX_DIMENSIONS];
    double operations;
    uint64_t dataset_bytes;
};

struct shape_limits find_shape_limits(struct clvet_problem problem, enum clvet_tier tier);

/* Each leaves its first argument as it was if many draws find nothing that is allowed. */
void draw_shape(struct clvet_problem *problem, const struct shape_limits *limits,
                struct dice *dice);
void draw_setting(struct setting *setting, const struct job *job, struct dice *dice);

#endif
