/* The program that a batch of cases shares. */
#ifndef BUILTINS_PROGRAM_H
#define BUILTINS_PROGRAM_H

#include "judge.h"

#include <clvet/api_test.h>

enum { WIDTH_COUNT = 6 };

struct program {
    /* Those of the batch's cases in order, or for a sweep one for each width. */
    struct overload *overloads;
    size_t count;

    cl_kernel *kernels; /* NULL where no overload can be tested */
    size_t kernel_count, overloads_in_a_kernel;
    size_t group; /* the work-items that run side by side */
    struct arithmetic arithmetic;
    cl_mem spare; /* for arguments that a launch does not use */
    struct sweep *sweep;
};

struct launch {
    size_t overload;
    bool with_constants;
    size_t items, group;
    cl_mem in, out;
    size_t operand_at[MOST_OPERANDS], result_at[MOST_RESULTS]; /* in bytes */
};

/* Builds the program and launches it idly, since some drivers compile only then. */
struct program *prepare_program(const struct clvet_environment *env);

/* Skips the case if the device or the host cannot do the overload. */
void require_overload(const struct clvet_environment *env, const struct overload *overload);

void enqueue_calls(const struct clvet_environment *env, const struct program *program,
                   const struct launch *launch);

/* "" for the plain build. */
const char *build_option(enum build build);

/* The draws from each binade that the tier asks for. */
unsigned effort_of(const struct clvet_environment *env);

#endif
