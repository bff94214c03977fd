/* Transforms of up to 32 points in registers. With a WIDTH, a point is that of as many transforms,
 * one in each lane. Every radix here is a constant, so the loops unroll and the roots fold away. */
#include "fourier_pass.cl"
#include "lanes.cl"

/* Given a plain request, clang unrolls a loop in part before inlining shows its length, and then
 * leaves it so. NVIDIA's compilers inline first. */
#if defined(__clang__) && __clang_major__ >= 4 && !defined(__NV_CL_C_VERSION)
#undef UNROLL
#define UNROLL _Pragma("clang loop unroll(full)")
#endif

/* STAGES has two decimal digits for the radix of each stage, with the first stage's lowest. */
#define DIGITS(n)                                                                                  \
    (STAGES / ((n) == 0 ? 1 : (n) == 1 ? 100 : (n) == 2 ? 10000 : (n) == 3 ? 1000000 : 100000000))
#define STAGE_COUNT (1 + (DIGITS(1) > 0) + (DIGITS(2) > 0) + (DIGITS(3) > 0) + (DIGITS(4) > 0))
#define RADIX(n) (DIGITS(n) % 100 + (DIGITS(n) == 0))
#define LENGTH (RADIX(0) * RADIX(1) * RADIX(2) * RADIX(3) * RADIX(4))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define LARGEST(of) LARGER(LARGER(LARGER(of(0), of(1)), LARGER(of(2), of(3))), of(4))

/* rusticl inlines every call before it finds the dead ones, so such conditions guard them. */
#define SOME_RADIX_HAS(factor)                                                                     \
    (RADIX(0) % (factor) * (RADIX(1) % (factor)) * (RADIX(2) % (factor)) * (RADIX(3) % (factor)) * \
         (RADIX(4) % (factor)) ==                                                                  \
     0)
#define IS_POWER_OF_TWO ((LENGTH & (LENGTH - 1)) == 0)

enum { MOST_POINTS = LARGEST(RADIX) };

INLINE uint radix_at(uint stage)
{
    return RADIX(stage);
}

/* The points of the transforms that the earlier stages have made. */
INLINE uint done_before(uint stage)
{
    return (stage > 0 ? RADIX(0) : 1) * (stage > 1 ? RADIX(1) : 1) * (stage > 2 ? RADIX(2) : 1) *
           (stage > 3 ? RADIX(3) : 1);
}

#if WIDTH == 1
typedef element point;
#else
typedef struct {
    lanes x, y;
} point;
#endif

INLINE point make_point(lanes x, lanes y)
{
    point made;
    made.x = x;
    made.y = y;
    return made;
}

INLINE point uniform_point(element value)
{
    return make_point(SPLAT(WIDTH, value.x), SPLAT(WIDTH, value.y));
}

INLINE point sum_of(point a, point b)
{
    return make_point(a.x + b.x, a.y + b.y);
}

INLINE point difference_of(point a, point b)
{
    return make_point(a.x - b.x, a.y - b.y);
}

