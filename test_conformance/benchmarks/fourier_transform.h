/* Transforms of any length in double, for the references and for the plans' tables. */
#ifndef BENCHMARKS_FOURIER_TRANSFORM_H
#define BENCHMARKS_FOURIER_TRANSFORM_H

#include <stddef.h>

/* Transforms the complex values[blocks][length][lanes] along the middle axis, in place. */
void fourier_transform(double *values, size_t blocks, size_t length, size_t lanes);

/* Bluestein's identity 2nk = n² + k² − (k−n)² turns a transform of N points into a cyclic
 * convolution of any length M ≥ 2N − 1. With the chirp c[n] = e^(−πi·n²/N) and F for a transform
 * of M points, the result is the start of
 *
 *     c·conj(F(filter·conj(F(c·x)))),  where  filter = conj(F(conj(c[|m|]))) / M.
 *
 * This writes the `length` points of the chirp, and then the filter, to `count` elements in all. */
void fourier_fill_weights(size_t length, double *values, size_t count);

/* The least length from `least` on that is a power of two times `odd`. */
size_t fourier_padded_length(size_t least, size_t odd);

/* Of 1, it is 1. */
size_t fourier_largest_prime(size_t number);

#endif
