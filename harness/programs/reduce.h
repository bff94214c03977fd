/* Makes a failing program as small as it can be while it stays valid and still fails. */
#ifndef HARNESS_PROGRAMS_REDUCE_H
#define HARNESS_PROGRAMS_REDUCE_H

#include "programs/specimen.h"

enum ruling { STILL_FAILS, NO_LONGER_FAILS, STOP_REDUCING };

struct reduction {
    /* The smallest so far. Both are the reduction's own, and are current whenever it asks. */
    struct program *program;
    struct specimen *specimen;

    const struct ground_rules *rules;
    int wrong_buffer; /* the variable that came out wrong, or -1 */

    /* Asks the driver, which is what takes the time. */
    enum ruling (*try)(const struct specimen *candidate, void *context);
    void *context;
};

/* Returns false if it was stopped. */
bool reduce(struct reduction *reduction);

#endif
