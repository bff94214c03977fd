#include "gate/expectations.h"

#include <stdlib.h>
#include <string.h>

static const char rule_reason[] = "listed at ";

struct expectations load_expectations(const struct expectation_settings *settings)
{
    struct expectations expectations = {.accepts_known_defects = settings->known_defects};
    for (size_t i = 0; i < settings->baselines.count; i++)
        read_baseline(&expectations.baseline, open_lines(settings->baselines.items[i]));
    expectations.skips = load_name_patterns(&settings->skips);
    expectations.flakes = load_name_patterns(&settings->flakes);
    expectations.defects = load_defect_lists();
    return expectations;
}

void free_expectations(struct expectations *expectations)
{
    free_baseline(&expectations->baseline);
    free_name_patterns(&expectations->skips);
    free_name_patterns(&expectations->flakes);
    free_defect_lists(&expectations->defects);
}

char *find_skip_rule(const struct expectations *expectations, const char *case_name,
                     const char *test_name)
{
    const char *place = find_name_pattern(&expectations->skips, case_name, test_name);
    return place ? clvet_format("%s%s", rule_reason, place) : NULL;
}

bool was_skipped_by_rule(const json_t *record)
{
    return has_status(record, CLVET_SKIP) &&
           strncmp(text_of(record, "reason"), rule_reason, strlen(rule_reason)) == 0;
}

bool is_listed(const struct name_patterns *patterns, const json_t *record)
{
    if (patterns->count == 0)
        return false;
    char *test = test_of(record);
    bool listed = find_name_pattern(patterns, text_of(record, "name"), test) != NULL;
    free(test);
    return listed;
}

const struct baseline_entry *find_known_defect(const struct expectations *expectations,
                                               const json_t *record, const json_t *device)
{
    const struct baseline *list = find_defect_list(&expectations->defects, device);
    const struct baseline_entry *entry = list ? find_baseline_entry(list, record, device) : NULL;
    return entry && forgives(entry, record) ? entry : NULL;
}

void warn_of_missing_lists(const struct expectations *expectations, json_t *devices)
{
    const char *id;
    json_t *device;
    json_object_foreach(devices, id, device) {
        if (expectations->accepts_known_defects &&
            !find_defect_list(&expectations->defects, device))
            warn("%s: there is no list of known defects for %s %s, so the run is strict", id,
                 text_of(device, "platform"), text_of(device, "driver"));
    }
}
