/* The maximum of each L × L block. Rows and columns that fill no block are left out. */
#include "layers.h"

enum { H, W, L };
enum { X, Y };

static const char *broken_rule(const size_t *dim)
{
    return dim[L] <= dim[H] && dim[L] <= dim[W] ? NULL : "L must be at most H and W";
}

static size_t windows_down(const size_t *dim)
{
    return dim[H] / dim[L];
}

static size_t windows_across(const size_t *dim)
{
    return dim[W] / dim[L];
}

/* Every other window is all negative, however large, so a maximum may not start from zero. What
 * lies outside the windows would beat them all. Integers are so large that a detour through float
 * shows. */
static void shift_rows(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    const size_t *dim = data->problem.dim;
    double scale = data->problem.type == CLVET_I32 ? 0x1p29 : 1;
    for (size_t row = begin; row < end; row++) {
        double *values = data->values[X] + row * dim[W];
        for (size_t left = 0, down = row / dim[L], across = 0; left < dim[W];
             left += dim[L], across++) {
            bool outside = down == windows_down(dim) || left + dim[L] > dim[W];
            double shift = outside ? 2.75 : (down + across) % 2 == 0 ? -2 : 0;
            for (size_t column = left; column < clvet_min(left + dim[L], dim[W]); column++)
                values[column] = (values[column] + shift) * scale;
        }
    }
}

/* Only a window's peak shows in y, and there may be few windows. So the first has its peak in its
 * first element, and the last in its last. */
static void generate(const struct clvet_data *data)
{
    const size_t *dim = data->problem.dim;
    size_t last = (windows_down(dim) * dim[L] - 1) * dim[W] + windows_across(dim) * dim[L] - 1;
    uint64_t key = clvet_stream(data, CLVET_MAX_BUFFERS);
    clvet_fill_uniform(data, X, -1, 1);
    data->values[X][0] = clvet_uniform(key, 0, 1.125, 1.25);
    data->values[X][last] = clvet_uniform(key, 1, 1.25, 1.5);
    clvet_parallel_for(dim[H], dim[W], shift_rows, data);
}

static void pool_rows(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    const size_t *dim = data->problem.dim;
    struct clvet_rounding rounding = clvet_rounding(data);
    struct layer x = {data->values[X], NULL};
    for (size_t row = begin; row < end; row++)
        max_pool_layer(rounding, layer_of(data, Y), x, dim[W], dim[L], row);
}

static void reference(const struct clvet_data *data)
{
    const size_t *dim = data->problem.dim;
    clvet_parallel_for(windows_down(dim), dim[W] * dim[L], pool_rows, data);
}

static void plan_naive(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim;
    launch_max_pool(plan, (struct layer_buffers){X, Y}, dim[H], dim[W], dim[L]);
}

enum { GROUP, VECTORS, WIDTH };

/* Windows up to this side are worth a build of their own. */
enum { LARGEST_UNROLLED = 4 };

static void plan_separable(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    bool is_small = dim[L] > 1 && dim[L] <= LARGEST_UNROLLED;
    size_t span = p[GROUP] * p[WIDTH] * (is_small ? dim[L] : p[VECTORS]);
    size_t windows = clvet_max(span / dim[L], 1);
    struct clvet_step step = {
        .kernel = is_small ? "max_pool_small" : "max_pool_separable",
        .items = {windows_down(dim) * clvet_divide_up(windows_across(dim), windows) * p[GROUP]},
        .group = {p[GROUP]},
        .local_bytes = is_small ? 0 : span * clvet_type_info(plan->problem.type)->size,
        .defines = {{is_small ? "SIDE" : NULL, dim[L]}},
        .arguments = {clvet_buffer(X), clvet_buffer(Y), clvet_index(dim[W]), clvet_index(dim[L]),
                      clvet_index(windows)},
    };
    clvet_launch(plan, step);
}

static const struct clvet_family separable = {
    .name = "separable",
    .parameters = {[GROUP] = {"GROUP", {1, 8, 32, 64, 128, 256}, .preset = 128, .cpu_preset = 32},
                   [VECTORS] = {"VECTORS", {1, 2, 4, 8, 16}, .preset = 4, .cpu_preset = 2},
                   [WIDTH] = {"WIDTH", {1, 2, 4, 8, 16}, .preset = 2, .cpu_preset = 16}},
    .plan = plan_separable,
};

enum { EACH = GROUP + 1 };

/* On a CPU, only where a row has too few windows for the vectors of the other family. */
static bool suits_flat(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    return !device->is_cpu || problem->dim[W] < 32;
}

/* `count` windows of `height` × `side`, in a buffer whose rows are `width` long. */
struct windows {
    size_t buffer, width, count, height, side;
};

/* Few work-groups share the rows of their windows, if those are enough to repay a second launch. */
static size_t rows_in_part(const struct clvet_plan *plan, size_t groups, size_t height)
{
    enum { FEWEST_ROWS = 16, ITEMS_PER_UNIT = 2048 };
    size_t wanted = plan->device.compute_units * ITEMS_PER_UNIT / plan->parameter[GROUP];
    return clvet_divide_up(height, clvet_max(clvet_min(wanted / groups, height / FEWEST_ROWS), 1));
}

