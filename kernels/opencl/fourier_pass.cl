/* One pass of a Stockham FFT, which sorts as it goes and so needs no digit reversal.
 *
 * The data is a batch of blocks. A block interleaves L sequences (`lanes`): one for a row, or a
 * whole row's worth for the columns of an image. Earlier passes have made transforms of S/L points,
 * where S is the `span`. A pass of radix R does `stride` small transforms in each block. With
 * k = j mod S, number j
 *   - takes point r from x[j + r·stride], times the root of order R·S/L to the power r·⌊k/L⌋;
 *   - puts result r at y[(j − k)·R + k + r·S].
 * Blocks start `hop` elements apart in x, and `target_hop` in y. Transforms are numbered through
 * all blocks. */

struct pass {
    uint transforms, radix, stride, span, lanes, hop, target_hop;
};

#define PASS_PARAMETERS                                                                            \
    const __global element *x, __global element *y, const __global element *restrict weights,      \
        uint transforms, uint radix, uint stride, uint span, uint lane_count, uint hop,            \
        uint target_hop
#define GIVEN_PASS                                                                                 \
    {                                                                                              \
        transforms, radix, stride, span, lane_count, hop, target_hop                               \
    }

INLINE uint source_of(struct pass pass, uint transform)
{
    return transform / pass.stride * pass.hop + transform % pass.stride;
}

INLINE uint target_of(struct pass pass, uint transform)
{
    const uint k = transform % pass.span;
    return transform / pass.stride * pass.target_hop + (transform % pass.stride - k) * pass.radix +
           k;
}

/* The power of the root that point 1 is multiplied by, and that root's order. */
INLINE uint power_of(struct pass pass, uint transform)
{
    return transform % pass.span / pass.lanes;
}

INLINE uint order_of(struct pass pass)
{
    return pass.span / pass.lanes * pass.radix;
}

INLINE element times(element a, element b)
{
    return MAKE2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

INLINE element conjugate(element a)
{
    return MAKE2(a.x, -a.y);
}

/* The cosine and the sine of an angle up to π/4, by as much of their series as the type shows. */
INLINE element cosine_and_sine(scalar angle)
{
    const scalar square = angle * angle;
#define TERMS(even_factorial, odd_factorial)                                                       \
    cosine = 1 / LITERAL(even_factorial) - square * cosine;                                        \
    sine = 1 / LITERAL(odd_factorial) - square * sine;
#ifdef TYPE_cf64
    scalar cosine = 1 / 20922789888000.0, sine = 1 / 355687428096000.0;
    TERMS(87178291200.0, 1307674368000.0)
    TERMS(479001600.0, 6227020800.0)
    TERMS(3628800.0, 39916800.0)
    TERMS(40320.0, 362880.0)
#else
    scalar cosine = 1 / 40320.0f - square * (1 / 3628800.0f), sine = 1 / 362880.0f;
#endif
    TERMS(720.0, 5040.0)
    TERMS(24.0, 120.0)
    TERMS(2.0, 6.0)
    return MAKE2(1 - square * cosine, angle - angle * square * sine);
}

/* e^(−2πi·power/order). Whole quarter turns come off in integers, so the angle that is left has
 * only its own rounding error. That is faster than a table on a GPU, and constants fold away. */
INLINE element root(uint power, uint order)
{
    const uint quarters = (uint)((scalar)power * (4 / (scalar)order) + LITERAL(0.5));
    const int rest = (int)(quarters * order - 4 * power);
    const element near =
        cosine_and_sine((scalar)rest * (LITERAL(1.57079632679489661923) / (scalar)order));
    const scalar re = quarters & 1 ? near.y : near.x, im = quarters & 1 ? -near.x : near.y;
    return MAKE2(quarters & 2 ? -re : re, quarters & 2 ? -im : im);
}
