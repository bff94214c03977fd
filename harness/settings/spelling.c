#include "settings/spelling.h"

#include "backends/backend.h"
#include "base/lines.h"
#include "settings/keys.h"

#include <clvet/registry.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The position of the name that the text stands for, or -1. Its exact spelling comes first. */
static int find_spelling(const char *const *names, const char *text)
{
    char *copy = clvet_format("%s", text), *bare = trim(copy);
    int found = find_name(names, bare);
    for (int i = 0; found < 0 && names[i]; i++)
        if (strcasecmp(names[i], bare) == 0)
            found = i;
    free(copy);
    return found;
}

static int respell(json_t *entry, const char *member, const char *const *names)
{
    int found = find_spelling(names, text_of(entry, member));
    if (found >= 0)
        json_string_set(json_object_get(entry, member), names[found]);
    return found;
}

static void put_in_lower_case(json_t *entry, const char *member)
{
    char *text = clvet_format("%s", text_of(entry, member));
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    json_string_set(json_object_get(entry, member), trim(text));
    free(text);
}

static char *describe_unknown(const json_t *entry, const char *member, const char *const *names)
{
    char *flaw = clvet_format("its %s is '%s', and not one of", member, text_of(entry, member));
    for (size_t i = 0; names[i]; i++)
        clvet_append(&flaw, "%s %s", i ? "," : "", names[i]);
    return flaw;
}

static char *respell_device(json_t *entry)
{
    static const char *const types[] = {"gpu", "cpu", "accelerator", "custom", NULL};
    static const char *const fallback[] = {"default", NULL};
    const char *names[8] = {NULL};
    for (size_t i = 0; backends[i] && i + 1 < CLVET_COUNT(names); i++)
        names[i] = backends[i]->name;
    if (respell(entry, "backend", names) < 0)
        return describe_unknown(entry, "backend", names);
    if (respell(entry, "device_type", types) < 0)
        return describe_unknown(entry, "device_type", types);
    bool is_for_any_device = respell(entry, "device", fallback) == 0;
    if (respell(entry, "vendor", fallback) == 0 && !is_for_any_device)
        return clvet_format("its vendor is default, so its device must be too");
    return NULL;
}

static const struct clvet_workload *respell_workload(json_t *entry)
{
    size_t count = 0;
    while (clvet_workload_at(count))
        count++;
    const char **names = clvet_allocate(count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = clvet_workload_at(i)->name;
    int found = respell(entry, "workload", names);
    free(names);
    return found < 0 ? NULL : clvet_workload_at((size_t)found);
}

static void respell_parameters(json_t *entry, const struct clvet_family *family)
{
    const char *names[CLVET_MAX_PARAMETERS + 1] = {NULL}, *name;
    for (size_t i = 0; i < clvet_parameter_count(family); i++)
        names[i] = family->parameters[i].name;
    json_t *given = json_object_get(entry, "parameters"), *respelt = json_object(), *value;
    json_object_foreach(given, name, value) {
        int found = find_spelling(names, name);
        json_object_set(respelt, found < 0 ? name : names[found], value);
    }
    if (json_object_size(respelt) == json_object_size(given)) /* none was given twice */
        json_object_set(entry, "parameters", respelt);
    json_decref(respelt);
}

/* An unknown family or parameter makes the entry stale, which look-up reports. */
static void respell_setting(json_t *entry, const struct clvet_variant *variant)
{
    const char *names[CLVET_MAX_FAMILIES + 1] = {NULL};
    for (size_t i = 0; i < CLVET_MAX_FAMILIES && variant->families[i]; i++)
        names[i] = variant->families[i]->name;
    int found = respell(entry, "family", names);
    if (found >= 0)
        respell_parameters(entry, variant->families[found]);
}

static char *respell_test(json_t *entry, const struct clvet_workload *workload)
{
    const char *variants[CLVET_MAX_VARIANTS + 1] = {NULL}, *types[CLVET_TYPE_COUNT + 1] = {NULL};
    for (size_t i = 0; i < CLVET_MAX_VARIANTS; i++)
        variants[i] = workload->variants[i].name;
    int found = respell(entry, "variant", variants);
    if (found < 0)
        return describe_unknown(entry, "variant", variants);
    const struct clvet_variant *variant = &workload->variants[found];
    for (size_t i = 0, count = 0; i < CLVET_TYPE_COUNT && workload->types[i]; i++)
        if (clvet_variant_has_type(variant, workload->types[i]))
            types[count++] = clvet_type_info(workload->types[i])->name;
    if (respell(entry, "type", types) < 0)
        return describe_unknown(entry, "type", types);
    respell_setting(entry, variant);
    return NULL;
}

char *respell_entry(json_t *entry)
{
    const struct clvet_workload *workload = respell_workload(entry);
    if (!workload && strchr(text_of(entry, "workload"), '/')) /* a kernel file's, for another run */
        return respell_device(entry);
    if (!workload)
        return clvet_format("this program has no workload '%s'", text_of(entry, "workload"));
    put_in_lower_case(entry, "size_class");
    put_in_lower_case(entry, "kernel_revision");
    put_in_lower_case(entry, "plan_revision");
    const char *size = text_of(entry, "size_class");
    if (strcmp(size, "any") != 0 && !is_size_class(size, workload))
        return clvet_format("its size_class is '%s', and not any or a shape like %s", size,
                            workload->shapes.smoke[0]);
    char *flaw = respell_test(entry, workload);
    return flaw ? flaw : respell_device(entry);
}
