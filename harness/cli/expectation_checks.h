/* Warns of the entries that can match none of this program's cases. They are no error, since one
 * file may serve programs with different tests. */
#ifndef HARNESS_CLI_EXPECTATION_CHECKS_H
#define HARNESS_CLI_EXPECTATION_CHECKS_H

#include "gate/expectations.h"
#include "schedule/catalog.h"

/* Also tells each entry of a rule that its test has withdrawn. */
void check_baseline(struct baseline *baseline, const struct catalog *catalog);

void check_name_patterns(struct name_patterns *patterns, const struct catalog *catalog);

#endif
