#include "backends/device.h"

#include <clvet/opencl.h>

#include <stdlib.h>
#include <string.h>

enum kind { TEXT, NAMES, FLAG, SIZE, COUNT };

#define FIELD(key, kind, member)                                                                   \
    {                                                                                              \
        key, kind, offsetof(struct device, member)                                                 \
    }

static const struct field {
    const char *key;
    enum kind kind;
    size_t offset;
} fields[] = {
    FIELD("id", TEXT, id),
    FIELD("name", TEXT, name),
    FIELD("vendor", TEXT, vendor),
    FIELD("driver", TEXT, driver),
    FIELD("platform", TEXT, platform),
    FIELD("version", TEXT, version),
    FIELD("c_standard", TEXT, c_standard),
    FIELD("type", TEXT, type),
    FIELD("platform_index", SIZE, platform_index),
    FIELD("device_index", SIZE, device_index),
    FIELD("platform_default", FLAG, is_platform_default),
    FIELD("compute_units", SIZE, limits.compute_units),
    FIELD("vector_bytes", SIZE, limits.vector_bytes),
    FIELD("max_group_size", SIZE, limits.group_size),
    FIELD("max_group_x", SIZE, limits.group_extents[0]),
    FIELD("max_group_y", SIZE, limits.group_extents[1]),
    FIELD("max_group_z", SIZE, limits.group_extents[2]),
    FIELD("local_memory_bytes", COUNT, limits.local_bytes),
    FIELD("max_buffer_bytes", COUNT, limits.buffer_bytes),
    FIELD("nvidia_capability", SIZE, limits.nvidia_capability),
    FIELD("builds_wgmma", FLAG, limits.builds_wgmma),
    FIELD("c_version", SIZE, limits.c_version),
    FIELD("newest_c_version", SIZE, limits.newest_c_version),
    FIELD("memory_bytes", COUNT, memory_bytes),
    FIELD("cache_bytes", COUNT, cache_bytes),
    FIELD("shares_host_memory", FLAG, shares_host_memory),
    FIELD("svm", FLAG, has_svm),
    FIELD("images", FLAG, has_images),
    FIELD("timer_resolution_ns", COUNT, timer_resolution_ns),
    FIELD("embedded_profile", FLAG, f32.embedded),
    FIELD("f32_flushes_denormals", FLAG, f32.flushes_denormals),
    FIELD("f32_rounds_to_zero", FLAG, f32.rounds_to_zero),
    FIELD("extensions", NAMES, extensions),
    FIELD("features", NAMES, features),
    FIELD("platform_extensions", NAMES, platform_extensions),
};

static json_t *single_line(const char *text)
{
    char *line = clvet_format("%s", text ? text : "");
    for (char *at = line; (at = strchr(at, '\n'));)
        *at = ' ';
    json_t *string = json_text(line);
    free(line);
    return string;
}

static json_t *split_names(const char *text)
{
    json_t *names = json_array();
    char *copy = clvet_format("%s", text ? text : ""), *rest = NULL;
    for (char *name = copy; (name = strtok_r(name, " \t\r\n", &rest)); name = NULL)
        json_array_append_new(names, json_text(name));
    free(copy);
    return names;
}

static char *join_names(const json_t *names)
{
    char *text = clvet_format("%s", "");
    for (size_t i = 0; i < json_array_size(names); i++)
        clvet_append(&text, "%s%s", i ? " " : "", json_string_value(json_array_get(names, i)));
    return text;
}

static json_t *json_count(uint64_t count)
{
    return json_integer(count > INT64_MAX ? INT64_MAX : (json_int_t)count);
}

static json_t *field_to_json(enum kind kind, const void *member)
{
    switch (kind) {
    case TEXT:
        return single_line(*(char *const *)member);
    case NAMES:
        return split_names(*(char *const *)member);
    case FLAG:
        return json_boolean(*(const bool *)member);
    case SIZE:
        return json_count(*(const size_t *)member);
    default:
        return json_count(*(const uint64_t *)member);
    }
}

json_t *device_to_json(const struct device *device)
{
    json_t *record = json_pack("{ss}", "kind", "device");
    for (const struct field *field = fields; field < fields + CLVET_COUNT(fields); field++)
        json_object_set_new(record, field->key,
                            field_to_json(field->kind, (const char *)device + field->offset));
    if (device->details)
        json_object_set(record, "details", device->details);
    return record;
}

void device_from_json(struct device *device, const json_t *record)
{
    for (const struct field *field = fields; field < fields + CLVET_COUNT(fields); field++) {
        const json_t *value = json_object_get(record, field->key);
        void *member = (char *)device + field->offset;
        switch (field->kind) {
        case TEXT:
            *(char **)member = clvet_format("%s", text_of(record, field->key));
            break;
        case NAMES:
            *(char **)member = join_names(value);
            break;
        case FLAG:
            *(bool *)member = json_is_true(value);
            break;
        case SIZE:
            *(size_t *)member = (size_t)json_integer_value(value);
            break;
        case COUNT:
            *(uint64_t *)member = (uint64_t)json_integer_value(value);
            break;
        }
    }
    device->limits.is_cpu = strcmp(text_of(record, "type"), "cpu") == 0;
    device->details = json_incref(json_object_get(record, "details"));
}

void free_device(struct device *device)
{
    for (const struct field *field = fields; field < fields + CLVET_COUNT(fields); field++)
        if (field->kind == TEXT || field->kind == NAMES)
            free(*(char **)(void *)((char *)device + field->offset));
    json_decref(device->details);
}

void add_device(struct device_list *list, const struct device *device)
{
    list->items = clvet_grow(list->items, list->count, sizeof(struct device *));
    list->items[list->count++] = device;
}

bool device_has_extension(const struct device *device, const char *name)
{
    return clvet_has_word(device->extensions, name) && !clvet_is_extension_hidden(name);
}

struct clvet_arithmetic device_arithmetic(const struct device *device, enum clvet_type type)
{
    /* Double precision must round to nearest and keep denormals, in every profile. */
    bool single = clvet_type_info(type)->arithmetic == CLVET_F32;
    return single ? device->f32 : (struct clvet_arithmetic){0};
}
