/* y is the top-left corner of x, with zeros wherever x does not reach. */
#include <clvet/workload.h>

#include <string.h>

enum { H, W, H2, W2 };
enum { X, Y };

static size_t kept_count(const size_t *dim)
{
    return clvet_min(dim[H], dim[H2]) * clvet_min(dim[W], dim[W2]);
}

/* What a crop leaves out need not be read. */
static struct clvet_cost cost(const struct clvet_problem *problem)
{
    double elements = (double)kept_count(problem->dim) + (double)clvet_element_count(problem, Y);
    return (struct clvet_cost){.bytes = elements * (double)clvet_type_info(problem->type)->size};
}

/* No input is zero, so none can pass for padding. */
static void generate(const struct clvet_data *data)
{
    clvet_fill_signed(data, X, 1, 1000);
}

static void pad_rows(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    const size_t *dim = data->problem.dim;
    size_t components = clvet_type_info(data->problem.type)->components;
    size_t from = dim[W] * components, to = dim[W2] * components;
    memset(data->values[Y] + begin * to, 0, (end - begin) * to * sizeof(double));
    memset(data->bounds[Y] + begin * to, 0, (end - begin) * to * sizeof(double));
    for (size_t row = begin; row < clvet_min(end, dim[H]); row++)
        memcpy(data->values[Y] + row * to, data->values[X] + row * from,
               clvet_min(from, to) * sizeof(double));
}

static void reference(const struct clvet_data *data)
{
    clvet_parallel_for(data->problem.dim[H2], data->problem.dim[W2], pad_rows, data);
}

enum { DIMX, DIMY, WPTX, WPTY };

/* Tiles are numbered along the first axis alone, since a GPU may allow few work-groups along the
 * second. */
static void plan_tiled(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    size_t across = clvet_divide_up(dim[W2], p[DIMX] * p[WPTX]);
    size_t down = clvet_divide_up(dim[H2], p[DIMY] * p[WPTY]);
    struct clvet_step step = {
        .kernel = "pad_tiled",
        .items = {across * down * p[DIMX], p[DIMY]},
        .group = {p[DIMX], p[DIMY]},
    };
    clvet_launch(plan, step);
}

/* A GPU is fastest with 16 bytes under way for each work-item. */
static size_t elements_each(const struct clvet_plan *plan)
{
    return plan->device.is_cpu ? 1 : 16 / clvet_type_info(plan->problem.type)->size;
}

static void choose_tiled(struct clvet_plan *plan)
{
    plan->parameter[WPTX] = elements_each(plan);
}

static const struct clvet_family tiled = {
    .name = "tiled",
    .parameters =
        {[DIMX] = {"PAD_DIMX", {1, 4, 8, 16, 32, 64, 128, 256}, .preset = 128, .cpu_preset = 256},
         [DIMY] = {"PAD_DIMY", {1, 2, 4, 8, 16, 32}, .preset = 2, .cpu_preset = 1},
         [WPTX] = {"PAD_WPTX", {1, 2, 4, 8}, .preset = 4, .cpu_preset = 1},
         [WPTY] = {"PAD_WPTY", {1, 2, 4, 8}, .preset = 1}},
    .plan = plan_tiled,
    .choose = choose_tiled,
};

enum { GROUP, EACH };

/* Unless the rows are whole tiles, or on a CPU unless they are long or few. */
static bool suits_flat(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    const size_t *dim = problem->dim;
    return device->is_cpu ? dim[W2] < 128 && dim[H2] >= 128 : dim[W2] % 512 != 0 || dim[H2] < 16;
}

/* Zeros need no load, so more elements keep as many loads under way. */
static void choose_flat(struct clvet_plan *plan)
{
    size_t to = clvet_element_count(&plan->problem, Y);
    size_t each = elements_each(plan);
    bool has_many_zeros = kept_count(plan->problem.dim) < to - to / 4;
    plan->parameter[EACH] = has_many_zeros && each > 1 ? 2 * each : each;
}

static void plan_flat(struct clvet_plan *plan)
{
    struct clvet_step step = {
        .kernel = "pad_flat",
        .items = {clvet_divide_up(clvet_element_count(&plan->problem, Y), plan->parameter[EACH])},
        .group = {plan->parameter[GROUP]},
    };
    clvet_launch(plan, step);
}

static const struct clvet_family flat = {
    .name = "flat",
    .source = "pad_flat.cl",
    .parameters = {[GROUP] = {"GROUP", {1, 16, 64, 128, 256}, .preset = 256},
                   [EACH] = {"EACH", {1, 2, 4, 8, 16}, .preset = 4, .cpu_preset = 1}},
    .plan = plan_flat,
    .suits = suits_flat,
    .choose = choose_flat,
};

enum { RUN };

static void plan_runs(struct clvet_plan *plan)
{
    struct clvet_step step = {
        .kernel = "pad_runs",
        .items = {clvet_divide_up(clvet_element_count(&plan->problem, Y), plan->parameter[RUN])},
        .group = {1},
    };
    clvet_launch(plan, step);
}

static bool has_runs(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    (void)device;
    return problem->dim[W2] > 1;
}

static const struct clvet_family runs = {
    .name = "runs",
    .target = CLVET_CPU_SHAPED,
    .source = "pad_runs.cl",
    .parameters = {[RUN] = {"RUN", {16, 1024, 8192, 65536}, .preset = 16, .cpu_preset = 8192}},
    .plan = plan_runs,
    .suits = has_runs,
};

static const struct clvet_family naive = {"naive", .kernel = "pad_naive"};
static const struct clvet_family host_naive = {"openmp", CLVET_HOST, .kernel = "pad_naive"};
static const struct clvet_family host_opt = {"openmp", CLVET_HOST, .kernel = "pad_opt"};

static const struct clvet_workload pad = {
    .name = "pad",
    .dimensions = {"H", "W", "H2", "W2"},
    .types = {CLVET_F32, CLVET_F64, CLVET_CF32, CLVET_CF64},
    .buffers = {[X] = {"x", CLVET_INPUT, {"H", "W"}}, [Y] = {"y", CLVET_OUTPUT, {"H2", "W2"}}},
    .shapes = {.smoke = {"17x33x24x40", "1x1x1x1", "5x1031x3x1033"},
               .standard = {"250x500x256x512", "131x2053x67x1031", "67x300x131x257",
                            "2003x1x2048x3", "1x65537x2x70001"},
               .full = {"1x1x509x521", "509x521x1x1", "1024x1024x1024x1024", "1151x1153x1280x1280",
                        "140001x2x140003x1"},
               .bench = {"4000x4090x4096x4224", "4194304x3x4194304x4"},
               .bench_large = {"8192x8192x8192x8192", "8100x8101x8192x8192"}},
    .cost = cost,
    .generate = generate,
    .reference = reference,
    .variants = {{"naive", {&naive, &host_naive}}, {"opt", {&runs, &flat, &tiled, &host_opt}}},
};

CLVET_REGISTER_WORKLOAD(pad);
