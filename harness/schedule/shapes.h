/* Which shapes a workload runs at. */
#ifndef HARNESS_SCHEDULE_SHAPES_H
#define HARNESS_SCHEDULE_SHAPES_H

#include "settings/job.h"

void list_check_shapes(const struct clvet_workload *workload, enum clvet_tier tier,
                       struct words *shapes);
void list_all_shapes(const struct clvet_workload *workload, struct words *shapes);

/* Those of the tier. Shapes for timing shrink until all variants fit at once. */
void list_usual_shapes(const struct job *job, bool for_timing, struct words *shapes);

/* Quits with the reason if the workload refuses the shape. */
void set_shape_or_quit(struct clvet_problem *problem, const char *shape);

#endif
