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

static uint64_t key_of_problem(const struct clvet_data *data)
{
    const struct clvet_problem *problem = &data->problem;
    uint64_t key = clvet_random_bits(data->seed, problem->type);
    for (const char *letter = problem->workload->name; *letter; letter++)
        key = clvet_random_bits(key, (unsigned char)*letter);
    for (size_t i = 0; i < clvet_dimension_count(problem->workload); i++)
        key = clvet_random_bits(key, problem->dim[i]);
    return key;
}

/* The first 8 buffers and then the free streams count up, and the other buffers count down, so that
 * a seed's inputs do not depend on the limit on buffers. */
enum { BUFFERS_COUNTED_UP = 8 };

static uint64_t stream_of_buffer(const struct clvet_data *data, size_t buffer)
{
    return clvet_random_bits(key_of_problem(data),
                             buffer < BUFFERS_COUNTED_UP ? buffer : -(uint64_t)buffer);
}

uint64_t clvet_stream(const struct clvet_data *data, size_t stream)
{
    if (stream < CLVET_MAX_BUFFERS)
        return stream_of_buffer(data, stream);
    return clvet_random_bits(key_of_problem(data), stream - CLVET_MAX_BUFFERS + BUFFERS_COUNTED_UP);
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

static void settle_wide_integers(const struct clvet_data *data, size_t buffer)
{
    enum clvet_type type = clvet_buffer_type(&data->problem, buffer);
    size_t count = clvet_is_wide_integer(type) ? clvet_value_count(&data->problem, buffer) : 0;
    for (double *value = data->values[buffer]; value < data->values[buffer] + count; value++)
        clvet_hold_integer(type, *value < 0x1p63 ? (uint64_t)llrint(*value) : (uint64_t)*value,
                           value);
}

struct integer_fill {
    enum clvet_type type;
    double *values;
    uint64_t key, low, span; /* a span of 0 is 2⁶⁴ */
};

static void fill_integers(const void *context, size_t begin, size_t end)
{
    const struct integer_fill *fill = context;
    for (size_t i = begin; i < end; i++) {
        uint64_t bits = clvet_random_bits(fill->key, i);
        clvet_hold_integer(fill->type, fill->low + (fill->span ? bits % fill->span : bits),
                           &fill->values[i]);
    }
}

void clvet_fill_integers(const struct clvet_data *data, size_t buffer, int64_t low, int64_t high)
{
    struct integer_fill fill = {clvet_buffer_type(&data->problem, buffer), data->values[buffer],
                                stream_of_buffer(data, buffer), (uint64_t)low,
                                (uint64_t)high - (uint64_t)low + 1};
    clvet_parallel_for(clvet_value_count(&data->problem, buffer), 16, fill_integers, &fill);
}

void clvet_fill_uniform(const struct clvet_data *data, size_t buffer, double low, double high)
{
    struct fill fill = {data->values[buffer], stream_of_buffer(data, buffer), low, high};
    clvet_parallel_for(clvet_value_count(&data->problem, buffer), 8, fill_uniform, &fill);
    settle_wide_integers(data, buffer);
}

void clvet_fill_signed(const struct clvet_data *data, size_t buffer, double least, double most)
{
    struct fill fill = {data->values[buffer], stream_of_buffer(data, buffer), least, most};
    size_t count = clvet_value_count(&data->problem, buffer);
    clvet_parallel_for(count, 8, fill_signed, &fill);
    fill.values[count - 1] = fabs(fill.values[count - 1]);
    fill.values[0] = -fabs(fill.values[0]);
    settle_wide_integers(data, buffer);
}
