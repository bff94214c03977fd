/* The settings that a job could run with. Nothing is compiled to find them. */
#ifndef HARNESS_SETTINGS_SPACE_H
#define HARNESS_SETTINGS_SPACE_H

#include "settings/job.h"

enum { MAX_SETTINGS_IN_A_FAMILY = 1 << 20 };

/* The number of combinations of a family's values, valid or not, and the one with that number. */
double count_combinations(const struct clvet_family *family);
struct setting nth_combination(const struct clvet_family *family, uint64_t number);

/* Whether --set, the family's predicates and the device's limits all allow it. */
bool is_candidate(const struct job *job, struct setting setting);

/* The setting that `bench` would use. Returns false if none fits. */
bool find_present_setting(const struct job *job, struct setting *setting);

/* The families that are shaped for the device, or all if none is; and of those, the ones that have
 * a parameter from --set, if any has. Returns how many. */
size_t list_tunable_families(const struct job *job, const struct clvet_family **families);

/* Every candidate of those families, for free(). Quits if a family has too many combinations. */
struct setting *list_candidates(const struct job *job, size_t *count);

#endif