INLINE point product(point a, point b)
{
    return make_point(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* Times root(power, order), with no products for whole quarter turns. */
INLINE point turn(point value, uint power, uint order)
{
    if (8 * power % order != 0)
        return product(value, uniform_point(root(power, order)));
    const uint eighths = 8 * power / order;
    const scalar diagonal = LITERAL(0.70710678118654752440);
    if (eighths & 4)
        value = make_point(-value.x, -value.y);
    if (eighths & 2)
        value = make_point(value.y, -value.x);
    if (eighths & 1)
        value = make_point((value.x + value.y) * diagonal, (value.y - value.x) * diagonal);
    return value;
}

/* For an odd prime p. Points r and p − r meet conjugate roots, so their sum takes the cosines and
 * their difference the sines; results k and p − k then share all products. */
INLINE void transform_odd(point *points, uint prime)
{
    enum { PLACES = MOST_POINTS / 2 + 2 }; /* one spare, or a radix of 1 gets a warning */
    point sums[PLACES], differences[PLACES];
    element roots[MOST_POINTS];
    const point first = points[0];
    UNROLL
    for (uint r = 1; r <= prime / 2; r++) {
        sums[r] = sum_of(points[r], points[prime - r]);
        differences[r] = difference_of(points[r], points[prime - r]);
        points[0] = sum_of(points[0], sums[r]);
        roots[r] = root(r, prime);
        roots[prime - r] = conjugate(roots[r]);
    }
    UNROLL
    for (uint k = 1; k <= prime / 2; k++) {
        point even = make_point(first.x + sums[1].x * roots[k].x, first.y + sums[1].y * roots[k].x);
        point odd = make_point(differences[1].y * -roots[k].y, differences[1].x * roots[k].y);
        UNROLL
        for (uint r = 2; r <= prime / 2; r++) {
            const element w = roots[r * k % prime];
            even = make_point(even.x + sums[r].x * w.x, even.y + sums[r].y * w.x);
            odd = make_point(odd.x - differences[r].y * w.y, odd.y + differences[r].x * w.y);
        }
        points[k] = sum_of(even, odd);
        points[prime - k] = difference_of(even, odd);
    }
}

/* A Stockham pass in registers, for one prime factor of the radix. */
INLINE void combine(point *points, uint radix, uint span, uint prime)
{
    point next[MOST_POINTS];
    UNROLL
    for (uint j = 0; j < radix / prime; j++) {
        const uint k = j % span;
        point terms[MOST_POINTS + 4];
        UNROLL
        for (uint r = 0; r < prime; r++)
            terms[r] = turn(points[j + r * (radix / prime)], r * k, span * prime);
        if (!IS_POWER_OF_TWO)
            if (prime > 2)
                transform_odd(terms, prime);
        if (prime == 2) {
            const point even = terms[0];
            terms[0] = sum_of(even, terms[1]);
            terms[1] = difference_of(even, terms[1]);
        }
        UNROLL
        for (uint r = 0; r < prime; r++)
            next[(j - k) * prime + k + r * span] = terms[r];
    }
    UNROLL
    for (uint i = 0; i < radix; i++)
        points[i] = next[i];
}

/* The twos come first, then the threes, and the largest prime last. Each level's numbers follow
 * straight from the radix: from a chain, compilers learn them too late to unroll. */
INLINE void transform_held(point *points, uint radix)
{
    const uint twos = radix & -radix;
    const uint threes = radix % 27 == 0 ? 27 : radix % 9 == 0 ? 9 : radix % 3 == 0 ? 3 : 1;
    const uint smooth = twos * threes * (radix == 25 ? 5 : 1);
#define LEVEL(factor, span, prime)                                                                 \
    if (SOME_RADIX_HAS(factor))                                                                    \
        if (radix % (factor) == 0)                                                                 \
    combine(points, radix, span, prime)
    LEVEL(2, 1, 2);
    LEVEL(4, 2, 2);
    LEVEL(8, 4, 2);
    LEVEL(16, 8, 2);
    LEVEL(32, 16, 2);
    LEVEL(3, twos, 3);
    LEVEL(9, twos * 3, 3);
    LEVEL(27, 9, 3);
    LEVEL(25, 1, 5);
    if (!IS_POWER_OF_TWO)
        if (smooth < radix)
            combine(points, radix, smooth, radix / smooth);
}

/* Powers 1, 4 and 16 of a root, each rounded once, which keeps the chains of products short. */
struct powers {
    point first, fourth, sixteenth;
};

INLINE struct powers powers_of(uint power, uint order)
{
    const point first = uniform_point(root(power, order));
    const struct powers powers = {
        first, MOST_POINTS > 4 ? uniform_point(root(4 * power, order)) : first,
        MOST_POINTS > 16 ? uniform_point(root(16 * power, order)) : first};
    return powers;
}

/* Multiplies point r by the root to the power r, and by `start` if `has_start`. */
INLINE void twist(point *points, uint radix, struct powers of, bool has_start, point start)
{
    const point doublings[] = {of.first, product(of.first, of.first), of.fourth,
                               product(of.fourth, of.fourth), of.sixteenth};
    point factors[MOST_POINTS];
    factors[0] = start;
    if (has_start)
        points[0] = product(points[0], start);
    UNROLL
    for (uint r = 1; r < radix; r++) {
        const uint lowest = r & 1 ? 0 : r & 2 ? 1 : r & 4 ? 2 : r & 8 ? 3 : 4, rest = r & (r - 1);
        factors[r] =
            rest > 0 || has_start ? product(factors[rest], doublings[lowest]) : doublings[lowest];
        points[r] = product(points[r], factors[r]);
    }
}
