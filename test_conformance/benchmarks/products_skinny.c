/* The plan for thin products, which matmul and matvec share. */
#include "products.h"

enum { GROUP, ITEM_M, ITEM_N, STEPS, RUN }; /* RUN: the most elements in one load */
enum { WARP = 32 };                         /* work-items whose loads are served together */
enum { SHALLOW = 32, LONG_ROW = 2048 };     /* depths */

/* Of the least power of two that covers `count`. */
static size_t bits_for(size_t count)
{
    return count <= 1 ? 0 : clvet_log2(count - 1) + 1;
}

static bool is_mostly_b(struct matrix_product product)
{
    return product.n >= 2 * product.m;
}

static size_t cover_up_to(size_t count, size_t most)
{
    return clvet_min((size_t)1 << bits_for(count), most);
}

/* A work-item covers the thin sides, and has 20 to 40 loads under way. */
static void choose_for_elements(size_t *p, struct matrix_product product)
{
    enum { FEW_TERMS = 8, VERY_WIDE = 65536 };
    p[ITEM_M] = cover_up_to(product.m, product.n >= WARP ? 8 : 4);
    if (product.n >= WARP)
        p[ITEM_N] = product.m == 1 && product.n < VERY_WIDE ? 2 : 4;
    else
        p[ITEM_N] = product.n == 2 ? 2 : product.n <= 4 && product.k <= FEW_TERMS ? 1 : 4;
    size_t loads = p[ITEM_M] + p[ITEM_N];
    p[STEPS] = loads <= 3 || p[ITEM_N] == 1 ? 8 : loads <= 8 ? 4 : 2;
    p[GROUP] = loads * p[STEPS] > 24 || p[ITEM_M] == 8 ? 128 : 256;
}

/* Runs need fewer loads, so a work-item takes more of the larger matrix. */
static void choose_for_runs(size_t *p, struct matrix_product product, bool has_halves)
{
    p[GROUP] = 128;
    if (product.n >= WARP) {
        bool is_light = has_halves ? product.m <= 2 && product.k <= SHALLOW : product.m == 1;
        p[ITEM_N] = has_halves ? 8 : 4;
        p[STEPS] = product.k <= 4 || is_light ? 2 : 4;
    } else if (has_halves && product.k > 4) {
        p[ITEM_M] = cover_up_to(product.m, product.n == 2 ? 4 : 8);
        p[ITEM_N] = product.n == 2 ? 2 : 4;
        p[STEPS] = 8;
    }
}

/* Some numbers of long rows just fill the device if a work-item takes only one. Then no parts need
 * to be added, but b is read once for each row, and must stay in the first-level cache. */
static bool fills_with_single_rows(const struct clvet_plan *plan, struct matrix_product product)
{
    enum { FEWEST_ROWS = 12, MOST_ROWS = 20 }; /* for each compute unit */
    enum { CACHED_BYTES = 49152 };
    size_t rows_each = product.m / clvet_max(plan->device.compute_units, 1);
    return rows_each >= FEWEST_ROWS && rows_each < MOST_ROWS && product.k > LONG_ROW &&
           product.k * element_bytes(plan) <= CACHED_BYTES;
}

static void choose_for_one_column(struct clvet_plan *plan, struct matrix_product product)
{
    size_t *p = plan->parameter;
    bool is_single = fills_with_single_rows(plan, product);
    bool needs_no_layers = product.k <= 16 && product.k % p[RUN] == 0;
    p[ITEM_M] = cover_up_to(product.m, is_single ? 1 : product.k > LONG_ROW && p[RUN] == 1 ? 2 : 4);
    p[ITEM_N] = 1;
    p[STEPS] = cover_up_to(clvet_max(product.k, 2), is_single || needs_no_layers ? 16 : 8);
    p[GROUP] = p[ITEM_M] == 4 && product.k > 4 ? 128 : 256;
}

/* The rows of the larger matrix decide. Short ones of b are read well without runs, unless they are
 * of halves. */
static bool profits_from_runs(const struct clvet_plan *plan, struct matrix_product product)
{
    if (product.n >= WARP)
        return product.n % 2 == 0;
    if (is_mostly_b(product))
        return product.n % 2 == 0 && plan->problem.type == CLVET_F16;
    return product.k % 2 == 0;
}

