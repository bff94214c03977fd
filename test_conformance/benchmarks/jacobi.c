/* I steps of xᵢ ← (bᵢ − Σ aᵢⱼ·xⱼ) / aᵢᵢ, summed over j ≠ i, from x = 0. */
#include "matvec.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { N, I };
enum { A, B, X };

static const char *broken_rule(const size_t *dim)
{
    return dim[I] <= 10000 ? NULL : "I must be at most 10000, since each step is a launch";
}

static struct matvec_layout layout(const size_t *dim)
{
    return (struct matvec_layout){dim[N], dim[N], dim[I], .a = A, .b = B, .y = X};
}

/* The first step needs only the diagonal. Each of the others reads the whole matrix. */
static struct clvet_cost cost(const struct clvet_problem *problem)
{
    double n = (double)problem->dim[N], products = (double)problem->dim[I] - 1;
    double size = (double)clvet_type_info(problem->type)->size;
    return (struct clvet_cost){.operations = products * 2 * n * n + n,
                               .bytes = (products * n * (n + 3) + 3 * n) * size};
}

/* The ends are fixed, so that even a small system has both signs in a, b and x. */
static double random_sign(uint64_t key, size_t index, size_t count, double first)
{
    if (index == 0 || index == count - 1)
        return index == 0 ? first : -first;
    return clvet_random_bits(key, index) & 1 ? -1 : 1;
}

/* The last step still moves x by about 1/e of the first. The bound gathers the errors of all the
 * steps that are not yet forgotten, so a long iteration goes down to 1/e⁴. */
static double contraction(size_t steps)
{
    return (double)steps / (double)(steps + (steps > 128 ? 4 : 1));
}

/* With independent signs the iteration would contract by 1/√N a step and soon forget how many it
 * took. Here aᵢⱼ has the sign rᵢ·sⱼ, and bᵢ the sign rᵢ, so no row cancels: s is an eigenvector of
 * a step, with minus the contraction as its eigenvalue. */
static void generate_rows(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    size_t n = data->problem.dim[N];
    uint64_t entries = clvet_stream(data, A), targets = clvet_stream(data, B),
             r = clvet_stream(data, CLVET_MAX_BUFFERS),
             s = clvet_stream(data, CLVET_MAX_BUFFERS + 1);
    for (size_t i = begin; i < end; i++) {
        double *row = data->values[A] + i * n, others = 0, sign = random_sign(r, i, n, -1);
        for (size_t j = 0; j < n; j++) {
            row[j] = sign * random_sign(s, j, n, 1) * clvet_uniform(entries, i * n + j, 0.25, 1);
            others += j == i ? 0 : fabs(row[j]);
        }
        if (n > 1)
            row[i] = copysign(others / contraction(data->problem.dim[I]), row[i]);
        data->values[B][i] = sign * fabs(row[i]) * clvet_uniform(targets, i, 0.25, 1);
    }
}

static void generate(const struct clvet_data *data)
{
    clvet_parallel_for(data->problem.dim[N], 16 * data->problem.dim[N], generate_rows, data);
}

static struct matvec_sum off_diagonal(const double *row, const double *x, size_t i, size_t n)
{
    struct matvec_sum left = matvec_dot(row, x, i),
                      right = matvec_dot(row + i + 1, x + i + 1, n - i - 1);
    return (struct matvec_sum){left.value + right.value, left.magnitude + right.magnitude};
}

struct step {
    const struct clvet_data *data;
    double *x, *bounds; /* after the step before */
};

/* If the device's x was within e of ours, the numerator inherits Σ|aᵢⱼ|·eⱼ, and adds the rounding
 * of a sum of N terms. Then comes the division's own error. */
static void step_rows(const void *context, size_t begin, size_t end)
{
    const struct step *step = context;
    const struct clvet_data *data = step->data;
    size_t n = data->problem.dim[N];
    struct clvet_rounding rounding = clvet_rounding(data);
    double division = clvet_builtin_error(rounding, CLVET_DIVIDE);
    for (size_t i = begin; i < end; i++) {
        const double *row = data->values[A] + i * n, b = data->values[B][i];
        struct matvec_sum sum = off_diagonal(row, step->x, i, n);
        double inherited = off_diagonal(row, step->bounds, i, n).magnitude;
        double rounded = clvet_sum_bound(rounding, n, fabs(b) + sum.magnitude + inherited);
        double x = (b - sum.value) / row[i], bound = (inherited + rounded) / fabs(row[i]);
        data->values[X][i] = x;
        data->bounds[X][i] = bound + division * (fabs(x) + bound) + 3 * rounding.underflow;
    }
}

/* Without dominance the bound can grow faster than x, until any answer would pass. */
static void require_useful_bound(const struct clvet_data *data)
{
    double largest = 0, widest = 0;
    for (size_t i = 0; i < data->problem.dim[N]; i++) {
        largest = fmax(largest, fabs(data->values[X][i]));
        widest = fmax(widest, data->bounds[X][i]);
    }
    if (largest > 0 && widest > largest)
        clvet_fail("rounding errors may grow to %.3g, past x itself: a must be diagonally dominant",
                   widest);
}

static void reference(const struct clvet_data *data)
{
    size_t n = data->problem.dim[N];
    for (size_t i = 0; i < n; i++)
        if (data->values[A][i * n + i] == 0)
            clvet_fail("a[%zu,%zu] is zero, and Jacobi's method divides by the diagonal", i, i);

    double *before = clvet_allocate(n, 2 * sizeof *before);
    struct step step = {data, before, before + n};
    for (size_t done = 0; done < data->problem.dim[I]; done++) {
        clvet_parallel_for(n, 2 * n, step_rows, &step);
        memcpy(step.x, data->values[X], n * sizeof *before);
        memcpy(step.bounds, data->bounds[X], n * sizeof *before);
    }
    free(before);
    require_useful_bound(data);
}

static const struct clvet_workload jacobi = {
    .name = "jacobi",
    .dimensions = {"N", "I"},
    .buffers = {[A] = {"a", CLVET_INPUT, {"N", "N"}},
                [B] = {"b", CLVET_INPUT, {"N"}},
                [X] = {"x", CLVET_OUTPUT, {"N"}}},
    .shapes = {.smoke = {"33x4", "1x1", "2x7"},
               .standard = {"131x3", "256x10", "37x101", "509x1", "1153x2"},
               .full = {"3x1000", "2053x5", "1024x32"},
               .bench = {"6144x8"},
               .bench_large = {"8192x16"}},
    .broken_rule = broken_rule,
    .cost = cost,
    .generate = generate,
    .reference = reference,
    .context = &(const struct matvec_kind){layout},
    MATVEC_MEMBERS(&matvec_vectors),
};

CLVET_REGISTER_WORKLOAD(jacobi);
