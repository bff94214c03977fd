#include <clvet/workload.h>

#include <stdlib.h>
#include <string.h>

size_t clvet_parameter_count(const struct clvet_family *family)
{
    size_t count = 0;
    while (count < CLVET_MAX_PARAMETERS && family->parameters[count].name)
        count++;
    return count;
}

size_t clvet_parameter_value_count(const struct clvet_parameter *parameter)
{
    size_t count = CLVET_MAX_VALUES;
    while (count > 1 && parameter->values[count - 1] == 0)
        count--;
    return count;
}

static void *allocate_for(struct clvet_plan *plan, size_t count, size_t size)
{
    plan->copies = clvet_grow(plan->copies, plan->copy_count, sizeof *plan->copies);
    return plan->copies[plan->copy_count++] = clvet_allocate(count, size);
}

struct clvet_arguments clvet_step_arguments(const struct clvet_step *step)
{
    if (step->argument_list)
        return (struct clvet_arguments){step->argument_list, step->argument_count};
    size_t count = 0;
    while (count < CLVET_MAX_ARGUMENTS && step->arguments[count].kind)
        count++;
    return (struct clvet_arguments){step->arguments, count};
}

static struct clvet_argument *add_list(struct clvet_plan *plan, struct clvet_step *step,
                                       size_t count)
{
    struct clvet_argument *list = allocate_for(plan, count, sizeof *list);
    step->argument_list = list;
    step->argument_count = count;
    return list;
}

static void set_default_arguments(struct clvet_plan *plan, struct clvet_step *step)
{
    size_t buffers = clvet_buffer_count(plan->problem.workload);
    size_t count = buffers + clvet_dimension_count(plan->problem.workload);
    struct clvet_argument *list =
        count > CLVET_MAX_ARGUMENTS ? add_list(plan, step, count) : step->arguments;
    for (size_t i = 0; i < count; i++)
        list[i] = i < buffers ? clvet_buffer(i) : clvet_index(plan->problem.dim[i - buffers]);
}

/* A vector of 3 takes the room of 4. */
static void keep_value(struct clvet_plan *plan, struct clvet_argument *argument)
{
    size_t bytes = argument->value;
    if (argument->type && bytes == 3 * clvet_type_info(argument->type)->size)
        argument->value += clvet_type_info(argument->type)->size;
    argument->bytes = memcpy(allocate_for(plan, argument->value, 1), argument->bytes, bytes);
}

static void keep_arguments(struct clvet_plan *plan, struct clvet_step *step)
{
    struct clvet_arguments given = clvet_step_arguments(step);
    struct clvet_argument *kept =
        step->argument_list ? add_list(plan, step, given.count) : step->arguments;
    for (size_t i = 0; i < given.count; i++) {
        kept[i] = given.items[i];
        if (kept[i].bytes)
            keep_value(plan, &kept[i]);
    }
}

void clvet_launch(struct clvet_plan *plan, struct clvet_step step)
{
    if (!step.source)
        step.source = plan->family->source;
    if (step.options)
        step.options = memcpy(allocate_for(plan, strlen(step.options) + 1, 1), step.options,
                              strlen(step.options));
    else
        step.options = plan->family->options;
    if (step.argument_list || step.arguments[0].kind)
        keep_arguments(plan, &step);
    else
        set_default_arguments(plan, &step);
    for (size_t axis = 0; axis < 3; axis++) {
        step.items[axis] = clvet_max(step.items[axis], 1);
        if (step.group[0] != 0)
            step.group[axis] = clvet_max(step.group[axis], 1);
    }
    plan->steps = clvet_grow(plan->steps, plan->step_count, sizeof *plan->steps);
    plan->steps[plan->step_count++] = step;
}

static size_t add_buffer(struct clvet_plan *plan, struct clvet_extra_buffer buffer)
{
    if (plan->extra_count == CLVET_MAX_EXTRA_BUFFERS)
        clvet_fail("a plan may add %d buffers, and %s is one more", CLVET_MAX_EXTRA_BUFFERS,
                   buffer.name);
    buffer.count += buffer.count == 0; /* OpenCL has no empty buffers */
    plan->extras[plan->extra_count] = buffer;
    return clvet_buffer_count(plan->problem.workload) + plan->extra_count++;
}

size_t clvet_scratch(struct clvet_plan *plan, const char *name, enum clvet_type type,
                     uint64_t count)
{
    return add_buffer(plan, (struct clvet_extra_buffer){name, type, count, NULL});
}

size_t clvet_table(struct clvet_plan *plan, const char *name, size_t count,
                   clvet_table_filler *fill)
{
    return add_buffer(plan, (struct clvet_extra_buffer){name, plan->problem.type, count, fill});
}

size_t clvet_keyed_table(struct clvet_plan *plan, const char *name, size_t count,
                         clvet_keyed_filler *fill, size_t key)
{
    return add_buffer(
        plan, (struct clvet_extra_buffer){name, plan->problem.type, count, NULL, fill, key});
}

static size_t first_output(const struct clvet_workload *workload)
{
    for (size_t buffer = 0; buffer < clvet_buffer_count(workload); buffer++)
        if (clvet_is_compared(clvet_buffer_at(workload, buffer)->role))
            return buffer;
    clvet_fail("%s has no output", workload->name);
}

void clvet_write_plan(struct clvet_plan *plan)
{
    if (plan->family->plan) {
        plan->family->plan(plan);
        return;
    }
    size_t outputs = clvet_element_count(&plan->problem, first_output(plan->problem.workload));
    clvet_launch(plan, (struct clvet_step){.kernel = plan->family->kernel,
                                           .items = {outputs},
                                           .operation = plan->family->operation});
}

void clvet_free_plan(struct clvet_plan *plan)
{
    while (plan->copy_count > 0)
        free(plan->copies[--plan->copy_count]);
    free(plan->copies);
    free(plan->steps);
    plan->copies = NULL;
    plan->steps = NULL;
    plan->step_count = plan->extra_count = 0;
}
