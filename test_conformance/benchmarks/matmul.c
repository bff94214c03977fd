/* c = a·b. */
#include "matmul.h"

#include "factors.h"

#include <math.h>

static struct clvet_cost cost(const struct clvet_problem *problem)
{
    const size_t *dim = problem->dim;
    return (struct clvet_cost){.operations =
                                   2.0 * (double)dim[M] * (double)dim[N] * (double)dim[K]};
}

static void generate(const struct clvet_data *data)
{
    const size_t *dim = data->problem.dim;
    struct products products = {
        {A, dim[K]}, {B, dim[K], .in_columns = true}, .terms = dim[K], .sums = dim[M] * dim[N]};
    generate_factors(data, products);
    steer_first_sum(data, products);
}

/* The reference adds scaled rows of b into a block of c that stays in the cache. */
enum { BLOCK_ROWS = 16, BLOCK_COLUMNS = 128, DEPTH_AT_ONCE = 4 };

struct block {
    double sum[BLOCK_ROWS][BLOCK_COLUMNS], magnitude[BLOCK_ROWS][BLOCK_COLUMNS];
};

CLVET_WIDE_VECTORS static void add_terms(struct block *restrict block, const size_t *dim,
                                         const double *a, const double *b, size_t rows,
                                         size_t columns)
{
    for (size_t first = 0; first < dim[K]; first += DEPTH_AT_ONCE) {
        for (size_t row = 0; row < rows; row++) {
            double factors[DEPTH_AT_ONCE];
            const double *b_rows[DEPTH_AT_ONCE];
            for (size_t i = 0; i < DEPTH_AT_ONCE; i++) {
                factors[i] = first + i < dim[K] ? a[row * dim[K] + first + i] : 0;
                b_rows[i] = b + clvet_min(first + i, dim[K] - 1) * dim[N];
            }
            for (size_t column = 0; column < columns; column++) {
                double sum = 0, magnitude = 0;
                for (size_t i = 0; i < DEPTH_AT_ONCE; i++) {
                    double term = factors[i] * b_rows[i][column];
                    sum += term;
                    magnitude += fabs(term);
                }
                block->sum[row][column] += sum;
                block->magnitude[row][column] += magnitude;
            }
        }
    }
}

struct product {
    const struct clvet_data *data;
    double exact_up_to; /* the magnitude of a sum */
};

static void multiply_blocks(const void *context, size_t begin, size_t end)
{
    const struct product *product = context;
    const struct clvet_data *data = product->data;
    const size_t *dim = data->problem.dim;
    struct clvet_rounding rounding = clvet_rounding(data);
    for (size_t index = begin; index < end; index++) {
        size_t blocks_down = clvet_divide_up(dim[M], BLOCK_ROWS);
        size_t top = index % blocks_down * BLOCK_ROWS, left = index / blocks_down * BLOCK_COLUMNS;
        size_t rows = clvet_min(BLOCK_ROWS, dim[M] - top),
               columns = clvet_min(BLOCK_COLUMNS, dim[N] - left);
        struct block block = {0};
        add_terms(&block, dim, data->values[A] + top * dim[K], data->values[B] + left, rows,
                  columns);
        for (size_t i = 0; i < rows * columns; i++) {
            size_t row = i / columns, column = i % columns,
                   at = (top + row) * dim[N] + left + column;
            double sum = block.sum[row][column], magnitude = block.magnitude[row][column];
            double bound = magnitude <= product->exact_up_to
                               ? 0
                               : clvet_sum_bound(rounding, dim[K], magnitude);
            data->values[C][at] = sum;
            data->bounds[C][at] = bound + clvet_store_bound(data, fabs(sum) + bound);
        }
    }
}

static void reference(const struct clvet_data *data)
{
    const size_t *dim = data->problem.dim;
    bool whole = clvet_is_whole(data, A) && clvet_is_whole(data, B);
    struct product product = {data, whole ? clvet_exact_limit(data) : -1};
    clvet_parallel_for(clvet_divide_up(dim[M], BLOCK_ROWS) * clvet_divide_up(dim[N], BLOCK_COLUMNS),
                       clvet_min(dim[K], 4096) * BLOCK_ROWS * BLOCK_COLUMNS, multiply_blocks,
                       &product);
}

static const struct clvet_workload matmul = {
    .name = "matmul",
    .dimensions = {"M", "N", "K"},
    .types = {CLVET_F16, CLVET_F32, CLVET_F64, CLVET_I32},
    .buffers = {[A] = {"a", CLVET_INPUT, {"M", "K"}},
                [B] = {"b", CLVET_INPUT, {"K", "N"}},
                [C] = {"c", CLVET_OUTPUT, {"M", "N"}}},
    .shapes = {.smoke = {"33x17x65", "1x1x1", "7x131x3", "3x5x401", "3x67x19"},
               .standard = {"256x256x128", "1x509x257", "2000x100x100", "3x5x10007", "1153x131x67",
                            "65x1153x33", "131x3x509", "4x264x24"},
               .full = {"509x1x257", "132x260x64", "521x523x541", "1151x1152x1153", "2x3x1000003",
                        "132x260x65", "132x261x64", "72x136x20011"},
               .bench = {"1024x1024x1024", "8x4096x2048", "96x96x32768", "65536x4x256"},
               .bench_large = {"4096x4096x4096", "4001x3001x2003", "1x8192x8192", "50176x64x576",
                               "32x11008x4096"}},
    .cost = cost,
    .compute_bound = true,
    .generate = generate,
    .reference = reference,
    MATMUL_VARIANTS,
};

CLVET_REGISTER_WORKLOAD(matmul);
