#ifndef HARNESS_REPORT_ENERGY_TABLE_H
#define HARNESS_REPORT_ENERGY_TABLE_H

#include "base/terminal.h"
#include "records/record.h"

/* For the records that have an "energy", with a line for each device whose sensor is missing. */
void print_energy(const json_t *records);

/* What a case is rated in: "FLOP", "OP" or "B". */
struct work_done {
    double amount;
    const char *unit;
} work_of(const json_t *record);

/* Two cells. The second is empty if all the records have one place. */
void add_case_and_place(struct table *table, const json_t *records, const json_t *record);

#endif
