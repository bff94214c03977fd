#include "fourier_passes.h"

#include "fourier_transform.h"

#include <math.h>
#include <stdlib.h>

/* Each axis has at most 32 factors, of which a convolution makes twice as many passes. */
enum { MOST_PASSES = 136, LARGEST_PASS = 1 << 14 };

/* Convolutions are padded to a power of two times one of these. */
static const size_t odd_parts[] = {1, 3, 5, 7, 9, 15, 21, 25, 27, 45};

/* 0 if it is a third more than needed, which only a power of two can make up for. */
static size_t padded_length(size_t length, size_t odd)
{
    size_t least = 2 * length - 1, padded = fourier_padded_length(least, odd);
    return odd == 1 || padded - least < least / 3 ? padded : 0;
}

struct route {
    struct fourier_pass passes[MOST_PASSES];
    size_t count;
    double cost;
};

/* The lines of `length` points in x[blocks][length][lanes], whose blocks start `hop` apart. */
struct axis {
    const struct clvet_plan *plan;
    const struct fourier_strategy *strategy;
    size_t blocks, length, lanes, hop;
    size_t padded; /* 0 unless the whole line is a convolution */
};

static size_t points_of(const struct axis *axis)
{
    return axis->padded ? axis->padded : axis->length;
}

/* The pass that follows transforms of `done` points. */
static struct fourier_pass pass_after(const struct axis *axis, size_t done, size_t radix)
{
    size_t total = points_of(axis) * axis->lanes;
    return (struct fourier_pass){.blocks = axis->blocks,
                                 .radix = radix,
                                 .stride = total / radix,
                                 .span = done * axis->lanes,
                                 .lanes = axis->lanes,
                                 .hop = total,
                                 .target_hop = total,
                                 .length = axis->length,
                                 .padded = axis->padded};
}

static double cost_of(const struct axis *axis, struct fourier_pass pass)
{
    if (axis->strategy->fuses)
        return axis->strategy->cost(axis->plan, &pass);
    double repeats = pass.extras & FOURIER_FILTERS ? 2 : 1;
    pass.extras = 0;
    return repeats * axis->strategy->cost(axis->plan, &pass);
}

/* A pass whose radix has no butterflies may do each small transform as a convolution. */
static double pad_pass(const struct axis *axis, struct fourier_pass *pass)
{
    struct fourier_pass trial = *pass;
    trial.extras = FOURIER_CONVOLVES;
    trial.length = pass->radix;
    double least = INFINITY;
    for (size_t i = 0; i < CLVET_COUNT(odd_parts); i++) {
        trial.padded = padded_length(pass->radix, odd_parts[i]);
        double cost = trial.padded ? cost_of(axis, trial) : INFINITY;
        if (cost < least) {
            least = cost;
            *pass = trial;
        }
    }
    return least;
}

/* One factor of the length. A convolution's second transform takes them in the opposite order. */
struct leg {
    struct fourier_pass there, back;
    double cost;
};

static struct leg make_leg(const struct axis *axis, size_t done, size_t radix)
{
    size_t left = points_of(axis) / done / radix;
    struct leg leg = {pass_after(axis, done, radix)};
    if (done == 1)
        leg.there.hop = axis->hop;
    if (!axis->padded) {
        leg.cost = cost_of(axis, leg.there);
        if (isinf(leg.cost) && axis->strategy->fuses &&
            fourier_largest_prime(radix) > FOURIER_LARGEST_PLAIN_PRIME)
            leg.cost = pad_pass(axis, &leg.there);
        return leg;
    }
    struct fourier_pass *last = left == 1 ? &leg.there : &leg.back;
    if (left == 1)
        leg.there.extras = FOURIER_FILTERS;
    else
        leg.back = pass_after(axis, left, radix);
    if (done == 1) {
        leg.there.extras |= FOURIER_CHIRPS_IN;
        last->extras |= FOURIER_CHIRPS_OUT;
        last->target_hop = axis->length * axis->lanes;
    }
    leg.cost = cost_of(axis, leg.there) + (left == 1 ? 0 : cost_of(axis, leg.back));
    return leg;
}

/* A divisor of the length, and the cheapest way on from transforms of that many points. */
struct stop {
    size_t done, next;
    double cost; /* NAN until it is known */
};

static struct stop *list_divisors(size_t number, size_t *count)
{
    struct stop *stops = NULL;
    *count = 0;
    for (size_t divisor = 1; divisor <= number / divisor; divisor++) {
        if (number % divisor == 0) {
            stops = clvet_grow(stops, *count, sizeof *stops);
            stops[(*count)++] = (struct stop){divisor, 0, NAN};
        }
    }
    for (size_t i = *count; i-- > 0;) {
        size_t divisor = number / stops[i].done;
        if (divisor > stops[i].done) {
            stops = clvet_grow(stops, *count, sizeof *stops);
            stops[(*count)++] = (struct stop){divisor, 0, NAN};
        }
    }
    return stops;
}

