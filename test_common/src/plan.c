#include <clvet/workload.h>

#include <stdlib.h>

size_t clvet_parameter_count(const struct clvet_family *family)
{
    size_t count = 0;
    while (count < CLVET_MAX_PARAMETERS && family->parameters[count].name)
        count++;
    return count;
}

static void set_default_arguments(const struct clvet_problem *problem, struct clvet_step *step)
{
    struct clvet_argument *argument = step->arguments;
    for (size_t i = 0; i < clvet_buffer_count(problem->workload); i++)
        *argument++ = clvet_buffer(i);
    for (size_t i = 0; i < clvet_dimension_count(problem->workload); i++)
        *argument++ = clvet_index(problem->dim[i]);
}

void clvet_launch(struct clvet_plan *plan, struct clvet_step step)
{
    if (!step.source)
        step.source = plan->family->source;
    if (step.arguments[0].kind == CLVET_NO_ARGUMENT)
        set_default_arguments(&plan->problem, &step);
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
        if (workload->buffers[buffer].role == CLVET_OUTPUT)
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
    free(plan->steps);
    plan->steps = NULL;
    plan->step_count = plan->extra_count = 0;
}
