/* `clvet soak`: runs cases in turn for a long time, and counts their errors. */
#ifndef HARNESS_SOAK_SOAK_H
#define HARNESS_SOAK_SOAK_H

#include "supervisor/campaign.h"

struct soak_settings {
    uint64_t most_errors, most_crashes;
    double most_slowdown, most_celsius; /* NAN for no limit */
    double recovery_seconds;
    double held_bytes, held_share; /* at most one of them is not 0 */
};

/* The "limits" of the run's record. */
json_t *describe_limits(const struct soak_settings *settings);

/* Returns the record of each case. The campaign must have a monitor. */
json_t *soak_schedule(struct campaign *campaign, const struct soak_settings *settings);

#endif
