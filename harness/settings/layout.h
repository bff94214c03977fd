/* What a plan asks of a back end: its buffers, and the programs of its steps. */
#ifndef HARNESS_SETTINGS_LAYOUT_H
#define HARNESS_SETTINGS_LAYOUT_H

#include "backends/backend.h"

#include <clvet/workload.h>

/* For a step that names no work-group. One size whatever the shape, since some drivers compile a
 * kernel anew for each. */
enum { DEFAULT_GROUP_SIZE = 256 };

/* What a plan's buffer holds, whether the workload or the plan declared it. */
struct buffer_layout {
    const char *name;
    enum clvet_role role;
    enum clvet_type type;
    uint64_t bytes;
    struct image image;
};

size_t plan_buffer_count(const struct clvet_plan *plan);
struct buffer_layout plan_buffer(const struct clvet_plan *plan, size_t buffer);

/* The values of a buffer whose role is CLVET_TABLE, for free(). */
double *fill_table(const struct clvet_plan *plan, size_t buffer);

/* The work-items in a step's work-group, or 0 if it leaves the choice to the runner. */
size_t step_group_size(const struct clvet_step *step);

/* With its `local` arguments. */
uint64_t step_local_bytes(const struct clvet_step *step);

/* Whether the family's source is built with no prelude. */
bool is_built_as_it_is(const struct clvet_family *family);

/* All for free(). The first gives `source`, or the workload's own file if that is NULL. The second
 * gives the macros and any other options. The third is what OpenCL builds. */
char *source_name(const struct clvet_workload *workload, const char *source);
char *step_macros(const struct clvet_plan *plan, const struct clvet_step *step);
char *step_text(const struct clvet_plan *plan, const struct clvet_step *step);

/* A GPU may report its first-level caches only (NVIDIA's do), so more is assumed. */
double assumed_cache_bytes(const struct device *device);

#endif
