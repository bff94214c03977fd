/* A pass of large radix. A work-group of ITEMS does COLUMNS small transforms of LENGTH points. Each
 * is itself a Stockham FFT, whose stages exchange the points through local memory. The work-items
 * share out each stage's butterflies, and take as many turns as that needs.
 *
 * STRIDE and SPAN are the pass's if those are short, and else 0. x may be y. */
#include "fourier_butterflies.cl"

/* With all of the first three, each small transform is a whole convolution, which is padded to
 * LENGTH. With fewer, the pass is part of one that takes a whole line. `weights` holds the chirp of
 * `length` points, and then the filter. */
#define CHIRPS_IN ((FEATURES & 1) != 0)
#define FILTERS ((FEATURES & 2) != 0)
#define CHIRPS_OUT ((FEATURES & 4) != 0)
#define TWISTS ((FEATURES & 8) != 0)
#define CONVOLVES (FEATURES % 8 == 7)
#define FILTERS_A_LINE (FEATURES % 8 == 2)

#define TURNS(radix) ((COLUMNS * LENGTH / (radix) + ITEMS - 1) / ITEMS)
#define HELD_AT(n) ((n) < STAGE_COUNT ? TURNS(RADIX(n)) * RADIX(n) : 1)

enum { HELD = LARGEST(HELD_AT) };

/* Where local memory is too small, the points pass through it in PIECES: the real parts and the
 * imaginary ones, and with four, each half of the transform in turn. */
#define HALVES (PIECES > 2 ? 2 : 1)
#if PIECES == 1
typedef element cell;
#define GET_PART(value, part) (value)
#define SET_PART(value, part, from) ((value) = (from))
#else
typedef scalar cell;
#define GET_PART(value, part) ((part) == 0 ? (value).x : (value).y)
#define SET_PART(value, part, from) ((part) == 0 ? ((value).x = (from)) : ((value).y = (from)))
#endif

/* Neighbouring work-items take `run` neighbouring transforms, and then the next butterfly:
 * whichever are neighbours in memory. A transform has `count` butterflies. */
struct stage {
    uint radix, count, span, run;
};

/* After the filter, a second transform takes the radices in the opposite order. */
INLINE struct stage stage_at(uint number, bool second)
{
    const uint own = second ? STAGE_COUNT - 1 - number : number, radix = radix_at(own);
    const bool as_read = number == 0 || (FILTERS & !second);
    const uint run = as_read ? STRIDE : SPAN;
    const struct stage stage = {radix, LENGTH / radix,
                                second ? LENGTH / radix / done_before(own) : done_before(own),
                                run ? run : COLUMNS};
    return stage;
}

struct butterfly {
    uint column, index;
    bool exists;
};

INLINE struct butterfly butterfly_at(struct stage stage, uint turn)
{
    const uint id = (uint)get_local_id(0) % ITEMS + turn * ITEMS, all = COLUMNS * stage.count;
    const uint runs_before = stage.run == COLUMNS ? 0 : id / (stage.run * stage.count);
    const struct butterfly own = {runs_before * stage.run + id % stage.run,
                                  id / stage.run % stage.count,
                                  (turn + 1) * ITEMS <= all || id < all};
    return own;
}

#define EACH_TURN(stage)                                                                           \
    UNROLL                                                                                         \
    for (uint turn = 0; turn < TURNS((stage).radix); turn++)
#define EACH_POINT(stage)                                                                          \
    UNROLL                                                                                         \
    for (uint r = 0; r < (stage).radix; r++)

/* The first results lie a radix apart, so a gap after each butterfly keeps that odd. */
INLINE uint with_gaps(uint place, struct stage writer)
{
    return place + (writer.span == 1 && writer.radix % 2 == 0 ? place / writer.radix : 0);
}

