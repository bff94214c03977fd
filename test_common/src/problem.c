#include <clvet/workload.h>

#include <stdlib.h>
#include <string.h>

size_t clvet_dimension_count(const struct clvet_workload *workload)
{
    size_t count = 0;
    while (count < CLVET_MAX_DIMENSIONS && workload->dimensions[count])
        count++;
    return count;
}

size_t clvet_buffer_count(const struct clvet_workload *workload)
{
    if (workload->buffer_list)
        return workload->buffer_count;
    size_t count = 0;
    while (count < CLVET_MAX_BUFFERS && workload->buffers[count].name)
        count++;
    return count;
}

const struct clvet_buffer *clvet_buffer_at(const struct clvet_workload *workload, size_t buffer)
{
    return (workload->buffer_list ? workload->buffer_list : workload->buffers) + buffer;
}

static size_t axis_length(const struct clvet_problem *problem, const char *axis)
{
    const struct clvet_workload *workload = problem->workload;
    size_t given = clvet_dimension_count(workload);
    for (size_t i = 0; i < CLVET_MAX_DIMENSIONS; i++) {
        const char *name = i < given ? workload->dimensions[i] : workload->derived[i - given].name;
        if (name && strcmp(name, axis) == 0)
            return problem->dim[i];
    }
    if (workload->axis_length)
        return workload->axis_length(problem, axis);
    size_t length = strtoul(axis, NULL, 10);
    if (length == 0)
        clvet_fail("%s: the axis '%s' is neither a dimension nor a number", workload->name, axis);
    return length;
}

size_t clvet_buffer_extents(const struct clvet_problem *problem, size_t buffer, size_t *extents)
{
    const char *const *axes = clvet_buffer_at(problem->workload, buffer)->axes;
    size_t rank = 0;
    for (; rank < CLVET_MAX_AXES && axes[rank]; rank++)
        extents[rank] = axis_length(problem, axes[rank]);
    return rank;
}

/* In double, which cannot overflow and is exact up to the limit. */
static double unchecked_element_count(const struct clvet_problem *problem, size_t buffer)
{
    size_t extents[CLVET_MAX_AXES];
    size_t rank = clvet_buffer_extents(problem, buffer, extents);
    double count = 1;
    for (size_t axis = 0; axis < rank; axis++)
        count *= (double)extents[axis];
    return count;
}

size_t clvet_element_count(const struct clvet_problem *problem, size_t buffer)
{
    return (size_t)unchecked_element_count(problem, buffer);
}

enum clvet_type clvet_buffer_type(const struct clvet_problem *problem, size_t buffer)
{
    enum clvet_type own = clvet_buffer_at(problem->workload, buffer)->type;
    return own ? own : problem->type;
}

uint64_t clvet_buffer_bytes(const struct clvet_problem *problem, size_t buffer)
{
    return (uint64_t)clvet_element_count(problem, buffer) *
           clvet_type_info(clvet_buffer_type(problem, buffer))->size;
}

size_t clvet_value_count(const struct clvet_problem *problem, size_t buffer)
{
    return clvet_element_count(problem, buffer) *
           clvet_type_info(clvet_buffer_type(problem, buffer))->components;
}

char *clvet_set_shape(struct clvet_problem *problem, const size_t *dim)
{
    const struct clvet_workload *workload = problem->workload;
    size_t given = clvet_dimension_count(workload);
    memset(problem->dim, 0, sizeof problem->dim);
    for (size_t i = 0; i < given; i++) {
        if (dim[i] < 1 || dim[i] > CLVET_MAX_ELEMENTS)
            return clvet_format("%s must be from 1 to %zu", workload->dimensions[i],
                                CLVET_MAX_ELEMENTS);
        problem->dim[i] = dim[i];
    }
    const char *rule = workload->broken_rule ? workload->broken_rule(dim) : NULL;
    if (rule)
        return clvet_format("%s", rule);
    for (size_t i = given; i < CLVET_MAX_DIMENSIONS && workload->derived[i - given].name; i++)
        problem->dim[i] = workload->derived[i - given].value(dim);
    char *refusal = workload->refuse_shape ? workload->refuse_shape(problem) : NULL;
    if (refusal)
        return refusal;

    for (size_t buffer = 0; buffer < clvet_buffer_count(workload); buffer++) {
        double count = unchecked_element_count(problem, buffer);
        if (count > (double)CLVET_MAX_ELEMENTS)
            return clvet_format(
                "it is too large: %s would have %.4g elements, and the limit is %zu",
                clvet_buffer_at(workload, buffer)->name, count, CLVET_MAX_ELEMENTS);
    }
    return NULL;
}

static char *describe_form(const struct clvet_workload *workload)
{
    char *message = clvet_format("it must have the form ");
    for (size_t i = 0; i < clvet_dimension_count(workload); i++)
        clvet_append(&message, "%s%s", i ? "x" : "", workload->dimensions[i]);
    clvet_append(&message, ", in whole numbers, as in %s", workload->shapes.smoke[0]);
    return message;
}

char *clvet_parse_shape(struct clvet_problem *problem, const char *text)
{
    size_t given = clvet_dimension_count(problem->workload);
    size_t dim[CLVET_MAX_DIMENSIONS] = {0};
    if (given == 0 && *text)
        return clvet_format("it has no dimensions");
    for (size_t i = 0; i < given; i++) {
        size_t digits = strspn(text, "0123456789");
        char after = text[digits];
        if (digits == 0 || (i + 1 < given ? after != 'x' && after != 'X' : after != '\0'))
            return describe_form(problem->workload);
        dim[i] = strtoul(text, NULL, 10); /* saturates, which clvet_set_shape then refuses */
        text += digits + 1;
    }
    return clvet_set_shape(problem, dim);
}

char *clvet_shape_text(const struct clvet_problem *problem)
{
    char *text = clvet_format("%s", "");
    for (size_t i = 0; i < clvet_dimension_count(problem->workload); i++)
        clvet_append(&text, "%s%zu", i ? "x" : "", problem->dim[i]);
    return text;
}

char *clvet_value_name(const struct clvet_problem *problem, size_t buffer, size_t index)
{
    size_t extents[CLVET_MAX_AXES];
    size_t rank = clvet_buffer_extents(problem, buffer, extents);
    size_t stride = clvet_value_count(problem, buffer);
    char *name = clvet_format("%s[", clvet_buffer_at(problem->workload, buffer)->name);
    for (size_t axis = 0; axis < rank; axis++) {
        stride /= extents[axis];
        clvet_append(&name, "%s%zu", axis ? "," : "", index / stride);
        index %= stride;
    }
    bool is_complex = clvet_type_info(clvet_buffer_type(problem, buffer))->components == 2;
    clvet_append(&name, "]%s", !is_complex ? "" : index ? ".im" : ".re");
    return name;
}
