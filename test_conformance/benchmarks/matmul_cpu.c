/* The families of matmul for CPUs. */
#include "matmul.h"
#include "products.h"

enum { ROWS, VECTORS, ROW_BLOCKS };
enum { PACKED_DEPTH = 64 };  /* rows of b that one work-item packs */
enum { ITEMS_PER_UNIT = 4 }; /* so that all finish at about the same time */

/* AVX2, with its vectors of 32 bytes, has 16 registers where AVX-512 and NEON have 32. */
static bool packed_is_valid(const struct clvet_plan *plan)
{
    return plan->device.vector_bytes != 32 || plan->parameter[VECTORS] <= 2;
}

/* Another setting costs a build, which a small product does not repay. */
static bool is_large(const struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim;
    return (double)clvet_round_up(dim[M], 8) * (double)clvet_round_up(dim[N], 64) * (double)dim[K] >
           1e6;
}

/* In lanes. */
static size_t vector_width(const struct clvet_plan *plan)
{
    return clvet_native_lanes(&plan->device, sum_bytes(plan));
}

/* The device's own, unless that would leave half of the lanes empty. */
static size_t packed_width(const struct clvet_plan *plan)
{
    size_t width = vector_width(plan);
    while (is_large(plan) && width > 4 && width / 2 >= plan->problem.dim[N])
        width /= 2;
    return width;
}

static size_t items_wanted(const struct clvet_plan *plan)
{
    return ITEMS_PER_UNIT * clvet_max(plan->device.compute_units, 1);
}

/* The size of the fewest equal shares of `count` that are at most `most`. */
static size_t equal_share(size_t count, size_t most)
{
    return clvet_divide_up(count, clvet_divide_up(count, most));
}

static size_t count_panels(const struct clvet_plan *plan)
{
    return clvet_divide_up(plan->problem.dim[N], plan->parameter[VECTORS] * packed_width(plan));
}

/* Shrinks the block to a narrow or a low product. One vector a row needs more rows, to have as many
 * sums under way. */
static void choose_block(struct clvet_plan *plan)
{
    if (!plan->device.is_cpu || !is_large(plan))
        return;
    size_t *p = plan->parameter,
           vectors = clvet_divide_up(plan->problem.dim[N], packed_width(plan));
    p[VECTORS] = equal_share(vectors, plan->device.vector_bytes == 32 ? 2 : p[VECTORS]);
    p[ROWS] = clvet_round_up(equal_share(plan->problem.dim[M], p[VECTORS] == 1 ? 8 : p[ROWS]), 2);
}

static void choose_packed(struct clvet_plan *plan)
{
    enum { FEW_PANELS = 4 };
    if (!plan->device.is_cpu || !is_large(plan))
        return;
    choose_block(plan);
    size_t *p = plan->parameter, panels = count_panels(plan);
    size_t blocks_each =
        clvet_divide_up(plan->problem.dim[M], p[ROWS]) * panels / items_wanted(plan);
    p[ROW_BLOCKS] = blocks_each < 4 ? 1 : blocks_each >= 256 && panels <= FEW_PANELS ? 64 : 4;
}

static void plan_packed(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter, width = packed_width(plan);
    enum clvet_type scalar = clvet_type_info(plan->problem.type)->arithmetic;
    size_t panels = count_panels(plan);
    size_t packed =
        clvet_scratch(plan, "packed b", scalar, (uint64_t)panels * p[VECTORS] * width * dim[K]);
    struct clvet_step step = {
        .kernel = "matmul_pack",
        .items = {clvet_divide_up(dim[K], PACKED_DEPTH) * panels},
        .group = {1},
        .defines = {[OWN_DEFINES] = {"WIDTH", width}, {"PACKED_DEPTH", PACKED_DEPTH}},
        .arguments = {clvet_buffer(A), clvet_buffer(B), clvet_buffer(packed), clvet_buffer(C),
                      clvet_index(dim[M]), clvet_index(dim[N]), clvet_index(dim[K])},
    };
    define_parts(&step, plan, false);
    clvet_launch(plan, step);
    step.kernel = "matmul_packed";
    step.items[0] = clvet_divide_up(dim[M], p[ROWS] * p[ROW_BLOCKS]) * panels;
    clvet_launch(plan, step);
}

#define BLOCK_PARAMETERS                                                                           \
    [ROWS] = {"ROWS", {2, 4, 6, 8, 12}, .preset = 6}, [VECTORS] = {"VECTORS",                      \
                                                                   {1, 2, 3, 4},                   \
                                                                   .preset = 2,                    \
                                                                   .cpu_preset = 4}

