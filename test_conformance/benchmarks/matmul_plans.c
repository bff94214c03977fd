/* The kernel families of matmul, except for those that have files of their own. */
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
           (m <= 12 && k <= 16) || (n <= 12 && k <= 4) || (n <= 8 && k <= 8);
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

/* The host kernel packs b too, into panels of 128 bytes. A few narrow rows would not repay that,
 * nor would a tiny b. */
static void plan_host(struct clvet_plan *plan)
{
    enum { TINY_B = 12, FEW_ROWS = 5 };
    const size_t *dim = plan->problem.dim;
    enum clvet_type scalar = clvet_type_info(plan->problem.type)->arithmetic;
    size_t panel = 128 / clvet_type_info(scalar)->size;
    if ((dim[N] < panel && dim[M] * dim[N] <= panel) || dim[N] * dim[K] <= TINY_B) {
        clvet_launch(plan, (struct clvet_step){.kernel = "matmul_naive"});
        return;
    }
    if (dim[M] <= FEW_ROWS) {
        clvet_launch(plan, (struct clvet_step){.kernel = "matmul_strips"});
        return;
    }
    uint64_t padded = clvet_round_up(dim[N], panel);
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
