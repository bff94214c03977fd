#include "transcript/names.h"

#include <clvet/opencl.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct object {
    uint64_t handle;
    char name[40];
    unsigned number;
    struct image_layout layout;
} * objects;
static size_t object_count;

bool is_object_type(const char *type)
{
    return clvet_has_word("cl_platform_id cl_device_id cl_context cl_command_queue cl_mem "
                          "cl_program cl_kernel cl_event cl_sampler",
                          type);
}

void name_object(uint64_t handle, const char *name, unsigned number,
                 const struct image_layout *layout)
{
    objects = clvet_grow(objects, object_count, sizeof *objects);
    objects[object_count] =
        (struct object){handle, "", number, layout ? *layout : (struct image_layout){0}};
    snprintf(objects[object_count++].name, sizeof objects->name, "%s", name);
}

void forget_objects_after(unsigned number)
{
    while (object_count > 0 && objects[object_count - 1].number > number)
        object_count--;
}

bool has_objects(void)
{
    return object_count > 0;
}

static const struct object *find_object(uint64_t handle)
{
    for (size_t i = object_count; handle && i-- > 0;)
        if (objects[i].handle == handle)
            return &objects[i];
    return NULL;
}

const char *object_name(uint64_t handle)
{
    const struct object *object = find_object(handle);
    return object ? object->name : NULL;
}

struct image_layout layout_of(uint64_t handle)
{
    const struct object *object = find_object(handle);
    return object ? object->layout : (struct image_layout){0};
}

static const struct constant {
    const char *heading, *name;
    int64_t value;
} constants[] = {
#include "constants.inc"
};

/* From 0x1000 on, no two constants of OpenCL have one value, but for bits. */
static bool may_stand_for(const struct constant *constant, const char *type)
{
    if (strcmp(type, "any") == 0)
        return constant->value >= 0x1000 && !strstr(constant->heading, "bitfield");
    return clvet_has_word(constant->heading, type);
}

static const struct constant *find_constant(const char *type, uint64_t value)
{
    for (const struct constant *one = constants; one < constants + CLVET_COUNT(constants); one++)
        if ((uint64_t)one->value == value && may_stand_for(one, type))
            return one;
    return NULL;
}

char *spell_number(const char *type, uint64_t value)
{
    const struct constant *constant = find_constant(type, value);
    if (constant)
        return clvet_format("%s", constant->name);
    char *text = NULL;
    for (uint64_t bit = 1; bit && bit <= value; bit <<= 1) {
        constant = value & bit ? find_constant(type, bit) : NULL;
        if (constant && strstr(constant->heading, "bitfield")) {
            clvet_append(&text, "%s%s", text ? " | " : "", constant->name);
            value &= ~bit;
        }
    }
    if (text && value == 0)
        return text;
    if (text)
        clvet_append(&text, " | 0x%" PRIX64, value);
    else if ((int64_t)value < 0 && (int64_t)value > INT32_MIN)
        clvet_append(&text, "%" PRId64, (int64_t)value);
    else
        clvet_append(&text, value > INT32_MAX ? "0x%" PRIX64 : "%" PRIu64, value);
    return text;
}
