/* The campaign of `fuzz`: generated programs, until the budget is spent. */
#ifndef HARNESS_FUZZ_FUZZ_H
#define HARNESS_FUZZ_FUZZ_H

#include "supervisor/campaign.h"

#endif
