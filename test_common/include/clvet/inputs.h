/* Seeded inputs. A value depends only on the seed, the workload, the type, the shape, the stream
 * and its index, so it is the same for every variant, device and number of threads. */
#ifndef CLVET_INPUTS_H
#define CLVET_INPUTS_H

#include <clvet/problem.h>

/* The `index`-th 64 random bits under `key`. */
uint64_t clvet_random_bits(uint64_t key, uint64_t index);

/* A key for one stream of a problem. Streams below CLVET_MAX_BUFFERS belong to the buffers. */
uint64_t clvet_stream(const struct clvet_data *data, size_t stream);

/* Uniform in [low, high). */
double clvet_uniform(uint64_t key, uint64_t index, double low, double high);

void clvet_fill_uniform(const struct clvet_data *data, size_t buffer, double low, double high);

/* Whole numbers from `low` to `high`, both included. For CLVET_U64 the two are read as unsigned. */
void clvet_fill_integers(const struct clvet_data *data, size_t buffer, int64_t low, int64_t high);

/* Either sign, with a magnitude uniform in [least, most]. Terms that keep away from zero cannot be
 * dropped from a sum unnoticed. The first value is negative and the last of several is positive, so
 * that even a short buffer has both signs. */
void clvet_fill_signed(const struct clvet_data *data, size_t buffer, double least, double most);

#endif
