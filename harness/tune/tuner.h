/* Tunes one case: one test, at one shape, on one device. */
#ifndef HARNESS_TUNE_TUNER_H
#define HARNESS_TUNE_TUNER_H

#include "supervisor/trial.h"

/* What must be mapped for the references of the case and of its awkward shapes. */
uint64_t tuning_dataset_bytes(const struct test_case *target);

/* Aims to end when `end_seconds` of the budget are used. Stores the best setting, if one passed,
 * and returns a record of kind "tuning". Trials that failed in any way are added to `troubles`. */
json_t *tune_case(struct slot *slot, const struct test_case *target, double end_seconds,
                  json_t *troubles);

#endif
