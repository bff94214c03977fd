/* The campaign of `stress`: random cases of the scheduled tests, until the budget is spent. */
#ifndef HARNESS_STRESS_STRESS_H
#define HARNESS_STRESS_STRESS_H

#include "supervisor/campaign.h"

/* Returns a new array with the record of each trial that passed, and of each test's first failure.
 */
json_t *stress_schedule(struct campaign *campaign);

#endif
