/* matmul on NVIDIA's matrix units. */
#include "matmul.h"
#include "products.h"

#include <math.h>

enum { WARPS_M, WARPS_N, WARP_M, WARP_N, DEPTH_BYTES, STAGES, SPAN, GENERATION };
enum { LANES = 32 };

/* The first compute capability with the instructions that the kernel uses for a type. */
static size_t first_generation(enum clvet_type type)
{
    return type == CLVET_F16 ? 75 : 80;
}

static const char *lacks(const struct clvet_limits *device, enum clvet_type type)
{
    if (device->nvidia_capability >= first_generation(type))
        return NULL;
    return type == CLVET_F16 ? "NVIDIA's matrix units for f16 (compute capability 7.5)"
                             : "NVIDIA's matrix units for f64 (compute capability 8.0)";
}

static size_t group_size(const size_t *p)
{
    return LANES * p[WARPS_M] * p[WARPS_N];
}

static size_t sum_registers(const struct clvet_plan *plan)
{
    return plan->parameter[WARP_M] * plan->parameter[WARP_N] / LANES * sum_bytes(plan) / 4;
}

static bool is_valid(const struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    size_t bytes_at_once = CHUNK_BYTES * group_size(p);
    return p[GENERATION] >= first_generation(plan->problem.type) &&
           p[GENERATION] <= plan->device.nvidia_capability && sum_registers(plan) <= 128 &&
           sum_registers(plan) * group_size(p) <= 32768 && /* half of all */
           (p[STAGES] - 1) % p[SPAN] == 0 &&
           p[WARPS_M] * p[WARP_M] * p[SPAN] * p[DEPTH_BYTES] % bytes_at_once == 0 &&
           p[WARPS_N] * p[WARP_N] * p[DEPTH_BYTES] % bytes_at_once == 0;
}

/* The slices, or the strips that take their place at the end. */
static size_t local_bytes(const struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    size_t lines =
        (p[STAGES] - 1 + p[SPAN]) * p[WARPS_M] * p[WARP_M] + p[STAGES] * p[WARPS_N] * p[WARP_N];
    return clvet_max(lines * p[DEPTH_BYTES],
                     p[WARPS_M] * p[WARPS_N] * 8 * (p[WARP_N] + 8) * sum_bytes(plan));
}

/* In the order of the parameters; then the times, for halves. */
static const struct known_tile known_tiles[] = {
    {{1, 2, 16, 64, 64, 2, 1}, {5.71, 135}},
    {{1, 4, 16, 16, 128, 4, 1}, {2.90, 260}},
    {{1, 4, 32, 16, 128, 3, 1}, {3.10, 335}},
    {{1, 4, 32, 32, 64, 4, 1}, {5.51, 435}},
    {{1, 4, 48, 32, 64, 3, 2}, {5.56, 768}},
    {{1, 4, 80, 32, 64, 3, 2}, {7.50, 1100}},
    {{2, 1, 32, 16, 64, 3, 1}, {2.91, 130}},
    {{2, 2, 32, 32, 64, 5, 2}, {3.80, 656}},
    {{2, 2, 32, 64, 64, 3, 1}, {6.36, 736}},
    {{2, 2, 48, 64, 64, 3, 1}, {8.58, 1170}},
    {{2, 2, 64, 32, 64, 3, 1}, {6.60, 867}},
    {{2, 2, 64, 64, 32, 5, 2}, {9.90, 1560}},
    {{2, 2, 64, 64, 64, 3, 1}, {9.40, 1560}},
    {{2, 4, 64, 64, 32, 3, 2}, {20.9, 3100}},
    {{4, 1, 16, 32, 128, 3, 1}, {3.15, 288}},
    {{4, 1, 32, 32, 64, 4, 1}, {6.55, 415}},
    {{0}},
};

static size_t piece_bytes(const struct clvet_plan *plan, size_t pitch)
{
    return run_in(pitch * element_bytes(plan), CHUNK_BYTES);
}

