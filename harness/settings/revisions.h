/* Hashes of what a setting was measured with, which tell when a database entry has gone stale.
 * Comments and white space do not count. Both results are for free(). */
#ifndef HARNESS_SETTINGS_REVISIONS_H
#define HARNESS_SETTINGS_REVISIONS_H

#include "settings/job.h"

/* Of the family's kernel file and what it includes. */
char *kernel_revision(const struct clvet_workload *workload, const struct clvet_family *family);

/* Of the back end's prelude, and of the launches that the setting gives for the problem: their
 * kernels, macros, sizes and arguments. It is the same for all of a back end's CPUs, and for all
 * its other devices. */
char *plan_revision(const struct device *device, struct clvet_problem problem,
                    struct setting setting);

#endif