INLINE void put_piece(__local cell *tile, const element *points, struct stage stage, uint piece)
{
    EACH_TURN(stage)
    {
        const struct butterfly own = butterfly_at(stage, turn);
        const uint j = own.index % (stage.count / HALVES), k = j % stage.span;
        __local cell *to = tile + own.column * PITCH + with_gaps((j - k) * stage.radix, stage) + k;
        if (own.exists && own.index / (stage.count / HALVES) == piece % HALVES) {
            EACH_POINT(stage)
            to[r * stage.span] = GET_PART(points[turn * stage.radix + r], piece / HALVES);
        }
    }
}

INLINE void take_piece(element *points, const __local cell *tile, struct stage writer,
                       struct stage stage, uint piece)
{
    const uint share = stage.radix / HALVES;
    EACH_TURN(stage)
    {
        const struct butterfly own = butterfly_at(stage, turn);
        const __local cell *from =
            tile + (own.exists ? own.column * PITCH + with_gaps(own.index, writer) : 0);
        UNROLL
        for (uint r = 0; r < share; r++)
            SET_PART(points[turn * stage.radix + piece % HALVES * share + r], piece / HALVES,
                     from[r * with_gaps(stage.count, writer)]);
    }
}

INLINE void pass_piece(element *taken, const element *points, __local cell *tile,
                       struct stage writer, struct stage reader, uint piece, bool tile_is_fresh)
{
    if (piece > 0 || !tile_is_fresh)
        barrier(CLK_LOCAL_MEM_FENCE);
    put_piece(tile, points, writer, piece);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    take_piece(taken, tile, writer, reader, piece);
}

/* Any stage but the first. */
INLINE void run_stage(element *points, __local cell *tile, uint number, bool second)
{
    const struct stage writer = stage_at(number - 1, second), stage = stage_at(number, second);
    element taken[HELD];
#define PASS_PIECE(n)                                                                              \
    if (PIECES > n)                                                                                \
    pass_piece(taken, points, tile, writer, stage, n, number == 1 && !second)
    PASS_PIECE(0);
    PASS_PIECE(1);
    PASS_PIECE(2);
    PASS_PIECE(3);

    /* This is 0. It keeps compilers from holding the first transform's roots for the second. */
    const uint veil = second ? get_group_id(1) : 0;
    EACH_TURN(stage)
    {
        const struct butterfly own = butterfly_at(stage, turn);
        element *held = points + turn * stage.radix;
        EACH_POINT(stage)
        held[r] = taken[turn * stage.radix + r];
        if (own.exists && stage.span > 1)
            twist(held, stage.radix,
                  powers_of(own.index % stage.span + veil, stage.span * stage.radix), false,
                  held[0]);
        if (own.exists)
            transform_held(held, stage.radix);
    }
}

INLINE void run_later_stages(element *points, __local cell *tile, bool second)
{
    if (STAGE_COUNT > 1)
        run_stage(points, tile, 1, second);
    if (STAGE_COUNT > 2)
        run_stage(points, tile, 2, second);
    if (STAGE_COUNT > 3)
        run_stage(points, tile, 3, second);
    if (STAGE_COUNT > 4)
        run_stage(points, tile, 4, second);
}

/* A butterfly at either end of the pass. Its point r is number `place + r·step` of the convolution.
 */
struct end {
    uint transform, index, place, step;
    bool exists;
};

INLINE struct end end_at(struct pass pass, uint first, struct stage stage, uint turn)
{
    const struct butterfly own = butterfly_at(stage, turn);
    const uint transform = first + own.column, pitch = CONVOLVES ? 1 : pass.stride / pass.lanes;
    const struct end end = {transform, own.index,
                            own.index * pitch +
                                (CONVOLVES ? 0 : transform % pass.stride / pass.lanes),
                            stage.count * pitch, own.exists && transform < pass.transforms};
    return end;
}

/* At least the second half of a padded line is zeros going in, and unwanted coming out. */
INLINE bool is_padding(struct end end, struct stage stage, uint r, uint length)
{
    return 2 * r >= stage.radix || end.place + r * end.step >= length;
}

