/* The full convolution y[n] = Σ h[t]·x[n − t], with x zero outside. */
#include "factors.h"

#include <math.h>
#include <string.h>

enum { S, K, OUTPUTS };
enum { X, H, Y };

static size_t output_count(const size_t *dim)
{
    return dim[S] + dim[K] - 1;
}

static struct clvet_cost cost(const struct clvet_problem *problem)
{
    return (struct clvet_cost){.operations =
                                   2.0 * (double)problem->dim[S] * (double)problem->dim[K]};
}

static void generate(const struct clvet_data *data)
{
    const size_t *dim = data->problem.dim, terms = clvet_min(dim[S], dim[K]);
    generate_factors(
        data, (struct products){{X, dim[S]}, {H, dim[K]}, .terms = terms, .sums = dim[OUTPUTS]});
}

/* The kernels gather each output. The reference adds shifted, scaled copies of the longer input
 * into a block of y that stays in the cache. */
enum { BLOCK = 1024 };

struct convolution {
    const struct clvet_data *data;
    const double *shorter, *longer;
    size_t shorter_count, longer_count;
    double exact_up_to; /* the magnitude of a sum */
};

CLVET_WIDE_VECTORS static void add_scaled(double *restrict sums, double *restrict magnitudes,
                                          const double *values, double factor, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sums[i] += factor * values[i];
        magnitudes[i] += fabs(factor * values[i]);
    }
}

static void convolve_blocks(const void *context, size_t begin, size_t end)
{
    const struct convolution *c = context;
    size_t outputs = c->data->problem.dim[OUTPUTS];
    struct clvet_rounding rounding = clvet_rounding(c->data);
    for (size_t first = begin * BLOCK; first < end * BLOCK; first += BLOCK) {
        size_t past = clvet_min(first + BLOCK, outputs);
        double sums[BLOCK] = {0}, magnitudes[BLOCK] = {0};
        for (size_t shift = 0; shift < c->shorter_count; shift++) {
            size_t from = clvet_max(first, shift), to = clvet_min(past, shift + c->longer_count);
            if (from < to)
                add_scaled(sums + (from - first), magnitudes + (from - first),
                           c->longer + (from - shift), c->shorter[shift], to - from);
        }
        for (size_t n = first; n < past; n++) {
            size_t terms = clvet_min(c->shorter_count, clvet_min(n + 1, outputs - n));
            double magnitude = magnitudes[n - first];
            c->data->values[Y][n] = sums[n - first];
            c->data->bounds[Y][n] =
                magnitude <= c->exact_up_to ? 0 : clvet_sum_bound(rounding, terms, magnitude);
        }
    }
}

static void reference(const struct clvet_data *data)
{
    const size_t *dim = data->problem.dim;
    bool whole = clvet_is_whole(data, X) && clvet_is_whole(data, H);
    struct convolution convolution = {
        .data = data,
        .shorter = data->values[dim[K] <= dim[S] ? H : X],
        .longer = data->values[dim[K] <= dim[S] ? X : H],
        .shorter_count = clvet_min(dim[S], dim[K]),
        .longer_count = clvet_max(dim[S], dim[K]),
        .exact_up_to = whole ? clvet_exact_limit(data) : -1,
    };
    clvet_parallel_for(clvet_divide_up(dim[OUTPUTS], BLOCK),
                       clvet_min(convolution.shorter_count, 4096) * BLOCK, convolve_blocks,
                       &convolution);
}

/* The kernels take the taps to be the shorter input, and a convolution does not mind which is. */
static void launch_with_short_taps(struct clvet_plan *plan, struct clvet_step step)
{
    const size_t *dim = plan->problem.dim;
    bool swaps = dim[K] > dim[S];
    struct clvet_argument arguments[] = {clvet_buffer(swaps ? H : X), clvet_buffer(swaps ? X : H),
                                         clvet_buffer(Y), clvet_index(dim[swaps ? K : S]),
                                         clvet_index(dim[swaps ? S : K])};
    memcpy(step.arguments, arguments, sizeof arguments);
    clvet_launch(plan, step);
}

