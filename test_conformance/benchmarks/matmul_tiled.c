/* The family of matmul for GPUs, unless the product is thin. */
#include "matmul.h"
#include "products.h"

#include <math.h>

enum { TILE_M, TILE_N, TILE_K, ITEM_M, ITEM_N, LANES_N, TEAMS };

static size_t tiled_group_size(const size_t *p)
{
    return p[TILE_M] / p[ITEM_M] * (p[TILE_N] / p[ITEM_N]) * p[TEAMS];
}

/* In scalars. */
static size_t slices_size(const size_t *p)
{
    return 2 * p[TILE_K] * (p[TILE_M] + 4 + p[TILE_N]);
}

/* The elements of a slice that a work-item fetches. */
static size_t fetched_size(const size_t *p)
{
    return (p[TILE_M] + p[TILE_N]) * p[TILE_K] / tiled_group_size(p);
}

static bool tiled_is_valid(const struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    if (p[TILE_M] % p[ITEM_M] != 0 || p[TILE_N] % (p[ITEM_N] * p[LANES_N]) != 0 ||
        p[TILE_K] % (2 * p[TEAMS]) != 0)
        return false;
    size_t team = tiled_group_size(p) / p[TEAMS];
    return p[ITEM_M] * p[ITEM_N] * sum_bytes(plan) <= 512 &&
           fetched_size(p) <= 256 &&                            /* registers */
           (p[TEAMS] - 1) * team * p[ITEM_N] <= slices_size(p); /* room to add the teams up */
}

/* In the order of the parameters; then the times, for sums of four bytes. */
static const struct known_tile known_tiles[] = {
    {{8, 128, 16, 8, 4, 32, 4}, {8.61, 207}},   {{16, 16, 64, 4, 4, 4, 8}, {3.53, 25}},
    {{16, 64, 32, 8, 4, 16, 4}, {7.74, 240}},   {{16, 128, 16, 8, 4, 32, 2}, {14.1, 241}},
    {{32, 32, 32, 8, 4, 8, 4}, {7.98, 243}},    {{32, 128, 8, 8, 4, 32, 1}, {25.4, 4}},
    {{32, 256, 8, 8, 8, 32, 1}, {46.7, 282}},   {{64, 64, 16, 8, 4, 16, 1}, {25.8, 107}},
    {{64, 128, 8, 8, 8, 4, 1}, {44.0, 900}},    {{64, 128, 8, 8, 8, 16, 1}, {42.7, 497}},
    {{64, 128, 16, 16, 8, 8, 4}, {45.1, 2760}}, {{64, 256, 8, 16, 8, 32, 1}, {84.8, 1370}},
    {{128, 8, 32, 4, 4, 2, 2}, {13.8, 218}},    {{128, 16, 16, 4, 4, 4, 1}, {21.7, 36}},
    {{128, 16, 32, 8, 4, 4, 2}, {18.1, 375}},   {{128, 32, 16, 8, 4, 8, 1}, {29.2, 127}},
    {{128, 48, 16, 8, 12, 4, 2}, {35.2, 1410}}, {{128, 64, 16, 8, 8, 8, 1}, {49.1, 597}},
    {{128, 128, 8, 16, 8, 8, 1}, {84.9, 1740}}, {{0}},
};

static struct tiling_estimate estimate_tiled(const struct clvet_plan *plan)
{
    enum { OTHER_REGISTERS = 40, LATENCY_NS = 310 };
    const size_t *p = plan->parameter, words = sum_bytes(plan) / 4;
    double area = (double)(p[TILE_M] * p[TILE_N]), sides = (double)(p[TILE_M] + p[TILE_N]);
    struct tile_times times =
        times_of_tile(plan, known_tiles, (struct tile_times){area / 200 + sides / 50, area / 10});
    if (words > 1 && p[LANES_N] > 4) /* their vectors no longer fit side by side in the banks */
        times.depth_ns *= 1.25;
    size_t held = p[ITEM_M] * p[ITEM_N] + 2 * (p[ITEM_M] + p[ITEM_N] + fetched_size(p));
    struct tiling tiling = {
        .m = p[TILE_M],
        .n = p[TILE_N],
        .k = p[TILE_K],
        .resident = groups_in_registers(tiled_group_size(p), held * words + OTHER_REGISTERS),
        .times = {times.depth_ns * (double)words, times.finish_ns * (double)words},
        .latency_ns = LATENCY_NS,
    };
    return estimate_tiling(plan, tiling);
}

static double tiled_ns(const struct clvet_plan *plan)
{
    bool fits = tiled_group_size(plan->parameter) <= plan->device.group_size &&
                slices_size(plan->parameter) * sum_bytes(plan) <= plan->device.local_bytes;
    return fits ? estimate_tiled(plan).ns : INFINITY;
}

/* On a CPU the family is only checked, and each setting would cost a build. */
static void choose_tiled(struct clvet_plan *plan)
{
    if (!plan->device.is_cpu)
        choose_tile(plan, known_tiles, tiled_ns);
}

static void plan_tiled(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    size_t tiles = clvet_divide_up(dim[M], p[TILE_M]) * clvet_divide_up(dim[N], p[TILE_N]);
    struct clvet_step step = {
        .kernel = "matmul_tiled",
        .items = {tiles * tiled_group_size(p)},
        .group = {tiled_group_size(p)},
        .local_bytes = slices_size(p) * sum_bytes(plan),
        .defines = {[OWN_DEFINES] = {"WHOLE_A", dim[K] % 4 == 0}, {"WHOLE_B", dim[N] % 4 == 0}},
    };
    launch_in_parts(plan, matmul_product(&plan->problem), step, estimate_tiled(plan).part_depth);
}

const struct clvet_family matmul_tiled = {
    .name = "tiled",
    .target = CLVET_GPU_SHAPED,
    .source = "matmul_tiled.cl",
    .parameters =
        {[TILE_M] = {"TILE_M", {4, 8, 16, 32, 48, 64, 128, 256}, .preset = 128, .cpu_preset = 32},
         [TILE_N] = {"TILE_N", {4, 8, 16, 32, 48, 64, 128, 256}, .preset = 128, .cpu_preset = 32},
         [TILE_K] = {"TILE_K", {4, 8, 16, 32, 64}, .preset = 8},
         [ITEM_M] = {"ITEM_M", {4, 8, 12, 16}, .preset = 8, .cpu_preset = 4},
         [ITEM_N] = {"ITEM_N", {4, 8, 12, 16}, .preset = 16, .cpu_preset = 4},
         [LANES_N] = {"LANES_N", {1, 2, 4, 8, 16, 32}, .preset = 4},
         [TEAMS] = {"TEAMS", {1, 2, 4, 8}, .preset = 1}},
    .valid = tiled_is_valid,
    .plan = plan_tiled,
    .choose = choose_tiled,
};
