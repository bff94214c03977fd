/* relu and lrn, in which an element of y depends on one element of x alone. */
#include "layers.h"

#include <math.h>

enum { H, W };
enum { X, Y };

/* A workload's `context`. */
struct elementwise {
    void (*layer)(struct clvet_rounding rounding, struct layer y, struct layer x, size_t count);
    const char *naive_kernel;
};

static const struct elementwise *kind_of(const struct clvet_problem *problem)
{
    return problem->workload->context;
}

/* Integers are so large that a detour through float shows. A negative element leaves no trace in y,
 * so both ends are positive, where kernels lose elements, and the one after the first is not. */
static void generate_relu(const struct clvet_data *data)
{
    double *x = data->values[X], most = data->problem.type == CLVET_I32 ? INT32_MAX : 100;
    size_t count = clvet_element_count(&data->problem, X);
    clvet_fill_signed(data, X, most / 1000, most);
    if (count != 2)
        x[0] = fabs(x[0]);
    if (count > 2)
        x[1] = -fabs(x[1]);
}

/* 0.001·x² passes the other term of the base at |x| = 45. */
static void generate_lrn(const struct clvet_data *data)
{
    clvet_fill_signed(data, X, 1, 200);
}

static void map_range(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    struct layer x = {data->values[X] + begin, NULL}, y = layer_from(layer_of(data, Y), begin);
    kind_of(&data->problem)->layer(clvet_rounding(data), y, x, end - begin);
}

static void reference(const struct clvet_data *data)
{
    clvet_parallel_for(clvet_element_count(&data->problem, X), 8, map_range, data);
}

static void plan_naive(struct clvet_plan *plan)
{
    launch_elementwise(plan, (struct layer_buffers){X, Y}, kind_of(&plan->problem)->naive_kernel,
                       clvet_element_count(&plan->problem, X));
}

enum { GROUP, VECTORS, WIDTH };

/* A GPU moves at most 16 bytes in an instruction. With wider vectors, neighbours would leave gaps.
 */
static bool vectors_is_valid(const struct clvet_plan *plan)
{
    return plan->device.is_cpu ||
           plan->parameter[WIDTH] * clvet_type_info(plan->problem.type)->size <= 16;
}

static void plan_vectors(struct clvet_plan *plan)
{
    const size_t count = clvet_element_count(&plan->problem, X), *p = plan->parameter;
    struct clvet_step step = {
        .kernel = "elementwise",
        .items = {clvet_divide_up(count, p[VECTORS] * p[WIDTH])},
        .group = {p[GROUP]},
        .arguments = {clvet_buffer(X), clvet_buffer(Y), clvet_index(count)},
    };
    clvet_launch(plan, step);
}

/* A GPU moves 16 bytes in one instruction. Of wider vectors, each would take half of every sector.
 */
static void choose_vectors(struct clvet_plan *plan)
{
    if (!plan->device.is_cpu)
        plan->parameter[WIDTH] = 16 / clvet_type_info(plan->problem.type)->size;
}

static const struct clvet_family vectors = {
    .name = "vectors",
    .parameters = {[GROUP] = {"GROUP", {1, 16, 64, 128, 256}, .preset = 256},
                   [VECTORS] = {"VECTORS", {1, 2, 4, 8}, .preset = 2, .cpu_preset = 1},
                   [WIDTH] = {"WIDTH", {1, 2, 4, 8, 16}, .preset = 4, .cpu_preset = 16}},
    .valid = vectors_is_valid,
    .plan = plan_vectors,
    .choose = choose_vectors,
};

static const struct clvet_family naive = {"naive", .plan = plan_naive};
static const struct clvet_family host_naive = {"openmp", CLVET_HOST, .plan = plan_naive};
static const struct clvet_family host_relu = {"openmp", CLVET_HOST, .kernel = "relu_opt"};
static const struct clvet_family host_lrn = {"openmp", CLVET_HOST, .kernel = "lrn_opt"};

#define ELEMENTWISE_MEMBERS                                                                        \
    .dimensions = {"H", "W"},                                                                      \
    .buffers = {[X] = {"x", CLVET_INPUT, {"H", "W"}}, [Y] = {"y", CLVET_OUTPUT, {"H", "W"}}},      \
    .shapes = {.smoke = {"67x65", "1x1", "3x5"},                                                   \
               .standard = {"256x256", "1x10007", "1153x131"},                                     \
               .full = {"10007x1", "1151x1153", "2x1000003"},                                      \
               .bench = {"4096x4096"},                                                             \
               .bench_large = {"8192x8192"}},                                                      \
    .reference = reference

static const struct clvet_workload relu = {
    .name = "relu",
    .types = {CLVET_F32, CLVET_F64, CLVET_I32},
    .context = &(const struct elementwise){relu_layer, "relu_naive"},
    .generate = generate_relu,
    .variants = {{"naive", {&naive, &host_naive}}, {"opt", {&vectors, &host_relu}}},
    ELEMENTWISE_MEMBERS,
};

static const struct clvet_workload lrn = {
    .name = "lrn",
    .types = {CLVET_F32, CLVET_F64},
    .context = &(const struct elementwise){lrn_layer, "lrn_naive"},
    .generate = generate_lrn,
    .variants = {{"naive", {&naive, &host_naive}}, {"opt", {&vectors, &host_lrn}}},
    ELEMENTWISE_MEMBERS,
};

CLVET_REGISTER_WORKLOAD(relu);
CLVET_REGISTER_WORKLOAD(lrn);
