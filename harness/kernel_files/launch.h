/* A test's launch, as the step of a plan. */
#ifndef HARNESS_KERNEL_FILES_LAUNCH_H
#define HARNESS_KERNEL_FILES_LAUNCH_H

#include "kernel_files/contents.h"

/* Why the plan's setting is of no use, such as a constraint that it breaks. */
struct flaw check_launch(const struct clvet_plan *plan);

/* The functions of the test's family, and of its reference's. */
bool is_valid_launch(const struct clvet_plan *plan);
void plan_launch(struct clvet_plan *plan);

#endif
