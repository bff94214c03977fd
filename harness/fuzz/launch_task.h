/* What a worker does for `fuzz`. */
#ifndef HARNESS_FUZZ_LAUNCH_TASK_H
#define HARNESS_FUZZ_LAUNCH_TASK_H

#include "backends/device.h"
#include "programs/specimen.h"

enum symptom { NO_SYMPTOM, WRONG_VALUES, STRAY_WRITE, REFUSED_BUILD, DRIVER_ERROR, CRASH, HANG };

/* Some drivers do most of their compiling between a launch and its start. */
enum stage { BUILDING, AWAITING_START, RUNNING };

/* As in a kernel file's run, memory has junk for all but the last, and then zeros, as in a fresh
 * process. A driver that compiles at the first launch overwrites the stack's junk then. */
enum { LAUNCHES = 3 };

struct launch_order {
    const struct device *device;
    const struct specimen *specimen;
    bool has_guards;
    double most_running_seconds; /* after which a kernel on a CPU counts as hung */
    int log;                     /* a descriptor for what the driver prints, or -1 */
};

/* Each takes a `const struct launch_order *`. */

/* Reports "standards" and "longs". */
void ask_abilities_task(const void *order);

/* Opens the device, and builds a first kernel. Reports its "group_size", which few kernels will
 * exceed. */
void warm_up_task(const void *order);

/* Builds, launches and compares. "symptom" says what a failure means, "stage" how far it came,
 * "wrong_launches" how many went wrong, and "wrong_buffer" in which variable. */
void launch_task(const void *order);

#endif
