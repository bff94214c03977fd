#ifndef HARNESS_REPORT_SUMMARY_H
#define HARNESS_REPORT_SUMMARY_H

#include "gate/gate.h"

/* What follows the table of a run: notes, reasons for skips, what expected failures stand for, the
 * failures, and the counts. In brief, each of those keeps to a few lines of the screen. */
void print_summary(const struct gate *gate, bool in_brief);

/* A line for each record of an object of devices. */
void print_devices(json_t *devices);

#endif
