/* The Fourier family for GPUs. For each pass it estimates the time of the ways to lay it out over a
 * work-group, as fourier_staged.cl names them. The parameters only set limits to those. */
#include "fourier_staged.h"

#include "fourier_transform.h"

#include <math.h>
#include <string.h>

enum { POINTS, GROUP, LEAST_COLUMNS };
enum { TWISTS = 8 }; /* beside the extras, in the macro FEATURES */
enum { BANK_BYTES = 128, SHORT_RUN = 16 };

struct task {
    const struct clvet_plan *plan;
    const struct fourier_pass *pass;
    size_t points, element_bytes, most_items, most_held;
};

static bool filters(const struct fourier_pass *pass)
{
    return pass->extras & FOURIER_FILTERS;
}

static size_t turns(const struct task *task, const struct fourier_design *design, size_t radix)
{
    return clvet_divide_up(design->columns * task->points / radix, design->items);
}

/* A transform's room in local memory. The first stage that computes leaves a gap after each
 * butterfly of even radix, and the pitch puts neighbouring transforms in different banks. */
static size_t pitch_of(const struct task *task, const struct fourier_design *design)
{
    const size_t *radix = design->stages.radix;
    size_t first = radix[radix[0] == 1 && task->points > 1], last = radix[design->stages.count - 1];
    size_t gaps = first % 2 ? 0 : task->points / first;
    if (filters(task->pass) && last % 2 == 0)
        gaps = clvet_max(gaps, task->points / last);
    size_t pitch = (task->points + gaps) / (design->pieces > 2 ? 2 : 1);
    if (design->stride == 1 || design->columns == 1)
        return pitch;
    size_t banks = BANK_BYTES / task->element_bytes * (design->pieces > 1 ? 2 : 1), unit = 1;
    while (2 * unit * (design->stride ? design->stride : design->columns) <= banks)
        unit *= 2;
    return (clvet_divide_up(pitch, unit) | 1) * unit;
}

/* Takes as few pieces as fit. Four halve the transform, which needs even radices. A pass that reads
 * short runs leaves more of the memory to the cache, which takes a whole line for each. */
static bool fit_local_memory(const struct task *task, struct fourier_design *design)
{
    size_t most_pieces = 4;
    for (size_t i = 0; i < design->stages.count; i++)
        most_pieces = design->stages.radix[i] % 2 ? 2 : most_pieces;
    bool is_crowded = !design->stride && design->held * task->element_bytes > 192;
    for (design->pieces = is_crowded ? 2 : 1; design->pieces <= most_pieces; design->pieces *= 2) {
        design->pitch = pitch_of(task, design);
        size_t cells = design->stages.count > 1 ? design->columns * design->pitch : 0;
        design->local_bytes = cells * task->element_bytes / clvet_min(design->pieces, 2);
        if (design->local_bytes + BANK_BYTES <= task->plan->device.local_bytes)
            return true;
    }
    return false;
}

static void try_items(const struct task *task, struct fourier_design design, size_t items,
                      struct fourier_design *best)
{
    design.items = clvet_min(clvet_round_up(items, FOURIER_WARP), task->most_items);
    for (size_t i = 0; i < design.stages.count; i++) {
        size_t radix = design.stages.radix[i];
        design.held = clvet_max(design.held, turns(task, &design, radix) * radix);
    }
    size_t most_held = design.items < task->most_items ? FOURIER_LARGEST_RADIX : task->most_held;
    if (design.held > clvet_min(most_held, task->most_held) || !fit_local_memory(task, &design))
        return;
    design.cost = fourier_estimate(task->plan, task->pass, &design);
    if (design.cost < best->cost)
        *best = design;
}

static void try_columns(const struct task *task, struct fourier_design design,
                        struct fourier_design *best)
{
    size_t unit = clvet_max(design.stride ? design.stride : design.span, 1);
    size_t least =
        design.stages.count > 1 && !design.stride ? task->plan->parameter[LEAST_COLUMNS] : 1;
    for (design.columns = unit; design.columns * task->points <= task->most_items * task->most_held;
         design.columns *= 2) {
        if (design.columns < least)
            continue;
        size_t tile = design.columns * task->points;
        for (size_t i = 0; i < design.stages.count; i++)
            if (i == 0 || design.stages.radix[i] != design.stages.radix[i - 1])
                try_items(task, design, tile / design.stages.radix[i], best);
        try_items(task, design, clvet_divide_up(tile, 16), best);
    }
}

/* Where a stage would move runs that are too short, one of radix 1 does the moving for it. */
static void add_moving_stages(const struct task *task, struct fourier_design *design)
{
    enum { LEAST_READ = 4, LEAST_WRITTEN = 8 };
    struct fourier_stages *stages = &design->stages;
    if (filters(task->pass) || task->points == 1 || stages->count + 2 > FOURIER_MOST_STAGES)
        return;
    size_t read = design->stride * task->points / stages->radix[0];
    size_t written = design->span * task->points / stages->radix[stages->count - 1];
    if (written > 0 && written < LEAST_WRITTEN)
        stages->radix[stages->count++] = 1;
    if (read > 0 && read < LEAST_READ && task->pass->span == task->pass->lanes) {
        memmove(stages->radix + 1, stages->radix, stages->count++ * sizeof *stages->radix);
        stages->radix[0] = 1;
    }
}

