/* y[r,c] = Σ x[r+i−ρ, c+j−ρ]·h[i,j] with ρ = (K−1)/2, and zeros outside the image. */
#include "factors.h"
#include "layers.h"

#include <math.h>

enum { H, W, K };
enum { X, MASK, Y };

static const char *broken_rule(const size_t *dim)
{
    return dim[K] % 2 == 1 ? NULL : "K must be odd";
}

static size_t most_terms(const size_t *dim)
{
    return clvet_min(dim[K], dim[H]) * clvet_min(dim[K], dim[W]);
}

/* The pairs of places along one axis that are at most ρ apart. */
static double pairs(size_t length, size_t k)
{
    double reach = (double)clvet_min(k / 2, length - 1);
    return (double)length * (2 * reach + 1) - reach * (reach + 1);
}

static struct clvet_cost cost(const struct clvet_problem *problem)
{
    const size_t *dim = problem->dim;
    return (struct clvet_cost){.operations = 2 * pairs(dim[H], dim[K]) * pairs(dim[W], dim[K])};
}

/* The centre of the mask is negative, since a small image may meet no other part of it. */
static void generate(const struct clvet_data *data)
{
    const size_t *dim = data->problem.dim, taps = dim[K] * dim[K], pixels = dim[H] * dim[W];
    generate_factors(
        data,
        (struct products){{MASK, taps}, {X, pixels}, .terms = most_terms(dim), .sums = pixels});
    data->values[MASK][taps / 2] = -fabs(data->values[MASK][taps / 2]);
}

struct job {
    const struct clvet_data *data;
    struct convolution convolution;
};

static void convolve_rows(const void *context, size_t begin, size_t end)
{
    const struct job *job = context;
    struct clvet_rounding rounding = clvet_rounding(job->data);
    struct layer x = {job->data->values[X], NULL};
    for (size_t row = begin; row < end; row++)
        conv2d_layer(rounding, layer_of(job->data, Y), x, &job->convolution, row);
}

static void reference(const struct clvet_data *data)
{
    const size_t *dim = data->problem.dim;
    bool whole = clvet_is_whole(data, MASK) && clvet_is_whole(data, X);
    struct job job = {
        data, {dim[H], dim[W], dim[K], data->values[MASK], whole ? clvet_exact_limit(data) : -1}};
    clvet_parallel_for(dim[H], clvet_min(dim[W], 4096) * clvet_min(most_terms(dim), 4096),
                       convolve_rows, &job);
}

static void plan_naive(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim;
    launch_conv2d(plan, (struct layer_buffers){X, Y, MASK}, 1, dim[H], dim[W], dim[K]);
}

enum { PIECE, ROWS, ACROSS, DOWN };

/* A mask past PIECE is cut into equal pieces. */
static size_t piece_taps(const struct clvet_plan *plan)
{
    size_t k = plan->problem.dim[K];
    return clvet_divide_up(k, clvet_divide_up(k, plan->parameter[PIECE]));
}

static void launch_pieces(struct clvet_plan *plan, struct clvet_step step)
{
    step.defines[0] = (struct clvet_define){"TAPS", piece_taps(plan)};
    step.defines[1] = (struct clvet_define){"ONE_PIECE", piece_taps(plan) == plan->problem.dim[K]};
    clvet_launch(plan, step);
}

static void plan_tiled(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    size_t taps = piece_taps(plan), height = p[DOWN] * p[ROWS], group = p[ACROSS] * p[DOWN];
    size_t staged = (p[ACROSS] + taps - 1) * (height + taps - 1) + taps * clvet_round_up(taps, 4);
    struct clvet_step step = {
        .kernel = "conv2d_tiled",
        .items = {clvet_divide_up(dim[H], height) * clvet_divide_up(dim[W], p[ACROSS]) * group},
        .group = {group},
        .local_bytes = staged * clvet_type_info(plan->problem.type)->size,
    };
    launch_pieces(plan, step);
}

static bool tiled_is_valid(const struct clvet_plan *plan)
{
    return plan->parameter[ACROSS] * plan->parameter[DOWN] <= 256;
}

static const struct clvet_family tiled = {
    .name = "tiled",
    .target = CLVET_GPU_SHAPED,
    .parameters = {[PIECE] = {"PIECE", {4, 8, 16}, .preset = 16, .cpu_preset = 4},
                   [ROWS] = {"ROWS", {1, 4, 8, 16, 32}, .preset = 16, .cpu_preset = 4},
                   [ACROSS] = {"ACROSS", {1, 4, 16, 32, 64, 128}, .preset = 64, .cpu_preset = 16},
                   [DOWN] = {"DOWN", {1, 2, 4, 8}, .preset = 4, .cpu_preset = 2}},
    .valid = tiled_is_valid,
    .plan = plan_tiled,
};

enum { WIDTH = ROWS + 1, RUN };

static void plan_direct(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    struct clvet_step step = {
        .kernel = "conv2d_direct",
        .items = {clvet_divide_up(dim[H], p[ROWS]) * clvet_divide_up(dim[W], p[RUN])},
        .group = {1},
    };
    launch_pieces(plan, step);
}

static const struct clvet_family direct = {
    .name = "direct",
    .target = CLVET_CPU_SHAPED,
    .parameters = {[PIECE] = {"PIECE", {4, 8, 16}, .preset = 4},
                   [ROWS] = {"ROWS", {1, 2, 4, 8}, .preset = 4},
                   [WIDTH] = {"WIDTH", {1, 4, 8, 16}, .preset = 4, .cpu_preset = 16},
                   [RUN] = {"RUN", {16, 256, 1024, 4096}, .preset = 16, .cpu_preset = 4096}},
    .plan = plan_direct,
};

static const struct clvet_family naive = {"naive", .plan = plan_naive};
static const struct clvet_family host_naive = {"openmp", CLVET_HOST, .plan = plan_naive};
static const struct clvet_family host_opt = {"openmp", CLVET_HOST, .kernel = "conv2d_opt"};

static const struct clvet_workload conv2d = {
    .name = "conv2d",
    .dimensions = {"H", "W", "K"},
    .types = {CLVET_F32, CLVET_F64, CLVET_I32},
    .buffers = {[X] = {"x", CLVET_INPUT, {"H", "W"}},
                [MASK] = {"h", CLVET_INPUT, {"K", "K"}},
                [Y] = {"y", CLVET_OUTPUT, {"H", "W"}}},
    .shapes = {.smoke = {"19x67x3", "1x1x3", "5x11x17"},
               .standard = {"1153x131x3", "67x263x15", "1x10007x3", "2x401x259", "37x41x35"},
               .full = {"256x256x1", "509x1x5", "521x523x7", "1151x1153x3", "301x3x259",
                        "131x137x101"},
               .bench = {"4096x4096x3", "1024x1024x15"},
               .bench_large = {"8192x8192x3", "8192x8192x15"}},
    .broken_rule = broken_rule,
    .cost = cost,
    .generate = generate,
    .reference = reference,
    .variants = {{"naive", {&naive, &host_naive}}, {"opt", {&tiled, &direct, &host_opt}}},
};

CLVET_REGISTER_WORKLOAD(conv2d);
