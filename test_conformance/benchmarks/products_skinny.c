/* The plan for thin products, which matmul and matvec share. */
#include "products.h"

enum { GROUP, ITEM_M, ITEM_N, STEPS };
enum { WARP = 32 }; /* work-items whose loads are served together */

/* Of the least power of two that covers `count`. */
static size_t bits_for(size_t count)
{
    return count <= 1 ? 0 : clvet_log2(count - 1) + 1;
}

/* A work-item covers the thin sides, and has 20 to 40 loads under way. */
void choose_skinny(struct clvet_plan *plan, struct matrix_product product)
{
    enum { SHALLOW = 8, SHORT_ROW = 2048, VERY_WIDE = 65536 };
    if (plan->device.is_cpu)
        return;
    size_t *p = plan->parameter, rows = (size_t)1 << bits_for(product.m);
    if (product.n >= WARP) {
        p[ITEM_M] = clvet_min(rows, 8);
        p[ITEM_N] = product.m == 1 && product.n < VERY_WIDE ? 2 : 4;
    } else if (product.n == 1) {
        p[ITEM_M] = clvet_min(rows, product.k <= SHORT_ROW ? 4 : 2);
        p[ITEM_N] = 1;
    } else {
        p[ITEM_M] = clvet_min(rows, 4);
        p[ITEM_N] = product.n == 2 ? 2 : product.n <= 4 && product.k <= SHALLOW ? 1 : 4;
    }
    size_t loads = p[ITEM_M] + p[ITEM_N];
    p[STEPS] = loads <= 3 || p[ITEM_N] == 1 ? 8 : loads <= 8 ? 4 : 2;
    if (product.n == 1 && product.k <= 4)
        p[STEPS] = product.k <= 2 ? 2 : 4;
    p[GROUP] = loads * p[STEPS] > 24 || p[ITEM_M] == 8 ? 128 : 256;
}

/* Each side in bits: it has two to that power of work-items. */
struct box {
    size_t across, deep, down;
};

/* Layers must be added up, so each needs a round of steps for each of its columns to repay that. */
static size_t layer_bits(const size_t *p, struct matrix_product product)
{
    enum { MOST_LAYERS = 64, SHALLOW = 32 };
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

void launch_skinny(struct clvet_plan *plan, struct matrix_product product)
{
    const size_t *p = plan->parameter;
    struct box box = shape_box(p, product);
    size_t tiles = clvet_divide_up(product.m, p[ITEM_M] << box.down) *
                   clvet_divide_up(product.n, p[ITEM_N] << box.across);
    struct clvet_step step = {
        .kernel = "matmul_skinny",
        .items = {tiles * p[GROUP]},
        .group = {p[GROUP]},
        .local_bytes =
            (p[GROUP] * p[ITEM_M] * p[ITEM_N] + clvet_max(p[GROUP], WARP)) * sum_bytes(plan),
        .defines = {[OWN_DEFINES] = {"HAS_ADDEND", product.has_addend}},
        .arguments = {[OWN_ARGUMENTS] =
                          clvet_buffer(product.has_addend ? product.addend : product.a),
                      clvet_index(box.across),
                      clvet_index(box.deep),
                      clvet_index(box.down)},
    };
    size_t round = p[STEPS] << box.deep, parts = count_parts(plan, tiles, product.k / round);
    launch_in_parts(plan, product, step, depth_in_parts(product.k, parts, round));
}
