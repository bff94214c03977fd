/* Judges records against the expectations, and says whether the run passed. */
#ifndef HARNESS_GATE_GATE_H
#define HARNESS_GATE_GATE_H

#include "gate/expectations.h"

enum judgement {
    PASSED,
    FAILED,
    SKIPPED,
    EXPECTED_FAILURE,
    KNOWN_DEFECT,
    KNOWN_FLAKE,
    UNEXPECTED_PASS,
    JUDGEMENT_COUNT
};

static inline bool is_red(enum judgement judgement)
{
    return judgement == FAILED || judgement == UNEXPECTED_PASS;
}

/* What a run came to, whether it has just ended or was read from files. */
struct run_outcome {
    json_t *records;
    json_t *devices; /* by id */
    json_t *incidents;
    json_t *warnings;      /* texts; may be NULL */
    json_t *partial_tests; /* has the name of each test of which cases were left out; may be NULL */
};

struct judged_case {
    enum judgement judgement;
    const struct baseline_entry *entry; /* that decided it, or that it contradicts; may be NULL */
    bool is_unaccepted_defect;          /* --known-defects would have let it pass */
};

struct gate {
    struct run_outcome run;
    struct judged_case *cases; /* one for each record, for free() */
    size_t counts[JUDGEMENT_COUNT];
    enum exit_status status;
};

/* Incidents fail the gate too. */
struct gate judge_run(const struct expectations *expectations, struct run_outcome run);

/* The judgement of a case that has failed in any way. */
struct judged_case judge_failure(const struct expectations *expectations, const json_t *record,
                                 const json_t *device);

#endif
