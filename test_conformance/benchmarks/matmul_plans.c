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
