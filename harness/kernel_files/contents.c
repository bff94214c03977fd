#include "kernel_files/contents.h"

#include "backends/parameters.h"
#include "kernel_files/inputs.h"
#include "kernel_files/space.h"
#include "kernel_files/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct contents *declared_contents(const struct file_argument *argument)
{
    return argument->out.line ? &argument->out : &argument->in;
}

struct flaw count_components(const struct contents *contents, const struct scope *scope,
                             uint64_t *count)
{
    double total = (double)stored_width(contents->width);
    char *flaw = NULL;
    for (size_t axis = 0, length; axis < contents->rank && !flaw; axis++) {
        flaw = evaluate_size(contents->axes[axis], scope, 1, &length);
        total *= (double)length;
    }
    if (!flaw && total > (double)CLVET_MAX_ELEMENTS)
        flaw = clvet_format("it has %.4g values, and the limit is %zu", total, CLVET_MAX_ELEMENTS);
    *count = flaw ? 0 : (uint64_t)total;
    return (struct flaw){flaw, contents->line};
}

static size_t without_padding(const struct contents *contents, uint64_t count)
{
    return (size_t)count / stored_width(contents->width) * contents->width;
}

/* A flat buffer takes an array of any shape. One with axes would take a transposed one unnoticed.
 */
static char *check_npy_shape(const struct contents *contents, const struct scope *scope,
                             uint64_t count)
{
    size_t extents[CLVET_MAX_AXES];
    bool fits =
        contents->npy_count == count || contents->npy_count == without_padding(contents, count);
    bool has_axes = contents->rank > 1 && contents->npy_rank >= contents->rank;
    for (size_t axis = 0; axis < contents->rank; axis++) {
        free(evaluate_size(contents->axes[axis], scope, 1, &extents[axis]));
        fits &=
            !has_axes || axis + 1 == contents->rank || extents[axis] == contents->npy_extents[axis];
    }
    if (fits)
        return NULL;
    extents[contents->rank] = contents->width;
    char *found = npy_shape_text(contents->npy_rank, contents->npy_extents);
    char *wanted = npy_shape_text(contents->rank + (contents->width > 1), extents);
    char *flaw =
        clvet_format("%s has the shape %s, and the buffer %s", contents->npy, found, wanted);
    free(wanted);
    free(found);
    return flaw;
}

static char *evaluate_range(const struct contents *contents, const struct scope *scope,
                            double *ends)
{
    enum clvet_type type = contents->type;
    char *flaw = evaluate_value(contents->low, scope, type, &ends[0]);
    flaw = flaw ? flaw : evaluate_value(contents->high, scope, type, &ends[1]);
    if (flaw)
        return flaw;
    double low = clvet_held_number(type, &ends[0]), high = clvet_held_number(type, &ends[1]);
    if (!(low <= high) || !isfinite(high - low) ||
        (!clvet_type_info(type)->is_integer && fmax(-low, high) > clvet_type_info(type)->largest))
        return clvet_format("%g to %g is no range of type %s", low, high,
                            clvet_type_info(type)->c_name);
    return NULL;
}

static struct flaw check_contents(const struct contents *contents, const struct scope *scope,
                                  uint64_t *bytes)
{
    uint64_t count;
    struct flaw flaw = count_components(contents, scope, &count);
    *bytes = count * clvet_type_info(contents->type)->size;
    if (flaw.text)
        return flaw;
    if (contents->origin == LISTED && contents->count != without_padding(contents, count))
        flaw.text = clvet_format("the size needs %zu values, and there are %zu",
                                 without_padding(contents, count), contents->count);
    if (contents->origin == FROM_NPY)
        flaw.text = check_npy_shape(contents, scope, count);
    if (contents->low)
        flaw.text = evaluate_range(contents, scope, (double[2]){0});
    return flaw;
}

struct flaw check_data(const struct clvet_problem *problem)
{
    const struct file_test *test = problem->workload->context;
    struct scope scope = data_scope(problem);
    struct flaw flaw = {0};
    for (size_t i = 0; i < test->argument_count && !flaw.text; i++) {
        const struct file_argument *argument = test->arguments[i];
        if (!argument || argument->kind != BUFFER)
            continue;
        uint64_t in_bytes = 0, out_bytes = 0;
        if (argument->in.origin)
            flaw = check_contents(&argument->in, &scope, &in_bytes);
        if (argument->out.origin && !flaw.text)
            flaw = check_contents(&argument->out, &scope, &out_bytes);
        if (!flaw.text && in_bytes && out_bytes && in_bytes != out_bytes)
            flaw.text =
                clvet_format("argument %zu has %llu bytes in arg_in, and %llu in arg_out", i,
                             (unsigned long long)in_bytes, (unsigned long long)out_bytes);
    }
    return flaw;
}

static bool is_padding(const struct contents *contents, size_t index)
{
    return contents->width == 3 && index % 4 == 3;
}

/* Moves vectors of 3 apart, to make room for their padding. */
static void spread(const struct contents *contents, double *values, size_t count)
{
    for (size_t i = count; contents->width == 3 && i-- > 0;) {
        if (is_padding(contents, i))
            values[i] = 0;
        else
            memmove(&values[i], &values[i / 4 * 3 + i % 4], sizeof *values);
    }
}

