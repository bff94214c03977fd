/* Plans of the Fourier workloads: a list of Stockham passes, as fourier_pass.cl defines one. The
 * families differ in how large a radix a pass may have. */
#include "fourier.h"

/* Roots come from a table in two parts: all of order 2¹², and the first few of the longest order.
 * Any root is then a product of two entries. */
enum { COARSE_BITS = 12, MOST_PASSES = 32, PASS_ARGUMENTS = 9 };

static void fill_roots(const struct clvet_problem *problem, double *values, size_t count)
{
    (void)problem;
    size_t coarse = (size_t)1 << COARSE_BITS, fine = count - coarse;
    for (size_t k = 0; k < coarse; k++)
        fourier_root(k, coarse, values + 2 * k);
    for (size_t k = 0; k < fine; k++)
        fourier_root(k, (uint64_t)fine * coarse, values + 2 * (coarse + k));
}

/* All sizes are logarithms. */
struct pass {
    unsigned radix, total, span, lanes;
};

struct passes {
    struct pass items[MOST_PASSES];
    size_t count;
};

/* As few passes as `most_radix` allows, as alike as possible. */
static void split_axis(struct passes *passes, unsigned length, unsigned lanes, unsigned most_radix)
{
    unsigned done = 0;
    for (size_t left = clvet_divide_up(length, most_radix); left > 0; left--) {
        unsigned radix = (unsigned)clvet_divide_up(length - done, left);
        passes->items[passes->count++] = (struct pass){radix, length + lanes, done + lanes, lanes};
        done += radix;
    }
}

struct strategy {
    unsigned whole_radix;   /* the longest row that one pass can do alone */
    unsigned strided_radix; /* the most for every other pass */

    /* Sets the kernel and the geometry for `transforms` small transforms of 2^radix points. */
    void (*shape_step)(struct clvet_plan *plan, unsigned radix, size_t transforms,
                       struct clvet_step *step);
};

static void plan_passes(struct clvet_plan *plan, struct strategy strategy)
{
    struct fourier_layout layout = fourier_layout(&plan->problem);
    unsigned across = clvet_log2(layout.length),
             down = layout.columns_too ? clvet_log2(layout.rows) : 0;
    struct passes passes = {.count = 0};
    split_axis(&passes, across, 0,
               across <= strategy.whole_radix ? strategy.whole_radix : strategy.strided_radix);
    split_axis(&passes, down, across, strategy.strided_radix);
    if (passes.count == 0)
        passes.count = 1; /* of radix 1, which copies */

    size_t count = layout.rows * layout.length;
    size_t fine_bits = clvet_max(clvet_max(across, down), COARSE_BITS) - COARSE_BITS;
    size_t roots = clvet_table(plan, "roots", ((size_t)1 << COARSE_BITS) + ((size_t)1 << fine_bits),
                               fill_roots);
    size_t other =
        passes.count > 1 ? clvet_scratch(plan, "other", plan->problem.type, count) : FOURIER_Y;
    size_t from = FOURIER_X;
    for (size_t i = 0; i < passes.count; i++) {
        struct pass pass = passes.items[i];
        size_t to = (passes.count - i) % 2 ? FOURIER_Y : other;
        struct clvet_step step = {
            .arguments = {clvet_buffer(from), clvet_buffer(to), clvet_buffer(roots),
                          clvet_index(fine_bits), clvet_index(count >> pass.radix),
                          clvet_index(i == 0 ? layout.hop : (size_t)1 << pass.total),
                          clvet_index(pass.total), clvet_index(pass.span), clvet_index(pass.lanes)},
        };
        strategy.shape_step(plan, pass.radix, count >> pass.radix, &step);
        clvet_launch(plan, step);
        from = to;
    }
}

static void shape_plain(struct clvet_plan *plan, unsigned radix, size_t transforms,
                        struct clvet_step *step)
{
    static const char *const kernels[] = {"fourier_radix1", "fourier_radix2", "fourier_radix4"};
    (void)plan;
    step->kernel = kernels[radix];
    step->items[0] = transforms;
}

static void plan_radix2(struct clvet_plan *plan)
{
    plan_passes(plan, (struct strategy){1, 1, shape_plain});
}

static void plan_radix4(struct clvet_plan *plan)
{
    plan_passes(plan, (struct strategy){2, 2, shape_plain});
}

enum { POINTS, GROUP, LEAST_COLUMNS };