INLINE void load(element *points, const __global element *x, const __global element *chirp,
                 struct pass pass, uint first, uint length)
{
    const struct stage stage = stage_at(0, false);
    EACH_TURN(stage)
    {
        const struct end end = end_at(pass, first, stage, turn);
        const uint from = source_of(pass, end.transform) + end.index * pass.stride;
        EACH_POINT(stage)
        {
            element value = MAKE2(0, 0), weight = MAKE2(0, 0);
            if (end.exists && !(CHIRPS_IN && is_padding(end, stage, r, length))) {
                value = (x + from)[r * (size_t)(stage.count * pass.stride)];
                if (CHIRPS_IN)
                    weight = (chirp + end.place)[r * (size_t)end.step];
            }
            points[turn * stage.radix + r] =
                CHIRPS_IN && 2 * r < stage.radix ? times(value, weight) : value;
        }
    }
}

INLINE void run_first_stage(element *points, struct pass pass, uint first)
{
    const struct stage stage = stage_at(0, false);
    EACH_TURN(stage)
    {
        const struct end end = end_at(pass, first, stage, turn);
        const uint power = power_of(pass, end.transform), order = order_of(pass);
        element *held = points + turn * stage.radix;
        if (!butterfly_at(stage, turn).exists)
            continue;
        if (TWISTS)
            twist(held, CHIRPS_IN ? (stage.radix + 1) / 2 : stage.radix,
                  powers_of(power * stage.count, order), stage.count > 1,
                  root(power * end.index, order));
        transform_held(held, stage.radix);
    }
}

/* And the first stage of the second transform, which has the same butterflies. */
INLINE void apply_filter(element *points, const __global element *filter, struct pass pass,
                         uint first)
{
    const struct stage stage = stage_at(0, true);
    EACH_TURN(stage)
    {
        const struct end end = end_at(pass, first, stage, turn);
        element *held = points + turn * stage.radix;
        if (!butterfly_at(stage, turn).exists)
            continue;
        EACH_POINT(stage)
        held[r] = times(conjugate(held[r]), (filter + end.place)[r * (size_t)end.step]);
        transform_held(held, stage.radix);
    }
}

INLINE void store(__global element *y, const element *points, const __global element *chirp,
                  struct pass pass, uint first, uint length)
{
    const struct stage stage = stage_at(STAGE_COUNT - 1, FILTERS);
    EACH_TURN(stage)
    {
        const struct end end = end_at(pass, first, stage, turn);
        const uint to = target_of(pass, end.transform) + end.index * pass.span;
        EACH_POINT(stage)
        {
            const element value = points[turn * stage.radix + r];
            if (end.exists && !(CHIRPS_OUT && is_padding(end, stage, r, length)))
                (y + to)[r * (size_t)(stage.count * pass.span)] =
                    CHIRPS_OUT ? times(conjugate(value), (chirp + end.place)[r * (size_t)end.step])
                               : value;
        }
    }
}

__kernel GROUP_SIZE(ITEMS, 1) void fourier_staged(PASS_PARAMETERS, uint length, uint backwards)
{
#if STAGE_COUNT > 1
    SHARED cell tile[COLUMNS * PITCH];
#else
    __local cell *const tile = 0;
#endif
    const uint group = backwards ? get_num_groups(0) - 1 - get_group_id(0) : get_group_id(0);
    const uint first = group * COLUMNS;
    struct pass pass = GIVEN_PASS;
    pass.stride = STRIDE ? STRIDE : stride;
    pass.radix = CONVOLVES ? radix : LENGTH;

    element points[HELD];
    load(points, x, weights, pass, first, length);
    run_first_stage(points, pass, first);
    run_later_stages(points, tile, false);
#if FILTERS
    apply_filter(points, weights + length, pass, first);
    run_later_stages(points, tile, true);
#endif
    pass.span = SPAN ? SPAN : FILTERS_A_LINE ? lane_count : span;
    store(y, points, weights, pass, first, length);
}
