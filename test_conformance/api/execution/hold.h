/* Work held back behind a user event that another thread completes a moment later. Whatever ends
 * before that moment did not wait, so a slow machine can hide a fault but never feign one. */
#ifndef API_EXECUTION_HOLD_H
#define API_EXECUTION_HOLD_H

#include "tally.h"

#include <pthread.h>
#include <stdatomic.h>

struct hold {
    cl_event event;
    pthread_t thread;
    atomic_bool over;
    uint64_t over_ns; /* the moment, once it is over */
};

/* A tally whose kernel has run, since the first launch may compile for longer than a hold lasts. */
struct tally warm_tally(const struct clvet_environment *env, cl_kernel kernel, size_t count);

/* Needs OpenCL 1.1. The case owns the thread, so the event is completed however the case ends. */
struct hold *begin_hold(const struct clvet_environment *env);

/* Enqueues a launch behind a new hold. `queue` and `event` may be NULL, as in a step. */
struct hold *hold_launch(const struct tally *tally, cl_command_queue queue, cl_event *event);

/* Fails unless the hold was over when `what` ended, which must be just now. That is fatal, since
 * the clean-up of a case relies on waiting. */
void expect_held(const struct hold *hold, const char *what);

#endif
