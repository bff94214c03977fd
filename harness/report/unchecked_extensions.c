#include "report/unchecked_extensions.h"

#include "records/record.h"

#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Both are sets of extensions. */
struct coverage {
    json_t *aimed_at, *checked;
};

/* A case checks the extensions that it needs, and the one that its test is filed under. Records
 * that do not say what they needed, as in older files, cannot make a run one that set out to check.
 */
static void add_case(struct coverage coverage, const json_t *record)
{
    static const char folder[] = "extensions/";
    const json_t *needed = json_object_get(record, "extensions"), *extension;
    const bool has_verdict = !has_status(record, CLVET_SKIP);
    const char *name = text_of(record, "name");
    if (starts_with(name, folder)) {
        name += strlen(folder);
        if (needed)
            json_object_setn_new(coverage.aimed_at, name, strcspn(name, "/"), json_true());
        if (has_verdict)
            json_object_setn_new(coverage.checked, name, strcspn(name, "/"), json_true());
    }
    size_t i;
    json_array_foreach(has_verdict ? needed : NULL, i, extension) {
        if (json_is_string(extension))
            json_object_set_new(coverage.checked, json_string_value(extension), json_true());
    }
}

static void add_unchecked(struct words *unchecked, const json_t *device, const json_t *checked,
                          bool of_khronos)
{
    const json_t *advertised = json_object_get(device, "extensions"), *extension;
    size_t i;
    json_array_foreach(advertised, i, extension) {
        const char *name = json_string_value(extension);
        if (name && starts_with(name, "cl_khr_") == of_khronos && !json_object_get(checked, name) &&
            !contains_word(unchecked, name))
            add_word(unchecked, name);
    }
}

struct words list_unchecked_extensions(const json_t *records, const json_t *device)
{
    const struct coverage coverage = {json_object(), json_object()};
    const json_t *record;
    size_t i;
    json_array_foreach(records, i, record) {
        if (has_text(record, "device", text_of(device, "id")))
            add_case(coverage, record);
    }
    struct words unchecked = {0};
    if (json_object_size(coverage.aimed_at) > 1) {
        add_unchecked(&unchecked, device, coverage.checked, true);
        add_unchecked(&unchecked, device, coverage.checked, false);
    }
    json_decref(coverage.aimed_at);
    json_decref(coverage.checked);
    return unchecked;
}
