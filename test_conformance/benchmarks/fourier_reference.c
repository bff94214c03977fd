/* Inputs, reference and bounds of the Fourier workloads. */
#include "fourier.h"
#include "fourier_transform.h"

#include <math.h>
#include <string.h>

static size_t transform_size(struct fourier_layout layout)
{
    return layout.length * (layout.columns_too ? layout.rows : 1);
}

/* The customary 5·N·log₂N. */
struct clvet_cost fourier_cost(const struct clvet_problem *problem)
{
    struct fourier_layout layout = fourier_layout(problem);
    return (struct clvet_cost){.operations = 5.0 * (double)(layout.rows * layout.length) *
                                             log2((double)transform_size(layout))};
}

void fourier_generate(const struct clvet_data *data)
{
    clvet_fill_signed(data, FOURIER_X, 0.125, 1);
}

struct magnitudes {
    double peak, norm;
};

static struct magnitudes measure(const double *y, size_t size)
{
    double squares = 0, peak = 0;
    for (size_t i = 0; i < 2 * size; i++)
        peak = fabs(y[i]) > peak ? fabs(y[i]) : peak;
    for (size_t i = 0; i < 2 * size && peak > 0; i++)
        squares += y[i] / peak * (y[i] / peak);
    return (struct magnitudes){peak, peak * sqrt(squares)};
}

/* Each of the log₂N levels rounds values whose typical size is ‖x‖₂ = ‖y‖₂/√N, and whose largest is
 * max|y|; a peak's error also reaches the elements that share its butterflies. With random errors,
 * 2·‖x‖₂ + max|y| units cover a level's additions, its products and the error of its roots. */
static double likely_units(const double *y, size_t size)
{
    struct magnitudes of_y = measure(y, size);
    return 2 * of_y.norm / sqrt((double)size) + of_y.peak;
}

/* An input reaches an output by one path. At each level of it there is a sum (1 unit), a complex
 * product (2√2) and a rounded root (2), so 6·‖x‖₁ units hold whatever the errors are. */
static double worst_units(const double *x, size_t size)
{
    double norm = 0;
    for (size_t i = 0; i < size; i++)
        norm += hypot(x[2 * i], x[2 * i + 1]);
    return 6 * norm;
}

/* In a convolution every error reaches every output. Each of its three transforms of M < 4N points,
 * one of them the filter's, is off by 6·log₂M units in the 2-norm. By Cauchy and Schwarz, with the
 * chirp's norm √(2N), an output is then off by (18·log₂M + 15)·√2·‖y‖₂ units, with its three
 * weights. From N = 11 on that is at most 48·‖y‖₂ for each level. */
static double worst_convolved_units(const double *y, size_t size)
{
    return 48 * measure(y, size).norm;
}

/* A kernel or a library may do a transform with a larger prime factor as a convolution. */
static bool may_be_convolved(struct fourier_layout layout)
{
    return fourier_largest_prime(transform_size(layout)) > FOURIER_LARGEST_PLAIN_PRIME;
}

/* The random errors of a convolution's three transforms, each a level or two deeper, are about
 * twice those of one. */
static void bound_transforms(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    struct fourier_layout layout = fourier_layout(&data->problem);
    size_t size = transform_size(layout);
    bool convolved = may_be_convolved(layout);
    struct clvet_rounding rounding = clvet_rounding(data);
    double levels = ceil(log2((double)size));
    double underflows = (convolved ? 64 : 4) * (double)size * rounding.underflow;
    for (size_t index = begin; index < end; index++) {
        const double *x = data->values[FOURIER_X] + 2 * layout.hop * index;
        const double *y = data->values[FOURIER_Y] + 2 * size * index;
        double units = !rounding.biased ? (convolved ? 2 : 1) * likely_units(y, size)
                       : convolved      ? worst_convolved_units(y, size)
                                        : worst_units(x, size);
        for (size_t i = 0; i < 2 * size; i++)
            data->bounds[FOURIER_Y][2 * size * index + i] =
                levels * (rounding.unit * units + underflows);
    }
}

static void copy_rows(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    struct fourier_layout layout = fourier_layout(&data->problem);
    for (size_t row = begin; row < end; row++)
        memcpy(data->values[FOURIER_Y] + 2 * row * layout.length,
               data->values[FOURIER_X] + 2 * row * layout.hop, 2 * layout.length * sizeof(double));
}

void fourier_reference(const struct clvet_data *data)
{
    struct fourier_layout layout = fourier_layout(&data->problem);
    clvet_parallel_for(layout.rows, 4 * layout.length, copy_rows, data);
    fourier_transform(data->values[FOURIER_Y], layout.rows, layout.length, 1);
    if (layout.columns_too)
        fourier_transform(data->values[FOURIER_Y], 1, layout.rows, layout.length);
    clvet_parallel_for(layout.columns_too ? 1 : layout.rows, 8 * transform_size(layout),
                       bound_transforms, data);
}
