/* The kernel families of softmax. */
#include "layers.h"
#include "softmax.h"

static void plan_naive(struct clvet_plan *plan)
{
    launch_softmax(plan, (struct layer_buffers){X, Y}, plan->problem.dim[R], plan->problem.dim[C]);
}

enum { WIDTH, GROUP, VECTORS, TURN };

/* On a CPU, a constant would gain nothing and cost a build. So the list of defines ends there. */
static struct clvet_define gpu_constant(const struct clvet_plan *plan, const char *name,
                                        size_t value)
{
    return plan->device.is_cpu ? (struct clvet_define){0} : (struct clvet_define){name, value};
}

static struct clvet_define whole_vectors(const struct clvet_plan *plan)
{
    return gpu_constant(plan, "WHOLE_VECTORS", plan->problem.dim[C] % plan->parameter[WIDTH] == 0);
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
        .defines = {whole_vectors(plan), gpu_constant(plan, "TEAM", team)},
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

enum { LONGEST_CHUNKED_ROW = 2048 };

/* The fewest that cover a row, or else the most that the family has. */
static size_t vectors_for(const struct clvet_plan *plan, size_t team)
{
    const size_t *vectors = plan->family->parameters[VECTORS].values;
    while (vectors[1] && team * *vectors * plan->parameter[WIDTH] < plan->problem.dim[C])
        vectors++;
    return *vectors;
}

static void plan_chunked(struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    launch_chunks(plan, p[GROUP], p[VECTORS] * p[WIDTH]);
}

/* A row gets a small team, but one that reads whole sectors of the cache, and no more vectors than
 * it needs: each costs an exp. The lanes of a vector that is not aligned are loaded one by one. */
static void choose_chunked(struct clvet_plan *plan)
{
    enum { SMALL_GROUP = 128, CHUNK_SHARE = 16 };
    if (plan->device.is_cpu)
        return;
    size_t *p = plan->parameter, columns = plan->problem.dim[C];
    if (columns > LONGEST_CHUNKED_ROW) {
        p[WIDTH] = columns % 4 == 0 ? 4 : 2;
        p[VECTORS] = CHUNK_SHARE / p[WIDTH];
        return;
    }
    p[WIDTH] = columns % 4 == 0 ? 4 : 1;
    size_t team = p[WIDTH] == 4 || columns <= 24 ? 4 : 8, share = p[WIDTH] == 4 ? 16 : 12;
    while (team < SMALL_GROUP && team * share < columns)
        team *= 2;
    p[VECTORS] = vectors_for(plan, team);
    p[GROUP] = SMALL_GROUP;
}

const struct clvet_family softmax_chunked = {
    .name = "chunked",
    .target = CLVET_GPU_SHAPED,
    .parameters = {[WIDTH] = {"WIDTH", {1, 2, 4, 8, 16}, .preset = 4},
                   [GROUP] = {"GROUP", {1, 8, 32, 64, 128, 256}, .preset = 256, .cpu_preset = 64},
                   [VECTORS] = {"VECTORS",
                                {1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32},
                                .preset = 8,
                                .cpu_preset = 2}},
    .plan = plan_chunked,
    .choose = choose_chunked,
};

/* A row is one work-group's, so longer rows must be more to keep the device busy. */
static bool suits_held(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    enum { SHORT_ROW = 49152, LONG_ROW = 65536 };
    size_t columns = problem->dim[C], units = device->compute_units;
    size_t fewest_rows = columns <= SHORT_ROW ? 1 : units / (columns <= LONG_ROW ? 5 : 2);
    return columns > LONGEST_CHUNKED_ROW && columns <= 2 * (size_t)LONG_ROW &&
           problem->dim[R] >= fewest_rows;
}

/* Holds the whole row if it can. The more that is left, the more registers go to reading that. A
 * vector takes four, and NVIDIA's work-items can have 255. */
static void choose_held(struct clvet_plan *plan)
{
    enum { MOST_ON_NVIDIA = 48, MOST_ELSEWHERE = 8 };
    if (plan->device.is_cpu)
        return;
    bool is_nvidia = plan->device.nvidia_capability > 0;
    size_t *p = plan->parameter, most = is_nvidia ? MOST_ON_NVIDIA : MOST_ELSEWHERE;
    p[WIDTH] = 16 / clvet_type_info(plan->problem.type)->size;
    size_t needed = clvet_divide_up(plan->problem.dim[C], p[GROUP] * p[WIDTH]);
    p[VECTORS] = clvet_min(vectors_for(plan, p[GROUP]), most);
    p[TURN] = needed <= most ? 1 : needed <= most + 4 ? 4 : 8;
    if (is_nvidia && needed > most + 8) {
        p[VECTORS] = 32;
        p[TURN] = 16;
    }
}

/* There must be a work-item for each element outside the aligned vectors. */
static bool held_is_valid(const struct clvet_plan *plan)
{
    return plan->parameter[GROUP] >= 2 * (plan->parameter[WIDTH] - 1);
}

static void plan_held(struct clvet_plan *plan)
{
    size_t group = plan->parameter[GROUP];
    clvet_launch(plan, (struct clvet_step){
                           .kernel = "softmax_held",
                           .items = {plan->problem.dim[R] * group},
                           .group = {group},
                           .local_bytes = 2 * group * clvet_type_info(plan->problem.type)->size});
}

const struct clvet_family softmax_held = {
    .name = "held",
    .target = CLVET_GPU_SHAPED,
    .source = "softmax_held.cl",
    .parameters = {[WIDTH] = {"WIDTH", {1, 2, 4}, .preset = 4},
                   [GROUP] = {"GROUP", {1, 8, 32, 64, 128, 256}, .preset = 256, .cpu_preset = 64},
                   [VECTORS] = {"VECTORS",
                                {1,  2,  3,  4,  5,  6,  8,  10, 12, 14,
                                 16, 18, 20, 24, 28, 32, 36, 40, 44, 48},
                                .preset = 32,
                                .cpu_preset = 2},
                   [TURN] = {"TURN", {1, 2, 4, 8, 16}, .preset = 8, .cpu_preset = 2}},
    .valid = held_is_valid,
    .plan = plan_held,
    .suits = suits_held,
    .choose = choose_held,
};

enum { STAGED_GROUP, EACH };

static bool staged_is_valid(const struct clvet_plan *plan)
{
    return plan->problem.dim[C] <= plan->parameter[STAGED_GROUP] * plan->parameter[EACH];
}

static bool suits_staged(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    (void)device;
    return problem->dim[C] < 16;
}

static void plan_staged(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, group = plan->parameter[STAGED_GROUP];
    size_t room = group * plan->parameter[EACH], rows = room / dim[C];
    if (rows > group) /* as many for each work-item */
        rows -= rows % group;
    struct clvet_step step = {
        .kernel = "softmax_staged",
        .items = {clvet_divide_up(dim[R], rows) * group},
        .group = {group},
        .local_bytes = (room + room / 32) * clvet_type_info(plan->problem.type)->size,
        .defines = {gpu_constant(plan, "COLUMNS", dim[C])},
        .arguments = {clvet_buffer(X), clvet_buffer(Y), clvet_index(dim[R] * dim[C]),
                      clvet_index(dim[C]), clvet_index(rows * dim[C])},
    };
    clvet_launch(plan, step);
}

const struct clvet_family softmax_staged = {
    .name = "staged",
    .source = "softmax_staged.cl",
    .parameters =
        {[STAGED_GROUP] = {"GROUP", {1, 8, 32, 64, 128, 256}, .preset = 128, .cpu_preset = 64},
         [EACH] = {"EACH", {4, 8, 16, 32, 64}, .preset = 8, .cpu_preset = 4}},
    .valid = staged_is_valid,
    .plan = plan_staged,
    .suits = suits_staged,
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

enum { TURNS = WIDTH + 1 };
enum { LONGEST_ROW_ACROSS = 48 };

static bool across_is_valid(const struct clvet_plan *plan)
{
    return plan->problem.dim[C] <= LONGEST_ROW_ACROSS;
}

static bool suits_across(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    return clvet_has_vectors(device) && problem->dim[C] <= LONGEST_ROW_ACROSS;
}

static void plan_across(struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    struct clvet_step step = {
        .kernel = "softmax_across",
        .items = {clvet_divide_up(plan->problem.dim[R], p[WIDTH] * p[TURNS])},
        .group = {1},
        .defines = {{"LONGEST", LONGEST_ROW_ACROSS}},
    };
    clvet_launch(plan, step);
}

const struct clvet_family softmax_across = {
    .name = "across",
    .target = CLVET_CPU_SHAPED,
    .source = "softmax_across.cl",
    .parameters = {[WIDTH] = {"WIDTH", {4, 8, 16}, .preset = 4, .cpu_preset = 8},
                   [TURNS] = {"TURNS", {1, 8, 64}, .preset = 1, .cpu_preset = 64}},
    .valid = across_is_valid,
    .plan = plan_across,
    .suits = suits_across,
};

const struct clvet_family softmax_naive = {"naive", .plan = plan_naive};
const struct clvet_family softmax_host_naive = {"openmp", CLVET_HOST, .plan = plan_naive};
const struct clvet_family softmax_host_opt = {"openmp", CLVET_HOST, .kernel = "softmax_opt"};
