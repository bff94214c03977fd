/* Inputs and reference of the Fourier workloads. The kernels sort as they go (Stockham); this
 * decimates in frequency, in place, and then undoes the bit reversal. */
#include "fourier.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Elements that stay in the cache through all the stages that are local to them. */
enum { CHUNK = 4096 };

/* Symmetry keeps the angle within an eighth of a turn, where rounding it costs under an ULP. */
void fourier_root(uint64_t k, uint64_t n, double *root)
{
    uint64_t quarters = (8 * k + n) / (2 * n);
    double angle = ((double)(4 * k) - (double)(quarters * n)) / (double)n * M_PI_2;
    const double turned[] = {cos(angle), -sin(angle), -cos(angle), sin(angle)};
    root[0] = turned[quarters % 4];
    root[1] = turned[(quarters + 1) % 4];
}

static size_t transform_size(struct fourier_layout layout)
{
    return layout.length * (layout.columns_too ? layout.rows : 1);
}

/* The customary 5·N·log₂N. */
struct clvet_cost fourier_cost(const struct clvet_problem *problem)
{
    struct fourier_layout layout = fourier_layout(problem);
    return (struct clvet_cost){.operations = 5.0 * (double)(layout.rows * layout.length) *
                                             clvet_log2(transform_size(layout))};
}

void fourier_generate(const struct clvet_data *data)
{
    clvet_fill_signed(data, FOURIER_X, 0.125, 1);
}

/* Transforms along one axis of y: `length` points that lie `stride` elements apart. */
struct axis {
    double (*y)[2];
    size_t count, length, stride;
    double (*roots)[2];
    size_t gap; /* between the two elements of a butterfly, in the stage at hand */
};

static void fill_roots(const void *context, size_t begin, size_t end)
{
    const struct axis *axis = context;
    for (size_t k = begin; k < end; k++)
        fourier_root(k, axis->length, axis->roots[k]);
}

static void run_butterflies(const void *context, size_t begin, size_t end)
{
    const struct axis *axis = context;
    unsigned stride_bits = clvet_log2(axis->stride);
    size_t root_step = axis->length * axis->stride / (2 * axis->gap);
    for (size_t i = begin; i < end; i++) {
        size_t offset = i & (axis->gap - 1);
        double *low = axis->y[2 * i - offset], *high = axis->y[2 * i - offset + axis->gap];
        const double *root = axis->roots[(offset >> stride_bits) * root_step];
        double re = low[0] - high[0], im = low[1] - high[1];
        low[0] += high[0];
        low[1] += high[1];
        high[0] = re * root[0] - im * root[1];
        high[1] = re * root[1] + im * root[0];
    }
}

static void finish_chunks(const void *context, size_t begin, size_t end)
{
    for (size_t chunk = begin; chunk < end; chunk++)
        for (struct axis axis = *(const struct axis *)context; axis.gap >= axis.stride;
             axis.gap /= 2)
            run_butterflies(&axis, chunk * CHUNK / 2,
                            clvet_min((chunk + 1) * CHUNK, axis.count) / 2);
}

static void undo_bit_reversal(const void *context, size_t begin, size_t end)
{
    const struct axis *axis = context;
    for (size_t i = begin; i < end; i++) {
        size_t point = i / axis->stride & (axis->length - 1), reversed = 0;
        for (size_t bit = 1; bit < axis->length; bit *= 2)
            reversed = 2 * reversed + ((point & bit) != 0);
        for (size_t part = 0; part < 2 && reversed > point; part++) {
            double *other = &axis->y[i + (reversed - point) * axis->stride][part], kept = *other;
            *other = axis->y[i][part];
            axis->y[i][part] = kept;
        }
    }
}

static void transform(const struct clvet_data *data, size_t length, size_t stride)
{
    if (length == 1)
        return;
    struct axis axis = {(double(*)[2])data->values[FOURIER_Y],
                        clvet_element_count(&data->problem, FOURIER_Y),
                        length,
                        stride,
                        clvet_allocate(length / 2, sizeof *axis.roots),
                        length / 2 * stride};
    clvet_parallel_for(length / 2, 64, fill_roots, &axis);
    for (; axis.gap >= stride && 2 * axis.gap > CHUNK; axis.gap /= 2)
        clvet_parallel_for(axis.count / 2, 10, run_butterflies, &axis);
    clvet_parallel_for(clvet_divide_up(axis.count, CHUNK), (size_t)32 * CHUNK, finish_chunks,
                       &axis);
    clvet_parallel_for(axis.count, 32, undo_bit_reversal, &axis);
    free(axis.roots);
}

/* Each of the log₂N levels rounds values whose typical size is ‖x‖₂ = ‖y‖₂/√N, and whose largest is
 * max|y|; a peak's error also reaches the elements that share its butterflies. With random errors,
 * 2·‖x‖₂ + max|y| units cover a level's additions, its products and the error of its roots. */
static double likely_units(const double *y, size_t size)
{
    double squares = 0, peak = 0;
    for (size_t i = 0; i < 2 * size; i++)
        peak = fabs(y[i]) > peak ? fabs(y[i]) : peak;
    for (size_t i = 0; i < 2 * size && peak > 0; i++)
        squares += y[i] / peak * (y[i] / peak);
    return 2 * peak * sqrt(squares / (double)size) + peak;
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

static void bound_transforms(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    struct fourier_layout layout = fourier_layout(&data->problem);
    size_t size = transform_size(layout);
    struct clvet_rounding rounding = clvet_rounding(data);
    for (size_t index = begin; index < end; index++) {
        double units = rounding.biased
                           ? worst_units(data->values[FOURIER_X] + 2 * layout.hop * index, size)
                           : likely_units(data->values[FOURIER_Y] + 2 * size * index, size);
        double bound =
            clvet_log2(size) * (rounding.unit * units + 4 * (double)size * rounding.underflow);
        for (size_t i = 0; i < 2 * size; i++)
            data->bounds[FOURIER_Y][2 * size * index + i] = bound;
    }
}

void fourier_reference(const struct clvet_data *data)
{
    struct fourier_layout layout = fourier_layout(&data->problem);
    for (size_t row = 0; row < layout.rows; row++)
        memcpy(data->values[FOURIER_Y] + 2 * row * layout.length,
               data->values[FOURIER_X] + 2 * row * layout.hop, 2 * layout.length * sizeof(double));
    transform(data, layout.length, 1);
    if (layout.columns_too)
        transform(data, layout.rows, layout.length);
    clvet_parallel_for(layout.columns_too ? 1 : layout.rows, 8 * transform_size(layout),
                       bound_transforms, data);
}
