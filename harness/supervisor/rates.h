/* The members of a benchmark's record that set its time against its work. */
#ifndef HARNESS_SUPERVISOR_RATES_H
#define HARNESS_SUPERVISOR_RATES_H

#include "settings/job.h"
#include "supervisor/sampling.h"

/* "work": the least operations and bytes that the job needs. */
json_t *describe_work(const struct job *job);

/* "transfers", for a passed case of a workload that is there to measure them. */
void add_transfers(json_t *record);

/* One of the "ceilings" that were sampled beside the case. */
void add_ceiling(json_t *record, const struct job *probe, const struct samples *samples,
                 size_t batch);

/* Does nothing unless the record has the copy and FMA ceilings. */
void add_roofline_share(json_t *record);

#endif
