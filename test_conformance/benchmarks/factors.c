/* Short sums get real numbers and a rounded bound. That bound grows faster than what it should
 * catch, so long sums get whole numbers, whose sum is exact. */
#include "factors.h"

#include <math.h>

enum { FEW_TERMS = 16 };

/* In a sum of n terms, inputs cut to 10 bits cause an error with a deviation of about 900/n times
 * the bound of f32. That nearly always shows in one sum of 16 terms, and the more sums there are,
 * the further out the worst of them lies. The bound of f64 is fine enough for any length. */
static bool needs_whole_numbers(const struct clvet_data *data, struct products products)
{
    enum clvet_type arithmetic = clvet_type_info(data->problem.type)->arithmetic;
    double sums = (double)products.sums, longest = fmin(FEW_TERMS * sums, 170 * log2(2 * sums));
    return arithmetic == CLVET_I32 || (arithmetic == CLVET_F32 && (double)products.terms > longest);
}

static double exact_range(const struct clvet_data *data)
{
    return data->problem.type == CLVET_I32 ? INT32_MAX : clvet_exact_limit(data);
}

/* The terms may fill half of the range, and the rest is for planted ones. There are always two
 * magnitudes at least, and for f16 no more, since it has 11 bits for the sum. */
static double largest_whole(const struct clvet_data *data, struct products products)
{
    double most = floor(sqrt(exact_range(data) / 2 / (double)products.terms));
    return data->problem.type == CLVET_F16 ? 2 : fmax(most, 2);
}

static void round_range(const void *values, size_t begin, size_t end)
{
    for (size_t i = begin; i < end; i++)
        ((double *)values)[i] = rint(((const double *)values)[i]);
}

static void fill(const struct clvet_data *data, struct products products, size_t buffer)
{
    if (!needs_whole_numbers(data, products)) {
        clvet_fill_signed(data, buffer, 0.25, 1);
        return;
    }
    double most = largest_whole(data, products);
    clvet_fill_signed(data, buffer, ceil(most / 4), most);
    clvet_parallel_for(clvet_value_count(&data->problem, buffer), 2, round_range,
                       data->values[buffer]);
}

static size_t line_count(const struct clvet_data *data, struct factor factor)
{
    return clvet_value_count(&data->problem, factor.buffer) / factor.length;
}

/* The distance between neighbours in a line. */
static size_t stride(const struct clvet_data *data, struct factor factor)
{
    return factor.in_columns ? line_count(data, factor) : 1;
}

/* Factors of 1 and 2 give terms of 2.25 on average. Where even those would outgrow the range, some
 * become zero, though never the first or the last of a line. */
static void thin_out(const struct clvet_data *data, struct products products)
{
    double kept = exact_range(data) / 4 / (double)products.terms;
    struct factor factor = products.first;
    size_t count = clvet_value_count(&data->problem, factor.buffer), step = stride(data, factor);
    uint64_t key = clvet_stream(data, CLVET_MAX_BUFFERS);
    for (size_t i = 0; i < count && kept < 1; i++) {
        size_t place = i / step % factor.length;
        if (place > 0 && place < factor.length - 1 && clvet_uniform(key, i, 0, 1) >= kept)
            data->values[factor.buffer][i] = 0;
    }
}

/* One element in each line gets this magnitude: the middle one in the first line, and then along a
 * diagonal. */
static void plant(const struct clvet_data *data, struct factor factor, double magnitude)
{
    size_t lines = line_count(data, factor), step = stride(data, factor);
    for (size_t line = 0; line < lines; line++) {
        double *start =
            data->values[factor.buffer] + line * (factor.in_columns ? 1 : factor.length);
        double *value = start + (line + factor.length / 2) % factor.length * step;
        *value = copysign(magnitude, *value);
    }
}

/* Small whole numbers would survive narrow arithmetic. So a sum in f32 has factors that need 12
 * bits, whose product takes a quarter of the range. One in i32 gets a term too long for a float,
 * unless it has so few that they all are. */
void generate_factors(const struct clvet_data *data, struct products products)
{
    fill(data, products, products.first.buffer);
    fill(data, products, products.second.buffer);
    if (!needs_whole_numbers(data, products))
        return;
    thin_out(data, products);
    if (data->problem.type == CLVET_I32 && products.terms > FEW_TERMS) {
        plant(data, products.first, 2 * floor(0x1p29 / largest_whole(data, products)) - 1);
    } else if (data->problem.type == CLVET_F32) {
        plant(data, products.first, 2051);
        plant(data, products.second, 2051);
    }
}

void generate_addend(const struct clvet_data *data, struct products products, size_t buffer)
{
    fill(data, products, buffer);
}

/* In f16 the sum also stays above −1024, where the rounding of the store cannot hide a term of 1.
 * A sum of a few terms is left alone, or its line might lose all its positive elements. One of
 * millions in f64 gets a drift, since its bound would hide that a small result went through a
 * float. */
void steer_first_sum(const struct clvet_data *data, struct products products)
{
    if (products.terms <= FEW_TERMS)
        return;
    double lowest = data->problem.type == CLVET_F16 ? -1020 : -INFINITY, tail = 0;
    double drift = data->problem.type == CLVET_F64 && products.terms > 1 << 22 ? 1.0 / 64 : 0;
    size_t first_step = stride(data, products.first), second_step = stride(data, products.second);
    for (size_t i = products.terms; i-- > 0;) {
        double *factor = data->values[products.first.buffer] + i * first_step;
        double other = data->values[products.second.buffer][i * second_step];
        double next = tail + *factor * other;
        if (next >= -drift * (double)(products.terms - i) || next < lowest)
            *factor = -*factor;
        tail += *factor * other;
    }
}
