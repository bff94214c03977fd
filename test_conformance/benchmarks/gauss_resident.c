/* The gauss family for GPUs, whose panels stay in registers. gauss_system.cl has the layout. */
#include "gauss.h"

enum { GROUP, BLOCK, HELD, SOLVERS };
enum { SYSTEM_ARGUMENTS = 11, MOST_ROWS_EACH = 32, LARGEST_GROUP = 512 };

struct system {
    struct clvet_plan *plan;
    size_t order, width, block;
    struct clvet_step step; /* with the arguments of every kernel */
};

/* b is solved apart, by a work-item for each column, if there are few rows or if the columns fill
 * the device. That moves it far less often than eliminating it along with a does. */
static bool is_solved_apart(const struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim;
    return dim[N] <= 4 * plan->parameter[BLOCK] || dim[R] >= 192 * plan->device.compute_units;
}

static struct system make_system(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim;
    size_t block = plan->parameter[BLOCK], order = clvet_round_up(dim[N], block);
    size_t width = order + (is_solved_apart(plan) ? 0 : clvet_round_up(dim[R], 4));
    size_t pitch = clvet_round_up(width, 32) | 32; /* which spreads a column over the cache */
    size_t w = clvet_scratch(plan, "system", plan->problem.type, (uint64_t)order * pitch);
    size_t lower = clvet_scratch(plan, "lower", plan->problem.type, (uint64_t)order * order);
    size_t origins = clvet_scratch(plan, "origins", CLVET_I32, order + 2 * block);
    return (struct system){plan, order, width, block,
                           .step.arguments = {clvet_buffer(A), clvet_buffer(B), clvet_buffer(X),
                                              clvet_buffer(w), clvet_buffer(lower),
                                              clvet_buffer(origins), clvet_index(dim[N]),
                                              clvet_index(dim[R]), clvet_index(order),
                                              clvet_index(width), clvet_index(pitch)}};
}

static struct clvet_step step_at(const struct system *system, const char *kernel, size_t first)
{
    struct clvet_step step = system->step;
    step.kernel = kernel;
    step.arguments[SYSTEM_ARGUMENTS] = clvet_index(first);
    return step;
}

static size_t block_bytes(const struct system *system)
{
    return system->block * (system->block + 5) * clvet_type_info(system->plan->problem.type)->size;
}

/* The rows of a work-item are a power of two, so that there are few programs to build. */
static void launch_panel(const struct system *system, size_t first)
{
    size_t group = system->plan->parameter[GROUP], rows = 1;
    while (rows * group < system->order - first)
        rows *= 2;
    struct clvet_step step = step_at(system, "gauss_factorise", first);
    step.source = "gauss_panel.cl";
    step.items[0] = step.group[0] = group;
    step.local_bytes = block_bytes(system) + (group + 16 + system->block) * sizeof(uint32_t);
    step.defines[0] = (struct clvet_define){"ROWS", rows};
    clvet_launch(system->plan, step);
}

static void launch_columns(const struct system *system, struct clvet_step step, size_t columns)
{
    step.items[0] = columns;
    step.group[0] = system->plan->parameter[SOLVERS];
    step.local_bytes = block_bytes(system);
    if (columns > 0)
        clvet_launch(system->plan, step);
}

static void launch_update(const struct system *system, struct clvet_step step, size_t rows,
                          size_t columns)
{
    enum { TALL = 64 }; /* as in gauss_update.cl */
    size_t group = system->plan->parameter[SOLVERS];
    step.source = "gauss_update.cl";
    step.items[0] = columns;
    step.items[1] = clvet_divide_up(rows, TALL);
    step.group[0] = group;
    step.local_bytes = block_bytes(system) + system->block * (group + TALL + 4) *
                                                 clvet_type_info(system->plan->problem.type)->size;
    if (rows > 0)
        clvet_launch(system->plan, step);
}

static void plan_resident(struct clvet_plan *plan)
{
    struct system system = make_system(plan);
    size_t order = system.order, width = system.width, block = system.block;
    bool apart = is_solved_apart(plan);
    struct clvet_step step = system.step;
    step.kernel = "gauss_lay_out";
    step.items[0] = order * width;
    clvet_launch(plan, step);

    for (size_t first = 0, next = block; first < order; first = next, next += block) {
        launch_panel(&system, first);
        size_t columns = width - next + (apart ? first : 0);
        step = step_at(&system, "gauss_pivot_rows", first);
        step.arguments[SYSTEM_ARGUMENTS + 1] = clvet_index(columns);
        launch_columns(&system, step, columns);
        launch_update(&system, step_at(&system, "gauss_update_below", first), order - next,
                      width - next);
    }
    if (apart) {
        step = system.step;
        step.kernel = "gauss_solve_columns";
        step.source = "gauss_columns.cl";
        launch_columns(&system, step, plan->problem.dim[R]);
        return;
    }
    for (size_t first = order; first > 0;) {
        first -= block;
        launch_update(&system, step_at(&system, "gauss_substitute", first), clvet_max(first, 1),
                      width - order);
    }
}

static bool is_valid(const struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    return p[BLOCK] <= p[GROUP] && plan->problem.dim[N] <= p[GROUP] * MOST_ROWS_EACH;
}

static bool panel_fits(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    size_t group =
        clvet_min(clvet_min(device->group_size, device->group_extents[0]), LARGEST_GROUP);
    return group >= 32 && problem->dim[N] <= ((size_t)MOST_ROWS_EACH << clvet_log2(group));
}

/* A small system would be mostly padding in a large block, and leave a large work-group idle. A
 * large one needs all the registers to hold more than a few columns, and wide tiles to update. */
static void choose(struct clvet_plan *plan)
{
    size_t n = plan->problem.dim[N], *p = plan->parameter;
    p[BLOCK] = clvet_min(p[BLOCK], n <= 4 ? 4 : n <= 24 ? 8 : n <= 64 ? 16 : 32);
    while (p[GROUP] > 32 && p[GROUP] / 2 >= n)
        p[GROUP] /= 2;
    if (n > 8 * p[GROUP])
        p[HELD] *= 2;
    if (plan->problem.type == CLVET_F64)
        p[HELD] /= 2;
    else if (!is_solved_apart(plan) && n * (n + plan->problem.dim[R]) >= 1 << 22)
        p[SOLVERS] *= 2;
}

const struct clvet_family gauss_resident = {
    .name = "resident",
    .target = CLVET_GPU_SHAPED,
    .source = "gauss_resident.cl",
    .parameters =
        {[GROUP] = {"GROUP", {32, 64, 128, 256, LARGEST_GROUP}, .preset = 256, .cpu_preset = 32},
         [BLOCK] = {"BLOCK", {4, 8, 16, 32}, .preset = 32, .cpu_preset = 4},
         [HELD] = {"HELD", {2, 4, 8, 16, 32, 64, 128}, .preset = 64, .cpu_preset = 8},
         [SOLVERS] = {"SOLVERS", {16, 32, 64, 128, 256}, .preset = 64, .cpu_preset = 16}},
    .valid = is_valid,
    .plan = plan_resident,
    .suits = panel_fits,
    .choose = choose,
};
