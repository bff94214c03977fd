/* The kernels sort as they go (Stockham). This decimates short lines in frequency and then undoes
 * the digit reversal, and splits long ones in two with a transposition between. */
#include "fourier_transform.h"

#include <clvet/workload.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 1024, LINES_AT_ONCE = 8, LARGEST_RADIX = 43, PIECE = 16384 };

struct number {
    double re, im;
};

static struct number times(struct number a, struct number b)
{
    return (struct number){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static struct number conjugate(struct number a)
{
    return (struct number){a.re, -a.im};
}

/* e^(−2πi·k/n). Symmetry keeps the angle within an eighth of a turn, where rounding it costs about
 * an ULP. */
static struct number root(uint64_t k, uint64_t n)
{
    uint64_t quarters = (8 * k + n) / (2 * n);
    double angle = ((double)(4 * k) - (double)(quarters * n)) / (double)n * M_PI_2;
    const double turned[] = {cos(angle), -sin(angle), -cos(angle), sin(angle)};
    return (struct number){turned[quarters % 4], turned[(quarters + 1) % 4]};
}

/* The first `count` powers of root(step, order), for free(). */
static struct number *powers(size_t step, size_t order, size_t count)
{
    struct number *roots = clvet_allocate(count, sizeof *roots);
    for (size_t k = 0; k < count; k++)
        roots[k] = root((uint64_t)k * step, order);
    return roots;
}

size_t fourier_largest_prime(size_t number)
{
    for (size_t factor = 2; factor <= number / factor; factor++)
        while (number % factor == 0 && number > factor)
            number /= factor;
    return number;
}

size_t fourier_padded_length(size_t least, size_t odd)
{
    while (odd < least)
        odd *= 2;
    return odd;
}

/* What the transforms of one length share. Those of a long or an awkward length are made of
 * `parts`. */
struct method {
    enum { DIRECT, SPLIT, CONVOLVED } kind;
    size_t length;
    struct method *parts[2];
    struct number *roots, *coarse_roots;
};

struct job {
    const struct method *method;
    struct number *values;
    size_t blocks, lanes;
    bool alone; /* the other processors have blocks of their own */
    struct number *other;
};

static void transform(struct job job);

static void share_out(bool alone, size_t count, size_t cost,
                      void (*body)(const void *context, size_t begin, size_t end),
                      const void *context)
{
    if (alone)
        body(context, 0, count);
    else
        clvet_parallel_for(count, cost, body, context);
}

/* Short lines. */

struct bundle {
    double re[LINES_AT_ONCE], im[LINES_AT_ONCE];
};

static size_t next_radix(size_t length)
{
    return length % 4 == 0 ? 4 : fourier_largest_prime(length);
}

static inline void add_product(struct bundle *sum, const struct bundle *term, struct number factor)
{
    for (size_t i = 0; i < LINES_AT_ONCE; i++) {
        sum->re[i] += term->re[i] * factor.re - term->im[i] * factor.im;
        sum->im[i] += term->re[i] * factor.im + term->im[i] * factor.re;
    }
}

/* Turns a transform of `length` points into `radix` shorter ones, laid end to end. */
CLVET_WIDE_VECTORS static void decimate(const struct method *method, struct bundle *points,
                                        size_t length, size_t radix)
{
    size_t gap = length / radix, turn = method->length / radix, step = method->length / length;
    struct bundle terms[LARGEST_RADIX];
    for (size_t j = 0; j < gap; j++) {
        for (size_t r = 0; r < radix; r++)
            terms[r] = points[j + r * gap];
        for (size_t k = 0; k < radix; k++) {
            struct bundle sum = terms[0], twisted = {{0}, {0}};
            for (size_t r = 1, power = k; r < radix; r++) {
                add_product(&sum, &terms[r], method->roots[power * turn]);
                power += power + k < radix ? k : k - radix;
            }
            add_product(&twisted, &sum, method->roots[j * k * step]);
            points[j + k * gap] = twisted;
        }
    }
}

/* Lists where decimation leaves each result. */
static void reverse_digits(size_t *places, size_t length)
{
    places[0] = 0;
    for (size_t done = 1, radix; length > 1; done *= radix, length /= radix) {
        radix = next_radix(length);
        for (size_t k = done; k < done * radix; k++)
            places[k] = places[k - done] + length / radix;
    }
}

static void transform_bundles(const void *context, size_t begin, size_t end)
{
    const struct job *job = context;
    size_t length = job->method->length, lanes = job->lanes, places[LONGEST_LINE];
    struct bundle *points = clvet_allocate(length, sizeof *points);
    reverse_digits(places, length);
    for (size_t first = begin * LINES_AT_ONCE; first < end * LINES_AT_ONCE;
         first += LINES_AT_ONCE) {
        size_t count = clvet_min(LINES_AT_ONCE, job->blocks * lanes - first);
        struct number *lines[LINES_AT_ONCE];
        for (size_t i = 0; i < count; i++)
            lines[i] = job->values + (first + i) / lanes * length * lanes + (first + i) % lanes;
        for (size_t n = 0; n < length; n++) {
            for (size_t i = 0; i < count; i++) {
                points[n].re[i] = lines[i][n * lanes].re;
                points[n].im[i] = lines[i][n * lanes].im;
            }
        }
        for (size_t part = length, radix; part > 1; part /= radix) {
            radix = next_radix(part);
            for (size_t start = 0; start < length; start += part)
                decimate(job->method, points + start, part, radix);
        }
        for (size_t k = 0; k < length; k++)
            for (size_t i = 0; i < count; i++)
                lines[i][k * lanes] =
                    (struct number){points[places[k]].re[i], points[places[k]].im[i]};
    }
    free(points);
}

/* Long lines, as matrices: the columns are transformed, then twisted and transposed, and then the
 * new columns are transformed. */

static void twist_columns(const void *context, size_t begin, size_t end)
{
    const struct job *job = context;
    const struct method *method = job->method;
    size_t rows = method->parts[0]->length, columns = method->parts[1]->length, lanes = job->lanes;
    for (size_t index = begin; index < end; index++) {
        size_t column = index % columns;
        const struct number *from = job->values + ((index - column) * rows + column) * lanes;
        struct number *to = job->other + index * rows * lanes;
        for (size_t row = 0; row < rows; row++) {
            struct number twist = times(method->roots[row * column % LONGEST_LINE],
                                        method->coarse_roots[row * column / LONGEST_LINE]);
            for (size_t lane = 0; lane < lanes; lane++)
                to[row * lanes + lane] = times(from[row * columns * lanes + lane], twist);
        }
    }
}

static void copy_back(const void *context, size_t begin, size_t end)
{
    const struct job *job = context;
    memcpy(job->values + begin, job->other + begin, (end - begin) * sizeof *job->values);
}

static void split(struct job job)
{
    struct method *const *parts = job.method->parts;
    size_t rows = parts[0]->length, columns = parts[1]->length;
    size_t count = job.blocks * rows * columns * job.lanes;
    job.other = clvet_allocate(count, sizeof *job.other);
    transform((struct job){parts[0], job.values, job.blocks, columns * job.lanes, job.alone});
    share_out(job.alone, job.blocks * columns, 16 * rows * job.lanes, twist_columns, &job);
    transform((struct job){parts[1], job.other, job.blocks, rows * job.lanes, job.alone});
    share_out(job.alone, count, 4, copy_back, &job);
    free(job.other);
}

/* Lines with a large prime factor, as fourier_fill_weights describes. */

struct weighing {
    const struct number *from, *weights;
    struct number *to;
    size_t from_length, to_length, lanes;
    bool conjugates;
};

static void weigh_points(const void *context, size_t begin, size_t end)
{
    const struct weighing *at = context;
    size_t length = clvet_min(at->from_length, at->to_length);
    for (size_t i = begin, block = begin / length, n = begin % length; i < end; i++) {
        const struct number *from = at->from + (block * at->from_length + n) * at->lanes;
        struct number *to = at->to + (block * at->to_length + n) * at->lanes;
        for (size_t lane = 0; lane < at->lanes; lane++)
            to[lane] = times(at->conjugates ? conjugate(from[lane]) : from[lane], at->weights[n]);
        n = n + 1 < length ? n + 1 : 0;
        block += n == 0;
    }
}

static void convolve(struct job job)
{
    size_t length = job.method->length, padded = job.method->parts[0]->length;
    const struct number *chirp = job.method->roots, *filter = chirp + length;
    struct number *work = clvet_allocate(job.blocks * padded * job.lanes, sizeof *work);
    const struct weighing steps[] = {{job.values, chirp, work, length, padded, job.lanes, false},
                                     {work, filter, work, padded, padded, job.lanes, true},
                                     {work, chirp, job.values, padded, length, job.lanes, true}};
    for (size_t i = 0; i < CLVET_COUNT(steps); i++) {
        if (i > 0)
            transform((struct job){job.method->parts[0], work, job.blocks, job.lanes, job.alone});
        size_t count = job.blocks * clvet_min(steps[i].from_length, steps[i].to_length);
        share_out(job.alone, count, 8 * job.lanes, weigh_points, &steps[i]);
    }
    free(work);
}

static size_t blocks_in_a_piece(const struct job *job)
{
    return clvet_divide_up(PIECE, job->method->length * job->lanes);
}

static void transform_pieces(const void *context, size_t begin, size_t end)
{
    const struct job *job = context;
    size_t blocks = blocks_in_a_piece(job);
    for (size_t first = begin * blocks; first < end * blocks; first += blocks) {
        struct job piece = *job;
        piece.values += first * job->method->length * job->lanes;
        piece.blocks = clvet_min(blocks, job->blocks - first);
        (job->method->kind == SPLIT ? split : convolve)(piece);
    }
}

static void transform(struct job job)
{
    if (job.method->kind == DIRECT) {
        share_out(job.alone, clvet_divide_up(job.blocks * job.lanes, LINES_AT_ONCE),
                  (size_t)32 * LINES_AT_ONCE * job.method->length, transform_bundles, &job);
        return;
    }
    size_t pieces = clvet_divide_up(job.blocks, blocks_in_a_piece(&job));
    if (job.alone || pieces < clvet_processor_count()) {
        transform_pieces(&job, 0, pieces);
    } else {
        job.alone = true;
        clvet_parallel_for(pieces, (size_t)128 * PIECE, transform_pieces, &job);
    }
}

static struct method *make_method(size_t length)
{
    struct method *method = clvet_allocate(1, sizeof *method);
    method->length = length;
    if (fourier_largest_prime(length) > LARGEST_RADIX) {
        size_t padded = clvet_min(fourier_padded_length(2 * length - 1, 1),
                                  fourier_padded_length(2 * length - 1, 3));
        method->kind = CONVOLVED;
        method->parts[0] = make_method(padded);
        method->roots = clvet_allocate(length + padded, sizeof *method->roots);
        fourier_fill_weights(length, (double *)method->roots, length + padded);
    } else if (length > LONGEST_LINE) {
        size_t rows = clvet_min(LONGEST_LINE / 2, length / LINES_AT_ONCE);
        while (length % rows != 0)
            rows--;
        method->kind = SPLIT;
        method->parts[0] = make_method(rows);
        method->parts[1] = make_method(length / rows);
        method->roots = powers(1, length, LONGEST_LINE);
        method->coarse_roots = powers(LONGEST_LINE, length, clvet_divide_up(length, LONGEST_LINE));
    } else {
        method->roots = powers(1, length, length);
    }
    return method;
}

static void free_method(struct method *method)
{
    if (!method)
        return;
    free_method(method->parts[0]);
    free_method(method->parts[1]);
    free(method->roots);
    free(method->coarse_roots);
    free(method);
}

void fourier_transform(double *values, size_t blocks, size_t length, size_t lanes)
{
    struct method *method = make_method(length);
    transform((struct job){method, (struct number *)values, blocks, lanes});
    free_method(method);
}

struct weights {
    struct number *chirp, *filter;
    size_t length, padded;
};

static void fill_chirp(const void *context, size_t begin, size_t end)
{
    const struct weights *weights = context;
    uint64_t order = 2 * (uint64_t)weights->length;
    for (size_t n = begin; n < end; n++) {
        weights->chirp[n] = root((uint64_t)n * n % order, order);
        weights->filter[n] = conjugate(weights->chirp[n]);
        if (n > 0)
            weights->filter[weights->padded - n] = weights->filter[n];
    }
}

void fourier_fill_weights(size_t length, double *values, size_t count)
{
    size_t padded = count - length;
    struct number *chirp = (struct number *)values, *filter = chirp + length;
    memset(filter + length, 0, (padded + 1 - 2 * length) * sizeof *filter);
    clvet_parallel_for(length, 64, fill_chirp, &(struct weights){chirp, filter, length, padded});
    fourier_transform((double *)filter, 1, padded, 1);
    for (size_t m = 0; m < padded; m++)
        filter[m] = (struct number){filter[m].re / (double)padded, -filter[m].im / (double)padded};
}