static void shape_staged(struct clvet_plan *plan, unsigned radix, size_t transforms,
                         struct clvet_step *step)
{
    const size_t *p = plan->parameter;
    size_t points = (size_t)1 << radix, items_each = clvet_divide_up(points, p[POINTS]);
    size_t columns = p[GROUP] / items_each;
    step->kernel = "fourier_staged";
    step->items[0] = transforms * items_each;
    step->group[0] = p[GROUP];
    step->defines[0] = (struct clvet_define){"RADIX_BITS", radix};
    if (items_each > 1)
        step->local_bytes =
            columns * (points + points / 16 + 1) * clvet_type_info(plan->problem.type)->size;
}

/* A strided pass leaves room for LEAST_COLUMNS transforms side by side in a work-group, so that it
 * reads and writes runs of that many neighbours. */
static void plan_staged(struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    size_t tile = p[GROUP] * p[POINTS];
    unsigned strided = clvet_log2(clvet_max(tile / p[LEAST_COLUMNS], p[POINTS]));
    plan_passes(plan, (struct strategy){clvet_log2(tile), strided, shape_staged});
}

enum { WIDTH = GROUP, RUN, ROW };

static void shape_lanes(struct clvet_plan *plan, unsigned radix, size_t transforms,
                        struct clvet_step *step)
{
    const size_t *p = plan->parameter;
    size_t points = (size_t)1 << radix;
    size_t each = clvet_divide_up(p[WIDTH] * p[RUN], clvet_divide_up(points, p[POINTS]));
    step->kernel = points > p[POINTS] ? "fourier_rows" : "fourier_lanes";
    step->items[0] = clvet_divide_up(transforms, each);
    step->group[0] = 1;
    step->defines[0] = (struct clvet_define){"RADIX_BITS", radix};
    if (points > p[POINTS]) {
        step->arguments[PASS_ARGUMENTS] = clvet_buffer(
            clvet_scratch(plan, "spare rows", plan->problem.type, step->items[0] * points));
        step->arguments[PASS_ARGUMENTS + 1] = clvet_index(each);
    }
}

static void plan_lanes(struct clvet_plan *plan)
{
    unsigned radix = (unsigned)clvet_max(clvet_log2(plan->parameter[POINTS]), 1);
    unsigned whole = (unsigned)clvet_max(clvet_log2(plan->parameter[ROW]), radix);
    plan_passes(plan, (struct strategy){whole, radix, shape_lanes});
}

/* A device with no vectors of its own gets a copy of the unrolled passes for each lane. NVRTC and
 * rusticl then need minutes to compile many points. */
static bool lanes_build_slowly(const struct clvet_plan *plan)
{
    enum { MOST_POINTS_HELD = 16 };
    return !clvet_has_vectors(&plan->device) &&
           plan->parameter[WIDTH] * plan->parameter[POINTS] > MOST_POINTS_HELD;
}

const struct clvet_family fourier_staged = {
    .name = "staged",
    .target = CLVET_GPU_SHAPED,
    .source = "fourier_staged.cl",
    .parameters =
        {[POINTS] = {"POINTS", {2, 4, 8, 16}, .preset = 16, .cpu_preset = 4},
         [GROUP] = {"GROUP", {1, 4, 16, 32, 64, 128, 256}, .preset = 256, .cpu_preset = 32},
         [LEAST_COLUMNS] = {"LEAST_COLUMNS", {2, 4, 8, 16, 32}, .preset = 16, .cpu_preset = 2}},
    .plan = plan_staged,
};

const struct clvet_family fourier_lanes = {
    .name = "lanes",
    .target = CLVET_CPU_SHAPED,
    .source = "fourier_lanes.cl",
    .parameters = {[POINTS] = {"POINTS", {2, 4, 8, 16}, .preset = 4, .cpu_preset = 16},
                   [WIDTH] = {"WIDTH", {2, 4, 8, 16}, .preset = 2, .cpu_preset = 16},
                   [RUN] = {"RUN", {1, 4, 16, 64}, .preset = 1, .cpu_preset = 64},
                   [ROW] = {"ROW", {1, 64, 1024, 4096}, .preset = 64, .cpu_preset = 4096}},
    .plan = plan_lanes,
    .builds_slowly = lanes_build_slowly,
};

const struct clvet_family fourier_radix2 = {"naive", .source = "fourier.cl", .plan = plan_radix2};
const struct clvet_family fourier_host_radix2 = {"openmp", CLVET_HOST, .plan = plan_radix2};
const struct clvet_family fourier_host_radix4 = {"openmp", CLVET_HOST, .plan = plan_radix4};
