/* A buffer in which every launch leaves a trace, beside a copy of what it must hold. */
#ifndef API_EXECUTION_TALLY_H
#define API_EXECUTION_TALLY_H

#include "../rules.h"

struct tally {
    const struct clvet_environment *env;
    cl_kernel kernel;
    cl_mem buffer;
    size_t count;
    cl_uint *expected, *actual; /* the second is room to read the buffer into */
};

struct step {
    cl_uint number;
    size_t items;           /* 0 for every word */
    size_t group;           /* 0 lets the driver choose */
    cl_command_queue queue; /* NULL for the test's own */
    cl_event after, *event; /* either may be NULL */
};

/* Returns a cl_kernel, and serves as `prepare`. */
void *step_kernel(const struct clvet_environment *env);

/* Of `count` random words. */
struct tally create_tally(const struct clvet_environment *env, cl_kernel kernel, size_t count);

/* Does not wait. */
void enqueue_step(const struct tally *tally, struct step step);

/* Reads the whole buffer, so that a work-item too many shows. */
void expect_tally(const struct tally *tally, const char *format, ...) CLVET_PRINTF(2, 3);

/* A failure is fatal, since the command may still be at work. */
void expect_complete(cl_event event, const char *command);

#endif
