/* A workload at one element type and shape, and the data that goes with it. */
#ifndef CLVET_PROBLEM_H
#define CLVET_PROBLEM_H

#include <clvet/element.h>
#include <clvet/verdict.h>

enum {
    CLVET_MAX_DIMENSIONS = 6,
    CLVET_MAX_AXES = 4,
    CLVET_MAX_BUFFERS = 128,         /* in a workload's `buffers` */
    CLVET_MAX_LISTED_BUFFERS = 4096, /* in its `buffer_list`; their pointers fill 32 KiB */
};

/* The limit on a dimension and on the elements of a buffer, so that kernels can index with 32 bits
 * and still round up to whole tiles. */
#define CLVET_MAX_ELEMENTS ((size_t)INT32_MAX)

struct clvet_workload;

struct clvet_problem {
    const struct clvet_workload *workload;
    enum clvet_type type;
    size_t dim[CLVET_MAX_DIMENSIONS];
};

/* What a device reports about its floating point, where that allows it a larger error. */
struct clvet_arithmetic {
    bool flushes_denormals;
    bool rounds_to_zero;
    bool embedded; /* the embedded profile allows built-ins more ULPs */
};

/* The host's copy of a problem's buffers, in doubles; a complex element is two of them. */
struct clvet_data {
    struct clvet_problem problem;
    uint64_t seed;
    struct clvet_arithmetic arithmetic;
    double *values[CLVET_MAX_LISTED_BUFFERS]; /* inputs as the device gets them; expected outputs */
    double
        *bounds[CLVET_MAX_LISTED_BUFFERS]; /* of outputs: the largest allowed |actual − expected| */
    bool supplied; /* some input is the user's, so a bound may assume nothing about any of them */
    void *
        initial[CLVET_MAX_LISTED_BUFFERS]; /* of an in-out buffer: its elements before the launch */
};

/* The values of a buffer of 64-bit integers, which are not doubles. */
static inline int64_t *clvet_signed_values(const struct clvet_data *data, size_t buffer)
{
    return (int64_t *)(void *)data->values[buffer];
}

static inline uint64_t *clvet_unsigned_values(const struct clvet_data *data, size_t buffer)
{
    return (uint64_t *)(void *)data->values[buffer];
}

/* Both set `problem->dim`, derived dimensions included, and return NULL, or else a message for
 * free() that says why the shape is refused. The first takes text such as "33x17x65". */
char *clvet_parse_shape(struct clvet_problem *problem, const char *text);
char *clvet_set_shape(struct clvet_problem *problem, const size_t *dim);

/* For free(). */
char *clvet_shape_text(const struct clvet_problem *problem);

size_t clvet_dimension_count(const struct clvet_workload *workload);
size_t clvet_buffer_count(const struct clvet_workload *workload);
const struct clvet_buffer *clvet_buffer_at(const struct clvet_workload *workload, size_t buffer);

/* The buffer's own type, or else the problem's. */
enum clvet_type clvet_buffer_type(const struct clvet_problem *problem, size_t buffer);
uint64_t clvet_buffer_bytes(const struct clvet_problem *problem, size_t buffer);

/* Fills `extents` with the length of each axis of a buffer, and returns how many there are. */
size_t clvet_buffer_extents(const struct clvet_problem *problem, size_t buffer, size_t *extents);
size_t clvet_element_count(const struct clvet_problem *problem, size_t buffer);

/* The number of doubles in `values[buffer]`. */
size_t clvet_value_count(const struct clvet_problem *problem, size_t buffer);

/* "c[3,14]", or "y[0,7].im", for an index into `values[buffer]`. For free(). */
char *clvet_value_name(const struct clvet_problem *problem, size_t buffer, size_t index);

#endif
