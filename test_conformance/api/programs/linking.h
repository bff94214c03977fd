/* The steps of separate compilation. The case owns each result, and a step that fails ends it. */
#ifndef API_PROGRAMS_LINKING_H
#define API_PROGRAMS_LINKING_H

#include "../common/trial.h"
#include "../compiler/programs.h"

/* A kernel for stored_values. */
#define STORES(expression)                                                                         \
    "__kernel void store_value(__global uint *out) { *out = " expression "; }\n"

/* A list that ends with NULL. */
#define INPUTS(...) ((const cl_program[]){__VA_ARGS__, NULL})

struct header {
    const char *name, *text;
};

/* The headers end with one that has no name. They and the options may be NULL. */
cl_program compiled(const struct clvet_environment *env, const char *source, const char *options,
                    const struct header *headers);
cl_program linked(const struct clvet_environment *env, const char *options,
                  const cl_program *inputs);
cl_program library_of(const struct clvet_environment *env, const cl_program *inputs);

struct binary {
    size_t bytes;
    const unsigned char *contents;
};

/* Of a program with one device. */
struct binary binary_of(cl_program program);
cl_program reloaded(const struct clvet_environment *env, cl_program program);

void expect_stored(const struct clvet_environment *env, cl_program program, cl_uint value);

#endif
