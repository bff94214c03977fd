#ifndef HARNESS_REPORT_COMPARISON_TABLE_H
#define HARNESS_REPORT_COMPARISON_TABLE_H

#include "gate/digest.h"

/* A row for each case, then what fails the gate, and the counts. */
void print_comparison(const struct digest *digest);

#endif
