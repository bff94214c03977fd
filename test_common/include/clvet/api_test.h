/* A test that calls OpenCL itself. It passes by returning. */
#ifndef CLVET_API_TEST_H
#define CLVET_API_TEST_H

#include <clvet/cases.h>
#include <clvet/owned.h>
#include <clvet/source.h>

struct clvet_environment {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue; /* in order, with profiling */
    uint64_t seed;
    const void *argument; /* the test's own `argument` */

    /* A test for the cuda or hip back end gets these in place of OpenCL's objects. */
    const struct clvet_cuda_hip *cuda_hip;
    int cuda_hip_device;

    enum clvet_tier tier; /* how much work the user wants */

    /* In a test with cases: the batch, and in `run` the present case's place in it and its row. */
    const struct clvet_case *cases;
    size_t case_count, case_index;
    const void *row;
    void *prepared; /* what `prepare` returned */
};

struct clvet_api_test {
    const char *name; /* api/<group>/<name> or extensions/<extension>/<name> */
    void (*run)(const struct clvet_environment *env);
    const void *argument; /* lets one function serve several tests */
    struct clvet_requirements needs;

    /* Optional, one or the other: `run` is called for each case, and each gets its own verdict.
     * The function is given `argument`. It has no device, and must always list the same cases. */
    struct clvet_case_table cases;
    void (*list_cases)(struct clvet_case_list *list, const void *argument);

    /* Optional: the work that a batch of cases shares, such as building one program from all their
     * rows. What it owns lasts until the last of them ends, and a skip in it skips them all. If it
     * fails, crashes or hangs, the batch is split until the trouble is one case's alone. */
    void *(*prepare)(const struct clvet_environment *env);

    /* Its cases do more at a higher `tier`, so a record and a replay name theirs. `bench` runs it
     * only if a pattern asks for it. */
    bool grows_with_tier;

    /* What a release asked of a driver and the test no longer does, as in "a log that is not
     * empty". A baseline's entry for the whole test then only warns if the test passes. */
    const char *withdrawn_rule;

    bool builds_slowly; /* so several jobs start it early, and do not end by waiting for it */
};

void clvet_register_api_tests(const struct clvet_api_test *tests, size_t count);

/* Registers an array of tests when the program starts. */
#define CLVET_REGISTER_API_TESTS(tests)                                                            \
    __attribute__((constructor)) static void clvet_register_##tests(void)                          \
    {                                                                                              \
        clvet_register_api_tests(tests, CLVET_COUNT(tests));                                       \
    }                                                                                              \
    _Static_assert(CLVET_COUNT(tests) > 0, "an array of tests")

/* An owned kernel from an embedded file, built as by create_single_kernel_helper. */
cl_kernel clvet_create_kernel(const struct clvet_environment *env, const char *file_name,
                              const char *kernel_name, const char *options);

/* An owned program from text, built in the same way, and an owned kernel of a built program. */
cl_program clvet_create_program(const struct clvet_environment *env, const char *source,
                                const char *options);
cl_kernel clvet_take_kernel(cl_program program, const char *kernel_name);

/* An owned read-write buffer that starts as a copy of `contents`, unless that is NULL. */
cl_mem clvet_create_buffer(const struct clvet_environment *env, size_t bytes, const void *contents);

/* A blocking read from the start of a buffer. */
void clvet_read_buffer(const struct clvet_environment *env, cl_mem buffer, size_t bytes,
                       void *contents);

/* Sets a kernel argument to the variable `value`. */
#define CLVET_SET_ARGUMENT(kernel, index, value)                                                   \
    CLVET_CL(clSetKernelArg(kernel, index, sizeof(__typeof__(value)), &(value)))

/* Runs a one-dimensional range to its end. With `group` 0 the driver chooses the work-group. */
void clvet_run_kernel(const struct clvet_environment *env, cl_kernel kernel, size_t items,
                      size_t group);

#endif
