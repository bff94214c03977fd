#include "schedule/shapes.h"

#include "libraries/presence.h"
#include "schedule/footprint.h"
#include "settings/configuration.h"
#include "worker/dataset.h"

#include <stdlib.h>
#include <string.h>

/* Benchmarks leave room for the driver and for whatever else runs on a board. */
#define BENCH_MEMORY 0.5
enum { LARGE_GPU_COMPUTE_UNITS = 32 };

static void add_shapes(struct words *shapes, const char *const *list)
{
    for (size_t i = 0; i < CLVET_MAX_SHAPES && list[i]; i++)
        if (!contains_word(shapes, list[i]))
            add_word(shapes, list[i]);
}

void list_check_shapes(const struct clvet_workload *workload, enum clvet_tier tier,
                       struct words *shapes)
{
    add_shapes(shapes, workload->shapes.smoke);
    if (tier >= CLVET_DEFAULT_TIER)
        add_shapes(shapes, workload->shapes.standard);
    if (tier >= CLVET_FULL_TIER)
        add_shapes(shapes, workload->shapes.full);
}

void list_all_shapes(const struct clvet_workload *workload, struct words *shapes)
{
    list_check_shapes(workload, CLVET_FULL_TIER, shapes);
    add_shapes(shapes, workload->shapes.bench);
    add_shapes(shapes, workload->shapes.bench_large);
}

void set_shape_or_quit(struct clvet_problem *problem, const char *shape)
{
    char *error = clvet_parse_shape(problem, shape);
    if (error)
        quit(WRONG_CALL, "%s cannot take the shape '%s': %s", problem->workload->name, shape,
             error);
}

/* Counts every variant, selected or not, so that a shape does not depend on the patterns. */
static bool fits_as_a_benchmark(struct job job)
{
    const struct clvet_workload *workload = job.problem.workload;
    struct footprint total = {0, shared_host_bytes(&job.problem)};
    job.memory = MEMORY_COPY;
    for (size_t v = 0; v < CLVET_MAX_VARIANTS && workload->variants[v].name; v++) {
        const struct clvet_family *families[CLVET_MAX_FAMILIES];
        job.variant = &workload->variants[v];
        if (!clvet_variant_has_type(job.variant, job.problem.type))
            continue;
        struct footprint own = case_footprint(&job);
        if (own.device_bytes == 0 && list_families(&job, families) > 0)
            return false;
        total.device_bytes += own.device_bytes;
        total.host_bytes += own.host_bytes;
    }
    return total.device_bytes <= (double)job.device->memory_bytes * BENCH_MEMORY &&
           total.host_bytes <= (double)host_memory_bytes() * BENCH_MEMORY;
}

/* Halves the largest dimension that saves memory within the workload's rules. */
static bool shrink(struct clvet_problem *problem)
{
    struct clvet_problem best = *problem;
    size_t best_length = 1;
    for (size_t i = 0; i < clvet_dimension_count(problem->workload); i++) {
        size_t dim[CLVET_MAX_DIMENSIONS];
        memcpy(dim, problem->dim, sizeof dim);
        dim[i] /= 2;
        struct clvet_problem smaller = *problem;
        char *error = clvet_set_shape(&smaller, dim);
        if (!error && problem->dim[i] > best_length &&
            dataset_bytes(&smaller) < dataset_bytes(problem)) {
            best = smaller;
            best_length = problem->dim[i];
        }
        free(error);
    }
    *problem = best;
    return best_length > 1;
}

static void add_bench_shapes(struct job job, const char *const *list, struct words *shapes)
{
    for (size_t i = 0; i < CLVET_MAX_SHAPES && list[i]; i++) {
        set_shape_or_quit(&job.problem, list[i]);
        bool fits;
        while (!(fits = fits_as_a_benchmark(job)) && shrink(&job.problem)) {
        }
        char *shape = fits ? clvet_shape_text(&job.problem) : clvet_format("%s", list[i]);
        add_word(shapes, shape);
        free(shape);
    }
}

void list_usual_shapes(const struct job *job, bool for_timing, struct words *shapes)
{
    enum clvet_tier tier = job->settings->tier;
    const struct clvet_shapes *listed = &job->problem.workload->shapes;
    if (for_timing) {
        const struct clvet_limits *limits = &job->device->limits;
        bool is_large = !limits->is_cpu && limits->compute_units >= LARGE_GPU_COMPUTE_UNITS;
        add_bench_shapes(*job, listed->bench, shapes);
        if (tier >= CLVET_FULL_TIER || (tier == CLVET_DEFAULT_TIER && is_large))
            add_bench_shapes(*job, listed->bench_large, shapes);
        return;
    }
    bool spares_builds = tier == CLVET_DEFAULT_TIER &&
                         builds_at_each_shape(job->variant->families[0], job->device->backend);
    list_check_shapes(job->problem.workload, spares_builds ? CLVET_SMOKE_TIER : tier, shapes);
}
