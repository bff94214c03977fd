/* Which tests and cases the patterns on the command line select. */
#ifndef HARNESS_SCHEDULE_PATTERNS_H
#define HARNESS_SCHEDULE_PATTERNS_H

#include "schedule/catalog.h"

/* No pattern selects everything. Quits if one matches nothing. */
void select_tests(struct catalog *catalog, const struct words *patterns);

/* For a run that is there to measure speed, and was given no pattern. */
void leave_out_long_checks(struct catalog *catalog);

/* For a case of a selected API test. One that is named in full is selected whatever its tier. */
bool is_case_selected(const struct test *test, const struct clvet_case *one, enum clvet_tier tier);

#endif
