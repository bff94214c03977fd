#ifndef HARNESS_REPORT_GROUP_TABLE_H
#define HARNESS_REPORT_GROUP_TABLE_H

#include "gate/gate.h"

/* A row of counts for each workload and each group of other tests, on each device. */
void print_group_table(const struct gate *gate);

#endif
