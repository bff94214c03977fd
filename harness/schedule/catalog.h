/* The tests in this program. */
#ifndef HARNESS_SCHEDULE_CATALOG_H
#define HARNESS_SCHEDULE_CATALOG_H

#include "base/text.h"

#include <clvet/registry.h>

struct test {
    char *name;
    const struct clvet_api_test *api_test; /* either this, or the next three */
    const struct clvet_workload *workload;
    const struct clvet_variant *variant;
    enum clvet_type type;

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
    json_t *positions; /* by name */
};

struct catalog load_catalog(void);
void free_catalog(struct catalog *catalog);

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
