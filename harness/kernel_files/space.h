/* The names that a test's expressions may use: its dimensions, its parameters, and the device's. */
#ifndef HARNESS_KERNEL_FILES_SPACE_H
#define HARNESS_KERNEL_FILES_SPACE_H

#include "kernel_files/expression.h"
#include "kernel_files/reader.h"

/* Each reads the value of a key. */
void read_shape(struct reader *reader, struct file_test *test, struct shape_list *shapes);
void read_parameter(struct reader *reader, void *test);
void read_constraint(struct reader *reader, void *test);

/* For data: only the dimensions are usable. */
struct scope data_scope(const struct clvet_problem *problem);

/* `parameter` may be NULL, for the first value of each. */
struct scope launch_scope(const struct clvet_problem *problem, const size_t *parameter,
                          const struct clvet_limits *device);

#endif
