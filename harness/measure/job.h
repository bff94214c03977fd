/* Everything that a worker needs to know about one case. */
#ifndef HARNESS_MEASURE_JOB_H
#define HARNESS_MEASURE_JOB_H

#include "backends/backend.h"
#include "measure/sampling.h"
#include "measure/setting.h"

#include <clvet/workload.h>

struct job {
    size_t id; /* tells apart the cases that a worker holds at once */
    const struct device *device;

    const struct clvet_api_test *api_test; /* either this, or the rest */

    const struct clvet_variant *variant;
    struct clvet_problem problem;
    enum memory_mode memory;
    unsigned threads; /* 0 where the back end has no such setting */
    struct clvet_data *data;
    const struct effort *effort;
    bool is_probe; /* of a ceiling: --input and --dump are not for it */

    struct setting setting; /* to prefer to the presets, if it has a family */
    bool insists;           /* on that setting: nothing else is tried or checked */
};

#endif