/* Tries the largest radices first. Once one is possible, none below its square root can pay. */
static void choose_next(const struct axis *axis, struct stop *stops, size_t from, size_t count)
{
    struct stop *here = &stops[from];
    here->cost = from == count - 1 ? 0 : INFINITY;
    for (size_t to = count - 1, largest = 0; to > from; to--) {
        size_t radix = stops[to].done / here->done;
        if (radix * here->done != stops[to].done || radix > LARGEST_PASS)
            continue;
        if (radix * radix < largest)
            return;
        double cost = make_leg(axis, here->done, radix).cost;
        if (isinf(cost))
            continue;
        if (isnan(stops[to].cost))
            choose_next(axis, stops, to, count);
        cost += stops[to].cost;
        if (!isinf(cost))
            largest = clvet_max(largest, radix);
        if (cost < here->cost)
            *here = (struct stop){here->done, to, cost};
    }
}

static void follow(const struct axis *axis, const struct stop *stops, size_t from,
                   struct route *route)
{
    size_t to = stops[from].next;
    if (to == 0)
        return;
    struct leg leg = make_leg(axis, stops[from].done, stops[to].done / stops[from].done);
    route->passes[route->count++] = leg.there;
    follow(axis, stops, to, route);
    if (leg.back.radix)
        route->passes[route->count++] = leg.back;
}

/* Puts the axis's passes after the first `kept` of the route, if they are cheaper than its own. */
static void try_axis(const struct axis *axis, struct route *route, size_t kept)
{
    size_t count;
    struct stop *stops = list_divisors(points_of(axis), &count);
    choose_next(axis, stops, 0, count);
    if (stops[0].cost < route->cost) {
        route->cost = stops[0].cost;
        route->count = kept;
        follow(axis, stops, 0, route);
    }
    free(stops);
}

/* False if the padded lines would fit no buffer. */
static bool add_axis(struct axis axis, struct route *route)
{
    size_t kept = route->count;
    route->cost = INFINITY;
    try_axis(&axis, route, kept);
    if (!isinf(route->cost) || axis.length > CLVET_MAX_ELEMENTS / 2)
        return !isinf(route->cost);
    for (size_t i = 0; i < CLVET_COUNT(odd_parts); i++) {
        axis.padded = padded_length(axis.length, odd_parts[i]);
        if (axis.padded && axis.padded <= CLVET_MAX_ELEMENTS / (axis.blocks * axis.lanes))
            try_axis(&axis, route, kept);
    }
    return !isinf(route->cost);
}

/* Launches. */

enum { SOURCE, TARGET, WEIGHTS };

/* Each buffer is a placeholder. */
static struct clvet_step step_of(const struct fourier_pass *pass, size_t weights)
{
    return (struct clvet_step){
        .arguments = {clvet_buffer(FOURIER_X), clvet_buffer(FOURIER_Y), clvet_buffer(weights),
                      clvet_index(fourier_transforms(pass)), clvet_index(pass->radix),
                      clvet_index(pass->stride), clvet_index(pass->span), clvet_index(pass->lanes),
                      clvet_index(pass->hop), clvet_index(pass->target_hop)}};
}

/* `part` is one of the extras. */
static void launch_weighing(struct clvet_plan *plan, const struct fourier_pass *pass,
                            size_t weights, unsigned part)
{
    size_t total = pass->padded * pass->lanes, kept = pass->length * pass->lanes;
    size_t target_hop = part == FOURIER_CHIRPS_OUT ? kept : total;
    struct clvet_step step = {
        .kernel = "fourier_weigh",
        .source = "fourier.cl",
        .items = {pass->blocks * target_hop},
        .arguments = {clvet_buffer(FOURIER_X), clvet_buffer(FOURIER_Y), clvet_buffer(weights),
                      clvet_index(pass->blocks * target_hop),
                      clvet_index(part == FOURIER_FILTERS ? total : kept), clvet_index(pass->lanes),
                      clvet_index(part == FOURIER_CHIRPS_IN ? pass->hop : total),
                      clvet_index(target_hop),
                      clvet_index(part == FOURIER_FILTERS ? pass->length : 0),
                      clvet_index(part != FOURIER_CHIRPS_IN)}};
    clvet_launch(plan, step);
}

static void launch_pass(struct clvet_plan *plan, const struct fourier_strategy *strategy,
                        const struct fourier_pass *pass, size_t weights)
{
    struct clvet_step step = step_of(pass, weights);
    strategy->shape_step(plan, pass, &step);
    clvet_launch(plan, step);
}

