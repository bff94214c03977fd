/* A user's own data: --input and --dump. */
#ifndef HARNESS_DATA_FILES_H
#define HARNESS_DATA_FILES_H

#include <clvet/workload.h>

/* For the supervisor, which quits with a message if a file does not suit the problem. The first
 * sets the shape from the files; the second checks them against it, values and all. */
void shape_from_inputs(struct clvet_problem *problem);
void check_inputs(const struct clvet_problem *problem);

/* For workers. Each does nothing without its option. */
void load_inputs(struct clvet_data *data);
void dump_inputs(const struct clvet_data *data);
void dump_buffer(const struct clvet_problem *problem, size_t buffer, const void *elements);

#endif