const struct clvet_family matmul_packed = {
    .name = "packed",
    .target = CLVET_CPU_SHAPED,
    .source = "matmul_packed.cl",
    .parameters = {BLOCK_PARAMETERS, [ROW_BLOCKS] = {"ROW_BLOCKS", {1, 4, 16, 64}, .preset = 4}},
    .valid = packed_is_valid,
    .plan = plan_packed,
    .choose = choose_packed,
};

enum { PIECE_DEPTH = VECTORS + 1, HELD, PANELS };

/* Where each packed element would be used only a few times, a panel would leave the cache, or a
 * second launch would show. */
static bool suits_blocked(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    (void)device;
    const size_t *dim = problem->dim;
    return dim[M] <= 192 || dim[K] > 2048 || (double)dim[M] * (double)dim[N] * (double)dim[K] < 5e7;
}

/* A GPU sets that much private memory aside for every work-item that it could run. */
static bool blocked_is_valid(const struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    return packed_is_valid(plan) &&
           (clvet_has_vectors(&plan->device) || (p[PANELS] == 1 && p[HELD] <= 64));
}

/* A shallow product is bound by its stores, which several panels turn into longer runs. Where all
 * rows of b fall into the same sets of the second cache, only a few can be fetched ahead. Else many
 * rows of a are each read in longer runs, at the price of a piece that leaves the first cache. */
static void choose_blocked(struct clvet_plan *plan)
{
    enum { SHALLOW = 64, CACHE_WAY = 65536 };
    size_t *p = plan->parameter;
    choose_block(plan);
    if (!clvet_has_vectors(&plan->device) || !is_large(plan))
        return;
    if (plan->problem.dim[K] <= SHALLOW) {
        p[PIECE_DEPTH] = SHALLOW;
        p[HELD] = 128;
        p[PANELS] = 8;
    } else if (plan->problem.dim[N] * clvet_type_info(plan->problem.type)->size % CACHE_WAY == 0) {
        p[PIECE_DEPTH] = 32;
        p[PANELS] = 4;
    } else if (plan->problem.dim[M] > 64) {
        p[PIECE_DEPTH] = 256;
    }
}

/* A work-item's tile in blocks, and the parts of the depth. */
struct share {
    size_t down, across, parts;
};

static size_t count_tiles(const struct clvet_plan *plan, struct share share)
{
    return clvet_divide_up(plan->problem.dim[M], share.down * plan->parameter[ROWS]) *
           clvet_divide_up(count_panels(plan), share.across);
}

/* Tiles are as high as they can be, since each packs b anew. Too few are cut along the depth if
 * that is long, and else made narrower, or as a last resort lower. */
static struct share share_out(const struct clvet_plan *plan)
{
    enum { MOST_BLOCKS_DOWN = 32, SHALLOWEST_PART = 4096 };
    const size_t *dim = plan->problem.dim, *p = plan->parameter;
    struct share share = {.parts = 1};
    share.down =
        equal_share(clvet_divide_up(dim[M], p[ROWS]), clvet_min(p[HELD], MOST_BLOCKS_DOWN));
    share.across = equal_share(count_panels(plan), p[HELD] / share.down);
    for (;;) {
        size_t items = count_tiles(plan, share) * share.parts;
        if (items < items_wanted(plan) && dim[K] / share.parts >= 2 * (size_t)SHALLOWEST_PART)
            share.parts *= 2;
        else if (items < items_wanted(plan) && share.across > 1)
            share.across = clvet_divide_up(share.across, 2);
        else if (items <= plan->device.compute_units && share.down > 1)
            share.down = clvet_divide_up(share.down, 2);
        else
            return share;
    }
}

static void plan_blocked(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, *p = plan->parameter, width = packed_width(plan);
    struct share share = share_out(plan);
    struct clvet_step step = {
        .kernel = "matmul_blocked",
        .items = {count_tiles(plan, share)},
        .group = {1},
        .defines = {[OWN_DEFINES] = {"WIDTH", width}},
        .arguments = {[OWN_ARGUMENTS] = clvet_index(share.down * p[ROWS]),
                      clvet_index(share.across * p[VECTORS] * width)},
    };
    launch_in_parts(plan, matmul_product(&plan->problem), step,
                    depth_in_parts(dim[K], share.parts, p[PIECE_DEPTH]));
}

