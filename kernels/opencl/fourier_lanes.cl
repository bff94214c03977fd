/* For CPUs. A work-item does WIDTH neighbouring transforms of a pass at once. They move as vectors
 * where their points are neighbours in memory too. */
#include "fourier_butterflies.cl"

/* WIDTH complex elements as they lie in memory. */
union pairs {
    lanes halves[2];
    element at[WIDTH];
};

INLINE point split(const union pairs *pairs)
{
    return make_point(pick_lanes(pairs->halves, 0, 2), pick_lanes(pairs->halves, 1, 2));
}

INLINE void join(union pairs *pairs, point value)
{
    const lanes parts[] = {value.x, value.y};
    union each_lane halves[2];
    UNROLL
    for (uint i = 0; i < 2 * WIDTH; i++)
        halves[i / WIDTH].at[i % WIDTH] = lane_of(parts, i % 2 * WIDTH + i / 2);
    pairs->halves[0] = halves[0].whole;
    pairs->halves[1] = halves[1].whole;
}

/* Whether the transforms from `first`, a multiple of WIDTH, lie within one run of this length. */
INLINE bool within_a_run(uint first, uint run)
{
    return run % WIDTH == 0 || (run > WIDTH && first % run + WIDTH <= run);
}

/* Lanes past `count` repeat the last transform. */
INLINE void load_points(point *points, const __global element *x, struct pass pass, uint first,
                        uint count)
{
    const size_t stride = pass.stride;
    union pairs held[MOST_POINTS];
    if (within_a_run(first, pass.stride)) {
        x += source_of(pass, first);
        UNROLL
        for (uint r = 0; r < pass.radix; r++, x += stride) {
            held[r].halves[0] = LOAD_LANES((const __global scalar *)x);
            held[r].halves[1] = LOAD_LANES((const __global scalar *)x + WIDTH);
        }
    } else {
        for (uint lane = 0; lane < WIDTH; lane++) {
            const uint from = source_of(pass, first + min(lane, count - 1));
            for (uint r = 0; r < pass.radix; r++)
                held[r].at[lane] = x[from + r * stride];
        }
    }
    UNROLL
    for (uint r = 0; r < pass.radix; r++)
        points[r] = split(held + r);
}

INLINE void store_points(__global element *y, const point *points, struct pass pass, uint first,
                         uint count)
{
    const size_t span = pass.span;
    union pairs held[MOST_POINTS];
    UNROLL
    for (uint r = 0; r < pass.radix; r++)
        join(held + r, points[r]);
    if (within_a_run(first, pass.span)) {
        y += target_of(pass, first);
        UNROLL
        for (uint r = 0; r < pass.radix; r++, y += span) {
            STORE_LANES((__global scalar *)y, held[r].halves[0]);
            STORE_LANES((__global scalar *)y + WIDTH, held[r].halves[1]);
        }
    } else {
        for (uint lane = 0; lane < count; lane++) {
            __global element *to = y + target_of(pass, first + lane);
            UNROLL
            for (uint r = 0; r < pass.radix; r++)
                to[r * span] = held[r].at[lane];
        }
    }
}

/* Each lane's root for point `exponent`. */
INLINE point roots_of_lanes(struct pass pass, uint first, uint exponent)
{
    const uint order = order_of(pass);
    uint power = power_of(pass, first), place = first % pass.lanes, powers[WIDTH];
    UNROLL
    for (uint lane = 0; lane < WIDTH; lane++) {
        powers[lane] = power * exponent;
        place = place + 1 < pass.lanes ? place + 1 : 0;
        power += place == 0;
        power = power * pass.radix < order ? power : 0;
    }
    union each_lane re, im;
    for (uint lane = 0; lane < WIDTH; lane++) {
        const element own = root(powers[lane], order);
        re.at[lane] = own.x;
        im.at[lane] = own.y;
    }
    return make_point(re.whole, im.whole);
}

INLINE struct powers powers_of_lanes(struct pass pass, uint first)
{
    struct powers powers;
    powers.first = powers.fourth = powers.sixteenth = roots_of_lanes(pass, first, 1);
    if (MOST_POINTS > 4)
        powers.fourth = roots_of_lanes(pass, first, 4);
    if (MOST_POINTS > 16)
        powers.sixteenth = roots_of_lanes(pass, first, 16);
    return powers;
}

/* Mostly a lane's root is that of the first lane times the same lane's `at_start`, which saves time
 * where there are many lanes. */
#define SHARES_ROOTS (WIDTH > 4)

