/* The rates of upload and download, for workloads that are there to measure them. */
#ifndef HARNESS_REPORT_TRANSFERS_H
#define HARNESS_REPORT_TRANSFERS_H

#include "base/text.h"

/* Prints nothing unless a record has them. */
void print_transfers(const json_t *records);

#endif
