/* A program that has failed: it is confirmed, reduced, told from those before it, and recorded. */
#ifndef HARNESS_FUZZ_FINDING_H
#define HARNESS_FUZZ_FINDING_H

#include "fuzz/hunter.h"
#include "programs/reduce.h"

struct finding {
    struct hunter *hunter;
    size_t program_number;
    struct reduction reduction;
    struct outcome outcome; /* of the reduction's program */
    size_t first_lines, try_count;
    double start_seconds;
    char *draft; /* the path at which it is kept meanwhile, or NULL */
};

/* Takes over the program and its specimen. */
void pursue_failure(struct finding finding);

/* The rest is in finding_record.c. */

/* As in fuzz/wrong-values/1a2b3c4d, for free(). */
char *name_finding(const struct finding *finding);

/* Whether this run has recorded that name, and whether the user's lists forgive it. */
bool is_recorded(const struct finding *finding);
bool is_forgiven(const struct finding *finding);

/* So that not even a kill loses it. */
void save_draft(struct finding *finding);

/* `caveat` says why it may not be fully reduced, or is NULL. */
void record_finding(struct finding *finding, const char *caveat);

/* Whether this run or the lists have a finding of its kind. */
bool may_be_known(const struct finding *finding);

/* For a reduction that was cut short. It is set aside if it may be known. */
void record_unfinished(struct finding *finding, const char *why);

/* Records it as skipped, under fuzz/<heading>/. */
void set_aside(struct finding *finding, const char *heading, const char *reason);

size_t count_lines(const char *text);

#endif
