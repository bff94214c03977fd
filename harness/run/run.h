/* The campaign of `run` and `bench`: every case of the schedule, once. */
#ifndef HARNESS_RUN_RUN_H
#define HARNESS_RUN_RUN_H

#include "supervisor/campaign.h"

/* Records a result for every case that has none yet, and returns a new array of all their records,
 * in the schedule's order. */
json_t *run_schedule(struct campaign *campaign);

#endif
