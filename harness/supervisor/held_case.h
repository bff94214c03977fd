/* A benchmark case between its check and its last sample, while a worker holds it. */
#ifndef HARNESS_SUPERVISOR_HELD_CASE_H
#define HARNESS_SUPERVISOR_HELD_CASE_H

#include "supervisor/case_record.h"
#include "supervisor/sampling.h"
#include "supervisor/slot.h"

enum { MOST_CEILINGS = 3 };

struct turn_rules {
    struct slot *slot;
    double deadline_seconds;
    double give_up_ns; /* a case whose first sample is slower is not sampled further; 0 for none */
    record_taker *conclude;
    void *context;
};

struct held_case {
    const struct test_case *test_case;
    const struct turn_rules *rules;
    struct worker *worker;
    unsigned generation; /* of the worker that holds the case; 0 before its check */
    bool finished;
    double seconds_left;
    json_t *report;
    struct samples samples;
    struct held_case *ceilings[MOST_CEILINGS]; /* sampled beside it; NULL where none is */
};

struct held_case hold_case(const struct test_case *test_case, const struct turn_rules *rules);

/* Each of these three returns false if the case failed, which has finished it, and may have ended
 * its worker. The check does nothing if the worker holds the case already. */
bool check_case(struct held_case *held);
bool sample_case(struct held_case *held);
bool finish_case(struct held_case *held);

/* Drops the samples, and starts the deadline anew. */
void rewind_case(struct held_case *held);

size_t batch_of(const struct held_case *held);
bool is_settled(const struct held_case *held);

#endif
