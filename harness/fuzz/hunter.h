/* A job of `fuzz`, and how it tries one program. */
#ifndef HARNESS_FUZZ_HUNTER_H
#define HARNESS_FUZZ_HUNTER_H

#include "fuzz/launch_task.h"
#include "supervisor/slot.h"

/* A device, and what all jobs have done on it. */
struct ground {
    const struct device *device;
    size_t device_number;
    struct ground_rules rules;
    json_t *obstacle; /* the report that says why it cannot be used, or NULL */

    bool cannot_warm_up;
    double warm_up_seconds;
    size_t next_program;
    size_t judged_count, passed_count, duplicate_count;
    double hunting_seconds; /* of all jobs, without reductions */
    double fatal_seconds;   /* spent on crashes and hangs */
    double usual_seconds;   /* of a program that passes */
};

struct hunter {
    struct slot *slot;
    struct ground *ground;
    FILE *log;
    struct finding *finding; /* that it is reducing, or NULL */
};

struct outcome {
    enum symptom symptom;
    bool is_judged; /* false if it was skipped, or the budget ended first */
    enum stage stage;
    int wrong_launches, wrong_buffer;
    double seconds;
    char reason[2000];
    char cause[200]; /* the driver's own words for a crash or a refusal, less numbers and paths */
};

static inline struct campaign *campaign_of(const struct hunter *hunter)
{
    return hunter->slot->campaign;
}

static inline struct worker *worker_of(const struct hunter *hunter)
{
    return &hunter->slot->devices[hunter->ground->device_number];
}

/* Sets the ground's rules, or its obstacle. */
void survey_ground(const struct hunter *hunter);

struct patience {
    double seconds, running_seconds; /* in all, and for the kernel alone */
    bool may_overrun;                /* the budget */
};

/* Enough for all but a slow build, and far more than a kernel needs. */
struct patience usual_patience(const struct hunter *hunter);

struct outcome try_specimen(const struct hunter *hunter, const struct specimen *specimen,
                            struct patience patience);

void end_hunter(struct hunter *hunter);

#endif
