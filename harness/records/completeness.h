/* Whether saved runs have all the cases that they were meant to have.
 *
 * A part describes one run: its "file", "selection", "shard" and "partial_tests", how many cases it
 * has "recorded" and how many are "missing", or that it was still "searching". */
#ifndef HARNESS_RECORDS_COMPLETENESS_H
#define HARNESS_RECORDS_COMPLETENESS_H

#include "records/record.h"

/* Adds the run's part, and those of the runs that it was merged from. `plan` is its last "plan"
 * record, or else the run's. */
void add_parts(json_t *parts, const char *path, const json_t *run, const json_t *plan,
               size_t recorded);

/* A new array of incidents: for each run that did not finish, and for missing shards, unless there
 * is only one and `one_shard_will_do`. */
json_t *find_gaps(const json_t *parts, bool one_shard_will_do);

/* Whether find_gaps will find an incident of a merged run again, if it still holds. */
bool is_derived_from_parts(const json_t *incident, const json_t *run);
bool is_gap(const json_t *incident);

/* The tests of which a part was asked for some cases only, as the keys of a new object. */
json_t *list_partial_tests(const json_t *parts);

#endif
