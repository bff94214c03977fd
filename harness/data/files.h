/* A user's own data: --input and --dump. */
#ifndef HARNESS_DATA_FILES_H
#define HARNESS_DATA_FILES_H

#include "base/text.h"

#include <clvet/workload.h>

struct data_files {
    struct words inputs; /* NAME=FILE */
    const char *dump;    /* a folder, or NULL */
};

/* A new object with a hash of the contents of each input file and each of `others`, by its path. */
json_t *hash_inputs(const struct data_files *files, const struct words *others);

/* For the supervisor, which quits with a message if a file does not suit the problem. The first
 * sets the shape from the files; the second checks them against it, values and all. */
void shape_from_inputs(const struct data_files *files, struct clvet_problem *problem);
void check_inputs(const struct data_files *files, const struct clvet_problem *problem);

/* For workers. Each does nothing without its option. */
void load_inputs(const struct data_files *files, struct clvet_data *data);
void dump_inputs(const struct data_files *files, const struct clvet_data *data);
void dump_buffer(const struct data_files *files, const struct clvet_problem *problem, size_t buffer,
                 const void *elements);

#endif
