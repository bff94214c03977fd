/* Says what has changed between two runs, and whether that fails the gate. */
#ifndef HARNESS_GATE_COMPARISON_H
#define HARNESS_GATE_COMPARISON_H

#include "gate/digest.h"
#include "gate/expectations.h"
#include "records/collection.h"

/* What a comparison needs of a case's record. Collect both runs with this. */
case_condenser condense_for_comparison;

struct comparison_settings {
    double threshold; /* as a share */
    bool fail_on_drift;
};

struct digest compare_results(const struct collection *old, const struct collection *new,
                              const struct expectations *expectations,
                              struct comparison_settings settings);

#endif
