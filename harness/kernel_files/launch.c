#include "kernel_files/launch.h"

#include "backends/parameters.h"
#include "kernel_files/requirements.h"
#include "kernel_files/space.h"
#include "kernel_files/values.h"

#include <stdlib.h>
#include <string.h>

struct planner {
    const struct file_test *test;
    bool is_reference;
    struct scope scope;
    struct flaw flaw;        /* the first */
    struct clvet_plan *plan; /* NULL while it is only checked */
};

static struct planner begin_planning(const struct clvet_plan *plan)
{
    const struct clvet_workload *workload = plan->problem.workload;
    bool is_reference = plan->family == workload->reference_family;
    return (struct planner){
        workload->context, is_reference,
        launch_scope(&plan->problem, is_reference ? NULL : plan->parameter, &plan->device)};
}

static void note(struct planner *planner, char *flaw, size_t line)
{
    if (planner->flaw.text)
        free(flaw);
    else
        planner->flaw = (struct flaw){flaw, line};
}

static void set_lengths(struct planner *planner, const struct range *range, size_t axes,
                        size_t least, size_t *lengths)
{
    for (size_t axis = 0; axis < axes; axis++) {
        struct phrase length = range->lengths[axis];
        lengths[axis] = least;
        if (length.text)
            note(planner, evaluate_size(length.text, &planner->scope, least, &lengths[axis]),
                 length.line);
    }
}

static struct launch_description describe_reference(const struct file_test *test)
{
    struct launch_description launch =
        test->reference.global.count ? test->reference : test->launch;
    if (test->reference.local.count > 0 || test->reference.local.is_null)
        launch.local = test->reference.local;
    launch.global.is_plain &= test->reference.global.count == 0;
    return launch;
}

/* Zeros at the end do not count. */
static size_t count_lengths(const struct range *range)
{
    size_t count = range->count;
    while (count > 1 && strcmp(range->lengths[count - 1].text, "0") == 0)
        count--;
    return count;
}

/* A range that is written as piglit needs it, as three numbers, gets piglit's defaults: one
 * dimension, and work-groups of one. */
static void set_range(struct planner *planner, struct clvet_step *step)
{
    const struct file_test *test = planner->test;
    struct launch_description launch =
        planner->is_reference ? describe_reference(test) : test->launch;
    const struct range *global = &launch.global, *local = &launch.local;
    bool is_piglits = global->count == 0 || global->is_plain;
    step->axes = launch.dimensions ? launch.dimensions : is_piglits ? 1 : count_lengths(global);
    set_lengths(planner, global, step->axes, 1, step->items);
    set_lengths(planner, &launch.offset, step->axes, 0, step->offset);
    if (local->count > 0 || (is_piglits && !local->is_null))
        set_lengths(planner, local, step->axes, 1, step->group);

    /* Without parameters it is meant, or at least the driver should judge it. */
    for (size_t axis = 0; axis < step->axes && test->parameter_count > 0; axis++)
        if (step->group[axis] && step->items[axis] % step->group[axis] != 0)
            note(planner,
                 clvet_format("the local size %zu does not divide the global size %zu; round_up() "
                              "makes it do so",
                              step->group[axis], step->items[axis]),
                 local->lengths[axis].line);
}

static struct clvet_argument make_value(struct planner *planner, const struct file_argument *given,
                                        double *storage)
{
    const struct contents *in = &given->in;
    double values[16] = {0};
    for (size_t i = 0; i < in->width; i++)
        note(planner, evaluate_value(given->components[i], &planner->scope, in->type, &values[i]),
             in->line);
    clvet_encode(in->type, values, storage, in->width);
    return clvet_vector(in->type, in->width, storage);
}

static struct clvet_argument make_memory(struct planner *planner, const struct file_argument *given)
{
    uint64_t count;
    struct flaw flaw = count_components(&given->in, &planner->scope, &count);
    note(planner, flaw.text, flaw.line);
    size_t bytes = (size_t)count * clvet_type_info(given->in.type)->size;
    if (given->kind == SCRATCH && planner->plan)
        return clvet_buffer(clvet_scratch(planner->plan, given->name, given->in.type, count));
    struct clvet_argument argument =
        given->kind == NULL_POINTER ? clvet_null() : clvet_local(bytes);
    argument.value = bytes;
    return argument;
}

static struct clvet_argument make_argument(struct planner *planner, size_t index, double *storage)
{
    const struct file_test *test = planner->test;
    const struct file_argument *given =
        index < test->argument_count ? test->arguments[index] : NULL;
    switch (given ? given->kind : NOT_GIVEN) {
    case NOT_GIVEN: /* the worker names it */
        return (struct clvet_argument){CLVET_NO_ARGUMENT};
    case VALUE:
        return make_value(planner, given, storage);
    case BUFFER:
        return clvet_buffer(given->buffer);
    case SAMPLER:
        return clvet_sampler(given->sampling.normalized, given->sampling.addressing,
                             given->sampling.filter);
    default:
        return make_memory(planner, given);
    }
}

/* The source needs the parameters' macros for the reference too. */
static char *list_options(const struct planner *planner)
{
    const struct file_test *test = planner->test;
    char *options = clvet_format("%s", ""),
         *own = file_build_options(test->file, &planner->plan->device);
    for (size_t i = 0; i < test->parameter_count && planner->is_reference; i++)
        clvet_append(&options, "-D%s=%zu ", test->parameters[i]->name, test->parameters[i]->preset);
    clvet_append(&options, "%s", own);
    free(own);
    return options;
}

static void write_step(struct planner *planner)
{
    const struct file_test *test = planner->test;
    const size_t *chosen = planner->is_reference ? test->reference_arguments : NULL;
    size_t count = chosen ? test->reference_argument_count : test->argument_count;
    struct clvet_argument *arguments = clvet_allocate(count, sizeof *arguments);
    double(*storage)[16] = clvet_allocate(count, sizeof *storage);
    struct clvet_step step = {(planner->is_reference ? test->reference : test->launch).kernel.text,
                              .argument_list = arguments, .argument_count = count};
    set_range(planner, &step);
    for (size_t i = 0; i < count; i++)
        arguments[i] = make_argument(planner, chosen ? chosen[i] : i, storage[i]);
    if (planner->plan) {
        char *options = list_options(planner);
        step.options = options;
        clvet_launch(planner->plan, step);
        free(options);
    }
    free(storage);
    free(arguments);
}

struct flaw check_launch(const struct clvet_plan *plan)
{
    struct planner planner = begin_planning(plan);
    const struct file_test *test = planner.test;
    for (size_t i = 0; i < test->constraint_count && !planner.is_reference; i++) {
        struct phrase constraint = test->constraints[i];
        double holds;
        note(&planner, evaluate_real(constraint.text, &planner.scope, &holds), constraint.line);
        if (holds == 0)
            note(&planner, clvet_format("'%.80s' does not hold", constraint.text), constraint.line);
    }
    if (!planner.flaw.text)
        write_step(&planner);
    return planner.flaw;
}

bool is_valid_launch(const struct clvet_plan *plan)
{
    char *flaw = check_launch(plan).text;
    bool is_valid = flaw == NULL;
    free(flaw);
    return is_valid;
}

void plan_launch(struct clvet_plan *plan)
{
    struct planner planner = begin_planning(plan);
    planner.plan = plan;
    write_step(&planner);
    free(planner.flaw.text);
}
