#include "ceilings/probes.h"

#include "settings/layout.h"

#include <math.h>
#include <string.h>

enum { N, STEPS };
enum { X, Y };

/* Every N is a multiple of the largest tile, so no probe has an edge to handle. */
enum { GPU_GROUP = 256, CPU_GROUP = 16, LARGEST_TILE = 8192 };
enum { FMA_STEPS = 4096, FMA_ELEMENTS_PER_UNIT = LARGEST_TILE };

/* Small whole numbers, so that every sum is exact on every device. */
static void generate(const struct clvet_data *data)
{
    clvet_fill_signed(data, X, 1, 16);
    for (size_t i = 0; i < data->problem.dim[N]; i++)
        data->values[X][i] = round(data->values[X][i]);
}

static void expect_multiple(const struct clvet_data *data, double factor)
{
    for (size_t i = 0; i < data->problem.dim[N]; i++) {
        data->values[Y][i] = factor * data->values[X][i];
        data->bounds[Y][i] = 0;
    }
}

static void copy_reference(const struct clvet_data *data)
{
    expect_multiple(data, 1);
}

/* Chain k starts at k·x and gains x in each step. */
static void fma_reference(const struct clvet_data *data)
{
    expect_multiple(data, FMA_CHAINS * ((FMA_CHAINS - 1) / 2.0 + (double)data->problem.dim[STEPS]));
}

static struct clvet_cost fma_cost(const struct clvet_problem *problem)
{
    return (struct clvet_cost){2.0 * FMA_CHAINS * (double)problem->dim[N] *
                               (double)problem->dim[STEPS]};
}

static size_t power_of_two_up_to(size_t most)
{
    return (size_t)1 << clvet_log2(clvet_max(most, 1));
}

/* A work-item for each vector of `bytes`. */
static struct clvet_step vector_step(const struct clvet_plan *plan, const char *kernel,
                                     size_t bytes, size_t group)
{
    size_t size = clvet_type_info(plan->problem.type)->size;
    size_t width = power_of_two_up_to(clvet_min(clvet_min(bytes / size, 16), plan->problem.dim[N]));
    size_t items = plan->problem.dim[N] / width;
    size_t limit = clvet_min(plan->device.group_size, plan->device.group_extents[0]);
    return (struct clvet_step){
        .kernel = kernel,
        .source = "ceiling_probes.cl",
        .items = {items},
        .group = {power_of_two_up_to(clvet_min(clvet_min(group, items), limit))},
        .defines = {{"WIDTH", width}, {"CHAINS", FMA_CHAINS}},
    };
}

static void plan_copy(struct clvet_plan *plan)
{
    clvet_launch(plan, vector_step(plan, "ceiling_copy", plan->device.is_cpu ? 64 : 16, GPU_GROUP));
}

static void plan_fma(struct clvet_plan *plan)
{
    struct clvet_step step = vector_step(plan, "ceiling_fma", plan->device.vector_bytes,
                                         plan->device.is_cpu ? CPU_GROUP : GPU_GROUP);
    /* The factor is an argument, so that no compiler can know that it is 1. */
    const struct clvet_argument arguments[] = {
        clvet_buffer(X), clvet_buffer(Y), clvet_index(plan->problem.dim[N]),
        clvet_index(plan->problem.dim[STEPS]), clvet_index(1)};
    memcpy(step.arguments, arguments, sizeof arguments);
    clvet_launch(plan, step);
}

static const struct clvet_family copy_families[] = {{"copy", .plan = plan_copy},
                                                    {"copy", CLVET_HOST, .plan = plan_copy}};
static const struct clvet_family fma_families[] = {{"fma", .plan = plan_fma},
                                                   {"fma", CLVET_HOST, .plan = plan_fma}};

#define PROBE(families)                                                                            \
    .buffers = {[X] = {"x", CLVET_INPUT, {"N"}}, [Y] = {"y", CLVET_OUTPUT, {"N"}}},                \
    .generate = generate, .variants = {{"probe", {&(families)[0], &(families)[1]}}}

static const struct clvet_workload probes[CEILING_KIND_COUNT] = {
    [COPY_CEILING] = {"copy", {"N"}, PROBE(copy_families), .reference = copy_reference},
    [FMA_CEILING] = {"fma",
                     {"N", "steps"},
                     PROBE(fma_families),
                     .reference = fma_reference,
                     .cost = fma_cost,
                     .compute_bound = true},
    [LAUNCH_CEILING] = {"launch", {"N"}, PROBE(copy_families), .reference = copy_reference},
};

/* Several times the caches, if that leaves nearly all of the memory to the cases. On the host an
 * element also takes three doubles. */
static size_t copy_elements(const struct device *device)
{
    const double least_bytes = 64 << 20, most_bytes = 256 << 20;
    double bytes = fmin(fmax(4 * assumed_cache_bytes(device), least_bytes), most_bytes);
    bytes = fmin(bytes, (double)device->memory_bytes / 32);
    bytes = fmin(bytes, (double)device->limits.buffer_bytes / 2);
    bytes = fmin(bytes, (double)host_memory_bytes() / 64);
    return clvet_max((size_t)bytes / sizeof(float) / LARGEST_TILE, 1) * LARGEST_TILE;
}

struct job probe_job(enum ceiling_kind kind, const struct job *beside, struct effort effort)
{
    const struct device *device = beside->device;
    struct clvet_problem problem = {&probes[kind], CLVET_F32, {1}};
    if (kind == COPY_CEILING)
        problem.dim[N] = copy_elements(device);
    if (kind == FMA_CEILING) {
        problem.type = clvet_type_info(beside->problem.type)->arithmetic;
        problem.dim[N] = FMA_ELEMENTS_PER_UNIT * clvet_max(device->limits.compute_units, 1);
        problem.dim[STEPS] = FMA_STEPS;
    }
    return (struct job){.settings = beside->settings,
                        .device = device,
                        .variant = &probes[kind].variants[0],
                        .problem = problem,
                        .threads = beside->threads,
                        .effort = effort,
                        .is_probe = true};
}
