/* Makes the record of a case from what its worker reported. */
#ifndef HARNESS_SUPERVISOR_CASE_RECORD_H
#define HARNESS_SUPERVISOR_CASE_RECORD_H

#include "supervisor/campaign.h"

json_t *make_case_record(const struct campaign *campaign, const struct test_case *test_case,
                         enum clvet_status status, json_t *report);
json_t *make_obstacle_record(const struct campaign *campaign, const struct test_case *test_case);

/* Takes over the record of a case as soon as it ends. */
typedef void record_taker(const struct test_case *test_case, json_t *record, void *context);

/* From this run or the one that it resumes; else NULL. */
json_t *find_case_record(const struct campaign *campaign, const struct test_case *test_case);

/* Whether a record of any kind has the job's device, memory mode and thread count. */
bool is_same_place(const json_t *record, const struct job *job);

#endif
