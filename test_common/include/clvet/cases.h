/* The cases of an API test: one verdict for each thing that can break by itself. */
#ifndef CLVET_CASES_H
#define CLVET_CASES_H

#include <clvet/opencl.h>

/* Each tier also runs the ones before it. */
enum clvet_tier { CLVET_SMOKE_TIER, CLVET_DEFAULT_TIER, CLVET_FULL_TIER, CLVET_EXHAUSTIVE_TIER };

enum { CLVET_MAX_REQUIREMENTS = 4 };

/* The runner skips a case whose requirements the device does not meet, and says which. */
struct clvet_requirements {
    const char *backend; /* NULL means "opencl" */
    cl_version version;
    const char *extensions[CLVET_MAX_REQUIREMENTS];
    const char *features[CLVET_MAX_REQUIREMENTS]; /* OpenCL C features */

    /* It judges clocks or takes much of the memory, so --jobs runs nothing beside it. */
    bool idle_device;

    /* It fills a buffer or two of clvet_memory_cap, so it runs alone where memory is short. */
    bool large_buffers;
};

struct clvet_case {
    const char *name; /* follows the test's, after a slash: letters, digits and _.+=-/ */
    const void *row;  /* the test's own data for it */
    struct clvet_requirements needs; /* besides the test's, whose back end counts */
    enum clvet_tier tier;            /* the first that runs it */
    unsigned batch;                  /* neighbours with the same number share a call of `prepare` */
};

struct clvet_case_table {
    const void *rows;
    const char *const *first_name;
    size_t count, row_bytes;
};

/* A case for each row of an array of structures that have a `const char *name`:
 *
 *     {"api/compiler/options", test_option, .cases = CLVET_CASES(options)} */
#define CLVET_CASES(rows)                                                                          \
    {                                                                                              \
        rows, &(rows)[0].name, CLVET_COUNT(rows), sizeof(rows)[0]                                  \
    }

struct clvet_case_list {
    struct clvet_case *items;
    size_t count;
};

/* For `list_cases`: appends a case with the formatted name. `row` must last. The other members may
 * be set through the result, until the next call. */
struct clvet_case *clvet_add_case(struct clvet_case_list *list, const void *row, const char *format,
                                  ...) CLVET_PRINTF(3, 4);

#endif