static void launch_unfused(struct clvet_plan *plan, const struct fourier_strategy *strategy,
                           const struct fourier_pass *pass, size_t weights)
{
    struct fourier_pass plain = *pass;
    plain.extras = 0;
    plain.target_hop = pass->radix * pass->stride;
    if (pass->extras & FOURIER_CHIRPS_IN) {
        launch_weighing(plan, pass, weights, FOURIER_CHIRPS_IN);
        plain.hop = plain.target_hop;
    }
    launch_pass(plan, strategy, &plain, weights);
    if (pass->extras & FOURIER_FILTERS) {
        launch_weighing(plan, pass, weights, FOURIER_FILTERS);
        plain.span = plain.lanes;
        launch_pass(plan, strategy, &plain, weights);
    }
    if (pass->extras & FOURIER_CHIRPS_OUT)
        launch_weighing(plan, pass, weights, FOURIER_CHIRPS_OUT);
}

/* The last pass of an axis puts each result where it took a point from. */
static bool can_stay_in_place(const struct fourier_pass *pass)
{
    return pass->span == pass->stride && pass->hop == pass->target_hop &&
           (pass->extras == 0 || pass->extras == FOURIER_CONVOLVES);
}

/* The steps go to and fro between two buffers. y is one of them, unless it is too small. */
static void connect_steps(struct clvet_plan *plan, const struct fourier_strategy *strategy,
                          const struct route *route)
{
    size_t most = 0, sides[2] = {FOURIER_X, FOURIER_X}, side = 0;
    for (size_t i = 0; i < route->count; i++)
        most = clvet_max(most, fourier_transforms(&route->passes[i]) * route->passes[i].radix);
    if (most == clvet_element_count(&plan->problem, FOURIER_Y))
        sides[0] = FOURIER_Y;
    for (size_t i = plan->step_count - 1; i > 0; i--) {
        struct clvet_argument *arguments = plan->steps[i].arguments;
        arguments[SOURCE] = arguments[TARGET];
        if (!strategy->fuses || !can_stay_in_place(&route->passes[i])) {
            side = 1 - side;
            if (sides[side] == FOURIER_X)
                sides[side] =
                    clvet_scratch(plan, side ? "other" : "padded", plan->problem.type, most);
            arguments[SOURCE] = clvet_buffer(sides[side]);
        }
        plan->steps[i - 1].arguments[TARGET] = arguments[SOURCE];
    }
}

static void launch_route(struct clvet_plan *plan, const struct fourier_strategy *strategy,
                         const struct route *route)
{
    size_t weights = FOURIER_X;
    for (const struct fourier_pass *pass = route->passes; pass < route->passes + route->count;
         pass++) {
        if (pass->extras & FOURIER_CHIRPS_IN)
            weights = clvet_keyed_table(plan, "weights", pass->length + pass->padded,
                                        fourier_fill_weights, pass->length);
        (strategy->fuses ? launch_pass : launch_unfused)(plan, strategy, pass, weights);
    }
    connect_steps(plan, strategy, route);
}

void fourier_plan_passes(struct clvet_plan *plan, const struct fourier_strategy *strategy)
{
    struct fourier_layout layout = fourier_layout(&plan->problem);
    struct axis across = {plan, strategy, layout.rows, layout.length, 1, layout.hop};
    struct axis down = {plan, strategy, 1, layout.rows, layout.length, layout.rows * layout.length};
    struct route *route = clvet_allocate(1, sizeof *route);
    if (add_axis(across, route) && (!layout.columns_too || add_axis(down, route))) {
        if (route->count == 0)
            route->passes[route->count++] = make_leg(&across, 1, 1).there; /* which copies */
        launch_route(plan, strategy, route);
    } else { /* the runner skips a plan with such a buffer */
        clvet_scratch(plan, "padded", plan->problem.type, UINT64_C(1) + CLVET_MAX_ELEMENTS);
    }
    free(route);
}

/* Stages. */

/* Finds `count` radices in descending order, with the first as small as possible. */
static bool split_into(size_t points, size_t count, size_t largest, size_t *radix)
{
    if (count == 1) {
        *radix = points;
        return points <= largest;
    }
    for (*radix = 2; *radix <= largest; ++*radix)
        if (points % *radix == 0 && split_into(points / *radix, count - 1, *radix, radix + 1))
            return true;
    return false;
}

struct fourier_stages fourier_split(size_t points, size_t largest)
{
    struct fourier_stages stages = {.count = 1};
    for (size_t reach = largest; stages.count <= FOURIER_MOST_STAGES; stages.count++) {
        if (points <= reach && split_into(points, stages.count, largest, stages.radix))
            return stages;
        reach *= largest;
    }
    return (struct fourier_stages){.count = 0};
}

struct clvet_define fourier_define_stages(const struct fourier_stages *stages)
{
    size_t digits = 0;
    for (size_t i = stages->count; i-- > 0;)
        digits = 100 * digits + stages->radix[i];
    return (struct clvet_define){"STAGES", digits};
}
