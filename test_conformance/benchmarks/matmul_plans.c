/* The kernel families of matmul, except for those in matmul_tiled.c and matmul_tensor.c. */
#include "matmul.h"
#include "products.h"

struct matrix_product matmul_product(const struct clvet_problem *problem)
{
    return (struct matrix_product){problem->dim[M], problem->dim[N], problem->dim[K], A, B, C};
}

/* Where the smallest tiles would be mostly empty. */
static bool is_thin(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    (void)device;
    size_t m = problem->dim[M], n = problem->dim[N], k = problem->dim[K];
    return m <= 2 || n <= 2 || m * n <= 128 || (m <= 4 && k <= 64) || (n <= 4 && k <= 32) ||
           (m <= 12 && k <= 16) || (n <= 12 && k <= 4);
}

void choose_skinny_matmul(struct clvet_plan *plan)
{
    choose_skinny(plan, matmul_product(&plan->problem));
}

void plan_skinny_matmul(struct clvet_plan *plan)
{
    launch_skinny(plan, matmul_product(&plan->problem));
}

const struct clvet_family matmul_skinny = {SKINNY_MEMBERS, .plan = plan_skinny_matmul,
                                           .suits = is_thin, .choose = choose_skinny_matmul};

enum { ROWS, VECTORS, ROW_BLOCKS };
enum { PACKED_DEPTH = 64 }; /* rows of b that one work-item packs */

/* AVX2, with its vectors of 32 bytes, has 16 registers where AVX-512 and NEON have 32. */
static bool packed_is_valid(const struct clvet_plan *plan)
{
    return plan->device.vector_bytes != 32 || plan->parameter[VECTORS] <= 2;
}

/* Another setting costs a build, which a small product does not repay. */
static bool is_large(const struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim;
    return (double)clvet_round_up(dim[M], 8) * (double)clvet_round_up(dim[N], 64) * (double)dim[K] >
           1e8;
}

/* In lanes. */
static size_t vector_width(const struct clvet_plan *plan)
{
    return (size_t)1 << clvet_log2(
               clvet_min(clvet_max(plan->device.vector_bytes / sum_bytes(plan), 4), 16));
}

/* The device's own, unless that would leave half of the lanes empty. */
static size_t packed_width(const struct clvet_plan *plan)
{
    size_t width = vector_width(plan);
    while (is_large(plan) && width > 4 && width / 2 >= plan->problem.dim[N])
        width /= 2;
    return width;
}

/* Shrinks the block to a narrow or a low product. One vector a row needs more rows, to have as many
 * sums under way. */
static void choose_packed(struct clvet_plan *plan)
{
    enum { FEW_PANELS = 4, ITEMS_PER_UNIT = 4 };
    if (!plan->device.is_cpu || !is_large(plan))
        return;
    size_t *p = plan->parameter, m = plan->problem.dim[M];
    size_t most = plan->device.vector_bytes == 32 ? 2 : p[VECTORS];
    size_t vectors = clvet_divide_up(plan->problem.dim[N], packed_width(plan)),
           panels = clvet_divide_up(vectors, most);
    p[VECTORS] = clvet_divide_up(vectors, panels);
    size_t most_rows = p[VECTORS] == 1 ? 8 : p[ROWS], blocks = clvet_divide_up(m, most_rows);
    p[ROWS] = clvet_round_up(clvet_divide_up(m, blocks), 2);

    size_t blocks_each =
        blocks * panels / (ITEMS_PER_UNIT * clvet_max(plan->device.compute_units, 1));
    p[ROW_BLOCKS] = blocks_each < 4 ? 1 : blocks_each >= 256 && panels <= FEW_PANELS ? 64 : 4;
}

static void plan_packed(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter, width = packed_width(plan);
    enum clvet_type scalar = clvet_type_info(plan->problem.type)->arithmetic;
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
    .choose = choose_packed,
};

enum { STRIP_VECTORS, DEPTH };
enum { STRIP_ROWS = 8 };

static bool is_low(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    (void)device;
    return problem->dim[M] <= STRIP_ROWS && problem->dim[N] >= 64 && problem->dim[K] >= 16;
}

static bool streamed_is_valid(const struct clvet_plan *plan)
{
    return plan->problem.dim[N] >= vector_width(plan);
}

/* The strips are of one length, and as many for each compute unit. */
static void plan_streamed(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, vectors = clvet_divide_up(dim[N], vector_width(plan));
    size_t strips = clvet_round_up(clvet_divide_up(vectors, plan->parameter[STRIP_VECTORS]),
                                   clvet_max(plan->device.compute_units, 1));
    size_t each = clvet_divide_up(vectors, strips);
    struct clvet_step step = {
        .kernel = "matmul_streamed",
        .items = {clvet_divide_up(dim[M], STRIP_ROWS) * clvet_divide_up(vectors, each)},
        .group = {1},
        .defines = {{"WIDTH", vector_width(plan)}, {"ROWS", STRIP_ROWS}},
        .arguments = {clvet_buffer(A), clvet_buffer(B), clvet_buffer(C), clvet_index(dim[M]),
                      clvet_index(dim[N]), clvet_index(dim[K]), clvet_index(each)},
    };
    clvet_launch(plan, step);
}

const struct clvet_family matmul_streamed = {
    .name = "streamed",
    .target = CLVET_CPU_SHAPED,
    .source = "matmul_streamed.cl",
    .parameters = {[STRIP_VECTORS] = {"VECTORS", {2, 16, 32, 64}, .preset = 2, .cpu_preset = 64},
                   [DEPTH] = {"DEPTH", {2, 4, 8}, .preset = 2, .cpu_preset = 8}},
    .valid = streamed_is_valid,
    .plan = plan_streamed,
    .suits = is_low,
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