const struct clvet_family matmul_blocked = {
    .name = "blocked",
    .target = CLVET_CPU_SHAPED,
    .source = "matmul_blocked.cl",
    .parameters = {BLOCK_PARAMETERS,
                   [PIECE_DEPTH] = {"DEPTH", {8, 32, 64, 128, 256}, .preset = 8, .cpu_preset = 128},
                   [HELD] = {"HELD", {2, 16, 32, 64, 128}, .preset = 2, .cpu_preset = 64},
                   [PANELS] = {"PANELS", {1, 2, 4, 8}, .preset = 1}},
    .valid = blocked_is_valid,
    .plan = plan_blocked,
    .suits = suits_blocked,
    .choose = choose_blocked,
};

enum { MOST_DOTS = 4 }; /* columns of b */

static bool suits_dots(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    (void)device;
    return problem->dim[N] <= MOST_DOTS && problem->dim[K] >= clvet_max(16, 8 * problem->dim[N]);
}

static bool dots_is_valid(const struct clvet_plan *plan)
{
    return plan->problem.dim[N] <= MOST_DOTS && plan->problem.dim[K] >= vector_width(plan);
}

static void choose_dots(struct clvet_plan *plan)
{
    plan->parameter[ROWS] = equal_share(plan->problem.dim[M], plan->parameter[ROWS]);
}

/* A part of b stays in the cache for all the rows. There are more parts if the rows are too few. */
static void plan_dots(struct clvet_plan *plan)
{
    enum { CACHED_TERMS = 65536, MOST_BLOCKS = 256 };
    const size_t *dim = plan->problem.dim, rows = plan->parameter[ROWS],
                 blocks = clvet_divide_up(dim[M], rows);
    size_t parts = clvet_divide_up(dim[K] * dim[N], CACHED_TERMS);
    size_t each = clvet_min(clvet_divide_up(blocks * parts, items_wanted(plan)), MOST_BLOCKS);
    struct clvet_step step = {
        .kernel = "matmul_dots",
        .items = {clvet_divide_up(blocks, each)},
        .group = {1},
        .defines = {[OWN_DEFINES] = {"WIDTH", vector_width(plan)}, {"COLUMNS", dim[N]}},
        .arguments = {[OWN_ARGUMENTS] = clvet_index(each * rows)},
    };
    launch_in_parts(plan, matmul_product(&plan->problem), step,
                    depth_in_parts(dim[K], parts, vector_width(plan)));
}

const struct clvet_family matmul_dots = {
    .name = "dots",
    .target = CLVET_CPU_SHAPED,
    .source = "matmul_dots.cl",
    .parameters = {[ROWS] = {"ROWS", {1, 2, 3, 4, 6, 8}, .preset = 2, .cpu_preset = 4}},
    .valid = dots_is_valid,
    .plan = plan_dots,
    .suits = suits_dots,
    .choose = choose_dots,
};

enum { STRIP_VECTORS, DEPTH };
enum { STRIP_ROWS = 8 };

/* Work-items share the columns, so a narrow and deep product is better cut into parts. */
static bool is_low(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    (void)device;
    const size_t *dim = problem->dim;
    return dim[M] <= STRIP_ROWS && dim[N] >= (dim[M] <= 2 || dim[K] < 4096 ? 64 : 512) &&
           (dim[K] >= 16 || dim[M] == 1);
}

static bool streamed_is_valid(const struct clvet_plan *plan)
{
    return plan->problem.dim[N] >= vector_width(plan);
}

/* The strips are of one length, and as many for each compute unit. */
static void plan_streamed(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim, vectors = clvet_divide_up(dim[N], vector_width(plan));
    size_t strips = clvet_round_up(clvet_divide_up(vectors, plan->parameter[STRIP_VECTORS]),
                                   clvet_max(plan->device.compute_units, 1));
    size_t each = clvet_divide_up(vectors, strips);
    struct clvet_step step = {
        .kernel = "matmul_streamed",
        .items = {clvet_divide_up(dim[M], STRIP_ROWS) * clvet_divide_up(vectors, each)},
        .group = {1},
        .defines = {{"WIDTH", vector_width(plan)}, {"ROWS", STRIP_ROWS}},
        .arguments = {clvet_buffer(A), clvet_buffer(B), clvet_buffer(C), clvet_index(dim[M]),
                      clvet_index(dim[N]), clvet_index(dim[K]), clvet_index(each)},
    };
    clvet_launch(plan, step);
}

const struct clvet_family matmul_streamed = {
    .name = "streamed",
    .target = CLVET_CPU_SHAPED,
    .source = "matmul_streamed.cl",
    .parameters = {[STRIP_VECTORS] = {"VECTORS", {2, 16, 32, 64}, .preset = 2, .cpu_preset = 64},
                   [DEPTH] = {"DEPTH", {2, 4, 8}, .preset = 2, .cpu_preset = 8}},
    .valid = streamed_is_valid,
    .plan = plan_streamed,
    .suits = is_low,
};
