#include <clvet/workload.h>

#include <math.h>

/* SplitMix64 (Steele, Lea and Flood), which can be evaluated at any index. */
uint64_t clvet_random_bits(uint64_t key, uint64_t index)
{
    uint64_t bits = key + (index + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

uint64_t clvet_stream(const struct clvet_data *data, size_t stream)
{
    const struct clvet_problem *problem = &data->problem;
    uint64_t key = clvet_random_bits(data->seed, problem->type);
    for (const char *letter = problem->workload->name; *letter; letter++)
        key = clvet_random_bits(key, (unsigned char)*letter);
    for (size_t i = 0; i < clvet_dimension_count(problem->workload); i++)
        key = clvet_random_bits(key, problem->dim[i]);
    return clvet_random_bits(key, stream);
}

double clvet_uniform(uint64_t key, uint64_t index, double low, double high)
{
    return low + (high - low) * (double)(clvet_random_bits(key, index) >> 11) * 0x1p-53;
}

struct fill {
    double *values;
    uint64_t key;
    double low, high;
};

static void fill_uniform(const void *context, size_t begin, size_t end)
{
    const struct fill *fill = context;
    for (size_t i = begin; i < end; i++)
        fill->values[i] = clvet_uniform(fill->key, i, fill->low, fill->high);
}

static void fill_signed(const void *context, size_t begin, size_t end)
{
    const struct fill *fill = context;
    for (size_t i = begin; i < end; i++) {
        double draw = clvet_uniform(fill->key, i, -1, 1);
        fill->values[i] = copysign(fill->low + fabs(draw) * (fill->high - fill->low), draw);
    }
}

void clvet_fill_uniform(const struct clvet_data *data, size_t buffer, double low, double high)
{
    struct fill fill = {data->values[buffer], clvet_stream(data, buffer), low, high};
    clvet_parallel_for(clvet_value_count(&data->problem, buffer), 8, fill_uniform, &fill);
}

void clvet_fill_signed(const struct clvet_data *data, size_t buffer, double least, double most)
{
    struct fill fill = {data->values[buffer], clvet_stream(data, buffer), least, most};
    size_t count = clvet_value_count(&data->problem, buffer);
    clvet_parallel_for(count, 8, fill_signed, &fill);
    fill.values[count - 1] = fabs(fill.values[count - 1]);
    fill.values[0] = -fabs(fill.values[0]);
}
