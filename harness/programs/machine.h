/* The evaluator. It runs the work-items of a group side by side, one statement at a time, and stops
 * at anything that OpenCL C leaves undefined. So it also decides which programs are valid. */
#ifndef HARNESS_PROGRAMS_MACHINE_H
#define HARNESS_PROGRAMS_MACHINE_H

#include "programs/memory.h"

struct machine {
    struct program *program;
    bool allows_uneven_loops;

    /* An operation whose result is undefined is replaced with one that is defined, in the program
     * itself. What was computed before that is stale, so it must then be run again. */
    bool mends, has_mended;

    const char *fault; /* why the program is not valid, or NULL */
    struct store stores[MOST_FUNCTIONS][MOST_VARIABLES];

    /* Where it is. */
    size_t function, group, item, item_count;
    uint32_t local_period, global_period;
    const struct node *
        *waits_for; /* for each work-item: where it goes on, or NULL if it is awake */
    size_t awake_count;
    uint64_t work;
};

/* Runs every group. The first four members are the caller's to set, and the rest must be zero. */
void run_machine(struct machine *machine);
void free_machine(struct machine *machine);

/* These act for the present work-item. After a fault they give zeros. */
void evaluate(struct machine *machine, struct node *expression, int64_t lanes[MOST_LANES]);
int64_t evaluate_scalar(struct machine *machine, struct node *expression);
void assign(struct machine *machine, struct node *target, const int64_t lanes[MOST_LANES]);

/* An element of an array, or with index 0 a variable that is none. NULL after a fault. */
int64_t *reach(struct machine *machine, unsigned variable, int64_t index, struct access access);

#endif
