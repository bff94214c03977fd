#include "settings/configuration.h"

#include "settings/layout.h"

#include <stdlib.h>
#include <string.h>

bool suits_device(const struct clvet_family *family, const struct device *device)
{
    return family->target != (device->limits.is_cpu ? CLVET_GPU_SHAPED : CLVET_CPU_SHAPED);
}

static const char *pinned_value(const struct job *job, const struct clvet_parameter *parameter)
{
    return find_assignment(&job->settings->assignments, parameter->name);
}

bool has_pinned_parameter(const struct job *job, const struct clvet_family *family)
{
    for (size_t i = 0; i < clvet_parameter_count(family); i++)
        if (pinned_value(job, &family->parameters[i]))
            return true;
    return false;
}

enum preference { CHOSEN, PINNED, SUITED, FOR_OTHER_DEVICES, FOR_OTHER_SHAPES };

static enum preference preference_for(const struct clvet_family *family, const struct job *job)
{
    if (family == job->setting.family)
        return CHOSEN;
    bool pinned = has_pinned_parameter(job, family);
    if (!pinned && family->suits && !family->suits(&job->problem, &job->device->limits))
        return FOR_OTHER_SHAPES;
    return !suits_device(family, job->device) ? FOR_OTHER_DEVICES : pinned ? PINNED : SUITED;
}

static size_t list_down_to(enum preference last, const struct job *job,
                           const struct clvet_family **families)
{
    const struct clvet_family *const *all = job->variant->families;
    size_t count = 0;
    for (enum preference preference = CHOSEN; preference <= last; preference++)
        for (size_t i = 0; i < CLVET_MAX_FAMILIES && all[i]; i++)
            if (runs_on(all[i], job->device) && preference_for(all[i], job) == preference)
                families[count++] = all[i];
    if (job->insists)
        return 1;

    for (size_t i = 0; i < CLVET_MAX_FAMILIES && all[i] && job->settings->family; i++) {
        if (runs_on(all[i], job->device) && strcmp(all[i]->name, job->settings->family) == 0) {
            families[0] = all[i];
            return 1;
        }
    }
    return count;
}

size_t list_families(const struct job *job, const struct clvet_family **families)
{
    return list_down_to(FOR_OTHER_DEVICES, job, families);
}

size_t list_families_of_any_shape(const struct job *job, const struct clvet_family **families)
{
    return list_down_to(FOR_OTHER_SHAPES, job, families);
}

static bool step_fits(const struct clvet_step *step, const struct clvet_limits *limits)
{
    for (size_t axis = 0; axis < 3; axis++)
        if (step->group[axis] > limits->group_extents[axis])
            return false;
    return step_group_size(step) <= limits->group_size &&
           step_local_bytes(step) <= limits->local_bytes;
}

static bool plan_fits(const struct job *job, const struct clvet_plan *plan)
{
    for (size_t i = 0; i < plan->step_count; i++)
        if (!step_fits(&plan->steps[i], &plan->device))
            return false;
    for (size_t i = 0; i < plan->extra_count; i++)
        if (plan->extras[i].count > CLVET_MAX_ELEMENTS)
            return false;
    for (size_t i = 0; i < plan_buffer_count(plan); i++)
        if (plan_buffer(plan, i).bytes + 3 * guard_bytes(job) > plan->device.buffer_bytes)
            return false;
    return true;
}

static bool try_parameters(const struct job *job, struct clvet_plan *plan)
{
    if (plan->family->valid && !plan->family->valid(plan))
        return false;
    clvet_write_plan(plan);
    if (plan_fits(job, plan))
        return true;
    clvet_free_plan(plan);
    return false;
}

/* A CPU that reports no vectors, as llvmpipe does, spreads work-items over its lanes like a GPU. It
 * would take minutes to compile a kernel that is unrolled for wide vectors. */
static bool takes_cpu_presets(const struct clvet_plan *plan)
{
    return plan->device.is_cpu &&
           (plan->family->target != CLVET_CPU_SHAPED || clvet_has_vectors(&plan->device));
}

/* The presets, as the family adapts them to the problem and the device. */
static struct setting untuned_setting(struct clvet_plan *plan)
{
    const struct clvet_parameter *parameters = plan->family->parameters;
    size_t count = clvet_parameter_count(plan->family);
    for (size_t i = 0; i < count; i++)
        plan->parameter[i] = takes_cpu_presets(plan) && parameters[i].cpu_preset
                                 ? parameters[i].cpu_preset
                                 : parameters[i].preset;
    if (plan->family->choose)
        plan->family->choose(plan);
    for (size_t i = 0; i < count; i++)
        if (value_position(&parameters[i], plan->parameter[i]) ==
            clvet_parameter_value_count(&parameters[i]))
            clvet_fail("the preset of %s is not one of its values", parameters[i].name);
    return setting_of(plan);
}

bool is_allowed_by_options(const struct job *job, const struct clvet_parameter *parameter,
                           size_t value)
{
    const char *pinned = pinned_value(job, parameter);
    return !pinned || value == strtoul(pinned, NULL, 10);
}

/* Tries every setting of the parameters from `next` on that is exactly `distance` places in their
 * value lists away from `wanted`. */
static bool search(const struct job *job, struct clvet_plan *plan, const struct setting *wanted,
                   size_t next, size_t distance)
{
    if (next == clvet_parameter_count(plan->family))
        return distance == 0 && try_parameters(job, plan);

    const struct clvet_parameter *parameter = &plan->family->parameters[next];
    bool pinned = pinned_value(job, parameter) != NULL;
    size_t start = value_position(parameter, wanted->parameter[next]);
    for (size_t i = 0; i < clvet_parameter_value_count(parameter); i++) {
        size_t places = pinned ? 0 : i < start ? start - i : i - start;
        if (places > distance || !is_allowed_by_options(job, parameter, parameter->values[i]))
            continue;
        plan->parameter[next] = parameter->values[i];
        if (search(job, plan, wanted, next + 1, distance - places))
            return true;
    }
    return false;
}

bool configure(struct clvet_plan *plan, const struct job *job, const struct clvet_family *family,
               struct clvet_limits limits)
{
    *plan = (struct clvet_plan){.problem = job->problem, .device = limits, .family = family};
    if (!plan_fits(job, plan)) /* no parameter changes the workload's own buffers */
        return false;
    if (family == job->setting.family) {
        memcpy(plan->parameter, job->setting.parameter, sizeof plan->parameter);
        if (try_parameters(job, plan))
            return true;
    }
    if (job->insists)
        return false;
    struct setting wanted = untuned_setting(plan);
    size_t farthest = 0;
    for (size_t i = 0; i < clvet_parameter_count(family); i++)
        farthest += clvet_parameter_value_count(&family->parameters[i]) - 1;
    for (size_t distance = 0; distance <= farthest; distance++)
        if (search(job, plan, &wanted, 0, distance))
            return true;
    return false;
}

bool setting_fits(const struct job *job, struct setting setting)
{
    struct job insisting = *job;
    insisting.setting = setting;
    insisting.insists = true;
    struct clvet_plan plan;
    bool fits = configure(&plan, &insisting, setting.family, job->device->limits);
    clvet_free_plan(&plan);
    return fits;
}
