/* Types: f32 f64 i32 */
#include "kernel.h"

/* Integers are summed without a sign, where overflow wraps: an output that fits is then right even
 * if a product or a partial sum does not. */
#ifdef TYPE_i32
typedef uint32_t accumulator;
#else
typedef scalar accumulator;
#endif

/* Summing in blocks keeps the rounding error of a long sum near that of a short one. */
enum { SUM_BLOCK = 1024 };

struct filter {
    const element *x, *h;
    element *y;
    size_t s, k;
};

static struct filter unpack(const union clvet_host_argument *argument)
{
    return (struct filter){argument[0].buffer, argument[1].buffer, argument[2].buffer,
                           argument[3].index, argument[4].index};
}

/* The first tap that meets the signal at output n or later. */
static size_t first_tap(const struct filter *f, size_t n)
{
    return n < f->s ? 0 : n - f->s + 1;
}

static scalar output_at(const struct filter *f, size_t n)
{
    size_t past = smaller(f->k, n + 1);
    accumulator sum = 0;
    for (size_t first = first_tap(f, n); first < past; first += SUM_BLOCK) {
        accumulator part = 0;
        for (size_t t = first; t < smaller(first + SUM_BLOCK, past); t++)
            part += (accumulator)f->h[t] * (accumulator)f->x[n - t];
        sum += part;
    }
    return (scalar)sum;
}

HOST_KERNEL(fir_naive, argument)
{
    const struct filter f = unpack(argument);
#pragma omp parallel for
    for (size_t n = 0; n < f.s + f.k - 1; n++)
        f.y[n] = output_at(&f, n);
}

/* RUN neighbouring outputs stay in registers while the taps go by. */
enum { RUN = 256 / sizeof(scalar) };

/* At the ends of the signal, a tap meets only some of the run's outputs. */
CLVET_WIDE_VECTORS static void add_clipped_taps(accumulator *sums, const struct filter *f, size_t n,
                                                size_t first, size_t past)
{
    for (size_t t = first; t < past; t++) {
        size_t begin = t - smaller(t, n), end = smaller(RUN, f->s + t - n);
#pragma omp simd
        for (size_t i = begin; i < end; i++)
            sums[i] += (accumulator)f->h[t] * (accumulator)f->x[n + i - t];
    }
}

CLVET_WIDE_VECTORS static void filter_run(const struct filter *f, size_t n)
{
    size_t past = smaller(f->k, n + RUN), first_inside = smaller(first_tap(f, n + RUN - 1), past);
    size_t past_inside = first_inside > n ? first_inside : smaller(f->k, n + 1);
    accumulator sums[RUN] = {0};
    if (first_inside > 0)
        add_clipped_taps(sums, f, n, first_tap(f, n), first_inside);
    for (size_t first = first_inside; first < past_inside; first += SUM_BLOCK) {
        accumulator parts[RUN] = {0};
        for (size_t t = first; t < smaller(first + SUM_BLOCK, past_inside); t++) {
#pragma omp simd
            for (size_t i = 0; i < RUN; i++)
                parts[i] += (accumulator)f->h[t] * (accumulator)f->x[n - t + i];
        }
        for (size_t i = 0; i < RUN; i++)
            sums[i] += parts[i];
    }
    if (past_inside < past)
        add_clipped_taps(sums, f, n, past_inside, past);
    if (n + RUN < f->s + f->k)
        memcpy(f->y + n, sums, sizeof sums);
    else
        memcpy(f->y + n, sums, (f->s + f->k - 1 - n) * sizeof *sums);
}

HOST_KERNEL(fir_opt, argument)
{
    const struct filter f = unpack(argument);
#pragma omp parallel for
    for (size_t first = 0; first < f.s + f.k - 1; first += RUN)
        filter_run(&f, first);
}