INLINE struct powers next_powers(struct pass pass, uint first, const struct powers *at_start)
{
    if (WIDTH % pass.span == 0)
        return *at_start;
    const bool alike = within_a_run(first, pass.lanes);
    if (!alike && !(WIDTH % pass.lanes == 0 && within_a_run(first, pass.span)))
        return powers_of_lanes(pass, first);
    struct powers powers = powers_of(power_of(pass, first), order_of(pass));
    if (!alike) {
        powers.first = product(powers.first, at_start->first);
        powers.fourth = product(powers.fourth, at_start->fourth);
        powers.sixteenth = product(powers.sixteenth, at_start->sixteenth);
    }
    return powers;
}

INLINE struct powers powers_at(struct pass pass, uint first, const struct powers *at_start)
{
    return SHARES_ROOTS ? next_powers(pass, first, at_start) : powers_of_lanes(pass, first);
}

/* Does the transforms from `start` on, and prefetches as much from `later`, if given. `kept`, if
 * given, has the powers for each step. */
INLINE void make_pass(const __global element *x, __global element *y, struct pass pass, uint start,
                      const struct powers *at_start, const struct powers *kept,
                      const __global element *later)
{
    for (uint first = start; first < pass.transforms; first += WIDTH) {
        const uint count = min((uint)WIDTH, pass.transforms - first);
        point points[MOST_POINTS];
        load_points(points, x, pass, first, count);
        for (uint i = 0; later && i < WIDTH * pass.radix; i += 64 / sizeof *x)
            PREFETCH(later + first * pass.radix + i);
        if (pass.span > pass.lanes) {
            const struct powers powers =
                kept ? kept[first / WIDTH] : powers_at(pass, first, at_start);
            twist(points, pass.radix, powers, false, powers.first);
        }
        transform_held(points, pass.radix);
        store_points(y, points, pass, first, count);
    }
}

#if STAGE_COUNT == 1

__kernel void fourier_lanes(PASS_PARAMETERS)
{
    const uint start = get_global_id(0) * (RUN * WIDTH);
    struct pass pass = GIVEN_PASS;
    pass.radix = LENGTH;
    pass.transforms = min(start + RUN * WIDTH, transforms);
    struct powers at_start;
    if (SHARES_ROOTS)
        at_start = powers_of_lanes(pass, 0);
    make_pass(x, y, pass, start, &at_start, 0, 0);
}

#else

INLINE struct pass pass_at(uint stage)
{
    const uint radix = radix_at(stage), count = LENGTH / radix;
    const struct pass pass = {count, radix, count, done_before(stage), 1, 0, 0};
    return pass;
}

/* All rows have the same roots, so a stage of up to KEPT_STEPS steps computes them only once. */
struct roots {
    struct powers at_start, kept[KEPT_STEPS];
};

INLINE bool keeps_roots(uint stage)
{
    return KEPT_STEPS > 1 && pass_at(stage).transforms <= KEPT_STEPS * WIDTH;
}

INLINE void prepare_roots(struct roots *roots, uint stage)
{
    const struct pass pass = pass_at(stage);
    if (SHARES_ROOTS)
        roots->at_start = powers_of_lanes(pass, 0);
    for (uint first = 0; keeps_roots(stage) && first < pass.transforms; first += WIDTH)
        roots->kept[first / WIDTH] = powers_at(pass, first, &roots->at_start);
}

/* The stages go to and fro between y and `spare`, and the last ends in y. The first two prefetch
 * the next rows of x and y. */
INLINE void pass_over_row(const __global element *x, __global element *y, __global element *spare,
                          uint hop, const struct roots *roots, uint stage)
{
    const bool into_y = (STAGE_COUNT - stage) % 2;
    const __global element *from = into_y ? spare : y, *later = stage == 0 ? x + hop : y + LENGTH;
    make_pass(stage == 0 ? x : from, into_y ? y : spare, pass_at(stage), 0, &roots[stage].at_start,
              keeps_roots(stage) ? roots[stage].kept : 0, stage < 2 ? later : 0);
}

/* Whole rows, which stay in the cache from their first stage to their last. */
__kernel void fourier_rows(PASS_PARAMETERS, __global element *restrict spares, uint rows_each)
{
    const uint item = get_global_id(0);
    struct roots roots[STAGE_COUNT];
    for (uint stage = 1; stage < STAGE_COUNT; stage++)
        prepare_roots(roots + stage, stage);
    for (uint row = item * rows_each; row < min((item + 1) * rows_each, transforms); row++) {
#define RUN_STAGE(n)                                                                               \
    if (STAGE_COUNT > n)                                                                           \
    pass_over_row(x + row * hop, y + row * LENGTH, spares + item * LENGTH, hop, roots, n)
        RUN_STAGE(0);
        RUN_STAGE(1);
        RUN_STAGE(2);
        RUN_STAGE(3);
        RUN_STAGE(4);
    }
}

#endif
