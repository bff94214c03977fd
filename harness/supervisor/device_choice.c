#include "supervisor/device_choice.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef bool device_filter(const struct device *device, const char *text);

static void add_once(struct device_list *list, const struct device *device)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == device)
            return;
    add_device(list, device);
}

struct device_list list_all_devices(struct discovery *discovery)
{
    struct device_list all = {0};
    for (const struct backend *const *backend = backends; *backend; backend++) {
        const struct device_list *found = discover_devices(discovery, *backend);
        for (size_t i = 0; i < found->count; i++)
            add_device(&all, found->items[i]);
    }
    return all;
}

static void explain_absence_task(const void *backend)
{
    char *absence = (*(const struct backend *const *)backend)->explain_absence();
    report_fields(json_pack("{so}", "reason", json_text(absence ? absence : "")));
    free(absence);
}

static void append_absence(struct discovery *discovery, char **message,
                           const struct backend *backend)
{
    if (backend->when_absent)
        clvet_append(message, "\n%s", backend->when_absent);
    if (!backend->explain_absence)
        return;
    json_t *report = ask_new_worker(discovery->settings, explain_absence_task, &backend,
                                    sizeof(struct backend *));
    clvet_append(message, "\n%s", text_of(report, "reason"));
    json_decref(report);
}

/* `wanted` is the back end that should have had the device. */
static _Noreturn void quit_without_device(struct discovery *discovery, const char *wish,
                                          const struct backend *wanted)
{
    char *message = clvet_format("no device matches %s.", wish);
    struct device_list all = list_all_devices(discovery);
    for (size_t i = 0; i < all.count; i++)
        clvet_append(&message, "%s\n  %s  %s (%s)", i ? "" : " There are:", all.items[i]->id,
                     all.items[i]->name, all.items[i]->type);
    /* If a driver broke while it was asked, the call may have been right. */
    bool driver_broke = json_array_size(discovery->journal->incidents) > 0;
    if (discover_devices(discovery, wanted)->count == 0 && !driver_broke)
        append_absence(discovery, &message, wanted);
    quit(driver_broke ? GATE_FAILED : WRONG_CALL, "%s", message);
}

static const struct device *find_in(struct discovery *discovery, const struct backend *backend,
                                    device_filter *accepts, const char *text)
{
    const struct device_list *found = discover_devices(discovery, backend);
    for (size_t i = 0; i < found->count; i++)
        if (accepts(found->items[i], text))
            return found->items[i];
    return NULL;
}

/* Later back ends are loaded only if the earlier ones have no match. */
static const struct device *find(struct discovery *discovery, device_filter *accepts,
                                 const char *text)
{
    const struct device *device = NULL;
    for (const struct backend *const *backend = backends; *backend && !device; backend++)
        device = find_in(discovery, *backend, accepts, text);
    return device;
}

static bool has_id(const struct device *device, const char *id)
{
    return strcasecmp(device->id, id) == 0;
}

/* The host never stands in for a driver that is missing. "" is any type. */
static bool has_type(const struct device *device, const char *type)
{
    return !device->backend->runs_on_host && (!*type || strcasecmp(device->type, type) == 0);
}

static bool name_contains(const struct device *device, const char *part)
{
    return strcasestr(device->name, part) != NULL;
}

static bool driver_contains(const struct device *device, const char *part)
{
    return strcasestr(device->platform, part) || strcasestr(device->version, part);
}

/* Returns NULL unless `spec` has the form of an id. */
static const struct backend *backend_in_id(const char *spec)
{
    for (const struct backend *const *backend = backends; *backend; backend++) {
        size_t length = strlen((*backend)->name);
        if (strncasecmp(spec, (*backend)->name, length) == 0 && spec[length] == ':')
            return *backend;
    }
    return NULL;
}

static const struct device *find_by_spec(struct discovery *discovery, const char *spec)
{
    if (backend_in_id(spec))
        return find_in(discovery, backend_in_id(spec), has_id, spec);
    if (find_name((const char *[]){"gpu", "cpu", "GPU", "CPU", NULL}, spec) >= 0)
        return find(discovery, has_type, spec);
    const struct device *device = find(discovery, name_contains, spec);
    return device ? device : find(discovery, driver_contains, spec);
}

