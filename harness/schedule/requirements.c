#include "schedule/requirements.h"

#include "kernel_files/requirements.h"
#include "settings/configuration.h"

#include <stdlib.h>
#include <string.h>

static char *find_missing_extension(const struct test_case *one, const struct words *required,
                                    enum clvet_status *status)
{
    struct words needed = {0};
    list_needed_extensions(one->test, one->row, &needed);
    char *reason = NULL;
    for (size_t i = 0; i < needed.count && *status != CLVET_FAIL; i++) {
        const char *name = needed.items[i];
        if (device_has_extension(one->job.device, name))
            continue;
        if (contains_word(required, name))
            *status = CLVET_FAIL;
        free(reason);
        reason = clvet_format("the device lacks %s%s%s", name,
                              clvet_is_extension_hidden(name) ? " (by --without)" : "",
                              *status == CLVET_FAIL ? ", which --require demands" : "");
    }
    free_words(&needed);
    return reason;
}

static const char *needed_backend(const struct clvet_api_test *test)
{
    return test->needs.backend ? test->needs.backend : "opencl";
}

static char *find_unmet_need(const struct clvet_requirements *needs, const struct device *device)
{
    if (clvet_parse_version(device->version, "OpenCL ") < needs->version)
        return clvet_format("the test needs OpenCL %u.%u, and the device has %s",
                            CL_VERSION_MAJOR(needs->version), CL_VERSION_MINOR(needs->version),
                            device->version);
    for (size_t i = 0; i < CLVET_MAX_REQUIREMENTS && needs->features[i]; i++)
        if (!clvet_has_word(device->features, needs->features[i]))
            return clvet_format("the device lacks the feature %s", needs->features[i]);
    return NULL;
}

static bool has_images(const struct clvet_workload *workload)
{
    for (size_t i = 0; i < clvet_buffer_count(workload); i++)
        if (clvet_buffer_at(workload, i)->image.channel_order)
            return true;
    return false;
}

static char *find_library_obstacle(const struct job *job, struct library_finder finder)
{
    struct clvet_plan plan = {job->problem, job->device->limits, job->variant->families[0]};
    if (plan.family->target != CLVET_LIBRARY)
        return NULL;
    clvet_write_plan(&plan);
    char *reason = find_missing_library(&plan, job->device->backend, job->memory, finder);
    clvet_free_plan(&plan);
    return reason;
}

char *find_unmet_requirement(const struct scheduler *scheduler, const struct test_case *one,
                             enum clvet_status *status)
{
    const struct test *test = one->test;
    const struct job *job = &one->job;
    const struct device *device = job->device;
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    *status = CLVET_SKIP;
    if (test->api_test && strcmp(needed_backend(test->api_test), device->backend->name) != 0)
        return clvet_format("the test is for the %s back end", needed_backend(test->api_test));
    if (test->workload && list_families(job, families) == 0)
        return clvet_format("the variant has no kernels for the %s back end",
                            device->backend->name);

    char *reason = find_missing_extension(one, &scheduler->selection->required, status);
    if (!reason && one->row)
        reason = find_unmet_need(&one->row->needs, device);
    if (!reason && test->file)
        reason = find_unmet_file_need(test->file, device);
    if (reason)
        return reason;
    if (test->api_test)
        return find_unmet_need(&test->api_test->needs, device);
    if (test->variant->lacks && test->variant->lacks(&device->limits, test->type))
        return clvet_format("the device lacks %s",
                            test->variant->lacks(&device->limits, test->type));
    if (has_images(test->workload) && !device->has_images)
        return clvet_format("the device has no images");
    if (job->memory == MEMORY_SVM && !device->has_svm)
        return clvet_format("the device has no shared virtual memory");
    return find_library_obstacle(job, scheduler->libraries);
}

/* An extension that some test needs is left to that test, even if it is not selected: CLVET_ARGS
 * gives one --require to every CTest entry, and only the entries concerned should fail. */
void check_required_extensions(const struct scheduler *scheduler, const struct device *device,
                               struct journal *journal)
{
    const struct words *required = &scheduler->selection->required;
    struct words tested = {0};
    for (size_t i = 0; i < scheduler->catalog->count; i++)
        list_needed_extensions(&scheduler->catalog->tests[i], NULL, &tested);
    for (size_t i = 0; i < required->count && !device->backend->runs_on_host; i++) {
        const char *name = required->items[i];
        if (device_has_extension(device, name))
            continue;
        if (contains_word(&tested, name))
            warn("%s lacks %s, so the tests that need it fail", device->id, name);
        else
            record_incident(journal, device->id, CLVET_FAIL,
                            "the device lacks %s, which --require demands", name);
    }
    free_words(&tested);
}
