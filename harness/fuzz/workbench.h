/* One program in a worker, and its buffers with their guard zones. The case owns all of it. */
#ifndef HARNESS_FUZZ_WORKBENCH_H
#define HARNESS_FUZZ_WORKBENCH_H

#include "backends/backend.h"
#include "fuzz/launch_task.h"
#include "worker/channel.h"

struct workbench {
    const struct launch_order *order;
    const struct backend *backend;
    struct clvet_environment env;
    cl_kernel kernel;
    struct buffer *buffers; /* for each argument */
};

static inline void if_it_fails_blame(enum symptom symptom)
{
    report_fields(json_pack("{si}", "symptom", symptom));
}

void set_arguments(struct workbench *workbench);
void upload_buffers(const struct workbench *workbench);

/* Fails at a stray write. Else returns what is wrong with the first buffer that is, or NULL. */
const char *check_buffers(const struct workbench *workbench);

#endif
