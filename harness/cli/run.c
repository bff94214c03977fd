#include "cli/commands.h"

#include "cli/begin.h"
#include "report/case_record.h"
#include "report/exports.h"
#include "report/results.h"
#include "supervisor/runner.h"

#include <math.h>
#include <stdlib.h>

static enum exit_status report(const struct schedule *schedule, const struct device_list *devices)
{
    json_t *records = json_array();
    for (size_t i = 0; i < schedule->count; i++)
        json_array_append(records, find_case_record(&schedule->cases[i]));
    json_t *by_id = json_object();
    for (size_t i = 0; i < devices->count; i++)
        json_object_set_new(by_id, devices->items[i]->id, device_to_json(devices->items[i]));
    enum exit_status status = present_cases(records, by_id, NULL);
    json_decref(by_id);
    json_decref(records);
    return status;
}

/* On a shared host the speed wanders over seconds, and a short run can afford to outlast that. */
static double sampling_seconds(size_t case_count)
{
    return options.sampling_seconds > 0 ? options.sampling_seconds
                                        : fmin(fmax(24 / (double)case_count, 1), 8);
}

enum exit_status run_command(void)
{
    struct device_list devices;
    struct schedule schedule = begin_run(&devices);
    set_sampling_time(sampling_seconds(schedule.count));
    run_schedule(&schedule, &devices);
    close_results();

    enum exit_status status = report(&schedule, &devices);
    free_schedule(&schedule);
    free(devices.items);
    return status;
}