static void launch_columns(struct clvet_plan *plan, struct windows windows)
{
    const size_t group = plan->parameter[GROUP], span = group * plan->parameter[EACH];
    size_t each = clvet_max(span / windows.side, 1), groups = clvet_divide_up(windows.count, each);
    size_t rows = rows_in_part(plan, groups, windows.height),
           parts = clvet_divide_up(windows.height, rows);
    size_t peaks = parts == 1 ? Y
                              : clvet_scratch(plan, "peaks of parts", plan->problem.type,
                                              windows.count * parts);
    struct clvet_step step = {
        .kernel = "max_pool_columns",
        .items = {groups * group, parts},
        .group = {group},
        .local_bytes = span * clvet_type_info(plan->problem.type)->size,
        .arguments = {clvet_buffer(windows.buffer), clvet_buffer(peaks), clvet_index(windows.width),
                      clvet_index(windows.count), clvet_index(windows.height),
                      clvet_index(windows.side), clvet_index(each), clvet_index(rows)},
    };
    clvet_launch(plan, step);
    if (parts > 1)
        launch_columns(plan,
                       (struct windows){peaks, windows.count * parts, windows.count, 1, parts});
}

/* Where a row has only one or two of the largest, neighbours would read lines too far apart. */
static bool takes_whole_windows(const size_t *dim)
{
    return dim[L] < LARGEST_UNROLLED || (dim[L] == LARGEST_UNROLLED && windows_across(dim) > 2);
}

/* A work-item has 8 loads under way for each of its columns, if the windows are so high. */
static void choose_flat(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim;
    if (!plan->device.is_cpu && !takes_whole_windows(dim))
        plan->parameter[EACH] = dim[L] >= 8 && dim[L] <= plan->parameter[GROUP] ? 1 : 2;
}

/* A CPU reads a long, narrow image fastest with the plain kernel. */
static void plan_flat(struct clvet_plan *plan)
{
    enum { LONG_IMAGE = 4096 };
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    if (plan->device.is_cpu && dim[H] >= LONG_IMAGE) {
        plan_naive(plan);
        return;
    }
    size_t count = clvet_element_count(&plan->problem, Y);
    if (!takes_whole_windows(dim)) {
        launch_columns(plan, (struct windows){X, dim[W], count, dim[L], dim[L]});
        return;
    }
    struct clvet_step step = {
        .kernel = "max_pool_windows",
        .items = {clvet_divide_up(count, clvet_divide_up(p[EACH], dim[L] * dim[L]))},
        .group = {p[GROUP]},
        .defines = {{"SIDE", dim[L]}},
        .arguments = {clvet_buffer(X), clvet_buffer(Y), clvet_index(dim[W]), clvet_index(count)},
    };
    clvet_launch(plan, step);
}

static const struct clvet_family flat = {
    .name = "flat",
    .source = "max_pool_flat.cl",
    .parameters = {[GROUP] = {"GROUP", {1, 8, 32, 64, 128, 256}, .preset = 256, .cpu_preset = 64},
                   [EACH] = {"EACH", {1, 2, 4, 8}, .preset = 8, .cpu_preset = 1}},
    .plan = plan_flat,
    .suits = suits_flat,
    .choose = choose_flat,
};

static const struct clvet_family naive = {"naive", .plan = plan_naive};
static const struct clvet_family host_naive = {"openmp", CLVET_HOST, .plan = plan_naive};
static const struct clvet_family host_opt = {"openmp", CLVET_HOST, .kernel = "max_pool_opt"};

static const struct clvet_workload max_pool = {
    .name = "max_pool",
    .dimensions = {"H", "W", "L"},
    .derived = {{"H/L", windows_down}, {"W/L", windows_across}},
    .types = {CLVET_F32, CLVET_F64, CLVET_I32},
    .buffers = {[X] = {"x", CLVET_INPUT, {"H", "W"}}, [Y] = {"y", CLVET_OUTPUT, {"H/L", "W/L"}}},
    .shapes = {.smoke = {"13x135x2", "1x1x1", "17x23x5"},
               .standard = {"256x256x2", "1153x131x3", "7x10007x7", "263x541x257", "2003x3x2",
                            "1009x31x29"},
               .full = {"1151x1153x2", "3x100003x1", "523x521x4", "1153x2311x1151", "640x480x16"},
               .bench = {"6144x6144x2", "6144x6144x3", "2097152x16x8"},
               .bench_large = {"8192x8192x2"}},
    .broken_rule = broken_rule,
    .generate = generate,
    .reference = reference,
    .variants = {{"naive", {&naive, &host_naive}}, {"opt", {&flat, &separable, &host_opt}}},
};

CLVET_REGISTER_WORKLOAD(max_pool);
