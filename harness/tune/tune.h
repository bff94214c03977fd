/* The campaign of `tune`: shares the budget among the cases that have anything to choose. */
#ifndef HARNESS_TUNE_TUNE_H
#define HARNESS_TUNE_TUNE_H

#include "supervisor/campaign.h"

/* Returns a new array with a record of kind "tuning" for each such case. Trials that failed in any
 * way are added to `troubles`. */
json_t *tune_schedule(struct campaign *campaign, json_t *troubles);

#endif
