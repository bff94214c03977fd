/* The kernel families of softmax. */
#include "layers.h"
#include "softmax.h"

static void plan_naive(struct clvet_plan *plan)
{
    launch_softmax(plan, (struct layer_buffers){X, Y}, plan->problem.dim[R], plan->problem.dim[C]);
}

/* A work-group of `group` items takes `share` elements for each of them. */
static void launch_chunks(struct clvet_plan *plan, size_t group, size_t share)
{
    const size_t *dim = plan->problem.dim, chunks = clvet_divide_up(dim[C], group * share);
    enum clvet_type type = plan->problem.type;
    size_t team = 1;
    while (team < group && team * share < dim[C])
        team *= 2;
    struct clvet_step step = {
        .kernel = "softmax_rows",
        .items = {dim[R] * team},
        .group = {group},
        .local_bytes = 2 * group * clvet_type_info(type)->size,
        .arguments = {clvet_buffer(X), clvet_buffer(Y), clvet_index(dim[R]), clvet_index(dim[C]),
                      clvet_index(team)},
    };
    if (chunks == 1) {
        clvet_launch(plan, step);
        return;
    }
    step.arguments[2] = clvet_buffer(
        clvet_scratch(plan, "chunks' peaks and sums", type, (uint64_t)2 * dim[R] * chunks));
    step.arguments[3] = clvet_buffer(clvet_scratch(plan, "rows' peaks and sums", type, 2 * dim[R]));
    step.arguments[4] = clvet_index(dim[C]);
    step.arguments[5] = clvet_index(chunks);
    const char *kernels[] = {"softmax_chunk_sums", "softmax_merge", "softmax_chunks"};
    for (size_t i = 0; i < CLVET_COUNT(kernels); i++) {
        step.kernel = kernels[i];
        step.items[0] = dim[R] * (i == 1 ? 1 : chunks) * group;
        clvet_launch(plan, step);
    }
}

enum { WIDTH, GROUP, VECTORS };

static void plan_chunked(struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    launch_chunks(plan, p[GROUP], p[VECTORS] * p[WIDTH]);
}

const struct clvet_family softmax_chunked = {
    .name = "chunked",
    .target = CLVET_GPU_SHAPED,
    .parameters = {[WIDTH] = {"WIDTH", {1, 2, 4, 8, 16}, .preset = 4},
                   [GROUP] = {"GROUP", {1, 8, 32, 64, 128, 256}, .preset = 256, .cpu_preset = 64},
                   [VECTORS] = {"VECTORS", {1, 2, 4, 8, 16, 32}, .preset = 8, .cpu_preset = 2}},
    .plan = plan_chunked,
};

enum { CHUNK = WIDTH + 1 };

static void plan_cached(struct clvet_plan *plan)
{
    launch_chunks(plan, 1, plan->parameter[CHUNK]);
}

const struct clvet_family softmax_cached = {
    .name = "cached",
    .target = CLVET_CPU_SHAPED,
    .parameters =
        {[WIDTH] = {"WIDTH", {4, 8, 16}, .preset = 4, .cpu_preset = 16},
         [CHUNK] = {"CHUNK", {1024, 2048, 4096, 8192}, .preset = 1024, .cpu_preset = 8192}},
    .plan = plan_cached,
};

const struct clvet_family softmax_naive = {"naive", .plan = plan_naive};
const struct clvet_family softmax_host_naive = {"openmp", CLVET_HOST, .plan = plan_naive};
const struct clvet_family softmax_host_opt = {"openmp", CLVET_HOST, .kernel = "softmax_opt"};
