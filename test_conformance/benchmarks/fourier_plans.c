/* The Fourier families whose passes are small: the plain ones, the host's, and the CPUs'. */
#include "fourier_passes.h"
#include "fourier_transform.h"

#include <math.h>

static double elements_of(const struct fourier_pass *pass)
{
    return (double)fourier_transforms(pass) * (double)pass->radix;
}

/* Without a butterfly of its own, a radix takes as many products for each point. */
static double cost_radix2(const struct clvet_plan *plan, const struct fourier_pass *pass)
{
    (void)plan;
    if (pass->radix > FOURIER_LARGEST_RADIX || fourier_largest_prime(pass->radix) < pass->radix)
        return INFINITY;
    return elements_of(pass) * (double)(pass->radix == 2 ? 2 : 2 * pass->radix);
}

static double cost_radix4(const struct clvet_plan *plan, const struct fourier_pass *pass)
{
    return pass->radix == 4 ? 3 * elements_of(pass) : cost_radix2(plan, pass);
}

static void shape_plain(struct clvet_plan *plan, const struct fourier_pass *pass,
                        struct clvet_step *step)
{
    (void)plan;
    step->kernel = pass->radix == 2   ? "fourier_radix2"
                   : pass->radix == 4 ? "fourier_radix4"
                                      : "fourier_direct";
    step->items[0] = fourier_transforms(pass);
}

static void plan_radix2(struct clvet_plan *plan)
{
    fourier_plan_passes(plan, &(struct fourier_strategy){cost_radix2, shape_plain});
}

static void plan_radix4(struct clvet_plan *plan)
{
    fourier_plan_passes(plan, &(struct fourier_strategy){cost_radix4, shape_plain});
}

enum { POINTS, WIDTH, RUN, ROW };

/* A prime is a radix even if it is somewhat more than POINTS. Only whole rows can have several
 * stages. */
static struct fourier_stages stages_of(const struct clvet_plan *plan,
                                       const struct fourier_pass *pass)
{
    const size_t *p = plan->parameter;
    size_t prime = fourier_largest_prime(pass->radix), largest = clvet_max(p[POINTS], prime);
    size_t longest = pass->stride == 1 ? clvet_max(p[ROW], largest) : largest;
    if (prime > clvet_max(2 * p[POINTS], FOURIER_LARGEST_PLAIN_PRIME) || pass->radix > longest)
        return (struct fourier_stages){.count = 0};
    return fourier_split(pass->radix, largest);
}

/* A pass costs more than its arithmetic, and more again where its vectors fall apart. */
static double cost_lanes(const struct clvet_plan *plan, const struct fourier_pass *pass)
{
    size_t count = stages_of(plan, pass).count, width = plan->parameter[WIDTH];
    if (count == 0)
        return INFINITY;
    double scattered = pass->span % width == 0 ? 0 : (double)width / (double)(pass->span + width);
    double levels = log2((double)pass->radix) / (double)count;
    return elements_of(pass) * (1 + (double)count * (1 + levels * levels / 64) + scattered);
}

static void shape_lanes(struct clvet_plan *plan, const struct fourier_pass *pass,
                        struct clvet_step *step)
{
    const size_t *p = plan->parameter;
    struct fourier_stages stages = stages_of(plan, pass);
    size_t each = clvet_divide_up(p[WIDTH] * p[RUN] * stages.radix[0], pass->radix);
    step->kernel = stages.count > 1 ? "fourier_rows" : "fourier_lanes";
    step->items[0] = clvet_divide_up(fourier_transforms(pass), each);
    step->group[0] = 1;
    step->defines[0] = fourier_define_stages(&stages);
    if (stages.count > 1) {
        struct clvet_argument *own = step->arguments + FOURIER_PASS_ARGUMENTS;
        own[0] = clvet_buffer(
            clvet_scratch(plan, "spare rows", plan->problem.type, step->items[0] * pass->radix));
        own[1] = clvet_index(each);
        /* Elsewhere, thousands of work-items would each need the room. */
        bool keeps_roots = plan->device.is_cpu && clvet_has_vectors(&plan->device) && each > 1;
        step->defines[1] = (struct clvet_define){"KEPT_STEPS", keeps_roots ? 64 : 1};
    }
}

static void plan_lanes(struct clvet_plan *plan)
{
    fourier_plan_passes(plan, &(struct fourier_strategy){cost_lanes, shape_lanes});
}

/* A device with no vectors of its own gets a copy of the unrolled passes for each lane. NVRTC and
 * rusticl then need minutes to compile many points. */
static bool lanes_build_slowly(const struct clvet_plan *plan)
{
    enum { MOST_POINTS_HELD = 16 };
    return !clvet_has_vectors(&plan->device) &&
           plan->parameter[WIDTH] * plan->parameter[POINTS] > MOST_POINTS_HELD;
}

/* llvmpipe, a CPU with no vectors of its own, can take a minute over the smallest setting. */
static bool suits_lanes(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    (void)problem;
    return !device->is_cpu || clvet_has_vectors(device);
}

/* Wider vectors than the processor's own would push a butterfly out of the registers. */
static void choose_lanes(struct clvet_plan *plan)
{
    if (plan->device.is_cpu && clvet_has_vectors(&plan->device))
        plan->parameter[WIDTH] =
            clvet_native_lanes(&plan->device, clvet_type_info(plan->problem.type)->size / 2);
}

const struct clvet_family fourier_lanes = {
    .name = "lanes",
    .target = CLVET_CPU_SHAPED,
    .source = "fourier_lanes.cl",
    .parameters = {[POINTS] = {"POINTS", {2, 4, 8, 16}, .preset = 4, .cpu_preset = 16},
                   [WIDTH] = {"WIDTH", {2, 4, 8, 16}, .preset = 2},
                   [RUN] = {"RUN", {1, 4, 16, 64}, .preset = 1, .cpu_preset = 64},
                   [ROW] = {"ROW", {1, 64, 1024, 4096}, .preset = 64, .cpu_preset = 4096}},
    .plan = plan_lanes,
    .builds_slowly = lanes_build_slowly,
    .suits = suits_lanes,
    .choose = choose_lanes,
};

const struct clvet_family fourier_radix2 = {"naive", .source = "fourier.cl", .plan = plan_radix2};
const struct clvet_family fourier_host_radix2 = {"openmp", CLVET_HOST, .plan = plan_radix2};
const struct clvet_family fourier_host_radix4 = {"openmp", CLVET_HOST, .plan = plan_radix4};
