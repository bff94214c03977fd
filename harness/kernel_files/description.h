/* What a kernel file says. Sizes stay text, since they are expressions; see expression.h. */
#ifndef HARNESS_KERNEL_FILES_DESCRIPTION_H
#define HARNESS_KERNEL_FILES_DESCRIPTION_H

#include "base/text.h"

#include <clvet/api_test.h>
#include <clvet/workload.h>

enum {
    MOST_FILE_BYTES = 16 << 20, /* also of a source with its headers */
    MOST_TESTS_IN_A_FILE = 1000,
    MOST_FILE_ARGUMENTS = 4096,
    MOST_CONSTRAINTS = 32,
};

/* Text, and the line that it stands on. */
struct phrase {
    const char *text; /* NULL if it is not given */
    size_t line;
};

/* The data that an arg_in or an arg_out gives. */
struct contents {
    enum { NO_DATA, LISTED, REPEATED, RANDOM, FROM_NPY, FROM_REFERENCE } origin;
    size_t line;
    enum clvet_type type;
    size_t width; /* of a vector, or the channels of a pixel */
    const char *axes[CLVET_MAX_AXES];
    size_t rank; /* at most 3, since the width may be an axis too */

    const double *values; /* as the host holds them; a vector of 3 has three */
    size_t count;
    const char *low, *high;
    bool allows_nan; /* from a reference kernel */
    const char *npy;
    size_t npy_rank, npy_extents[CLVET_MAX_AXES * 2], npy_count; /* a complex number is two */
};

struct tolerance {
    double absolute, relative, ulps; /* they add up */
};

struct file_argument {
    enum { NOT_GIVEN, VALUE, BUFFER, NULL_POINTER, LOCAL_MEMORY, SCRATCH, SAMPLER } kind;
    struct contents in, out; /* every kind has its type and size in one of them */
    struct tolerance tolerance;
    const char **components; /* of a value */
    struct clvet_image image;
    struct clvet_sampling sampling;
    const char *name; /* "arg2" */
    size_t buffer;    /* its number in the workload */
};

struct range {
    struct phrase lengths[3];
    size_t count;
    bool is_null;
    bool is_plain; /* three numbers, as in piglit */
};

struct launch_description {
    struct phrase kernel;
    struct range global, local, offset;
    size_t dimensions; /* 0 if it is not given */
};

struct shape_list {
    struct phrase items[CLVET_MAX_SHAPES]; /* as in "33x17" */
    size_t count;
    bool is_inherited; /* from [config], so that a test's own replace them */
};

struct file_test {
    struct kernel_file *file;
    size_t line;
    const char *name;
    enum clvet_tier tier;
    bool expects_failure;
    struct launch_description launch, reference;
    const size_t *reference_arguments; /* NULL means all */
    size_t reference_argument_count;

    struct file_argument **arguments; /* NULL where one is not given */
    size_t argument_count;

    const char *dimensions[CLVET_MAX_DIMENSIONS];
    struct shape_list shapes, bench_shapes;
    const struct clvet_parameter *parameters[CLVET_MAX_PARAMETERS];
    size_t parameter_count;
    struct phrase constraints[MOST_CONSTRAINTS];
    size_t constraint_count;
    struct phrase operations, bytes;

    const struct clvet_workload *workload;
};

struct kernel_file {
    const char *name; /* "files/saxpy" */
    const char *path; /* or the name that it is built in under */
    bool is_built_in;
    const char *mistake; /* "PATH:LINE: cause"; then nothing below counts */

    const char *source, *options;
    size_t oldest_c, newest_c; /* as in clvet_limits; 0 if not given */
    const char *platform_pattern, *device_pattern;
    const char *extensions, *platform_extensions, *features;
    bool needs_images, expects_build_failure;
    const char *kernel; /* of [config] */

    struct file_test **tests;
    size_t test_count;
    struct clvet_api_test build_test; /* where there is no [test], or a mistake */

    struct words inputs; /* every other file that it reads */
    void **blocks;       /* all its memory */
    size_t block_count;
};

#endif
