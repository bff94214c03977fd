/* matmul of halves by NVIDIA's warp-group products. */
#include "matmul.h"
#include "products.h"

#include <math.h>

enum { TILE_M, TILE_N, STAGES, SLOTS };
enum { TILE_K = 64, ROW_BYTES = 2 * TILE_K, MAP_WORDS = 3 * 32 };

/* A kernel that is compiled for 9.0 alone may declare all of a compute unit's local memory, and not
 * just what the device reports for a work-group. So its step names none. */
enum { UNIT_LOCAL_BYTES = 228 * 1024, RESERVED_BYTES = 1024 };

static size_t group_size(const size_t *p)
{
    return 2 * p[TILE_M] + 32;
}

static size_t local_bytes(const size_t *p)
{
    size_t rows = p[STAGES] * (p[TILE_M] + p[TILE_N]) + p[SLOTS] * p[TILE_M];
    return rows * ROW_BYTES + 16 * p[STAGES] + RESERVED_BYTES;
}

static size_t resident_groups(const size_t *p)
{
    enum { OTHER_REGISTERS = 32 };
    return clvet_min(
        UNIT_LOCAL_BYTES / local_bytes(p),
        groups_in_registers(clvet_round_up(group_size(p), 128), p[TILE_N] / 2 + OTHER_REGISTERS));
}

/* In the order of the parameters; then the times. */
static const struct known_tile known_tiles[] = {
    {{64, 64, 6, 2}, {2.60, 30}},     {{64, 128, 8, 2}, {3.27, 30}},
    {{64, 256, 5, 2}, {5.18, 646}},   {{128, 64, 4, 1}, {4.62, 30}},
    {{128, 128, 6, 2}, {5.59, 400}},  {{128, 192, 5, 1}, {7.31, 949}},
    {{128, 256, 4, 2}, {9.19, 1200}}, {{192, 128, 5, 1}, {7.59, 949}},
    {{256, 128, 4, 1}, {9.55, 1687}}, {{0}},
};

/* The copy engine needs rows of whole chunks. */
static struct tiling_estimate estimate(const struct clvet_plan *plan, size_t a_pitch,
                                       size_t b_pitch)
{
    if (!is_whole_chunks(plan, a_pitch) || !is_whole_chunks(plan, b_pitch))
        return (struct tiling_estimate){.ns = INFINITY};
    const double elements_per_ns = 48, latency_ns = 100; /* from the second-level cache */
    const double ragged_ns = 0.12;                       /* for each element of c */
    const size_t *p = plan->parameter;
    double rows = (double)p[TILE_M], columns = (double)p[TILE_N];
    struct tile_times times = times_of_tile(
        plan, known_tiles, (struct tile_times){rows * columns / 3400, rows * columns / 25});
    double extra = rows * misalignment(plan, a_pitch) + columns * misalignment(plan, b_pitch);
    if (extra > 0)
        times.depth_ns = fmax(times.depth_ns, (rows + columns + extra) / elements_per_ns);
    if (!is_whole_chunks(plan, plan->problem.dim[N])) /* each row of a tile ends within sectors */
        times.finish_ns += ragged_ns * rows * (columns + TILE_K);
    return estimate_tiling(plan, (struct tiling){p[TILE_M], p[TILE_N], TILE_K, resident_groups(p),
                                                 times, latency_ns / (double)(p[STAGES] - 1)});
}

static double tiles_ns(const struct clvet_plan *plan)
{
    return best_route(plan, estimate).estimate.ns;
}

static bool is_valid(const struct clvet_plan *plan)
{
    enum { MOST_SUMS = 32768 }; /* half of all registers */
    const size_t *p = plan->parameter;
    return plan->device.builds_wgmma && plan->problem.type == CLVET_F16 && resident_groups(p) > 0 &&
           p[TILE_M] * p[TILE_N] <= MOST_SUMS && isfinite(tiles_ns(plan));
}

static void choose(struct clvet_plan *plan)
{
    choose_tile(plan, known_tiles, tiles_ns);
}

static void plan_tiles(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    struct route route = best_route(plan, estimate);
    size_t parts = clvet_divide_up(dim[K], route.estimate.part_depth);
    size_t tiles = clvet_divide_up(dim[M], p[TILE_M]) * clvet_divide_up(dim[N], p[TILE_N]);
    size_t groups =
        parts > 1 ? tiles : clvet_min(tiles, resident_groups(p) * plan->device.compute_units);
    size_t maps = clvet_scratch(plan, "tensor maps", CLVET_I32, MAP_WORDS * groups * parts);
    struct clvet_step step = {
        .kernel = "matmul_wgmma",
        .items = {groups * group_size(p)},
        .group = {group_size(p)},
        .defines = {[OWN_DEFINES] = {"WHOLE_C", is_whole_chunks(plan, dim[N])}},
        .arguments = {[OWN_ARGUMENTS] = clvet_index(route.a_pitch),
                      clvet_index(route.b_pitch),
                      clvet_buffer(maps)},
    };
    launch_padded(plan, step, route);
}

/* Thinner products would leave the smallest tile mostly empty, or not repay a padded copy. */
static bool suits(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    size_t m = problem->dim[M], n = problem->dim[N], k = problem->dim[K], chunk = CHUNK_BYTES / 2;
    return device->builds_wgmma && problem->type == CLVET_F16 && k >= 8 &&
           m >= (n % chunk && k > m ? 64 : 32) && n >= 48;
}

const struct clvet_family matmul_wgmma = {
    .name = "wgmma",
    .target = CLVET_GPU_SHAPED,
    .source = "matmul_wgmma.cl",
    .parameters = {[TILE_M] = {"TILE_M", {64, 128, 192, 256}, .preset = 128},
                   [TILE_N] = {"TILE_N", {64, 128, 192, 256}, .preset = 256},
                   [STAGES] = {"STAGES", {2, 3, 4, 5, 6, 8}, .preset = 4},
                   [SLOTS] = {"SLOTS", {1, 2, 4}, .preset = 2}},
    .valid = is_valid,
    .plan = plan_tiles,
    .suits = suits,
    .choose = choose,
};
