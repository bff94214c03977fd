/* Runs a case of the stress test, and shrinks it if it fails. */
#ifndef HARNESS_STRESS_ATTEMPT_H
#define HARNESS_STRESS_ATTEMPT_H

#include "supervisor/trial.h"

/* Whether `run` would skip or refuse the job. */
bool is_excused(const struct campaign *campaign, const struct test *test, const struct job *job);

/* Runs the job's problem with exactly its setting. Returns the record, and leaves the job's data
 * and the case's name, which it replaces, set to match. */
json_t *attempt_case(struct slot *slot, struct test_case *one);

/* Changes the case towards copied memory, the presets and a smaller shape, as long as it fails with
 * the status of `failure`. Consumes that, and returns the record of the smallest. */
json_t *shrink_case(struct slot *slot, struct test_case *one, json_t *failure);

#endif
