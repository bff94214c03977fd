/* y = a·x + b. */
#include "matvec.h"

#include "factors.h"

#include <math.h>

enum { N, M };
enum { A, X, B, Y };

static struct matvec_layout layout(const size_t *dim)
{
    return (struct matvec_layout){dim[N], dim[M], .a = A, .x = X, .b = B, .y = Y};
}

static struct clvet_cost cost(const struct clvet_problem *problem)
{
    return (struct clvet_cost){.operations =
                                   2.0 * (double)problem->dim[N] * (double)problem->dim[M]};
}

static void generate(const struct clvet_data *data)
{
    const size_t *dim = data->problem.dim;
    struct products products = {{A, dim[M]}, {X, dim[M]}, .terms = dim[M], .sums = dim[N]};
    generate_factors(data, products);
    steer_first_sum(data, products);
    generate_addend(data, products, B);
}

/* Pairwise, so that the reference's own error stays small whatever the terms are. */
struct matvec_sum matvec_dot(const double *row, const double *x, size_t count)
{
    if (count > 32) {
        size_t half = count / 2;
        struct matvec_sum left = matvec_dot(row, x, half),
                          right = matvec_dot(row + half, x + half, count - half);
        return (struct matvec_sum){left.value + right.value, left.magnitude + right.magnitude};
    }
    struct matvec_sum sum = {0};
    for (size_t j = 0; j < count; j++) {
        sum.value += row[j] * x[j];
        sum.magnitude += fabs(row[j] * x[j]);
    }
    return sum;
}

struct product {
    const struct clvet_data *data;
    double exact_up_to; /* the magnitude of a sum */
};

/* A row is a sum of M products and b. */
static void multiply_rows(const void *context, size_t begin, size_t end)
{
    const struct product *product = context;
    const struct clvet_data *data = product->data;
    size_t m = data->problem.dim[M];
    struct clvet_rounding rounding = clvet_rounding(data);
    for (size_t row = begin; row < end; row++) {
        struct matvec_sum sum = matvec_dot(data->values[A] + row * m, data->values[X], m);
        double b = data->values[B][row], magnitude = sum.magnitude + fabs(b);
        data->values[Y][row] = sum.value + b;
        data->bounds[Y][row] =
            magnitude <= product->exact_up_to ? 0 : clvet_sum_bound(rounding, m + 1, magnitude);
    }
}

static void reference(const struct clvet_data *data)
{
    bool whole = clvet_is_whole(data, X) && clvet_is_whole(data, B) && clvet_is_whole(data, A);
    struct product product = {data, whole ? clvet_exact_limit(data) : -1};
    clvet_parallel_for(data->problem.dim[N], data->problem.dim[M], multiply_rows, &product);
}

static const struct clvet_workload matvec = {
    .name = "matvec",
    .dimensions = {"N", "M"},
    .buffers = {[A] = {"a", CLVET_INPUT, {"N", "M"}},
                [X] = {"x", CLVET_INPUT, {"M"}},
                [B] = {"b", CLVET_INPUT, {"N"}},
                [Y] = {"y", CLVET_OUTPUT, {"N"}}},
    .shapes = {.smoke = {"33x65", "1x1", "3x2053"},
               .standard = {"256x512", "10007x3", "3x50021", "1153x257", "131x4112"},
               .full = {"1x509", "509x1", "2000x100", "1151x1153", "3x100003", "1x4194304",
                        "100003x33"},
               .bench = {"6144x6144", "524288x48"},
               .bench_large = {"8192x8192"}},
    .cost = cost,
    .generate = generate,
    .reference = reference,
    .context = &(const struct matvec_kind){layout},
    MATVEC_MEMBERS(&matvec_skinny, &matvec_vectors),
};

CLVET_REGISTER_WORKLOAD(matvec);
