/* How much memory cases take, and how much they may. */
#ifndef HARNESS_SCHEDULE_FOOTPRINT_H
#define HARNESS_SCHEDULE_FOOTPRINT_H

#include "settings/job.h"

struct footprint {
    double device_bytes;
    double host_bytes; /* includes the device's, if they are the same memory */
};

/* What a problem takes however many cases share it. */
double shared_host_bytes(const struct clvet_problem *problem);

/* What one case adds. Both are 0 if no configuration fits the device's limits. */
struct footprint case_footprint(const struct job *job);

/* Of an API test that needs large buffers. */
struct footprint large_buffers_footprint(const struct device *device);

/* Returns NULL if the case can run alone, else the reason, for free(). */
char *explain_misfit(const struct job *job);

/* The share of the device's and the host's memory that a run may fill. */
#define USABLE_MEMORY 0.85

/* How many jobs the host and the devices have memory for, up to `wanted`, if each takes that much
 * besides its workers; at least one. */
size_t count_jobs_that_fit(const struct device_list *devices, size_t wanted, struct footprint each);

#endif
