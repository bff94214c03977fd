/* The kernel families of matvec and jacobi. */
#include "matvec.h"
#include "products.h"

enum { GROUP, ROWS, WIDTH };

static struct matvec_layout layout_of(const struct clvet_plan *plan)
{
    return ((const struct matvec_kind *)plan->problem.workload->context)->layout(plan->problem.dim);
}

/* Launches `step` for each pass. It cuts rows into blocks of `block` columns, and if that makes
 * several, another kernel adds them up. */
static void launch_passes(struct clvet_plan *plan, struct clvet_step step, size_t block)
{
    struct matvec_layout layout = layout_of(plan);
    enum clvet_type type = plan->problem.type;
    size_t blocks = clvet_divide_up(layout.columns, block);
    size_t partials = clvet_scratch(plan, "sums of blocks", type, layout.rows * blocks);
    struct clvet_step combine = step;
    combine.kernel = "matvec_combine";
    combine.items[0] = layout.rows;

    /* Jacobi's steps alternate between two vectors, so that the last one writes the output. The
     * first starts from x = 0, so it has no terms to add. Every other one takes the rows backwards,
     * and so begins with those that are still in the cache. */
    bool is_jacobi = layout.jacobi_steps > 0;
    size_t vectors[] = {layout.y,
                        is_jacobi ? clvet_scratch(plan, "other x", type, layout.rows) : layout.x};
    for (size_t left = clvet_max(layout.jacobi_steps, 1); left > 0; left--) {
        size_t terms = left == layout.jacobi_steps ? 0 : layout.columns;
        struct clvet_argument arguments[] = {clvet_buffer(layout.a),
                                             clvet_buffer(vectors[left % 2]),
                                             clvet_buffer(layout.b),
                                             clvet_buffer(vectors[1 - left % 2]),
                                             clvet_buffer(partials),
                                             clvet_index(layout.rows),
                                             clvet_index(layout.columns),
                                             clvet_index(terms),
                                             clvet_index(block),
                                             clvet_index(is_jacobi),
                                             clvet_index(is_jacobi && left % 2)};
        for (size_t i = 0; i < CLVET_COUNT(arguments); i++)
            step.arguments[i] = combine.arguments[i] = arguments[i];
        if (terms == 0 && !plan->device.is_cpu) { /* a work-group for each row would only wait */
            struct clvet_step start = combine;
            start.kernel = "matvec_simple";
            clvet_launch(plan, start);
            continue;
        }
        clvet_launch(plan, step);
        if (blocks > 1)
            clvet_launch(plan, combine);
    }
}

static void launch_whole_rows(struct clvet_plan *plan, const char *kernel)
{
    struct matvec_layout layout = layout_of(plan);
    struct clvet_step step = {.kernel = kernel, .items = {layout.rows}};
    launch_passes(plan, step, layout.columns);
}

static void plan_simple(struct clvet_plan *plan)
{
    launch_whole_rows(plan, "matvec_simple");
}

static void plan_host_opt(struct clvet_plan *plan)
{
    launch_whole_rows(plan, "matvec_opt");
}

/* A work-group for each block of each `rows` rows. */
static struct clvet_step groups_step(const struct clvet_plan *plan, size_t rows, size_t block)
{
    struct matvec_layout layout = layout_of(plan);
    size_t group = plan->parameter[GROUP];
    size_t groups = clvet_divide_up(layout.rows, rows) * clvet_divide_up(layout.columns, block);
    return (struct clvet_step){
        .kernel = "matvec_groups",
        .items = {groups * group},
        .group = {group},
        .local_bytes = rows * group * clvet_type_info(plan->problem.type)->size,
    };
}

static void plan_reduce(struct clvet_plan *plan)
{
    size_t block = layout_of(plan).columns;
    launch_passes(plan, groups_step(plan, 1, block), block);
}

