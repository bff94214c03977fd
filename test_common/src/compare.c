#include <clvet/compare.h>
#include <clvet/workload.h>

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 4096 };

struct job {
    enum clvet_type scalar;
    const char *actual;
    const double *expected, *bounds;
    size_t count;
    bool has_special_values;
    struct clvet_comparison *blocks;
};

static double distance(enum clvet_type type, const double *expected, const double *actual)
{
    if (!clvet_is_wide_integer(type))
        return fabs(*actual - *expected);
    uint64_t sign = type == CLVET_I64 ? UINT64_C(1) << 63 : 0;
    uint64_t a = clvet_held_integer(type, actual) ^ sign,
             b = clvet_held_integer(type, expected) ^ sign;
    return (double)(a > b ? a - b : b - a);
}

/* But for special values, a NaN anywhere, or a bound that would accept anything, counts as
 * infinitely wrong. */
static double share_of_bound(const struct job *job, size_t index, const double *actual)
{
    const double *expected = &job->expected[index];
    double error = distance(job->scalar, expected, actual), bound = job->bounds[index];
    if (isfinite(error) && isfinite(bound) && bound >= 0)
        return error == 0 ? 0 : error / bound;
    bool agree = bound == INFINITY || *actual == *expected || (isnan(*actual) && isnan(*expected));
    return job->has_special_values && agree ? 0 : INFINITY;
}

static void compare_blocks(const void *context, size_t begin, size_t end)
{
    const struct job *job = context;
    for (size_t block = begin; block < end; block++) {
        size_t first = block * BLOCK;
        struct clvet_comparison result = {.compared = clvet_min(BLOCK, job->count - first),
                                          .bound_used = -1};
        double actual[BLOCK];
        clvet_decode(job->scalar, job->actual + first * clvet_type_info(job->scalar)->size, actual,
                     result.compared);
        for (size_t i = 0; i < result.compared; i++) {
            double share = share_of_bound(job, first + i, &actual[i]);
            result.wrong += share > 1;
            if (share > result.bound_used) {
                result.bound_used = share;
                result.worst = first + i;
                result.actual = clvet_held_number(job->scalar, &actual[i]);
            }
        }
        job->blocks[block] = result;
    }
}

static struct clvet_comparison compare_values(struct job job)
{
    size_t block_count = clvet_divide_up(job.count, BLOCK);
    job.blocks = clvet_allocate(block_count, sizeof *job.blocks);
    clvet_parallel_for(block_count, (size_t)4 * BLOCK, compare_blocks, &job);

    struct clvet_comparison total = {0};
    for (size_t block = 0; block < block_count; block++) {
        const struct clvet_comparison *part = &job.blocks[block];
        total.compared += part->compared;
        total.wrong += part->wrong;
        if (block == 0 || part->bound_used > total.bound_used) {
            total.bound_used = part->bound_used;
            total.worst = part->worst;
            total.actual = part->actual;
            total.expected = clvet_held_number(job.scalar, &job.expected[part->worst]);
            total.bound = job.bounds[part->worst];
        }
    }
    free(job.blocks);
    total.passed = total.compared > 0 && total.wrong == 0;
    return total;
}

static struct clvet_comparison compare_residual(const struct clvet_data *data, enum clvet_type type,
                                                const void *elements, size_t count)
{
    double *solution = clvet_allocate(count, 4 * sizeof *solution);
    double *residuals = solution + count, *bounds = residuals + count, *zeros = bounds + count;
    clvet_decode(type, elements, solution, count);
    for (size_t i = 0; i < count; i++)
        residuals[i] = NAN; /* so that one left out fails */
    data->problem.workload->residual(data, solution, residuals, bounds);
    struct clvet_comparison result =
        compare_values((struct job){CLVET_F64, (const char *)residuals, zeros, bounds, count});
    free(solution);
    return result;
}

struct clvet_comparison clvet_compare(const struct clvet_data *data, size_t buffer,
                                      const void *elements)
{
    size_t count = clvet_value_count(&data->problem, buffer);
    enum clvet_type type = clvet_buffer_type(&data->problem, buffer);
    const struct clvet_workload *workload = data->problem.workload;
    if (workload->residual)
        return compare_residual(data, type, elements, count);
    return compare_values((struct job){clvet_type_info(type)->scalar, elements,
                                       data->values[buffer], data->bounds[buffer], count,
                                       workload->has_special_values});
}
