/* The kernel families of matmul. */
#include "matmul.h"

enum { TILE_M, TILE_N, TILE_K, ITEM_M, ITEM_N, LANES_N, TEAMS };

static size_t tiled_group_size(const size_t *p)
{
    return p[TILE_M] / p[ITEM_M] * (p[TILE_N] / p[ITEM_N]) * p[TEAMS];
}

static bool tiled_is_valid(const struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    bool wide = clvet_type_info(plan->problem.type)->size == 8;
    size_t group = tiled_group_size(p);
    return p[ITEM_M] * p[ITEM_N] <= (wide ? 64 : 128) && /* registers */
           p[TILE_M] % p[ITEM_M] == 0 && p[TILE_N] % (p[ITEM_N] * p[LANES_N]) == 0 &&
           p[TILE_K] % (2 * p[TEAMS]) == 0 &&
           (p[TEAMS] - 1) * (p[TILE_M] / p[ITEM_M]) <= 2 * p[TILE_K] && /* room to add them up */
           p[TILE_M] * p[TILE_K] % (4 * group) == 0 && p[TILE_N] * p[TILE_K] % (4 * group) == 0;
}

/* Returns the buffer itself if it has the padded size already. */
static size_t pad_matrix(struct clvet_plan *plan, size_t buffer, size_t rows, size_t pitch)
{
    size_t extents[CLVET_MAX_AXES];
    clvet_buffer_extents(&plan->problem, buffer, extents);
    if (extents[0] == rows && extents[1] == pitch)
        return buffer;
    size_t padded = clvet_scratch(plan, buffer == A ? "padded a" : "padded b", plan->problem.type,
                                  (uint64_t)rows * pitch);
    struct clvet_step step = {
        .kernel = "matmul_pad",
        .items = {pitch / 4 * rows},
        .arguments = {clvet_buffer(buffer), clvet_buffer(padded), clvet_index(extents[0]),
                      clvet_index(extents[1]), clvet_index(rows), clvet_index(pitch)},
    };
    clvet_launch(plan, step);
    return padded;
}

static void plan_tiled(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    size_t scalar_bytes = clvet_type_info(clvet_type_info(plan->problem.type)->arithmetic)->size;
    size_t tiles = clvet_divide_up(dim[M], p[TILE_M]) * clvet_divide_up(dim[N], p[TILE_N]);
    size_t depth = clvet_round_up(dim[K], p[TILE_K]), pitch = clvet_round_up(dim[N], 4);
    size_t a = pad_matrix(plan, A, dim[M], depth), b = pad_matrix(plan, B, depth, pitch);
    struct clvet_step step = {
        .kernel = "matmul_tiled",
        .items = {tiles * tiled_group_size(p)},
        .group = {tiled_group_size(p)},
        .local_bytes = 2 * p[TILE_K] * (p[TILE_M] + 4 + p[TILE_N]) * scalar_bytes,
        .arguments = {clvet_buffer(a), clvet_buffer(b), clvet_buffer(C), clvet_index(dim[M]),
                      clvet_index(dim[N]), clvet_index(depth), clvet_index(pitch)},
    };
    clvet_launch(plan, step);
}

const struct clvet_family matmul_tiled = {
    .name = "tiled",
    .target = CLVET_GPU_SHAPED,
    .source = "matmul_tiled.cl",
    .parameters =
        {[TILE_M] = {"TILE_M", {4, 16, 32, 64, 128, 256}, .preset = 128, .cpu_preset = 32},
         [TILE_N] = {"TILE_N", {4, 16, 32, 64, 128, 256}, .preset = 128, .cpu_preset = 32},
         [TILE_K] = {"TILE_K", {4, 8, 16, 32}, .preset = 8},
         [ITEM_M] = {"ITEM_M", {4, 8, 16}, .preset = 8, .cpu_preset = 4},
         [ITEM_N] = {"ITEM_N", {4, 8, 16}, .preset = 16, .cpu_preset = 4},
         [LANES_N] = {"LANES_N", {1, 2, 4, 8, 16}, .preset = 4},
         [TEAMS] = {"TEAMS", {1, 2, 4}, .preset = 1}},
    .valid = tiled_is_valid,
    .plan = plan_tiled,
};

enum { ROWS, VECTORS, ROW_BLOCKS };
enum { PACKED_DEPTH = 64 }; /* rows of b that one work-item packs */

/* AVX2, with its vectors of 32 bytes, has 16 registers where AVX-512 and NEON have 32. */
static bool packed_is_valid(const struct clvet_plan *plan)
{
    return plan->device.vector_bytes != 32 || plan->parameter[VECTORS] <= 2;
}

static void plan_packed(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    enum clvet_type scalar = clvet_type_info(plan->problem.type)->arithmetic;
    size_t width =
        clvet_min(clvet_max(plan->device.vector_bytes / clvet_type_info(scalar)->size, 4), 16);
    width = (size_t)1 << clvet_log2(width);
    size_t panels = clvet_divide_up(dim[N], p[VECTORS] * width);
    size_t packed =
        clvet_scratch(plan, "packed b", scalar, (uint64_t)panels * p[VECTORS] * width * dim[K]);
    struct clvet_step step = {
        .kernel = "matmul_pack",
        .items = {clvet_divide_up(dim[K], PACKED_DEPTH) * panels},
        .group = {1},
        .defines = {{"WIDTH", width}, {"PACKED_DEPTH", PACKED_DEPTH}},
        .arguments = {clvet_buffer(A), clvet_buffer(B), clvet_buffer(packed), clvet_buffer(C),
                      clvet_index(dim[M]), clvet_index(dim[N]), clvet_index(dim[K])},
    };
    clvet_launch(plan, step);
    step.kernel = "matmul_packed";
    step.items[0] = clvet_divide_up(dim[M], p[ROWS] * p[ROW_BLOCKS]) * panels;
    clvet_launch(plan, step);
}

const struct clvet_family matmul_packed = {
    .name = "packed",
    .target = CLVET_CPU_SHAPED,
    .source = "matmul_packed.cl",
    .parameters = {[ROWS] = {"ROWS", {2, 4, 6, 8, 12}, .preset = 6},
                   [VECTORS] = {"VECTORS", {1, 2, 3, 4}, .preset = 2, .cpu_preset = 4},
                   [ROW_BLOCKS] = {"ROW_BLOCKS", {1, 4, 16, 64}, .preset = 4}},
    .valid = packed_is_valid,
    .plan = plan_packed,
};

/* The host kernel packs b too, into panels of 128 bytes. */
static void plan_host(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim;
    enum clvet_type scalar = clvet_type_info(plan->problem.type)->arithmetic;
    uint64_t padded = clvet_round_up(dim[N], 128 / clvet_type_info(scalar)->size);
    size_t panels = clvet_scratch(plan, "packed b", scalar, padded * dim[K]);
    struct clvet_step step = {
        .kernel = "matmul_opt",
        .arguments = {clvet_buffer(A), clvet_buffer(B), clvet_buffer(panels), clvet_buffer(C),
                      clvet_index(dim[M]), clvet_index(dim[N]), clvet_index(dim[K])},
    };
    clvet_launch(plan, step);
}

const struct clvet_family matmul_naive = {"naive", .kernel = "matmul_naive"};
const struct clvet_family matmul_host_naive = {"openmp", CLVET_HOST, .kernel = "matmul_naive"};
const struct clvet_family matmul_host_opt = {"openmp", CLVET_HOST, .plan = plan_host};