void choose_skinny(struct clvet_plan *plan, struct matrix_product product)
{
    if (plan->device.is_cpu)
        return;
    size_t *p = plan->parameter;
    p[RUN] = profits_from_runs(plan, product) ? CHUNK_BYTES / element_bytes(plan) : 1;
    if (product.n == 1) {
        choose_for_one_column(plan, product);
        return;
    }
    choose_for_elements(p, product);
    if (p[RUN] > 1)
        choose_for_runs(p, product, plan->problem.type == CLVET_F16);
}

/* Each side in bits: it has two to that power of work-items. */
struct box {
    size_t across, deep, down;
};

/* Layers must be added up, so each needs a round of steps for each of its columns to repay that. */
static size_t layer_bits(const size_t *p, struct matrix_product product)
{
    enum { MOST_LAYERS = 64 };
    if (product.n >= WARP && product.k <= SHALLOW)
        return 0;
    return bits_for(clvet_min(clvet_divide_up(product.k, p[STEPS] * p[ITEM_N]), MOST_LAYERS));
}

/* Work-items that no row needs go to the other sides. */
static struct box shape_box(const size_t *p, struct matrix_product product)
{
    size_t group = bits_for(p[GROUP]), columns = bits_for(clvet_divide_up(product.n, p[ITEM_N]));
    struct box box = {.across = clvet_min(columns, clvet_min(bits_for(WARP), group))};
    box.deep = clvet_min(layer_bits(p, product), group - box.across);
    box.down =
        clvet_min(bits_for(clvet_divide_up(product.m, p[ITEM_M])), group - box.across - box.deep);
    box.across = clvet_min(columns, group - box.deep - box.down);
    box.deep = group - box.across - box.down;
    return box;
}

/* Few tiles are cut into as many parts as can run at once, if that repays a second launch. Others
 * are cut only so that the last work-groups do not run long by themselves. */
static size_t count_parts(const struct clvet_plan *plan, size_t tiles, size_t rounds)
{
    enum { ITEMS_PER_UNIT = 1024, FEWEST_ROUNDS = 2, USUAL_ROUNDS = 32 };
    size_t at_once = plan->device.compute_units * ITEMS_PER_UNIT / plan->parameter[GROUP] / tiles;
    bool is_short_of_tiles = at_once >= (rounds < USUAL_ROUNDS ? 3 : 2);
    return is_short_of_tiles ? clvet_min(at_once, rounds / FEWEST_ROUNDS) : rounds / USUAL_ROUNDS;
}

/* Runs along the depth save loads of a, but part the rows of b that layers would read together.
 * That can halve the speed where b is most of the traffic. */
static size_t run_in_depth(const size_t *p, struct matrix_product product, struct box box)
{
    bool parts_rows = box.deep > 0 && product.n != p[ITEM_N] && is_mostly_b(product);
    return parts_rows ? 1 : run_in(product.k, clvet_min(p[RUN], p[STEPS]));
}

void launch_skinny(struct clvet_plan *plan, struct matrix_product product)
{
    const size_t *p = plan->parameter;
    struct box box = shape_box(p, product);
    size_t tiles = clvet_divide_up(product.m, p[ITEM_M] << box.down) *
                   clvet_divide_up(product.n, p[ITEM_N] << box.across);
    size_t sums = p[GROUP] * p[ITEM_M] * p[ITEM_N] + clvet_max(p[GROUP], WARP);
    struct clvet_step step = {
        .kernel = "matmul_skinny",
        .items = {tiles * p[GROUP]},
        .group = {p[GROUP]},
        .local_bytes = box.deep > 0 ? sums * sum_bytes(plan) : 0,
        .defines = {[OWN_DEFINES] = {"HAS_ADDEND", product.has_addend},
                    {"HAS_LAYERS", box.deep > 0},
                    {"WHOLE_ROWS", product.n == p[ITEM_N]},
                    {"RUN_K", run_in_depth(p, product, box)},
                    {"RUN_N", run_in(product.n, clvet_min(p[RUN], p[ITEM_N]))}},
        .arguments = {[OWN_ARGUMENTS] =
                          clvet_buffer(product.has_addend ? product.addend : product.a),
                      clvet_index(box.across),
                      clvet_index(box.deep),
                      clvet_index(box.down)},
    };
    size_t round = p[STEPS] << box.deep, parts = count_parts(plan, tiles, product.k / round);
    launch_in_parts(plan, product, step, depth_in_parts(product.k, parts, round));
}
