/* The cases that fail the gate. */
#ifndef HARNESS_REPORT_FAILURES_H
#define HARNESS_REPORT_FAILURES_H

#include "gate/gate.h"

/* One failed case or trial, in full. `entry` is the one that it contradicts, or NULL. */
void print_failure(const json_t *record, const char *label, const struct baseline_entry *entry);

void print_each_failure(const struct gate *gate);

/* The first of each test, for the first few tests, and the names of the others. */
void print_failures_by_test(const struct gate *gate);

/* Each line of the text. */
void print_indented(const char *text);

#endif