static void read_npy(const struct file_test *test, const struct contents *contents, double *values)
{
    struct npy_header header;
    char *flaw;
    FILE *stream = open_npy(test->file, contents->npy, &header, &flaw);
    if (stream) {
        bool is_complex = header.kind == 'c';
        flaw =
            header.count * (is_complex ? 2 : 1) == contents->npy_count
                ? read_npy_values(stream, &header, is_complex ? CLVET_CF64 : contents->type, values)
                : clvet_format("it has changed since the start");
        fclose(stream);
    }
    if (flaw)
        clvet_fail("cannot use %s: %s", contents->npy, flaw);
}

/* For data that is listed, repeated or in a file. */
static void fill(const struct file_test *test, const struct contents *contents, double *values,
                 size_t count)
{
    if (contents->origin == FROM_NPY)
        read_npy(test, contents, values);
    for (size_t i = 0; contents->values && i < without_padding(contents, count); i++)
        memcpy(&values[i], &contents->values[i % contents->count], sizeof *values);
    if (contents->npy_count != count)
        spread(contents, values, count);
}

/* Floats are from -1 to 1 and integers are any, unless a range is given. */
static void fill_randomly(const struct clvet_data *data, const struct file_argument *argument)
{
    const struct contents *contents = &argument->in;
    enum clvet_type type = clvet_buffer_type(&data->problem, argument->buffer);
    double ends[2] = {-1, 1};
    struct scope scope = data_scope(&data->problem);
    if (contents->low)
        free(evaluate_range(contents, &scope, ends));
    if (!clvet_type_info(type)->is_integer)
        clvet_fill_uniform(data, argument->buffer, clvet_held_number(contents->type, &ends[0]),
                           clvet_held_number(contents->type, &ends[1]));
    else if (contents->low)
        clvet_fill_integers(data, argument->buffer,
                            (int64_t)clvet_held_integer(contents->type, &ends[0]),
                            (int64_t)clvet_held_integer(contents->type, &ends[1]));
    else
        clvet_fill_integers(data, argument->buffer, INT64_MIN, INT64_MAX);
}

/* The buffer has the type of arg_out, and arg_in may give its bytes in another. */
static void fill_input(const struct clvet_data *data, const struct file_argument *argument)
{
    const struct clvet_problem *problem = &data->problem;
    const struct contents *in = &argument->in;
    size_t bytes = (size_t)clvet_buffer_bytes(problem, argument->buffer);
    size_t count = bytes / clvet_type_info(in->type)->size;
    enum clvet_type type = clvet_buffer_type(problem, argument->buffer);
    if (in->type == type) {
        fill(problem->workload->context, in, data->values[argument->buffer], count);
        return;
    }
    double *values = clvet_allocate(count, sizeof *values);
    void *elements = clvet_allocate(bytes, 1);
    fill(problem->workload->context, in, values, count);
    clvet_encode(in->type, values, elements, count);
    clvet_decode(type, elements, data->values[argument->buffer],
                 bytes / clvet_type_info(type)->size);
    free(elements);
    free(values);
}

void generate_file_inputs(const struct clvet_data *data)
{
    const struct file_test *test = data->problem.workload->context;
    for (size_t i = 0; i < test->argument_count; i++) {
        const struct file_argument *argument = test->arguments[i];
        if (argument && argument->in.origin)
            (argument->in.origin == RANDOM ? fill_randomly : fill_input)(data, argument);
    }
}

static double bound_for(struct tolerance tolerance, enum clvet_type type, const double *expected)
{
    double value = clvet_held_number(type, expected);
    if (!isfinite(value))
        return 0;
    double bound = tolerance.absolute + tolerance.relative * fabs(value) +
                   (tolerance.ulps > 0 ? tolerance.ulps * clvet_spacing(type, value) : 0);
    return fmin(bound, clvet_type_info(CLVET_F64)->largest);
}

/* Two kernels that both read poison, in an output or past a buffer, would agree on NaN. */
static void check_reference_value(const struct clvet_data *data,
                                  const struct file_argument *argument, size_t index)
{
    size_t buffer = argument->buffer;
    if (isnan(data->bounds[buffer][index]))
        clvet_fail("it never wrote %s; an arg_in gives a buffer values to start with",
                   clvet_value_name(&data->problem, buffer, index));
    if (!argument->out.allows_nan &&
        isnan(clvet_held_number(argument->out.type, &data->values[buffer][index])))
        clvet_fail(
            "it gave NaN for %s. If it reads no output without an arg_in, and nothing past a "
            "buffer, write 'reference allow_nan'",
            clvet_value_name(&data->problem, buffer, index));
}

static void expect_output(const struct clvet_data *data, const struct file_argument *argument)
{
    const struct contents *out = &argument->out;
    double *values = data->values[argument->buffer], *bounds = data->bounds[argument->buffer];
    size_t count = clvet_value_count(&data->problem, argument->buffer);
    if (out->origin != FROM_REFERENCE) {
        fill(data->problem.workload->context, out, values, count);
        clvet_round_values(out->type, values, count);
    }
    for (size_t i = 0; i < count; i++) {
        if (out->origin == FROM_REFERENCE && !is_padding(out, i))
            check_reference_value(data, argument, i);
        bounds[i] =
            is_padding(out, i) ? INFINITY : bound_for(argument->tolerance, out->type, &values[i]);
    }
}

void expect_file_outputs(const struct clvet_data *data)
{
    const struct file_test *test = data->problem.workload->context;
    for (size_t i = 0; i < test->argument_count; i++)
        if (test->arguments[i] && test->arguments[i]->out.origin)
            expect_output(data, test->arguments[i]);
}
