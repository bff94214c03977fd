#include "settings/layout.h"

#include <math.h>

size_t plan_buffer_count(const struct clvet_plan *plan)
{
    return clvet_buffer_count(plan->problem.workload) + plan->extra_count;
}

struct buffer_layout plan_buffer(const struct clvet_plan *plan, size_t buffer)
{
    const struct clvet_problem *problem = &plan->problem;
    size_t declared = clvet_buffer_count(problem->workload);
    if (buffer < declared) {
        const struct clvet_buffer *own = &problem->workload->buffers[buffer];
        uint64_t count = clvet_element_count(problem, buffer);
        return (struct buffer_layout){own->name, own->role, problem->type,
                                      count * clvet_type_info(problem->type)->size};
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

char *source_name(const struct clvet_workload *workload, const char *source)
{
    return source ? clvet_format("%s", source) : clvet_format("%s.cl", workload->name);
}

char *step_macros(const struct clvet_plan *plan, const struct clvet_step *step)
{
    char *macros = clvet_format("-DTYPE_%s", clvet_type_info(plan->problem.type)->name);
    for (size_t i = 0; i < clvet_parameter_count(plan->family); i++)
        clvet_append(&macros, " -D%s=%zu", plan->family->parameters[i].name, plan->parameter[i]);
    for (size_t i = 0; i < CLVET_MAX_DEFINES && step->defines[i].name; i++)
        clvet_append(&macros, " -D%s=%zu", step->defines[i].name, step->defines[i].value);
    return macros;
}

double assumed_cache_bytes(const struct device *device)
{
    double assumed = device->limits.is_cpu ? 0 : (double)device->limits.compute_units * 512 * 1024;
    return fmax((double)device->cache_bytes, assumed);
}
