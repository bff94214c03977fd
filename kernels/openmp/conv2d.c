/* Types: f32 f64 i32 */
#include "layers.h"

/* SPAN elements of y stay in registers while the mask passes over them. */
enum { SPAN = 256 / sizeof(scalar), TAPS = 64, NARROW = TAPS / 2 };

struct convolution {
    const scalar *x, *h;
    scalar *y;
    size_t height, width, k;
};

/* The `count` pixels from `first` − `radius` on: the row itself, or a copy with zeros outside. At
 * least one is inside. */
LAYER const scalar *window_at(scalar *copy, const scalar *pixels, size_t width, size_t first,
                              size_t radius, size_t count)
{
    size_t before = radius - smaller(radius, first), start = first + before - radius;
    size_t inside = smaller(count - before, width - start);
    if (inside == count)
        return pixels + start;
    memset(copy, 0, count * sizeof *copy);
    memcpy(copy + before, pixels + start, inside * sizeof *copy);
    return copy;
}

/* Each row of the mask is summed apart, which keeps the rounding error of a large mask small. */
LAYER void convolve_span(const struct convolution *c, size_t k, size_t row, size_t left)
{
    size_t radius = k / 2, bottom = smaller(k, c->height + radius - row);
    size_t right = smaller(k, c->width + radius - left);
    scalar sums[SPAN] = {0}, copy[SPAN + TAPS - 1];
    for (size_t i = radius - smaller(radius, row); i < bottom; i++) {
        const scalar *pixels = c->x + (row + i - radius) * c->width;
        for (size_t j = radius - smaller(radius, left + SPAN - 1); j < right; j += TAPS) {
            size_t taps = smaller(TAPS, k - j);
            const scalar *window =
                window_at(copy, pixels, c->width, left + j, radius, SPAN + taps - 1);
            scalar part[SPAN] = {0};
            add_taps(part, SPAN, window, c->h + i * k + j, taps);
            for (size_t column = 0; column < SPAN; column++)
                sums[column] += part[column];
        }
    }
    if (left + SPAN <= c->width)
        memcpy(c->y + row * c->width + left, sums, sizeof sums);
    else
        memcpy(c->y + row * c->width + left, sums, (c->width - left) * sizeof *sums);
}

CLVET_WIDE_VECTORS static void convolve_row(struct convolution c, size_t row, size_t first,
                                            size_t end)
{
    for (size_t left = first; left < end; left += SPAN) {
        if (c.k == 3) /* the usual mask is worth unrolling */
            convolve_span(&c, 3, row, left);
        else
            convolve_span(&c, c.k, row, left);
    }
}

/* A narrow image is taken as one long row, so a span covers several of its rows. `columns` says
 * where each output lies in its own, and a tap that would reach into a neighbour is left out. */
CLVET_WIDE_VECTORS static void convolve_narrow(const struct convolution *c, const scalar *columns,
                                               size_t first)
{
    size_t radius = c->k / 2, reach = smaller(radius, c->width - 1), count = c->height * c->width;
    size_t length = smaller(SPAN, count - first), last_row = (first + length - 1) / c->width;
    size_t bottom = smaller(c->k, c->height + radius - first / c->width);
    scalar sums[SPAN] = {0}, copy[SPAN + TAPS - 1];
    for (size_t i = radius - smaller(radius, last_row); i < bottom; i++) {
        const scalar *window = window_at(copy, c->x, count, first + i * c->width,
                                         radius * c->width + reach, SPAN + 2 * reach);
        scalar part[SPAN] = {0};
        for (size_t j = 0; j <= 2 * reach; j++) {
            scalar tap = c->h[i * c->k + radius - reach + j];
            scalar least = (scalar)reach - (scalar)j, past = least + (scalar)c->width;
#pragma omp simd
            for (size_t at = 0; at < SPAN; at++) {
                scalar pixel = window[at + j];
                bool is_in_row = (columns[at] >= least) & (columns[at] < past); /* no branch */
                part[at] += (is_in_row ? pixel : 0) * tap;
            }
        }
        for (size_t at = 0; at < SPAN; at++)
            sums[at] += part[at];
    }
    memcpy(c->y + first, sums, length * sizeof *sums);
}

static void convolve_narrow_image(struct convolution c)
{
    scalar columns[SPAN + NARROW];
    for (size_t at = 0; at < SPAN + NARROW; at++)
        columns[at] = (scalar)(at % c.width);
#pragma omp parallel for
    for (size_t first = 0; first < c.height * c.width; first += SPAN)
        convolve_narrow(&c, columns + first % c.width, first);
}

HOST_KERNEL(conv2d_opt, argument)
{
    enum { SHARE = 64 * SPAN };
    struct convolution c = {argument[0].buffer, argument[1].buffer, argument[2].buffer,
                            argument[3].index,  argument[4].index,  argument[5].index};
    if (c.width <= NARROW) {
        convolve_narrow_image(c);
        return;
    }
#pragma omp parallel for collapse(2)
    for (size_t row = 0; row < c.height; row++)
        for (size_t first = 0; first < c.width; first += SHARE)
            convolve_row(c, row, first, smaller(first + SHARE, c.width));
}
