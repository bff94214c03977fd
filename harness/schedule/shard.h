/* Splits a run over machines. */
#ifndef HARNESS_SCHEDULE_SHARD_H
#define HARNESS_SCHEDULE_SHARD_H

#include "schedule/schedule.h"

struct shard {
    unsigned index, count; /* from 1; both 0 for the whole run */
};

/* Leaves the shard's cases in the schedule, and returns the run record's "shard". The tests that
 * have cases in other shards become partial. */
json_t *keep_shard(struct schedule *schedule, struct shard shard);

/* The same for two schedules with the same cases on the same devices, in the same modes. */
json_t *fingerprint_cases(const struct schedule *schedule);

#endif
