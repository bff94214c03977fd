#include "kernel_files/workloads.h"

#include "backends/parameters.h"
#include "kernel_files/launch.h"
#include "kernel_files/source.h"
#include "kernel_files/space.h"
#include "kernel_files/values.h"
#include "settings/space.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Constraints can leave few settings, and mistakes none. So many are tried. */
enum { MOST_SETTINGS_TRIED = 20000 };

static size_t axis_length(const struct clvet_problem *problem, const char *axis)
{
    struct scope scope = data_scope(problem);
    size_t length;
    free(evaluate_size(axis, &scope, 1, &length));
    return length;
}

static struct flaw evaluate_count(struct phrase count, const struct clvet_problem *problem,
                                  double *value)
{
    struct scope scope = data_scope(problem);
    *value = 0;
    char *flaw = count.text ? evaluate_real(count.text, &scope, value) : NULL;
    if (!flaw && !(*value >= 0 && *value < 0x1p63))
        flaw = clvet_format("'%.60s' is %g, which is no count", count.text, *value);
    return (struct flaw){flaw, count.line};
}

static struct clvet_cost cost(const struct clvet_problem *problem)
{
    const struct file_test *test = problem->workload->context;
    struct clvet_cost cost;
    free(evaluate_count(test->operations, problem, &cost.operations).text);
    free(evaluate_count(test->bytes, problem, &cost.bytes).text);
    return cost;
}

/* On a device that has room for anything. If no setting is of use, the first one's flaw counts. */
static struct flaw check_settings(const struct clvet_problem *problem,
                                  const struct clvet_family *family)
{
    struct clvet_plan plan = {
        *problem,
        {.compute_units = 1, .group_size = 1024, .group_extents = {1024}, .local_bytes = INT32_MAX},
        family};
    for (size_t i = 0; i < clvet_parameter_count(family); i++)
        plan.parameter[i] = family->parameters[i].preset;
    struct flaw flaw = check_launch(&plan);
    double count = count_combinations(family), stride = ceil(count / MOST_SETTINGS_TRIED);
    for (uint64_t i = 0; flaw.text && (double)i * stride < fmin(count, 0x1p63); i++) {
        uint64_t number = stride == 1 ? i : clvet_random_bits(0, i);
        memcpy(plan.parameter, nth_combination(family, number).parameter, sizeof plan.parameter);
        if (is_valid_launch(&plan)) {
            free(flaw.text);
            flaw.text = NULL;
        }
    }
    return flaw;
}

static struct flaw check_shape(const struct clvet_problem *problem)
{
    const struct clvet_workload *workload = problem->workload;
    const struct file_test *test = workload->context;
    struct flaw flaw = check_data(problem);
    if (!flaw.text)
        flaw = evaluate_count(test->operations, problem, &(double){0});
    if (!flaw.text)
        flaw = evaluate_count(test->bytes, problem, &(double){0});
    if (!flaw.text)
        flaw = check_settings(problem, workload->variants[0].families[0]);
    if (!flaw.text && workload->reference_family)
        flaw = check_settings(problem, workload->reference_family);
    return flaw;
}

static char *refuse_shape(const struct clvet_problem *problem)
{
    const struct file_test *test = problem->workload->context;
    struct flaw flaw = check_shape(problem);
    char *refusal =
        flaw.text ? clvet_format("%s:%zu: %s", test->file->path, flaw.line, flaw.text) : NULL;
    free(flaw.text);
    return refusal;
}

_Static_assert((int)MOST_FILE_ARGUMENTS <= (int)CLVET_MAX_LISTED_BUFFERS, "each may be a buffer");

static void declare_buffer(struct reader *reader, const struct file_argument *argument,
                           struct clvet_buffer *buffer)
{
    const struct contents *contents = declared_contents(argument);
    enum clvet_role role = !argument->out.origin ? CLVET_INPUT
                           : argument->in.origin ? CLVET_IN_OUT
                                                 : CLVET_OUTPUT;
    *buffer = (struct clvet_buffer){argument->name, role, .type = contents->type,
                                    .image = argument->image};
    memcpy(buffer->axes, contents->axes, sizeof buffer->axes);
    if (contents->width > 1 || argument->image.channel_order)
        buffer->axes[contents->rank] =
            keep(reader->file, clvet_format("%zu", stored_width(contents->width)));
}

