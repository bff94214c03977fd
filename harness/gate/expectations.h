/* All that a user has said about which cases may fail, or are not to run. */
#ifndef HARNESS_GATE_EXPECTATIONS_H
#define HARNESS_GATE_EXPECTATIONS_H

#include "gate/known_defects.h"
#include "gate/name_patterns.h"

struct expectation_settings {
    struct words baselines, skips, flakes; /* paths */
    bool known_defects;
};

struct expectations {
    struct baseline baseline;
    struct name_patterns skips, flakes;
    struct defect_lists defects;
    bool accepts_known_defects;
};

/* Quits at a bad line. */
struct expectations load_expectations(const struct expectation_settings *settings);
void free_expectations(struct expectations *expectations);

/* Returns the reason to skip a case, for free(), or NULL. */
char *find_skip_rule(const struct expectations *expectations, const char *case_name,
                     const char *test_name);

/* Whether a record is of a case that such a rule left out. */
bool was_skipped_by_rule(const json_t *record);

bool is_listed(const struct name_patterns *patterns, const json_t *record);

/* The entry of the device's built-in list that has the record's case and status, or NULL. It does
 * not matter whether the user accepts those. */
const struct baseline_entry *find_known_defect(const struct expectations *expectations,
                                               const json_t *record, const json_t *device);

/* Warns of each device that --known-defects has no list for. `devices` holds records by id. */
void warn_of_missing_lists(const struct expectations *expectations, json_t *devices);

#endif
