/* The family of gauss for small matrices on CPUs: vectors lie along the right-hand sides. */
#include "gauss.h"

enum { WIDTH, VECTORS, RUN };
enum { LARGEST = 128 }; /* since one work-item factorises it */

static bool strips_are_valid(const struct clvet_plan *plan)
{
    return plan->problem.dim[N] <= LARGEST;
}

static bool suits_strips(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    return clvet_has_vectors(device) && problem->dim[N] <= LARGEST;
}

static void choose_strips(struct clvet_plan *plan)
{
    size_t *p = plan->parameter;
    p[WIDTH] = clvet_native_lanes(&plan->device, clvet_type_info(plan->problem.type)->size);
    if (plan->problem.dim[R] >= 256 * p[VECTORS] * p[WIDTH])
        p[RUN] = 16;
}

static void plan_strips(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    size_t factors = clvet_scratch(plan, "factors", plan->problem.type, dim[N] * dim[N]);
    size_t origins = clvet_scratch(plan, "rows' origins", CLVET_I32, dim[N]);
    struct clvet_step step = {
        .kernel = "gauss_factorise",
        .items = {1},
        .group = {1},
        .defines = {{"LARGEST", LARGEST}},
        .arguments = {clvet_buffer(A), clvet_buffer(B), clvet_buffer(X), clvet_buffer(factors),
                      clvet_buffer(origins), clvet_index(dim[N]), clvet_index(dim[R])},
    };
    clvet_launch(plan, step);
    step.kernel = "gauss_strips";
    step.items[0] = clvet_divide_up(dim[R], p[WIDTH] * p[VECTORS] * p[RUN]);
    clvet_launch(plan, step);
}

const struct clvet_family gauss_strips = {
    .name = "strips",
    .target = CLVET_CPU_SHAPED,
    .source = "gauss_strips.cl",
    .parameters = {[WIDTH] = {"WIDTH", {4, 8, 16}, .preset = 4},
                   [VECTORS] = {"VECTORS", {1, 2, 4, 8}, .preset = 1, .cpu_preset = 8},
                   [RUN] = {"RUN", {1, 16}, .preset = 1}},
    .valid = strips_are_valid,
    .plan = plan_strips,
    .suits = suits_strips,
    .choose = choose_strips,
};
