/* One level of the CCSDS 9/7 wavelet transform: S/2 low-pass values, then S/2 high-pass ones. */
#include <clvet/workload.h>

#include <math.h>

enum { S };
enum { X, Y };

static const char *broken_rule(const size_t *dim)
{
    return dim[S] % 2 == 0 && dim[S] >= 6 ? NULL : "S must be even and at least 6";
}

/* With symmetry, a pair of outputs takes 5 + 4 products and 8 + 6 additions. */
static struct clvet_cost cost(const struct clvet_problem *problem)
{
    return (struct clvet_cost){.operations = 23.0 / 2 * (double)problem->dim[S]};
}

/* No output exceeds 2.25 times the largest sample, so integers of 30 bits have an answer. They
 * show a detour through float, and an overflow on the way. */
static void generate(const struct clvet_data *data)
{
    double most = data->problem.type == CLVET_I32 ? 0x1p29 : 1;
    clvet_fill_signed(data, X, most / 4, most);
}

/* x[centre + offset], mirrored about the end samples. */
static double sample(const struct clvet_data *data, size_t centre, int offset)
{
    int64_t last = (int64_t)data->problem.dim[S] - 1, at = (int64_t)centre + offset;
    return data->values[X][at < 0 ? -at : at > last ? 2 * last - at : at];
}

struct filter {
    int reach;
    double taps[5];
};

static const struct filter filters[] = {
    {4, {0.852698679009, 0.377402855613, -0.110624404418, -0.023849465020, 0.037828455507}},
    {3, {-0.788485616406, 0.418092273222, 0.040689417609, -0.064538882629}},
};

/* Even samples centre the low-pass filter and odd ones the high-pass. The bound is that of the sum
 * with one more rounding, for the taps. */
static void filter_samples(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    struct clvet_rounding rounding = clvet_rounding(data);
    for (size_t centre = begin; centre < end; centre++) {
        const struct filter *filter = &filters[centre % 2];
        double sum = 0, magnitude = 0;
        for (int t = -filter->reach; t <= filter->reach; t++) {
            double term = filter->taps[t < 0 ? -t : t] * sample(data, centre, t);
            sum += term;
            magnitude += fabs(term);
        }
        size_t at = centre % 2 * (data->problem.dim[S] / 2) + centre / 2;
        data->values[Y][at] = sum;
        data->bounds[Y][at] = clvet_sum_bound(rounding, 2 * (size_t)filter->reach + 2, magnitude);
    }
}

static double detail(const struct clvet_data *data, size_t j)
{
    double near = sample(data, 2 * j, 0) + sample(data, 2 * j, 2);
    double far = sample(data, 2 * j, -2) + sample(data, 2 * j, 4);
    return sample(data, 2 * j, 1) - floor(9.0 / 16 * near - 1.0 / 16 * far + 0.5);
}

/* Doubles hold these sixteenths exactly, so the reference has fractions where kernels shift. */
static void lift_pairs(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    size_t pairs = data->problem.dim[S] / 2;
    double previous = detail(data, begin > 0 ? begin - 1 : 0);
    for (size_t j = begin; j < end; j++) {
        double current = detail(data, j);
        data->values[Y][j] = sample(data, 2 * j, 0) - floor(-(previous + current) / 4 + 0.5);
        data->values[Y][pairs + j] = previous = current;
        data->bounds[Y][j] = data->bounds[Y][pairs + j] = 0;
    }
}

static void reference(const struct clvet_data *data)
{
    if (data->problem.type == CLVET_I32)
        clvet_parallel_for(data->problem.dim[S] / 2, 32, lift_pairs, data);
    else
        clvet_parallel_for(data->problem.dim[S], 32, filter_samples, data);
}

static void plan_naive(struct clvet_plan *plan)
{
    struct clvet_step step = {.kernel = "wavelet_naive", .items = {plan->problem.dim[S] / 2}};
    clvet_launch(plan, step);
}

enum { PAIRS, GROUP, WIDTH = GROUP }; /* a family has one of the last two */

/* A work-item for every PAIRS pairs of outputs. */
static void launch_pairs(struct clvet_plan *plan, const char *kernel, size_t group)
{
    struct clvet_step step = {
        .kernel = kernel,
        .items = {clvet_divide_up(plan->problem.dim[S] / 2, plan->parameter[PAIRS])},
        .group = {group},
    };
    clvet_launch(plan, step);
}

static void plan_vectors(struct clvet_plan *plan)
{
    launch_pairs(plan, "wavelet_vectors", plan->parameter[GROUP]);
}

static const struct clvet_family vectors = {
    .name = "vectors",
    .target = CLVET_GPU_SHAPED,
    .parameters = {[PAIRS] = {"PAIRS", {2, 4, 8}, .preset = 2},
                   [GROUP] = {"GROUP", {1, 4, 16, 32, 64, 128, 256}, .preset = 128}},
    .plan = plan_vectors,
};

static void plan_runs(struct clvet_plan *plan)
{
    launch_pairs(plan, "wavelet_runs", 1);
}

static const struct clvet_family runs = {
    .name = "runs",
    .target = CLVET_CPU_SHAPED,
    .parameters = {[PAIRS] = {"PAIRS", {256, 1024, 4096, 16384}, .preset = 4096},
                   [WIDTH] = {"WIDTH", {2, 4, 8, 16}, .preset = 4, .cpu_preset = 16}},
    .plan = plan_runs,
};

static const struct clvet_family naive = {"naive", .plan = plan_naive};
static const struct clvet_family host_naive = {"openmp", CLVET_HOST, .kernel = "wavelet_naive"};
static const struct clvet_family host_opt = {"openmp", CLVET_HOST, .kernel = "wavelet_opt"};

static const struct clvet_workload wavelet = {
    .name = "wavelet",
    .dimensions = {"S"},
    .types = {CLVET_F32, CLVET_F64, CLVET_I32},
    .buffers = {[X] = {"x", CLVET_INPUT, {"S"}}, [Y] = {"y", CLVET_OUTPUT, {"S"}}},
    .shapes = {.smoke = {"2062", "6", "40"},
               .standard = {"8", "8196", "65536", "200006"},
               .full = {"10", "12", "14", "8190", "8194", "4194310"},
               .bench = {"16777216"},
               .bench_large = {"67108864"}},
    .broken_rule = broken_rule,
    .cost = cost,
    .generate = generate,
    .reference = reference,
    .variants = {{"naive", {&naive, &host_naive}}, {"opt", {&vectors, &runs, &host_opt}}},
};

CLVET_REGISTER_WORKLOAD(wavelet);
