#include "worker/signature.h"

#include "settings/layout.h"

#include <stdlib.h>
#include <string.h>

static enum parameter_kind kind_of(const struct clvet_plan *plan, struct clvet_argument argument)
{
    switch (argument.kind) {
    case CLVET_BUFFER_ARGUMENT:
        return plan_buffer(plan, argument.value).image.type ? IMAGE_PARAMETER : BUFFER_PARAMETER;
    case CLVET_NULL_ARGUMENT:
        return BUFFER_PARAMETER;
    case CLVET_LOCAL_ARGUMENT:
        return LOCAL_PARAMETER;
    case CLVET_SAMPLER_ARGUMENT:
        return SAMPLER_PARAMETER;
    default:
        return VALUE_PARAMETER;
    }
}

/* Signs may differ, and a half may come as its bits. */
static bool are_alike(enum clvet_type a, enum clvet_type b)
{
    const struct clvet_type_info *left = clvet_type_info(a), *right = clvet_type_info(b);
    return left->size == right->size && (left->is_integer == right->is_integer || left->size == 2);
}

/* An index has no type to compare: it may hold the bits of a float. */
static void check_value(const struct launch *launch, size_t index, struct clvet_argument argument)
{
    size_t width;
    enum clvet_type wanted = find_builtin_type(launch->kernel.parameters[index].type, &width);
    size_t bytes = argument.kind == CLVET_INDEX_ARGUMENT ? sizeof(cl_uint) : argument.value;
    if (bytes == stored_width(width) * clvet_type_info(wanted)->size &&
        (!argument.type || are_alike(argument.type, wanted)))
        return;
    const char *parameter = name_parameter(launch, index);
    if (!argument.type)
        clvet_fail("%s is given a value of %zu bytes", parameter, bytes);
    const struct clvet_type_info *given = clvet_type_info(argument.type);
    clvet_fail("%s is given a value of type %s%.0zu", parameter, given->c_name,
               bytes == given->size ? 0 : bytes / given->size);
}

static void check_argument(const struct clvet_plan *plan, const struct launch *launch, size_t index,
                           struct clvet_argument argument)
{
    static const char *const nouns[] = {
        [BUFFER_PARAMETER] = "a buffer",    [IMAGE_PARAMETER] = "an image",
        [LOCAL_PARAMETER] = "local memory", [SAMPLER_PARAMETER] = "a sampler",
        [VALUE_PARAMETER] = "a value",
    };
    if (!argument.kind)
        clvet_fail("%s is not given", name_parameter(launch, index));
    enum parameter_kind wanted = launch->kernel.parameters[index].kind;
    enum parameter_kind given = kind_of(plan, argument);
    if (!wanted || (wanted == LOCAL_PARAMETER && argument.kind == CLVET_NULL_ARGUMENT))
        return;
    if (given != wanted)
        clvet_fail("%s needs %s, and is given %s", name_parameter(launch, index), nouns[wanted],
                   nouns[given]);
    if (wanted == VALUE_PARAMETER)
        check_value(launch, index, argument);
}

void check_signature(const struct clvet_plan *plan, const struct launch *launch)
{
    struct clvet_arguments given = clvet_step_arguments(launch->step);
    size_t count = launch->kernel.parameter_count;
    if (!launch->kernel.parameters)
        return;
    for (size_t i = 0; i < count; i++)
        check_argument(plan, launch, i,
                       i < given.count ? given.items[i] : (struct clvet_argument){0});
    if (given.count > count)
        clvet_fail("%s takes %zu %s, and is given %zu", launch->step->kernel, count,
                   count == 1 ? "argument" : "arguments", given.count);
}

static enum clvet_type pointed_type(const struct kernel_parameter *parameter)
{
    char name[sizeof parameter->type] = "";
    memcpy(name, parameter->type, strcspn(parameter->type, " *"));
    return parameter->kind == BUFFER_PARAMETER ? find_builtin_type(name, &(size_t){0}) : 0;
}

char *hint_at_buffer_types(const struct clvet_plan *plan, const struct launch *launches)
{
    for (const struct launch *launch = launches; launch < launches + plan->step_count; launch++) {
        const struct clvet_argument *given = clvet_step_arguments(launch->step).items;
        for (size_t i = 0; i < launch->kernel.parameter_count; i++) {
            enum clvet_type wanted = pointed_type(&launch->kernel.parameters[i]);
            if (!wanted || given[i].kind != CLVET_BUFFER_ARGUMENT)
                continue;
            const struct clvet_type_info *held =
                clvet_type_info(plan_buffer(plan, given[i].value).type);
            if (!are_alike(held->scalar, wanted))
                return clvet_format("; %s is given a buffer of %s", name_parameter(launch, i),
                                    held->c_name);
        }
    }
    return clvet_format("%s", "");
}
