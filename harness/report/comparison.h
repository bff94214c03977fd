/* Pairs the cases of two runs, and says what has changed and whether that fails the gate. */
#ifndef HARNESS_REPORT_COMPARISON_H
#define HARNESS_REPORT_COMPARISON_H

#include "report/collection.h"
#include "report/digest.h"

/* What a comparison needs of a case's record. Collect both runs with this. */
case_condenser condense_for_comparison;

struct digest compare_results(const struct collection *old, const struct collection *new);

#endif