static void add_by_spec(struct discovery *discovery, struct device_list *chosen, const char *spec)
{
    struct device_list matches = {0};
    const struct device *device;
    if (strcasecmp(spec, "all") == 0)
        matches = list_all_devices(discovery);
    else if ((device = find_by_spec(discovery, spec)))
        add_device(&matches, device);
    if (matches.count == 0)
        quit_without_device(discovery, clvet_format("'%s'", spec),
                            backend_in_id(spec) ? backend_in_id(spec) : backends[0]);
    for (size_t i = 0; i < matches.count; i++)
        add_once(chosen, matches.items[i]);
    free(matches.items);
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static uint64_t index_variable(const char *name)
{
    uint64_t index = 0;
    if (variable(name) && !parse_count(variable(name), UINT32_MAX, &index))
        quit(WRONG_CALL, "%s must be a whole number, not '%s'", name, variable(name));
    return index;
}

static const char *type_variable(void)
{
    static const char prefix[] = "CL_DEVICE_TYPE_";
    static const char *const types[] = {"cpu", "gpu", "accelerator", "default"};
    const char *given = variable("CL_DEVICE_TYPE");
    if (!given)
        return "";
    const char *name =
        given + (strncasecmp(given, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0);
    for (size_t i = 0; i < CLVET_COUNT(types); i++)
        if (strcasecmp(name, types[i]) == 0)
            return types[i];
    quit(WRONG_CALL, "CL_DEVICE_TYPE must be cpu, gpu, accelerator or default, not '%s'", given);
}

/* Returns NULL if none of the variables is set. Without a platform index, the platform is the first
 * that has a device of the type. */
static const struct device *find_as_the_cts_does(struct discovery *discovery)
{
    static const char *const names[] = {"CL_DEVICE_TYPE", "CL_PLATFORM_INDEX", "CL_DEVICE_INDEX"};
    char *wish = NULL;
    for (size_t i = 0; i < CLVET_COUNT(names); i++)
        if (variable(names[i]))
            clvet_append(&wish, "%s%s=%s", wish ? " " : "", names[i], variable(names[i]));
    if (!wish)
        return NULL;

    const char *type = type_variable();
    uint64_t platform = index_variable("CL_PLATFORM_INDEX"),
             left = index_variable("CL_DEVICE_INDEX");
    bool platform_known = variable("CL_PLATFORM_INDEX") != NULL;
    const struct device_list *found = discover_devices(discovery, backends[0]);
    for (size_t i = 0; i < found->count; i++) {
        const struct device *device = found->items[i];
        bool of_type =
            strcmp(type, "default") == 0 ? device->is_platform_default : has_type(device, type);
        if (!of_type || (platform_known && device->platform_index != platform))
            continue;
        platform = device->platform_index;
        platform_known = true;
        if (left-- == 0) {
            free(wish);
            return device;
        }
    }
    quit_without_device(discovery, wish, backends[0]);
}

static const struct device *find_default(struct discovery *discovery)
{
    const struct device *device = find_as_the_cts_does(discovery);
    if (!device)
        device = find_in(discovery, backends[0], has_type, "gpu");
    if (!device)
        device = find(discovery, has_type, "");
    if (!device)
        quit_without_device(discovery, "the default choice", backends[0]);
    return device;
}

struct device_list choose_devices(struct discovery *discovery, const struct words *specs)
{
    struct device_list chosen = {0};
    for (size_t i = 0; i < specs->count; i++)
        add_by_spec(discovery, &chosen, specs->items[i]);
    if (chosen.count == 0 && variable("CLVET_DEVICE"))
        add_by_spec(discovery, &chosen, variable("CLVET_DEVICE"));
    if (chosen.count == 0)
        add_device(&chosen, find_default(discovery));
    return chosen;
}

const struct device *choose_reference_device(struct discovery *discovery, const char *spec)
{
    const struct device *device = find_by_spec(discovery, spec);
    if (!device)
        quit_without_device(discovery, clvet_format("--reference-device '%s'", spec), backends[0]);
    if (device->backend != backends[0])
        quit(WRONG_CALL, "--reference-device takes an OpenCL device, not %s", device->id);
    return device;
}
