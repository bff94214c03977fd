/* What the supervisor asks of a device's worker during a soak. */
#ifndef HARNESS_UPSETS_SOAK_TASKS_H
#define HARNESS_UPSETS_SOAK_TASKS_H

#include "settings/job.h"

struct soak_step {
    struct job job;
    uint64_t earlier_launches;
    size_t room;         /* for descriptions of errors */
    double seconds;      /* that it should take at most, if launches are shorter */
    uint64_t held_bytes; /* for a workload that is held in memory */
    bool compares_on_host;
};

/* Sets the case up if the worker does not hold it yet, and makes one or more checked launches.
 *
 * Reports "launches", "errors", the "described" ones, "first_passed", and what the launches were
 * "checked_by". "launch_ns" is the time of one, and is left out while the case is warming up. A
 * failure leaves "builds_checker" set if it came in that build. */
void soak_step_task(const void *step);

/* Lets go of all cases. Takes no argument. */
void end_soak_task(const void *unused);

#endif
