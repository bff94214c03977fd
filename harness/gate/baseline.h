/* Expected failures, in deqp-runner's format. An entry names a case or a whole test. */
#ifndef HARNESS_GATE_BASELINE_H
#define HARNESS_GATE_BASELINE_H

#include "base/lines.h"
#include "records/record.h"

/* A comment that starts so limits the next entry to one of the names that list_scopes gives. */
#define SCOPE_COMMENT "only on:"

struct expected_outcome {
    const char *description;
    bool forbids_a_pass;
    bool forgives[CLVET_TIMEOUT + 1];
};

struct baseline_entry {
    char *name;
    const struct expected_outcome *outcome;
    char *place;                /* file:line */
    char *scope;                /* NULL for everywhere */
    const char *reason;         /* the comment above its group of entries; may be empty */
    const char *withdrawn_rule; /* for which its test may once have failed; often NULL */
};

/* Zero it to begin with. */
struct baseline {
    struct baseline_entry *entries;
    size_t count;
    json_t *by_name, *by_leading_part; /* arrays of positions */
    struct words reasons;
};

/* Adds the entries, or quits at a bad line. */
void read_baseline(struct baseline *baseline, struct lines lines);
void free_baseline(struct baseline *baseline);

/* Whether the record is of a failure that the entry expects. */
bool forgives(const struct baseline_entry *entry, const json_t *record);

/* The entry for a case's record: its own, else its test's, else NULL. An older result file can hold
 * a failed test that now has cases; the entry of one that failed alike then stands for it. */
const struct baseline_entry *find_baseline_entry(const struct baseline *baseline,
                                                 const json_t *record, const json_t *device);

/* The names for where a case ran, from the widest to the narrowest: its device by name or by name
 * and id, each with and without its memory mode and thread count. */
enum { SCOPE_COUNT = 4 };
struct words list_scopes(const json_t *record, const json_t *device);

/* Takes out what would end a comment or split it into a spreadsheet's cells. */
void flatten_comment(char *text);

#endif
