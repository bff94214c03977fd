#include "settings/layout.h"

#include "backends/opencl.h"

#include <math.h>
#include <stdlib.h>

size_t plan_buffer_count(const struct clvet_plan *plan)
{
    return clvet_buffer_count(plan->problem.workload) + plan->extra_count;
}

static struct image describe_image(const struct clvet_problem *problem, size_t buffer)
{
    static const cl_mem_object_type types[2][CLVET_MAX_AXES + 1] = {
        {[2] = CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE3D},
        {[3] = CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY}};
    const struct clvet_buffer *own = clvet_buffer_at(problem->workload, buffer);
    if (!own->image.channel_order)
        return (struct image){0};
    size_t extents[CLVET_MAX_AXES], rank = clvet_buffer_extents(problem, buffer, extents);
    struct image image = {types[own->image.is_array][rank],
                          {own->image.channel_order, own->image.channel_type},
                          own->role == CLVET_INPUT    ? CL_MEM_READ_ONLY
                          : own->role == CLVET_OUTPUT ? CL_MEM_WRITE_ONLY
                                                      : CL_MEM_READ_WRITE,
                          {1, 1, 1}};
    if (!image.type)
        clvet_fail("the image %s has too few axes: the last is for its channels", own->name);
    for (size_t axis = 0; axis + 1 < rank; axis++)
        image.region[axis] = extents[rank - 2 - axis];
    return image;
}

struct buffer_layout plan_buffer(const struct clvet_plan *plan, size_t buffer)
{
    const struct clvet_problem *problem = &plan->problem;
    size_t declared = clvet_buffer_count(problem->workload);
    if (buffer < declared) {
        const struct clvet_buffer *own = clvet_buffer_at(problem->workload, buffer);
        return (struct buffer_layout){own->name, own->role, clvet_buffer_type(problem, buffer),
                                      clvet_buffer_bytes(problem, buffer),
                                      describe_image(problem, buffer)};
    }
    const struct clvet_extra_buffer *extra = &plan->extras[buffer - declared];
    enum clvet_role role = extra->fill || extra->fill_by_key ? CLVET_TABLE : CLVET_SCRATCH;
    return (struct buffer_layout){extra->name, role, extra->type,
                                  extra->count * clvet_type_info(extra->type)->size};
}

double *fill_table(const struct clvet_plan *plan, size_t buffer)
{
    const struct clvet_extra_buffer *table =
        &plan->extras[buffer - clvet_buffer_count(plan->problem.workload)];
    size_t count = (size_t)table->count;
    double *values =
        clvet_allocate(count, clvet_type_info(table->type)->components * sizeof *values);
    if (table->fill)
        table->fill(&plan->problem, values, count);
    else
        table->fill_by_key(table->key, values, count);
    return values;
}

size_t step_group_size(const struct clvet_step *step)
{
    return step->group[0] * step->group[1] * step->group[2];
}

uint64_t step_local_bytes(const struct clvet_step *step)
{
    struct clvet_arguments arguments = clvet_step_arguments(step);
    uint64_t bytes = step->local_bytes;
    for (size_t i = 0; i < arguments.count; i++)
        if (arguments.items[i].kind == CLVET_LOCAL_ARGUMENT)
            bytes += arguments.items[i].value;
    return bytes;
}

bool is_built_as_it_is(const struct clvet_family *family)
{
    return family->no_prelude || family->text;
}

char *source_name(const struct clvet_workload *workload, const char *source)
{
    return source ? clvet_format("%s", source) : clvet_format("%s.cl", workload->name);
}

char *step_macros(const struct clvet_plan *plan, const struct clvet_step *step)
{
    char *macros = clvet_format("%s", "");
    if (!plan->family->text)
        clvet_append(&macros, "-DTYPE_%s", clvet_type_info(plan->problem.type)->name);
    for (size_t i = 0; i < clvet_parameter_count(plan->family); i++)
        clvet_append(&macros, " -D%s=%zu", plan->family->parameters[i].name, plan->parameter[i]);
    for (size_t i = 0; i < CLVET_MAX_DEFINES && step->defines[i].name; i++)
        clvet_append(&macros, " -D%s=%zu", step->defines[i].name, step->defines[i].value);
    if (step->options)
        clvet_append(&macros, " %s", step->options);
    return macros;
}

char *step_text(const struct clvet_plan *plan, const struct clvet_step *step)
{
    if (plan->family->text)
        return clvet_format("%s", plan->family->text);
    char *source = source_name(plan->problem.workload, step->source);
    char *text = plan->family->no_prelude ? clvet_load_source(source) : opencl_program_text(source);
    free(source);
    return text;
}

double assumed_cache_bytes(const struct device *device)
{
    double assumed = device->limits.is_cpu ? 0 : (double)device->limits.compute_units * 512 * 1024;
    return fmax((double)device->cache_bytes, assumed);
}
