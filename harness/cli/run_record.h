/* The records that say what a run was asked to do. */
#ifndef HARNESS_CLI_RUN_RECORD_H
#define HARNESS_CLI_RUN_RECORD_H

#include "cli/options.h"

/* Leaves the cases of --shard in the schedule, and opens the journal with the records of the run
 * and its devices. */
void record_start(struct campaign *campaign, const struct options *options);

/* A search has no list of cases, so a reader can tell only from this that it finished. */
void record_end(struct campaign *campaign);

#endif
