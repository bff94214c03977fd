/* The tests in this program. */
#ifndef HARNESS_SCHEDULE_CATALOG_H
#define HARNESS_SCHEDULE_CATALOG_H

#include "kernel_files/collection.h"

#include <clvet/registry.h>

struct test {
    char *name;
    const struct clvet_api_test *api_test; /* either this, or the next three */
    const struct clvet_workload *workload;
    const struct clvet_variant *variant;
    enum clvet_type type;

    /* Each [test] of a kernel file is a test here, with a workload of its own. To a user they are
     * the cases of one test, which has the file's name. */
    const struct kernel_file *file;

    struct clvet_case_list cases; /* read it through cases_of */
    json_t *case_positions;       /* by name */

    /* Set by select_tests. */
    bool selected;
    bool is_wanted_whole;    /* a pattern named the test, and not cases of it */
    struct words shapes;     /* patterns named these cases of a benchmark, */
    struct words case_globs; /* or of an API test */
};

/* API tests first, by name; then benchmarks, in the order of their workloads' names. */
struct catalog {
    struct test *tests;
    size_t count;
    json_t *positions; /* by name; a kernel file's leads to its first test */
    struct kernel_files files;
};

/* The kernel files at `paths`, or if there are none, all that is built in. */
struct catalog load_catalog(const struct words *paths);
void free_catalog(struct catalog *catalog);

/* The name of the test as a user knows it. */
const char *whole_name(const struct test *test);

/* Those of an API test that has any. They are listed when they are first asked for. */
const struct clvet_case_list *cases_of(struct test *test);

/* The test that is called `name`, or that has a case of that name; else NULL. */
const struct test *find_test(const struct catalog *catalog, const char *name);

/* Adds the extensions that a device must have to run the test, and one of its cases unless that is
 * NULL. */
void list_needed_extensions(const struct test *test, const struct clvet_case *one,
                            struct words *extensions);

/* Adds its suite, its group or workload, variant and type, its extensions, and "idle_device" if a
 * case needs one. */
void list_labels(struct test *test, struct words *labels);

#endif
