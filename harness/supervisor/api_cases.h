/* Runs the cases of an API test that share a batch, or a test that has none. */
#ifndef HARNESS_SUPERVISOR_API_CASES_H
#define HARNESS_SUPERVISOR_API_CASES_H

#include "schedule/bundles.h"
#include "supervisor/case_record.h"
#include "supervisor/slot.h"

/* Every case gets a verdict, whatever happens to the work that they share. */
void run_api_cases(struct slot *slot, const struct bundle *bundle, record_taker *take_record,
                   void *context);

#endif
