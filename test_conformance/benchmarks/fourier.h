/* What fft, fft_window and fft2d share: forward, unscaled transforms of any length. */
#ifndef BENCHMARKS_FOURIER_H
#define BENCHMARKS_FOURIER_H

#include <clvet/workload.h>

enum { FOURIER_X, FOURIER_Y };

/* Row r of y is the transform of the `length` elements from x[r·hop] on. */
struct fourier_layout {
    size_t rows, length, hop;
    bool columns_too; /* and then each column of y is transformed */
};

/* A workload's `context`. */
struct fourier_kind {
    struct fourier_layout (*layout)(const size_t *dim);
};

static inline struct fourier_layout fourier_layout(const struct clvet_problem *problem)
{
    return ((const struct fourier_kind *)problem->workload->context)->layout(problem->dim);
}

/* Every family has butterflies for the primes up to this, which the bounds count on. */
enum { FOURIER_LARGEST_PLAIN_PRIME = 7 };

struct clvet_cost fourier_cost(const struct clvet_problem *problem);
void fourier_generate(const struct clvet_data *data);
void fourier_reference(const struct clvet_data *data);

extern const struct clvet_family fourier_radix2, fourier_staged, fourier_lanes;
extern const struct clvet_family fourier_host_radix2, fourier_host_radix4;

#define FOURIER_MEMBERS                                                                            \
    .types = {CLVET_CF32, CLVET_CF64}, .cost = fourier_cost, .generate = fourier_generate,         \
    .reference = fourier_reference,                                                                \
    .variants = {{"naive", {&fourier_radix2, &fourier_host_radix2}},                               \
                 {"opt", {&fourier_staged, &fourier_lanes, &fourier_host_radix4}}}

#endif
