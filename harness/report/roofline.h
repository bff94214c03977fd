/* The ceilings that were sampled beside the cases. */
#ifndef HARNESS_REPORT_ROOFLINE_H
#define HARNESS_REPORT_ROOFLINE_H

#include "base/text.h"

/* A line for each device and thread count, with the medians over its cases. */
void print_ceilings(const json_t *records);

#endif
