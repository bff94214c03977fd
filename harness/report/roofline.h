/* The ceilings that were sampled beside the cases. */
#ifndef HARNESS_REPORT_ROOFLINE_H
#define HARNESS_REPORT_ROOFLINE_H

#include "base/text.h"

/* A line for each device and thread count, with the medians over its cases. */
void print_ceilings(const json_t *records);

/* By its workload's word, or else by the ceilings beside it, as a filter with many taps is. */
bool is_compute_bound(const json_t *record);

#endif
