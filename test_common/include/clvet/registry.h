/* What the tests linked into a program have registered. For the runner. */
#ifndef CLVET_REGISTRY_H
#define CLVET_REGISTRY_H

#include <clvet/api_test.h>
#include <clvet/host_kernel.h>
#include <clvet/workload.h>

/* These three return NULL past the last one. */
const struct clvet_workload *clvet_workload_at(size_t index);
const struct clvet_api_test *clvet_api_test_at(size_t index);
const struct clvet_source *clvet_source_at(size_t index);

/* The cases of an API test, in its own order; none if it gives one verdict as a whole. */
struct clvet_case_list clvet_list_cases(const struct clvet_api_test *test);

/* These two return NULL for an unknown name. A folder in a source's name only settles a tie. */
const struct clvet_source *clvet_find_source(const char *name);
const struct clvet_host_kernel *clvet_find_host_kernel(const char *name, enum clvet_type type);

#endif