static void try_stages(const struct task *task, struct fourier_stages stages,
                       struct fourier_design *best)
{
    size_t stride = task->pass->stride, span = fourier_written_span(task->pass);
    struct fourier_design design = {stages, .stride = stride < SHORT_RUN ? stride : 0,
                                    .span = span < SHORT_RUN ? span : 0};
    struct fourier_design moved = design;
    add_moving_stages(task, &moved);
    try_columns(task, design, best);
    if (moved.stages.count > stages.count)
        try_columns(task, moved, best);
    if (stages.count == 1 && isinf(best->cost))
        try_columns(task, (struct fourier_design){stages}, best);
}

static struct fourier_design design_pass(const struct clvet_plan *plan,
                                         const struct fourier_pass *pass)
{
    const size_t *p = plan->parameter;
    size_t points = fourier_points(pass), prime = fourier_largest_prime(points);
    struct task task = {plan,     pass,
                        points,   clvet_type_info(plan->problem.type)->size,
                        p[GROUP], clvet_max(p[POINTS], prime)};
    struct fourier_design best = {.cost = INFINITY};
    size_t largest = clvet_min(p[POINTS], FOURIER_LARGEST_RADIX);
    if (prime > clvet_max(largest, FOURIER_LARGEST_PLAIN_PRIME) ||
        points > task.most_items * task.most_held)
        return best;
    largest = clvet_max(largest, prime);
    for (size_t tried = 0; tried < 2 && largest >= prime; tried++) {
        struct fourier_stages stages = fourier_split(points, largest);
        if (stages.count == 0)
            break;
        try_stages(&task, stages, &best);
        largest = stages.radix[0] - 1;
    }
    return best;
}

static double cost_staged(const struct clvet_plan *plan, const struct fourier_pass *pass)
{
    return design_pass(plan, pass).cost;
}

/* Every other launch goes backwards, and so starts with what the last one left in the cache. */
static void shape_staged(struct clvet_plan *plan, const struct fourier_pass *pass,
                         struct clvet_step *step)
{
    struct fourier_design design = design_pass(plan, pass);
    step->kernel = "fourier_staged";
    step->group[0] = design.items;
    step->items[0] = clvet_divide_up(fourier_transforms(pass), design.columns) * design.items;
    step->local_bytes = design.local_bytes;
    step->arguments[FOURIER_PASS_ARGUMENTS] = clvet_index(pass->length);
    step->arguments[FOURIER_PASS_ARGUMENTS + 1] = clvet_index(plan->step_count % 2);
    const struct clvet_define defines[] = {
        fourier_define_stages(&design.stages),
        {"ITEMS", design.items},
        {"COLUMNS", design.columns},
        {"PITCH", design.pitch},
        {"PIECES", design.pieces},
        {"STRIDE", design.stride},
        {"SPAN", design.span},
        {"FEATURES", pass->extras | (pass->span > pass->lanes ? TWISTS : 0)}};
    memcpy(step->defines, defines, sizeof defines);
}

static void plan_staged(struct clvet_plan *plan)
{
    fourier_plan_passes(plan, &(struct fourier_strategy){cost_staged, shape_staged, true});
}

static bool group_fits(const struct clvet_plan *plan)
{
    return plan->parameter[GROUP] <=
           clvet_min(plan->device.group_size, plan->device.group_extents[0]);
}

/* A CPU's compiler wraps all that unrolled code in loops over the work-items. */
static bool builds_slowly(const struct clvet_plan *plan)
{
    return plan->device.is_cpu && plan->parameter[POINTS] > 16;
}

/* Doubles take twice the registers. */
static void choose_staged(struct clvet_plan *plan)
{
    if (plan->problem.type == CLVET_CF64)
        plan->parameter[POINTS] = clvet_min(plan->parameter[POINTS], 32);
}

/* NVIDIA's OpenCL allows no kernel more than 256 work-items. */
const struct clvet_family fourier_staged = {
    .name = "staged",
    .target = CLVET_GPU_SHAPED,
    .source = "fourier_staged.cl",
    .parameters =
        {[POINTS] = {"POINTS", {2, 4, 8, 16, 32, 64}, .preset = 64, .cpu_preset = 8},
         [GROUP] = {"GROUP", {1, 4, 16, 32, 64, 128, 256, 512}, .preset = 256, .cpu_preset = 64},
         [LEAST_COLUMNS] = {"LEAST_COLUMNS", {2, 4, 8, 16, 32}, .preset = 2}},
    .valid = group_fits,
    .plan = plan_staged,
    .builds_slowly = builds_slowly,
    .choose = choose_staged,
};
