/* The campaign of `fuzz`: generated programs, until the budget is spent. */
#ifndef HARNESS_FUZZ_FUZZ_H
#define HARNESS_FUZZ_FUZZ_H

#include "programs/features.h"
#include "supervisor/campaign.h"

/* Returns a new array of case records: one for each finding, one for each thing that was set aside,
 * and for each device one that counts its programs. */
json_t *fuzz_devices(struct campaign *campaign, const enum wish wishes[FEATURE_COUNT]);

#endif
