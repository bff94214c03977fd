/* What the tests of OpenCL C share. */
#ifndef LANGUAGE_H
#define LANGUAGE_H

#include "../api/rules.h"
#include "../builtins/engine/numbers.h"

/* A loop in which `row` points to each element of an array in turn. */
#define EACH(row, rows)                                                                            \
    for (__typeof__ (&*(rows))(row) = (rows); (row) < (rows) + CLVET_COUNT(rows); (row)++)

/* OpenCL C 2.0 has every feature that 3.0 makes optional. An extension counts as one, and
 * NULL is none. */
bool has_feature(const struct clvet_environment *env, const char *feature);
void require_feature(const struct clvet_environment *env, const char *feature);

bool has_opencl_c_2(const struct clvet_environment *env);
void require_opencl_c_2(const struct clvet_environment *env);

/* The extension that a type needs, or NULL; 64-bit integers depend on the profile instead. */
const char *extension_of(const struct type *type);
bool has_type(const struct clvet_environment *env, const struct type *type);
void require_type(const struct clvet_environment *env, const struct type *type);

uint64_t load_bits(const void *elements, size_t bytes_each, size_t index);
void store_bits(void *elements, size_t bytes_each, size_t index, uint64_t bits);

/* Appends a case of the default tier. Its row is a lasting copy of the variable `row`. */
#define ADD_CASE(list, row, ...)                                                                   \
    in_default_tier(clvet_add_case(list, keep_row(&(row), sizeof(row)), __VA_ARGS__))

const void *keep_row(const void *row, size_t bytes);
struct clvet_case *in_default_tier(struct clvet_case *added);

/* For a test: its `argument` and `list_cases`, for a table whose rows are cases of the default
 * tier. */
#define DEFAULT_CASES(rows)                                                                        \
    &(const struct clvet_case_table)CLVET_CASES(rows), .list_cases = list_table

void list_table(struct clvet_case_list *list, const void *table);

/* A program from an embedded file, in which BATCH stands for the statements of the batch. `write`
 * may return NULL for a case that will be skipped; if all will, the result is NULL too. */
cl_program build_batch(const struct clvet_environment *env, const char *file_name,
                       const char *options, statement_writer *write);

/* Enqueues `items` work-items in the largest groups, up to `most`, that divide them. */
void enqueue_in_groups(const struct clvet_environment *env, cl_kernel kernel, size_t items,
                       size_t most);

/* The first `bytes` of a buffer, which the case owns. */
void *fetch_buffer(const struct clvet_environment *env, cl_mem buffer, size_t bytes);

/* Fails unless a call gave `needed`, or else `also` if that is not CL_SUCCESS. */
void expect_error(cl_int found, cl_int needed, cl_int also);

/* Zeroed memory that the case owns. */
void *owned_zeros(size_t count, size_t size);

#endif
