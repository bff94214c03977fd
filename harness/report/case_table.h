#ifndef HARNESS_REPORT_CASE_TABLE_H
#define HARNESS_REPORT_CASE_TABLE_H

#include "gate/gate.h"

/* A row for each case, then what the marks in it mean. */
void print_case_table(const struct gate *gate);

#endif
