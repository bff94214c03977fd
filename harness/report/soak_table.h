#ifndef HARNESS_REPORT_SOAK_TABLE_H
#define HARNESS_REPORT_SOAK_TABLE_H

#include "records/record.h"

bool is_soaked(const json_t *record);

/* For those of the records that are: their counts and rates of errors, then their speeds and what
 * the sensors said. */
void print_soak_table(const json_t *records);

#endif
