/* The data of a test's buffers: its size, the inputs, and the expected values with their bounds. */
#ifndef HARNESS_KERNEL_FILES_CONTENTS_H
#define HARNESS_KERNEL_FILES_CONTENTS_H

#include "kernel_files/description.h"
#include "kernel_files/expression.h"

/* A mistake that shows only at some shape or setting. */
struct flaw {
    char *text; /* for free(); NULL if there is none */
    size_t line;
};

/* What the workload's buffer is declared by. */
const struct contents *declared_contents(const struct file_argument *argument);

/* Of its elements, with the fourth component of a vector of 3. */
struct flaw count_components(const struct contents *contents, const struct scope *scope,
                             uint64_t *count);

/* Whether the sizes of the data agree with each other at this shape. */
struct flaw check_data(const struct clvet_problem *problem);

/* The functions of the workload. */
void generate_file_inputs(const struct clvet_data *data);
void expect_file_outputs(const struct clvet_data *data);

#endif