static void plan_large(struct clvet_plan *plan)
{
    enum { TERMS_PER_ITEM = 8 };
    size_t block = TERMS_PER_ITEM * plan->parameter[GROUP];
    launch_passes(plan, groups_step(plan, 1, block), block);
}

/* Rows are cut only where they are too few to fill the device, and long enough to repay it. */
static size_t vectors_block(const struct clvet_plan *plan)
{
    enum { GROUPS_PER_UNIT = 4, LEAST_BLOCK = 8192 };
    struct matvec_layout layout = layout_of(plan);
    const size_t *p = plan->parameter;
    size_t blocks = clvet_divide_up(GROUPS_PER_UNIT * clvet_max(plan->device.compute_units, 1),
                                    clvet_divide_up(layout.rows, p[ROWS]));
    size_t block = clvet_max(clvet_divide_up(layout.columns, blocks), LEAST_BLOCK);
    return clvet_round_up(block, p[GROUP] * p[WIDTH]);
}

static void plan_vectors(struct clvet_plan *plan)
{
    enum { SHORTEST_SHARED_ROW = 32 };
    size_t columns = layout_of(plan).columns;
    if (columns < SHORTEST_SHARED_ROW) {
        plan_simple(plan);
        return;
    }
    size_t block = vectors_block(plan);
    struct clvet_step step = groups_step(plan, plan->parameter[ROWS], block);
    if (columns % plan->parameter[WIDTH] == 0)
        step.defines[0] = (struct clvet_define){"WHOLE_VECTORS", 1};
    launch_passes(plan, step, block);
}

static void choose_vectors(struct clvet_plan *plan)
{
    enum { LONG_ROW = 8192 };
    if (!plan->device.is_cpu && layout_of(plan).columns >= LONG_ROW)
        plan->parameter[GROUP] *= 2;
}

/* For matvec alone: a product with one column, and b as its addend. */
static struct matrix_product product_of(const struct clvet_plan *plan)
{
    struct matvec_layout layout = layout_of(plan);
    return (struct matrix_product){layout.rows, 1,        layout.columns, layout.a,
                                   layout.x,    layout.y, layout.b,       true};
}

static void choose_for_skinny(struct clvet_plan *plan)
{
    choose_skinny(plan, product_of(plan));
}

static void plan_skinny(struct clvet_plan *plan)
{
    launch_skinny(plan, product_of(plan));
}

const struct clvet_family matvec_skinny = {SKINNY_MEMBERS, .plan = plan_skinny,
                                           .choose = choose_for_skinny};

#define GROUP_PARAMETER(...)                                                                       \
    {                                                                                              \
        "GROUP", {1, 2, 4, 8, 16, 32, 64, 128, 256}, __VA_ARGS__                                   \
    }

const struct clvet_family matvec_simple = {"simple", .source = "matvec.cl", .plan = plan_simple};

const struct clvet_family matvec_reduce = {
    .name = "reduce",
    .source = "matvec.cl",
    .parameters = {GROUP_PARAMETER(.preset = 256, .cpu_preset = 16)},
    .plan = plan_reduce,
};

const struct clvet_family matvec_large = {
    .name = "large",
    .source = "matvec.cl",
    .parameters = {GROUP_PARAMETER(.preset = 256, .cpu_preset = 16)},
    .plan = plan_large,
};

const struct clvet_family matvec_vectors = {
    .name = "vectors",
    .source = "matvec.cl",
    .parameters = {[GROUP] = GROUP_PARAMETER(.preset = 128, .cpu_preset = 1),
                   [ROWS] = {"ROWS", {1, 2, 4, 8}, .preset = 2, .cpu_preset = 4},
                   [WIDTH] = {"WIDTH", {1, 2, 4, 8, 16}, .preset = 4, .cpu_preset = 16}},
    .plan = plan_vectors,
    .choose = choose_vectors,
};

const struct clvet_family matvec_host_naive = {"openmp", CLVET_HOST, .plan = plan_simple};
const struct clvet_family matvec_host_opt = {"openmp", CLVET_HOST, .plan = plan_host_opt};
