#include "worker/reference_kernels.h"

#include "worker/open_device.h"
#include "worker/verify.h"

#include <math.h>

/* Takes each value that is still missing and is not poison. Returns whether any is left. */
static bool take_output(const struct instance *instance, size_t buffer)
{
    const struct clvet_data *data = instance->job.data;
    struct buffer_layout layout = plan_buffer(&instance->plan, buffer);
    const struct clvet_type_info *scalar = clvet_type_info(clvet_type_info(layout.type)->scalar);
    const char *found = download_zone(instance, buffer, BODY);
    struct canary canary = instance_canary(instance, buffer, BODY);
    bool is_any_left = false;
    for (size_t i = 0; i < layout.bytes / scalar->size; i++) {
        if (!isnan(data->bounds[buffer][i]))
            continue;
        if (layout.role == CLVET_OUTPUT && is_canary(canary, found, i)) {
            is_any_left = true;
            continue;
        }
        clvet_decode(scalar->scalar, found + i * scalar->size, &data->values[buffer][i], 1);
        data->bounds[buffer][i] = 0;
    }
    return is_any_left;
}

static bool take_outputs(struct instance *instance)
{
    poison_instance(instance);
    run_instance(instance, 1);
    verify_surroundings(instance, "");
    bool is_any_left = false;
    for (size_t buffer = 0; buffer < plan_buffer_count(&instance->plan); buffer++)
        if (clvet_is_compared(plan_buffer(&instance->plan, buffer).role))
            is_any_left |= take_output(instance, buffer);
    return is_any_left;
}

void run_reference_kernels(const struct job *job)
{
    const struct device *other = job->settings->reference_device;
    struct instance *instance = clvet_allocate(1, sizeof *instance);
    instance->job = (struct job){.settings = job->settings,
                                 .device = other ? other : job->device,
                                 .problem = job->problem,
                                 .data = job->data};
    use_device(instance->job.device);
    if (!set_up_instance(instance, job->problem.workload->reference_family))
        clvet_skip("no configuration of it fits %s", instance->job.device->id);
    if (take_outputs(instance)) { /* a right value may look like one poison, but not like both */
        instance->has_other_poison = true;
        take_outputs(instance);
    }
    destroy_instance(instance);
    close_device_task(NULL);
}
