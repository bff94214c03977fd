/* y = e^x / Σ e^x along each row. */
#include "softmax.h"

#include "layers.h"

#include <math.h>

/* Rows lie in turn where exp gives zero and where it overflows, so each must find its own peak. The
 * last term and a random one each hold a good part of the sum, so neither can be dropped. So does
 * the first in even rows; in odd rows it is so far below the rest that it cannot stand in for the
 * peak. There the second, or in a short row the first, is just far enough to give a tiny output. */
static void shift_rows(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    size_t columns = data->problem.dim[C];
    uint64_t key = clvet_stream(data, CLVET_MAX_BUFFERS);
    double beyond_exp = data->problem.type == CLVET_F32 ? 120 : 770;
    for (size_t row = begin; row < end; row++) {
        double *values = data->values[X] + row * columns;
        double planted = log(1 + (double)columns / 16);
        values[clvet_random_bits(key, row) % columns] = planted;
        values[columns - 1] = planted + values[columns - 1] / 16;
        if (columns > 1 && row % 2 == 0)
            values[0] = planted - 1 + values[0] / 16;
        else if (columns > 1)
            values[0] -= columns > 4 ? beyond_exp : 12;
        if (columns > 4 && row % 2 == 1)
            values[1] -= 12;
        for (size_t i = 0; i < columns; i++)
            values[i] += row % 2 == 0 ? -beyond_exp : beyond_exp;
    }
}

static void generate(const struct clvet_data *data)
{
    clvet_fill_uniform(data, X, -8, 0);
    clvet_parallel_for(data->problem.dim[R], data->problem.dim[C] + 32, shift_rows, data);
}

static void normalise_rows(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    size_t columns = data->problem.dim[C];
    struct clvet_rounding rounding = clvet_rounding(data);
    for (size_t row = begin; row < end; row++) {
        struct layer x = {data->values[X] + row * columns, NULL};
        softmax_layer(rounding, layer_from(layer_of(data, Y), row * columns), x, columns);
    }
}

static void reference(const struct clvet_data *data)
{
    clvet_parallel_for(data->problem.dim[R], data->problem.dim[C], normalise_rows, data);
}

static const struct clvet_workload softmax = {
    .name = "softmax",
    .dimensions = {"R", "C"},
    .types = {CLVET_F32, CLVET_F64},
    .buffers = {[X] = {"x", CLVET_INPUT, {"R", "C"}}, [Y] = {"y", CLVET_OUTPUT, {"R", "C"}}},
    .shapes = {.smoke = {"5x131", "1x1", "1x8209", "70x5"},
               .standard = {"1153x10", "37x1024", "7x4093", "3x20011", "67x8209", "1x262147"},
               .full = {"10007x1", "509x2", "131x8192", "1151x1153", "2x1000003", "1x16777259"},
               .bench = {"4096x4096", "1x16777216", "1048576x10"},
               .bench_large = {"8192x8192", "1x67108864"}},
    .generate = generate,
    .reference = reference,
    SOFTMAX_VARIANTS,
};

CLVET_REGISTER_WORKLOAD(softmax);
