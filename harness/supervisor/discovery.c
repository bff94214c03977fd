#include "supervisor/discovery.h"

#include <stdlib.h>

struct place {
    const struct backend *backend;
    size_t platform_index, device_index;
};

static void report_count(size_t count)
{
    report_fields(json_pack("{sI}", "count", (json_int_t)count));
}

static void count_platforms_task(const void *argument)
{
    const struct place *place = argument;
    clvet_phase("listing the platforms");
    report_count(place->backend->count_platforms());
}

static void count_devices_task(const void *argument)
{
    const struct place *place = argument;
    clvet_phase("listing the devices of platform %zu", place->platform_index);
    report_count(place->backend->count_devices(place->platform_index));
}

static void describe_task(const void *argument)
{
    const struct place *place = argument;
    struct device device = {.platform_index = place->platform_index,
                            .device_index = place->device_index};
    clvet_phase("listing device %zu of platform %zu", place->device_index, place->platform_index);
    place->backend->describe(&device);
    report_fields(device_to_json(&device));
    free_device(&device);
}

/* Returns the task's report, or NULL after an incident. */
static json_t *ask(struct discovery *discovery, struct worker *worker, worker_task *task,
                   struct place place)
{
    json_t *report = json_object();
    double seconds = discovery->settings->timeout_seconds;
    enum clvet_status status = run_task(worker, task, &place, sizeof place, &seconds, report);
    if (status == CLVET_PASS)
        return report;
    record_incident(discovery->journal, place.backend->name, status, "%s",
                    text_of(report, "reason"));
    json_decref(report);
    return NULL;
}

static size_t ask_count(struct discovery *discovery, struct worker *worker, worker_task *task,
                        struct place place)
{
    json_t *report = ask(discovery, worker, task, place);
    size_t count = (size_t)number_of(report, "count");
    json_decref(report);
    return count;
}

static void add_described(struct device_list *list, const json_t *report, struct place place,
                          size_t number)
{
    struct device *device = clvet_allocate(1, sizeof *device);
    device_from_json(device, report);
    device->backend = place.backend;
    clvet_append(&device->id, "%s:%zu", place.backend->name, number);
    add_device(list, device);
}

static void list_devices(struct discovery *discovery, const struct backend *backend,
                         struct device_list *list)
{
    struct worker worker = {.is_thread = discovery->settings->no_fork};
    struct place place = {.backend = backend};
    size_t number = 0;
    size_t platform_count = ask_count(discovery, &worker, count_platforms_task, place);
    for (; place.platform_index < platform_count; place.platform_index++) {
        size_t device_count = ask_count(discovery, &worker, count_devices_task, place);
        for (place.device_index = 0; place.device_index < device_count;
             place.device_index++, number++) {
            json_t *report = ask(discovery, &worker, describe_task, place);
            if (report)
                add_described(list, report, place, number);
            json_decref(report);
        }
    }
    kill_worker(&worker);
}

const struct device_list *discover_devices(struct discovery *discovery,
                                           const struct backend *backend)
{
    size_t index = 0;
    while (backends[index] != backend)
        index++;
    if (!discovery->asked[index])
        list_devices(discovery, backend, &discovery->found[index]);
    discovery->asked[index] = true;
    return &discovery->found[index];
}

void free_discovery(struct discovery *discovery)
{
    for (struct device_list *list = discovery->found; list < discovery->found + MOST_BACKENDS;
         list++) {
        for (size_t i = 0; i < list->count; i++) {
            free_device((struct device *)list->items[i]);
            free((struct device *)list->items[i]);
        }
        free(list->items);
    }
}

static void load_task(const void *library)
{
    load_library(*(const struct library *const *)library);
}

/* A library that crashes or hangs as it loads is present: its cases will show the fault. */
char *try_loading_library(const struct library *library, const void *settings)
{
    json_t *report = ask_new_worker(settings, load_task, &library, sizeof(struct library *));
    char *absence =
        has_status(report, CLVET_SKIP) ? clvet_format("%s", text_of(report, "reason")) : NULL;
    json_decref(report);
    return absence;
}
