/* Stockham passes, as opencl/fourier_pass.cl defines them. Types: cf32 cf64 */
#include "kernel.h"

#include <stdbool.h>
#include <stddef.h>

enum { FINE_ROOTS = 64, LARGEST_RADIX = 32, TRANSFORMS_AT_ONCE = 1024 };

static inline element plus(element a, element b)
{
    return (element){a.re + b.re, a.im + b.im};
}

static inline element minus(element a, element b)
{
    return (element){a.re - b.re, a.im - b.im};
}

static inline element times(element a, element b)
{
    return (element){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* The angle has more digits than an element, where the processor has such a type. */
static element root(size_t power, size_t order)
{
    long double angle = -6.28318530717958647692528676655900577L * power / order;
    double rough = (double)angle, rest = (double)(angle - rough);
    double cosine = cos(rough), sine = sin(rough);
    return (element){(scalar)(cosine - rest * sine), (scalar)(sine + rest * cosine)};
}

struct pass {
    const element *x;
    element *y;
    size_t transforms, radix, stride, span, lanes, hop, target_hop, order;
    element fine[FINE_ROOTS][LARGEST_RADIX]; /* each point's root, for the first powers */
    element of_radix[LARGEST_RADIX];         /* all of order `radix` */
};

/* A small transform, from which the next follows without a division. */
struct butterfly {
    const element *from;
    element *to;
    size_t index, lane, power;
    element coarse[LARGEST_RADIX]; /* the same for the multiple of FINE_ROOTS below `power` */
};

static void fill_roots(const struct pass *pass, size_t power, element *roots)
{
    for (size_t r = 1; r < pass->radix; r++)
        roots[r] = power ? root(r * power, pass->order) : (element){1, 0};
}

static struct butterfly locate(const struct pass *pass, size_t transform)
{
    size_t block = transform / pass->stride, j = transform % pass->stride, k = j % pass->span;
    struct butterfly at = {pass->x + block * pass->hop + j,
                           pass->y + block * pass->target_hop + (j - k) * pass->radix + k, j,
                           k % pass->lanes, k / pass->lanes};
    fill_roots(pass, at.power / FINE_ROOTS * FINE_ROOTS, at.coarse);
    return at;
}

static inline void advance(const struct pass *pass, struct butterfly *at)
{
    at->from++, at->to++, at->index++;
    if (++at->lane < pass->lanes)
        return;
    at->lane = 0;
    if (++at->power * pass->radix < pass->order) {
        if (at->power % FINE_ROOTS == 0)
            fill_roots(pass, at->power, at->coarse);
        return;
    }
    if (at->power > FINE_ROOTS)
        fill_roots(pass, 0, at->coarse);
    at->power = 0;
    at->to += (pass->radix - 1) * pass->span;
    if (at->index == pass->stride) {
        at->index = 0;
        at->from += (ptrdiff_t)pass->hop - (ptrdiff_t)pass->stride;
    }
}

static inline element twisted_point(const struct pass *pass, const struct butterfly *at, size_t r)
{
    return times(at->from[r * pass->stride],
                 times(at->coarse[r], pass->fine[at->power % FINE_ROOTS][r]));
}

typedef void small_transform(const struct pass *pass, const struct butterfly *at);

static inline void run_range(const struct pass *pass, size_t first, small_transform *transform)
{
    struct butterfly at = locate(pass, first);
    for (size_t left = smaller(TRANSFORMS_AT_ONCE, pass->transforms - first);; advance(pass, &at)) {
        transform(pass, &at);
        if (--left == 0)
            return;
    }
}

static void run_pass(const union clvet_host_argument *argument,
                     void (*run)(const struct pass *pass, size_t first))
{
    struct pass pass = {argument[0].buffer, argument[1].buffer, argument[3].index,
                        argument[4].index,  argument[5].index,  argument[6].index,
                        argument[7].index,  argument[8].index,  argument[9].index};
    pass.order = pass.span / pass.lanes * pass.radix;
    for (size_t k = 0; k < smaller(FINE_ROOTS, pass.span / pass.lanes); k++)
        fill_roots(&pass, k, pass.fine[k]);
    for (size_t k = 0; k < pass.radix; k++)
        pass.of_radix[k] = root(k, pass.radix);
#pragma omp parallel for
    for (size_t first = 0; first < pass.transforms; first += TRANSFORMS_AT_ONCE)
        run(&pass, first);
}

#define PASS_KERNEL(name)                                                                          \
    CLVET_WIDE_VECTORS static void run_##name(const struct pass *pass, size_t first)               \
    {                                                                                              \
        run_range(pass, first, name);                                                              \
    }                                                                                              \
    HOST_KERNEL(fourier_##name, argument)                                                          \
    {                                                                                              \
        run_pass(argument, run_##name);                                                            \
    }

static inline void radix2(const struct pass *pass, const struct butterfly *at)
{
    element even = at->from[0], odd = twisted_point(pass, at, 1);
    at->to[0] = plus(even, odd);
    at->to[pass->span] = minus(even, odd);
}

static inline void radix4(const struct pass *pass, const struct butterfly *at)
{
    element a = at->from[0], b = twisted_point(pass, at, 1);
    element c = twisted_point(pass, at, 2), d = twisted_point(pass, at, 3);
    element turned = {b.im - d.im, d.re - b.re}; /* −i·(b − d) */
    at->to[0] = plus(plus(a, c), plus(b, d));
    at->to[pass->span] = plus(minus(a, c), turned);
    at->to[2 * pass->span] = minus(plus(a, c), plus(b, d));
    at->to[3 * pass->span] = minus(minus(a, c), turned);
}

/* Any radix, by the definition. */
static inline void direct(const struct pass *pass, const struct butterfly *at)
{
    element points[LARGEST_RADIX];
    for (size_t r = 1; r < pass->radix; r++)
        points[r] = twisted_point(pass, at, r);
    for (size_t k = 0; k < pass->radix; k++) {
        element sum = at->from[0];
        for (size_t r = 1, power = k; r < pass->radix; r++) {
            sum = plus(sum, times(points[r], pass->of_radix[power]));
            power += power + k < pass->radix ? k : k - pass->radix;
        }
        at->to[k * pass->span] = sum;
    }
}

PASS_KERNEL(radix2)
PASS_KERNEL(radix4)
PASS_KERNEL(direct)

HOST_KERNEL(fourier_weigh, argument)
{
    const element *x = argument[0].buffer, *weights = argument[2].buffer;
    element *y = argument[1].buffer;
    size_t count = argument[3].index, kept = argument[4].index, lanes = argument[5].index;
    size_t hop = argument[6].index, target_hop = argument[7].index, first = argument[8].index;
    bool conjugates = argument[9].index;
#pragma omp parallel for collapse(2)
    for (size_t block = 0; block < count / target_hop; block++) {
        for (size_t n = 0; n < target_hop / lanes; n++) {
            for (size_t place = n * lanes; place < (n + 1) * lanes; place++) {
                element weighed = {0, 0};
                if (place < kept) {
                    weighed = x[block * hop + place];
                    weighed.im = conjugates ? -weighed.im : weighed.im;
                    weighed = times(weighed, weights[first + n]);
                }
                y[block * target_hop + place] = weighed;
            }
        }
    }
}
