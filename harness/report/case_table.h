#ifndef HARNESS_REPORT_CASE_TABLE_H
#define HARNESS_REPORT_CASE_TABLE_H

#include "gate/gate.h"

/* A row for each case, then what the marks in it mean. `for_timing` leaves out the cases of API
 * tests that passed or were skipped. */
void print_case_table(const struct gate *gate, bool for_timing);

#endif
