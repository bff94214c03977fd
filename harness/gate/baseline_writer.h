#ifndef HARNESS_GATE_BASELINE_WRITER_H
#define HARNESS_GATE_BASELINE_WRITER_H

#include "gate/gate.h"

/* Replaces the file with an entry for each failed case that is not a known flake. Where a case went
 * otherwise on another device or in another mode, its entry is limited to where it failed. */
void write_baseline(const char *path, const struct gate *gate);

#endif
