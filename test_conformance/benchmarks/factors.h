/* Inputs for sums of products, which matmul, matvec, conv2d and fir share. */
#ifndef BENCHMARKS_FACTORS_H
#define BENCHMARKS_FACTORS_H

#include <clvet/workload.h>

/* An input, as a sequence of lines. A sum takes its factors from one line of each input. */
struct factor {
    size_t buffer;
    size_t length;   /* of a line */
    bool in_columns; /* of a matrix; otherwise a line's elements are neighbours */
};

struct products {
    struct factor first, second;
    size_t terms; /* of the longest sum */
    size_t sums;
};

/* Draws both inputs so that a lost term, a lost sign and lost bits all exceed the bound, and no sum
 * leaves the range of the type. */
void generate_factors(const struct clvet_data *data, struct products products);

/* Draws an input that is added to the sums, as the factors are drawn. */
void generate_addend(const struct clvet_data *data, struct products products, size_t buffer);

/* For lines of one length. Changes signs in the first input so that the first sum is negative, and
 * so is every tail of it. Even a lone sum then shows a lost sign or tail. */
void steer_first_sum(const struct clvet_data *data, struct products products);

#endif
