/* Sorts a gate's cases into groups, each in the order of its first case. */
#ifndef HARNESS_REPORT_CASE_GROUPS_H
#define HARNESS_REPORT_CASE_GROUPS_H

#include "gate/gate.h"

/* Returns the name of the case's group, for free(), or NULL to leave it out. */
typedef char *group_namer(const json_t *record, struct judged_case judged);

/* A new object: for each name, an array of positions among the gate's records. */
json_t *group_cases(const struct gate *gate, group_namer *name_group);

const json_t *record_at(const struct gate *gate, const json_t *group, size_t index);
struct judged_case judged_at(const struct gate *gate, const json_t *group, size_t index);

/* The names of a group's cases, less their first `skipped` bytes, with commas. For free(). */
char *join_names(const struct gate *gate, const json_t *group, size_t skipped);

#endif
