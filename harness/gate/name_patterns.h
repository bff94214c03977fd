/* Lists of regular expressions for the names of cases: deqp-runner's skips and flakes. */
#ifndef HARNESS_GATE_NAME_PATTERNS_H
#define HARNESS_GATE_NAME_PATTERNS_H

#include "base/text.h"

struct name_patterns {
    struct name_pattern *items;
    size_t count;
    struct outline *outlines;
    size_t outline_count;
    struct outline_index *index;
    size_t useful_count;
};

/* Quits at a bad line. */
struct name_patterns load_name_patterns(const struct words *paths);
void free_name_patterns(struct name_patterns *patterns);

/* The file and line of the first pattern that matches the case or its test, or NULL. */
const char *find_name_pattern(const struct name_patterns *patterns, const char *case_name,
                              const char *test_name);

/* These mark as useful the patterns that match a name, and those that may match a case of a
 * benchmark at some shape. */
void offer_name(struct name_patterns *patterns, const char *name);
void offer_benchmark(struct name_patterns *patterns, const char *test_name, size_t rank);

void warn_of_useless_patterns(const struct name_patterns *patterns);

#endif
