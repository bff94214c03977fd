/* Runs cases that are made up on the way, as the tuner's and the stress test's are. */
#ifndef HARNESS_SUPERVISOR_TRIAL_H
#define HARNESS_SUPERVISOR_TRIAL_H

#include "supervisor/slot.h"

struct trial_limits {
    double deadline_seconds;
    double give_up_ns; /* see struct turn_rules */
};

/* Runs `base` with each setting, exactly and in turn, and fills `records` with one of kind "trial"
 * for each. Its job must have data. */
void run_trials(struct slot *slot, const struct test_case *base, const struct setting *settings,
                size_t count, struct trial_limits limits, json_t **records);

json_t *run_trial(struct slot *slot, const struct test_case *base, struct setting setting,
                  struct trial_limits limits);

#endif
