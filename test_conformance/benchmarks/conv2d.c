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

/* A small mask shares few loads among rows, so it does not repay sums that spill from 16 registers.
 */
static void choose_direct(struct clvet_plan *plan)
{
    if (plan->device.is_cpu && plan->device.vector_bytes < 64 && plan->problem.dim[K] <= 5)
        plan->parameter[ROWS] = 2;
}

static const struct clvet_family direct = {
    .name = "direct",
    .target = CLVET_CPU_SHAPED,
    .parameters = {[PIECE] = {"PIECE", {4, 8, 16}, .preset = 4},
                   [ROWS] = {"ROWS", {1, 2, 4, 8}, .preset = 4},
                   [WIDTH] = {"WIDTH", {1, 4, 8, 16}, .preset = 4, .cpu_preset = 16},
                   [RUN] = {"RUN", {16, 256, 1024, 4096}, .preset = 16, .cpu_preset = 4096}},
    .plan = plan_direct,
    .choose = choose_direct,
};

enum { GROUP, EACH = ROWS + 1 };
enum { MOST_FLAT_TAPS = 128 }; /* since its loops are unrolled */

/* Along an axis of the image, the taps that can meet it. */
static size_t taps_along(const size_t *dim, size_t axis)
{
    return clvet_min(dim[K], 2 * dim[axis] - 1);
}

static size_t flat_taps(const size_t *dim)
{
    return taps_along(dim, H) * taps_along(dim, W);
}

static bool flat_is_valid(const struct clvet_plan *plan)
{
    size_t taps = flat_taps(plan->problem.dim),
           pixels = plan->parameter[ROWS] * plan->parameter[EACH];
    return taps <= MOST_FLAT_TAPS && pixels <= 16 && pixels * taps <= 4 * MOST_FLAT_TAPS;
}

static double share_filled(size_t length, size_t tile)
{
    return (double)length / (double)clvet_round_up(length, tile);
}

/* Where many tiles of `tiled` would lie over an edge. With few taps, that family is ahead only if
 * the rows are also many, long, and whole lines of the cache. */
static bool suits_flat(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    enum { TILE = 64, FEW_TAPS = 9, LONG_SIDE = 1024 };
    const size_t *dim = problem->dim;
    if (flat_taps(dim) > MOST_FLAT_TAPS)
        return false;
    if (device->is_cpu)
        return dim[W] < 16;
    double filled = share_filled(dim[H], TILE) * share_filled(dim[W], TILE);
    if (flat_taps(dim) > FEW_TAPS)
        return filled < 0.7;
    return filled < 0.95 || clvet_min(dim[H], dim[W]) < LONG_SIDE || dim[W] % 32 != 0;
}

/* Stacks are of equal height. In a narrow image they are lower, since they lie between neighbours.
 */
static void choose_flat(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim;
    if (plan->device.is_cpu)
        return;
    size_t *p = plan->parameter, most = dim[W] <= 2 ? 2 : dim[W] < 8 ? 4 : dim[K] <= 3 ? 5 : 8;
    p[ROWS] = clvet_divide_up(dim[H], clvet_divide_up(dim[H], most));
    p[EACH] = p[ROWS] == 1 ? 8 : p[ROWS] <= 3 ? 4 : dim[K] <= 3 ? 2 : 1;
}

static void plan_flat(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    enum { LONG_ROW = 65536 };
    size_t stacks_down = clvet_divide_up(dim[H], p[ROWS]),
           streams = dim[W] >= LONG_ROW ? stacks_down : 1;
    size_t groups = clvet_divide_up(stacks_down * dim[W], p[GROUP] * p[EACH]);
    size_t shown =
        (p[ROWS] + taps_along(dim, H) - 1) * (p[GROUP] * p[EACH] + taps_along(dim, W) - 1);
    struct clvet_step step = {
        .kernel = "conv2d_flat",
        .items = {clvet_round_up(groups, streams) * p[GROUP]},
        .group = {p[GROUP]},
        .local_bytes = shown * clvet_type_info(plan->problem.type)->size,
        .defines = {{"TAPS_DOWN", taps_along(dim, H)}, {"TAPS_ACROSS", taps_along(dim, W)}},
        .arguments = {clvet_buffer(X), clvet_buffer(MASK), clvet_buffer(Y), clvet_index(dim[H]),
                      clvet_index(dim[W]), clvet_index(dim[K]), clvet_index(streams)},
    };
    clvet_launch(plan, step);
}

static const struct clvet_family flat = {
    .name = "flat",
    .source = "conv2d_flat.cl",
    .parameters = {[GROUP] = {"GROUP", {1, 16, 64, 128, 256}, .preset = 128},
                   [ROWS] = {"ROWS", {1, 2, 3, 4, 5, 6, 7, 8}, .preset = 8, .cpu_preset = 1},
                   [EACH] = {"EACH", {1, 2, 4, 8}, .preset = 1}},
    .valid = flat_is_valid,
    .plan = plan_flat,
    .suits = suits_flat,
    .choose = choose_flat,
};

enum { NARROW_EACH = GROUP + 1, NARROW_WIDTH };

static bool narrow_is_valid(const struct clvet_plan *plan)
{
    return flat_taps(plan->problem.dim) * plan->parameter[NARROW_EACH] <= MOST_FLAT_TAPS;
}

/* More taps or longer rows would ask too much of the first cache. */
static bool suits_narrow(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    size_t taps = flat_taps(problem->dim);
    return !device->is_cpu && taps <= 25 && problem->dim[W] <= (taps <= 9 ? 1023 : 256);
}

static void plan_narrow(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    struct clvet_step step = {
        .kernel = "conv2d_narrow",
        .items = {clvet_divide_up(dim[H] * dim[W], p[NARROW_EACH] * p[NARROW_WIDTH])},
        .group = {p[GROUP]},
        .defines = {{"TAPS_DOWN", taps_along(dim, H)},
                    {"TAPS_ACROSS", taps_along(dim, W)},
                    {"SKEW", dim[W] % p[NARROW_WIDTH]}},
    };
    clvet_launch(plan, step);
}

static const struct clvet_family narrow = {
    .name = "narrow",
    .target = CLVET_GPU_SHAPED,
    .source = "conv2d_narrow.cl",
    .parameters = {[GROUP] = {"GROUP", {1, 16, 64, 128, 256}, .preset = 128},
                   [NARROW_EACH] = {"EACH", {1, 2, 4}, .preset = 2},
                   [NARROW_WIDTH] = {"WIDTH", {1, 2, 4}, .preset = 4}},
    .valid = narrow_is_valid,
    .plan = plan_narrow,
    .suits = suits_narrow,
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
               .standard = {"1153x131x3", "67x263x15", "1x10007x3", "2x401x259", "37x41x35",
                            "2003x5x3"},
               .full = {"256x256x1", "509x1x5", "521x523x7", "1151x1153x3", "301x3x259",
                        "131x137x101", "17x70001x3"},
               .bench = {"4096x4096x3", "1024x1024x15", "1048576x13x3"},
               .bench_large = {"8192x8192x3", "8192x8192x15"}},
    .broken_rule = broken_rule,
    .cost = cost,
    .generate = generate,
    .reference = reference,
    .variants = {{"naive", {&naive, &host_naive}},
                 {"opt", {&narrow, &flat, &tiled, &direct, &host_opt}}},
};

CLVET_REGISTER_WORKLOAD(conv2d);
