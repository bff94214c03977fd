/* Lists of regular expressions for the names of cases: deqp-runner's skips and flakes. */
#ifndef HARNESS_GATE_NAME_PATTERNS_H
#define HARNESS_GATE_NAME_PATTERNS_H

#include "base/text.h"

struct name_patterns {
    struct name_pattern *items;
    size_t count;
};

/* Quits at a bad line. */
struct name_patterns load_name_patterns(const struct words *paths);
void free_name_patterns(struct name_patterns *patterns);

/* The file and line of the first pattern that matches the case or its test, or NULL. */
const char *find_name_pattern(const struct name_patterns *patterns, const char *case_name,
                              const char *test_name);

#endif