/* Rows of an odd number of halves pass through registers, and that looks only one slice ahead. */
static struct tiling_estimate estimate(const struct clvet_plan *plan, size_t a_pitch,
                                       size_t b_pitch)
{
    enum { OTHER_REGISTERS = 40, UNIT_LOCAL_BYTES = 228000, LATENCY_NS = 450 };
    const size_t *p = plan->parameter;
    struct tiling tiling = {p[WARPS_M] * p[WARP_M], p[WARPS_N] * p[WARP_N],
                            p[DEPTH_BYTES] / element_bytes(plan)};
    size_t registers = sum_registers(plan) + (p[WARP_M] + p[WARP_N]) / 2 + OTHER_REGISTERS;
    tiling.resident = clvet_min(groups_in_registers(group_size(p), registers),
                                clvet_max(UNIT_LOCAL_BYTES / local_bytes(plan), 1));

    double sides = (double)(tiling.m + tiling.n), scale = (double)element_bytes(plan) / 2;
    double extra = misalignment(plan, a_pitch) * (double)tiling.m +
                   misalignment(plan, b_pitch) * (double)tiling.n;
    tiling.times = times_of_tile(
        plan, known_tiles, (struct tile_times){sides / 25, (double)(tiling.m * tiling.n) / 10});
    tiling.times.depth_ns *= scale * (1 + extra / sides);
    tiling.times.finish_ns *= scale;
    bool is_direct = p[GENERATION] >= 80 && piece_bytes(plan, a_pitch | b_pitch) >= 4;
    tiling.latency_ns = LATENCY_NS / (is_direct ? (double)(p[STAGES] - 1) : 1);
    return estimate_tiling(plan, tiling);
}

static double tiles_ns(const struct clvet_plan *plan)
{
    bool fits = group_size(plan->parameter) <= plan->device.group_size &&
                local_bytes(plan) <= plan->device.local_bytes;
    return fits ? best_route(plan, estimate).estimate.ns : INFINITY;
}

static void choose(struct clvet_plan *plan)
{
    size_t capability = plan->device.nvidia_capability;
    plan->parameter[GENERATION] = capability >= 90 ? 90 : capability >= 80 ? 80 : 75;
    choose_tile(plan, known_tiles, tiles_ns);
}

static void plan_tiles(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    size_t tiles = clvet_divide_up(dim[M], p[WARPS_M] * p[WARP_M]) *
                   clvet_divide_up(dim[N], p[WARPS_N] * p[WARP_N]);
    struct route route = best_route(plan, estimate);
    size_t result_bytes =
        route.estimate.part_depth < dim[K] ? sum_bytes(plan) : element_bytes(plan);
    struct clvet_step step = {
        .kernel = "matmul_tensor",
        .items = {tiles * group_size(p)},
        .group = {group_size(p)},
        .local_bytes = local_bytes(plan),
        .defines = {[OWN_DEFINES] = {"A_PIECE", piece_bytes(plan, route.a_pitch)},
                    {"B_PIECE", piece_bytes(plan, route.b_pitch)},
                    {"WIDTH", run_in(dim[N], CHUNK_BYTES / result_bytes)}},
        .arguments = {[OWN_ARGUMENTS] = clvet_index(route.a_pitch), clvet_index(route.b_pitch)},
    };
    launch_padded(plan, step, route);
}

static const struct clvet_family mma = {
    .name = "mma",
    .target = CLVET_GPU_SHAPED,
    .source = "matmul_tensor.cl",
    .parameters = {[WARPS_M] = {"WARPS_M", {1, 2, 4}, .preset = 2},
                   [WARPS_N] = {"WARPS_N", {1, 2, 4}, .preset = 2},
                   [WARP_M] = {"WARP_M", {16, 32, 48, 64, 80}, .preset = 64},
                   [WARP_N] = {"WARP_N", {16, 32, 64}, .preset = 64},
                   [DEPTH_BYTES] = {"DEPTH_BYTES", {32, 64, 128}, .preset = 32},
                   [STAGES] = {"STAGES", {2, 3, 4, 5, 7}, .preset = 5},
                   [SPAN] = {"SPAN", {1, 2, 4}, .preset = 2},
                   [GENERATION] = {"GENERATION", {75, 80, 90}, .preset = 90}},
    .valid = is_valid,
    .plan = plan_tiles,
    .choose = choose,
};

/* Where fragments of 16 × 16 would be nearly empty, the matrix units have nothing to give. What is
 * left is their fast copies, and those need the rows of the larger matrix to be whole chunks. */
static bool is_thin(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    (void)device;
    size_t m = problem->dim[M], n = problem->dim[N], k = problem->dim[K], side = clvet_min(m, n);
    size_t row = m < n ? n : k;
    bool is_whole = row * clvet_type_info(problem->type)->size % CHUNK_BYTES == 0;
    return n == 1 || k <= (n % 2 ? 5 : 7) || m * n <= 64 || (side <= 4 && k <= 32) ||
           (side <= 64 && k <= 8) || (!is_whole && (side <= (row % 2 ? 4 : 8) || m * n <= 96));
}

static const struct clvet_family skinny = {SKINNY_MEMBERS, .plan = plan_skinny_matmul,
                                           .suits = is_thin, .choose = choose_skinny_matmul};

static const struct clvet_variant tensor = {
    "tensor", {&skinny, &matmul_wgmma, &mma}, {CLVET_F16, CLVET_F64}, .lacks = lacks};

CLVET_REGISTER_VARIANT(matmul, tensor);
