#include "supervisor/monitor.h"

#include "base/clock.h"
#include "sensors/watch.h"

#include <stdlib.h>
#include <string.h>

#define OPENING_SECONDS 30.0
#define READING_SECONDS 3.0
#define SECONDS_BETWEEN_STARTS 60.0

static void open_task(const void *argument)
{
    const struct monitor *monitor = argument;
    clvet_phase("looking for sensors");
    size_t count = monitor->devices->count;
    struct sensors *sensors = clvet_allocate(count, sizeof *sensors);
    json_t *descriptions = json_array();
    for (size_t i = 0; i < count; i++) {
        sensors[i] = find_sensors(monitor->devices->items[i], monitor->meter);
        json_array_append_new(descriptions, describe_sensors(&sensors[i]));
    }
    start_watching(sensors, count);
    for (size_t i = 0; i < count; i++)
        json_decref(take_readings(i)); /* from here on errors are counted */
    free(sensors);
    report_fields(json_pack("{so}", "sensors", descriptions));
}

static void read_task(const void *device)
{
    report_fields(take_readings(*(const size_t *)device));
}

static void restart_task(const void *device)
{
    restart_means(*(const size_t *)device);
}

static json_t *start_monitor(struct monitor *monitor)
{
    json_t *report = json_object();
    run_task(&monitor->worker, open_task, monitor, sizeof *monitor, &(double){OPENING_SECONDS},
             report);
    monitor->next_start_seconds = seconds_used() + SECONDS_BETWEEN_STARTS;
    return report;
}

static json_t *describe_as_missing(const char *reason)
{
    json_t *sensors = json_object();
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        json_object_set_new(sensors, measure_names[measure], json_pack("{ss}", "missing", reason));
    return sensors;
}

struct monitor open_monitor(const struct device_list *devices, const char *meter)
{
    struct monitor monitor = {devices, meter};
    json_t *report = start_monitor(&monitor);
    if (meter && !monitor.worker.running)
        quit(WRONG_CALL, "%s", text_of(report, "reason"));
    monitor.sensors = json_incref(member_or_new(report, "sensors", json_array));
    while (json_array_size(monitor.sensors) < devices->count)
        json_array_append_new(monitor.sensors, describe_as_missing(text_of(report, "reason")));
    json_decref(report);
    return monitor;
}

void close_monitor(struct monitor *monitor)
{
    kill_worker(&monitor->worker);
    json_decref(monitor->sensors);
}

static const json_t *description_of(const struct monitor *monitor, size_t device,
                                    const char *measure)
{
    return json_object_get(json_array_get(monitor->sensors, device), measure);
}

const json_t *find_sensor(const struct monitor *monitor, size_t device, const char *measure)
{
    const json_t *sensor = description_of(monitor, device, measure);
    if (*text_of(sensor, "source"))
        return sensor;
    return strcmp(measure, "energy") == 0 ? find_sensor(monitor, device, "power") : NULL;
}

const char *explain_missing_sensor(const struct monitor *monitor, size_t device,
                                   const char *measure)
{
    return text_of(description_of(monitor, device, measure), "missing");
}

static json_t *ask(struct monitor *monitor, worker_task *task, size_t device)
{
    if (!monitor->worker.running && seconds_used() >= monitor->next_start_seconds)
        json_decref(start_monitor(monitor));
    json_t *readings = json_object();
    if (monitor->worker.running && run_task(&monitor->worker, task, &device, sizeof device,
                                            &(double){READING_SECONDS}, readings) != CLVET_PASS)
        json_object_clear(readings);
    return readings;
}

json_t *read_monitor(struct monitor *monitor, size_t device)
{
    return ask(monitor, read_task, device);
}

void restart_monitor_means(struct monitor *monitor, size_t device)
{
    json_decref(ask(monitor, restart_task, device));
}
