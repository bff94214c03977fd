/* Everything that a worker needs to know about one case. */
#ifndef HARNESS_SETTINGS_JOB_H
#define HARNESS_SETTINGS_JOB_H

#include "backends/backend.h"
#include "data/files.h"
#include "settings/effort.h"
#include "settings/setting.h"

#include <clvet/workload.h>

/* What the user asked of all jobs. */
struct job_settings {
    uint64_t seed;
    enum clvet_tier tier;
    const char *family;       /* NULL, or the only one to run */
    struct words assignments; /* NAME=VALUE, for parameters */
    struct data_files files;
    bool no_guards, reproduces_all;
    double planning_seconds;               /* for a library that can measure plans */
    const struct device *reference_device; /* for reference kernels; NULL means the job's own */
};

/* Ends with NULL. */
extern const char *const tier_names[];

struct job {
    size_t id; /* tells apart the cases that a worker holds at once */
    const struct job_settings *settings;
    const struct device *device;

    /* Either these, where a test with cases has a batch of them and this one's place in it, */
    const struct clvet_api_test *api_test;
    const struct clvet_case *batch;
    size_t batch_size, batch_index;
    struct transcript *transcript; /* with --repro */

    /* or the rest. */
    const struct clvet_variant *variant;
    struct clvet_problem problem;
    enum memory_mode memory;
    unsigned threads; /* 0 where the back end has no such setting */
    struct clvet_data *data;
    struct effort effort;
    bool is_probe; /* of a ceiling: --input and --dump are not for it */

    struct setting setting; /* to prefer to the presets, if it has a family */
    bool insists;           /* on that setting: nothing else is tried or checked */
};

/* The size of each guard zone. */
size_t guard_bytes(const struct job *job);

#endif