enum { GROUP, ITEM, TAPS };

static void plan_tiled(struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    struct clvet_step step = {
        .kernel = "fir_tiled",
        .items = {clvet_divide_up(plan->problem.dim[OUTPUTS], p[ITEM])},
        .group = {p[GROUP]},
        .local_bytes =
            (p[GROUP] * p[ITEM] + 2 * p[TAPS]) * clvet_type_info(plan->problem.type)->size,
    };
    launch_with_short_taps(plan, step);
}

static const struct clvet_family tiled = {
    .name = "tiled",
    .target = CLVET_GPU_SHAPED,
    .parameters =
        {[GROUP] = {"GROUP", {1, 4, 16, 32, 64, 128, 256}, .preset = 128, .cpu_preset = 32},
         [ITEM] = {"ITEM", {4, 8, 12, 20, 28}, .preset = 12, .cpu_preset = 4},
         [TAPS] = {"TAPS", {16, 64, 128, 256, 512}, .preset = 256, .cpu_preset = 64}},
    .plan = plan_tiled,
};

enum { RUN, RUNS, WIDTH };

static void plan_runs(struct clvet_plan *plan)
{
    struct clvet_step step = {
        .kernel = "fir_runs",
        .items = {clvet_divide_up(plan->problem.dim[OUTPUTS],
                                  plan->parameter[RUN] * plan->parameter[RUNS])},
        .group = {1},
    };
    launch_with_short_taps(plan, step);
}

/* Eight vectors of sums keep two FMA units busy. */
static void choose_runs(struct clvet_plan *plan)
{
    if (!plan->device.is_cpu || !clvet_has_vectors(&plan->device))
        return;
    size_t *p = plan->parameter;
    p[WIDTH] = clvet_native_lanes(&plan->device, clvet_type_info(plan->problem.type)->size);
    p[RUN] = 8 * p[WIDTH];
    p[RUNS] = p[RUN] == 128 ? 16 : 64;
}

static const struct clvet_family runs = {
    .name = "runs",
    .target = CLVET_CPU_SHAPED,
    .parameters = {[RUN] = {"RUN", {16, 32, 64, 128}, .preset = 16},
                   [RUNS] = {"RUNS", {1, 4, 16, 64}, .preset = 1},
                   [WIDTH] = {"WIDTH", {4, 8, 16}, .preset = 16}},
    .plan = plan_runs,
    .choose = choose_runs,
};

static void plan_host(struct clvet_plan *plan)
{
    launch_with_short_taps(plan, (struct clvet_step){.kernel = "fir_opt"});
}

static const struct clvet_family naive = {"naive", .kernel = "fir_naive"};
static const struct clvet_family host_naive = {"openmp", CLVET_HOST, .kernel = "fir_naive"};
static const struct clvet_family host_opt = {"openmp", CLVET_HOST, .plan = plan_host};

static const struct clvet_workload fir = {
    .name = "fir",
    .dimensions = {"S", "K"},
    .derived = {{"S+K-1", output_count}},
    .types = {CLVET_F32, CLVET_F64, CLVET_I32},
    .buffers = {[X] = {"x", CLVET_INPUT, {"S"}},
                [H] = {"h", CLVET_INPUT, {"K"}},
                [Y] = {"y", CLVET_OUTPUT, {"S+K-1"}}},
    .shapes = {.smoke = {"601x19", "1x1", "5x131"},
               .standard = {"65536x16", "100003x1", "5003x1153", "67x20011", "4099x4111"},
               .full = {"1x509", "1536x256", "4096x4096", "1000003x33", "20011x30011"},
               .bench = {"16777216x16", "1048576x512"},
               .bench_large = {"67108864x16", "16777216x512"}},
    .cost = cost,
    .generate = generate,
    .reference = reference,
    .variants = {{"naive", {&naive, &host_naive}}, {"opt", {&tiled, &runs, &host_opt}}},
};

CLVET_REGISTER_WORKLOAD(fir);
