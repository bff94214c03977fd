/* Why a case cannot run on its device. */
#ifndef HARNESS_SCHEDULE_REQUIREMENTS_H
#define HARNESS_SCHEDULE_REQUIREMENTS_H

#include "records/journal.h"
#include "schedule/schedule.h"

/* Returns NULL if the device has all that the case needs, else the reason, for free(). `*status` is
 * then a skip, or a failure if --require names a missing extension. */
char *find_unmet_requirement(const struct scheduler *scheduler, const struct test_case *one,
                             enum clvet_status *status);

/* Records an incident for each --require that the device lacks and no test could report. */
void check_required_extensions(const struct scheduler *scheduler, const struct device *device,
                               struct journal *journal);

#endif