static void declare_buffers(struct reader *reader, const struct file_test *test,
                            struct clvet_workload *workload)
{
    size_t given_count = 0;
    for (size_t i = 0; i < test->argument_count; i++)
        given_count += test->arguments[i] != NULL;
    struct clvet_buffer *buffers = keep_zeros(reader->file, given_count, sizeof *buffers);
    workload->buffer_list = buffers;
    for (size_t i = 0, scratch_count = 0; i < test->argument_count; i++) {
        struct file_argument *argument = test->arguments[i];
        if (!argument)
            continue;
        argument->name = keep(reader->file, clvet_format("arg%zu", i));
        if (argument->kind == BUFFER) {
            argument->buffer = workload->buffer_count++;
            declare_buffer(reader, argument, &buffers[argument->buffer]);
        }
        if (argument->kind == SCRATCH && ++scratch_count > CLVET_MAX_EXTRA_BUFFERS)
            refuse_line(reader, argument->in.line, "a test may have %d scratch buffers",
                        CLVET_MAX_EXTRA_BUFFERS);
    }
}

/* The ceiling that it is held against: double if any buffer is, else float if any is. */
static enum clvet_type arithmetic_of(const struct clvet_workload *workload)
{
    enum clvet_type type = CLVET_I32;
    for (size_t i = 0; i < clvet_buffer_count(workload); i++) {
        enum clvet_type own = clvet_type_info(clvet_buffer_at(workload, i)->type)->arithmetic;
        type = own == CLVET_F64 || type == CLVET_I32 ? own : type;
    }
    return type;
}

static const struct clvet_family *make_family(const struct file_test *test, bool is_reference)
{
    struct clvet_family *family = keep_zeros(test->file, 1, sizeof *family);
    family->name = is_reference ? "reference" : "kernel";
    family->text = test->file->source;
    family->valid = is_valid_launch;
    family->plan = plan_launch;
    for (size_t i = 0; i < test->parameter_count && !is_reference; i++)
        family->parameters[i] = *test->parameters[i];
    return family;
}

static void settle_kernels(struct reader *reader, struct file_test *test,
                           struct clvet_workload *workload)
{
    const char *reference = test->reference.kernel.text;
    if (!test->launch.kernel.text)
        test->launch.kernel.text = find_only_kernel(test->file, reference);
    if (!test->launch.kernel.text)
        refuse_line(reader, test->line,
                    "the test needs a kernel_name, unless the source has one kernel");
    workload->variants[0] = (struct clvet_variant){"file", {make_family(test, false)}};
    for (size_t i = 0; i < test->argument_count && !workload->reference_family; i++) {
        const struct file_argument *argument = test->arguments[i];
        if (!argument || argument->out.origin != FROM_REFERENCE)
            continue;
        if (!reference)
            refuse_line(reader, argument->out.line,
                        "the test has no reference_kernel to give these values");
        if (strcmp(reference, test->launch.kernel.text) == 0)
            refuse_line(reader, test->reference.kernel.line,
                        "a kernel cannot be its own reference");
        workload->reference_family = make_family(test, true);
    }
}

static void try_shape(struct reader *reader, const struct clvet_workload *workload,
                      struct phrase shape)
{
    struct clvet_problem problem = {workload, workload->types[0]};
    char *rest = (char *)shape.text;
    for (size_t i = 0; *rest; i++)
        problem.dim[i] = strtoul(rest + (i > 0), &rest, 10);
    struct flaw flaw = check_shape(&problem);
    if (flaw.text)
        refuse_line(reader, flaw.line, "%s%s%s", (const char *)keep(reader->file, flaw.text),
                    *shape.text ? ", at the shape " : "", shape.text);
}

static void list_shapes(struct reader *reader, const struct clvet_workload *workload,
                        const struct shape_list *own, const struct shape_list *other,
                        const char **shapes)
{
    static const struct shape_list none = {{{""}}, 1};
    const struct shape_list *list = own->count ? own : other->count ? other : &none;
    for (size_t i = 0; i < list->count; i++) {
        try_shape(reader, workload, list->items[i]);
        shapes[i] = list->items[i].text;
    }
}

void make_workload(struct reader *reader, struct file_test *test, const char *name)
{
    struct clvet_workload *workload = keep_zeros(reader->file, 1, sizeof *workload);
    workload->name = name;
    workload->context = test;
    workload->extensions = test->file->extensions;
    workload->generate = generate_file_inputs;
    workload->reference = expect_file_outputs;
    workload->cost = cost;
    workload->refuse_shape = refuse_shape;
    workload->axis_length = axis_length;
    workload->compute_bound = test->operations.text != NULL;
    workload->may_overwrite_inputs = workload->has_special_values = true;
    workload->expects_wrong_outputs = test->expects_failure;
    memcpy(workload->dimensions, test->dimensions, sizeof workload->dimensions);
    declare_buffers(reader, test, workload);
    workload->types[0] = arithmetic_of(workload);
    settle_kernels(reader, test, workload);
    test->workload = workload;

    struct clvet_shapes *shapes = &workload->shapes;
    const char **tiers[] = {shapes->smoke, shapes->standard, shapes->full, shapes->full};
    list_shapes(reader, workload, &test->shapes, &test->bench_shapes, tiers[test->tier]);
    list_shapes(reader, workload, &test->bench_shapes, &test->shapes, shapes->bench);
}
