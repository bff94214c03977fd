/* Programs built with exactly the options that a test gives. */
#ifndef API_COMPILER_PROGRAMS_H
#define API_COMPILER_PROGRAMS_H

#include "../rules.h"

cl_program program_from_text(const struct clvet_environment *env, const char *source);

/* With a zero byte after the `*bytes` that the driver gave. */
const char *build_log_of(const struct clvet_environment *env, cl_program program, size_t *bytes);

/* A failure fails the test, with the options and the log. */
void build_with_options(const struct clvet_environment *env, cl_program program,
                        const char *options);

/* Runs one work-item of the program's kernel `store_value`, whose one argument is a buffer of
 * `count` words, and returns these. No kernel is left, so the program can be built again. */
const cl_uint *stored_values(const struct clvet_environment *env, cl_program program, size_t count);

#endif
