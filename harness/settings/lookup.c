#include "settings/lookup.h"

#include "settings/configuration.h"
#include "settings/keys.h"
#include "settings/revisions.h"

#include <stdlib.h>
#include <string.h>

struct match {
    const struct database *database;
    json_t *entry;
    enum level { THIS_DEVICE, VENDOR_DEFAULT, TYPE_DEFAULT, NO_MATCH } level;
    bool is_for_any_shape;
    size_t position;
};

static enum level match_level(const json_t *entry, const struct job *job)
{
    const struct device *device = job->device;
    if (!has_text(entry, "workload", job->problem.workload->name) ||
        !has_text(entry, "variant", job->variant->name) ||
        !has_text(entry, "type", clvet_type_info(job->problem.type)->name) ||
        !has_text(entry, "backend", device->backend->name) ||
        !has_text(entry, "device_type", device->type))
        return NO_MATCH;
    if (has_text(entry, "vendor", "default"))
        return has_text(entry, "device", "default") ? TYPE_DEFAULT : NO_MATCH;
    if (!same_key(vendor_key, text_of(entry, "vendor"), device->vendor))
        return NO_MATCH;
    if (has_text(entry, "device", "default"))
        return VENDOR_DEFAULT;
    return same_key(device_key, text_of(entry, "device"), device->name) ? THIS_DEVICE : NO_MATCH;
}

static int compare_matches(const void *a, const void *b)
{
    const struct match *left = a, *right = b;
    if (left->database != right->database)
        return left->database < right->database ? -1 : 1;
    if (left->level != right->level)
        return left->level < right->level ? -1 : 1;
    if (left->is_for_any_shape != right->is_for_any_shape)
        return left->is_for_any_shape ? 1 : -1;
    return left->position < right->position ? -1 : 1;
}

/* The best first, for free(). */
static struct match *list_matches(const struct databases *databases, const struct job *job,
                                  size_t *count)
{
    struct match *matches = NULL;
    *count = 0;
    for (const struct database *database = databases->items;
         database < databases->items + DATABASE_COUNT; database++) {
        size_t position;
        json_t *entry;
        json_array_foreach(database->entries, position, entry) {
            enum level level = match_level(entry, job);
            bool any = has_text(entry, "size_class", "any");
            if (level == NO_MATCH ||
                !(any || is_in_size_class(text_of(entry, "size_class"), &job->problem)))
                continue;
            matches = clvet_grow(matches, *count, sizeof *matches);
            matches[(*count)++] = (struct match){database, entry, level, any, position};
        }
    }
    if (matches)
        qsort(matches, *count, sizeof *matches, compare_matches);
    return matches;
}

/* Consumes the revision. An entry without one suits any. */
static bool has_other_revision(const json_t *entry, const char *member, char *revision)
{
    bool other = *text_of(entry, member) && !has_text(entry, member, revision);
    free(revision);
    return other;
}

static bool has_other_plan(const json_t *entry, const struct job *job, struct setting setting)
{
    if (!*text_of(entry, "plan_revision"))
        return false;
    struct clvet_problem tuned = job->problem;
    char *refusal = clvet_parse_shape(&tuned, text_of(entry, "shape"));
    bool other = refusal || has_other_revision(entry, "plan_revision",
                                               plan_revision(job->device, tuned, setting));
    free(refusal);
    return other;
}

const char *read_entry(struct setting *setting, const json_t *entry, const struct job *job)
{
    if (!setting_from_json(setting, job->variant, job->device, entry))
        return "is stale: the kernels have no such family, parameters or values";
    if (has_other_revision(entry, "kernel_revision",
                           kernel_revision(job->problem.workload, setting->family)))
        return "is stale: the kernel has changed since it was tuned";
    if (has_other_plan(entry, job, *setting))
        return "is stale: the plan or the prelude has changed since it was tuned";
    return setting_fits(job, *setting) ? NULL : "does not fit the device";
}

static void note_passed_over(json_t *notes, const struct match *match, const char *flaw)
{
    static struct words shown;
    const json_t *entry = match->entry;
    char *note = clvet_format("entry %zu of %s (%s/%s/%s) %s", match->position + 1,
                              match->database->name, text_of(entry, "workload"),
                              text_of(entry, "variant"), text_of(entry, "type"), flaw);
    json_array_append_new(notes, json_text(note));
    if (!contains_word(&shown, note)) {
        warn("tuning %s, and is passed over", note);
        add_word(&shown, note);
    }
    free(note);
}

static bool is_overridden(const struct job *job)
{
    const struct clvet_family *const *families = job->variant->families;
    for (size_t f = 0; f < CLVET_MAX_FAMILIES && families[f]; f++) {
        if (job->settings->family && strcmp(families[f]->name, job->settings->family) == 0)
            return true;
        for (size_t p = 0; p < clvet_parameter_count(families[f]); p++)
            if (find_assignment(&job->settings->assignments, families[f]->parameters[p].name))
                return true;
    }
    return false;
}

static void describe_match(json_t *tuning, const struct match *match)
{
    static const char *const members[] = {"vendor", "device", "size_class", "driver", "origin"};
    json_object_set_new(tuning, "source", json_text(match->database->name));
    for (size_t i = 0; i < CLVET_COUNT(members); i++)
        json_object_set_new(tuning, members[i], json_text(text_of(match->entry, members[i])));
}

json_t *look_up_setting(const struct databases *databases, struct job *job)
{
    if (is_overridden(job))
        return json_pack("{ss}", "source", "options");
    json_t *tuning = json_pack("{ss}", "source", "preset"), *notes = json_array();
    size_t count;
    struct match *matches = list_matches(databases, job, &count);
    for (size_t i = 0; i < count && !job->setting.family; i++) {
        struct setting setting;
        const char *flaw = read_entry(&setting, matches[i].entry, job);
        if (flaw) {
            note_passed_over(notes, &matches[i], flaw);
        } else {
            job->setting = setting;
            describe_match(tuning, &matches[i]);
        }
    }
    free(matches);
    if (json_array_size(notes) > 0)
        json_object_set(tuning, "passed_over", notes);
    json_decref(notes);
    return tuning;
}

json_t *make_entry(const struct job *job, struct setting setting, const char *origin)
{
    const struct device *device = job->device;
    const struct clvet_problem *problem = &job->problem;
    char *vendor = vendor_key(device->vendor), *size = size_class(problem);
    char *shape = clvet_shape_text(problem),
         *kernel = kernel_revision(problem->workload, setting.family);
    char *plan = plan_revision(device, *problem, setting);
    json_t *entry = json_pack("{ss ss ss ss ss ss ss ss}", "backend", device->backend->name,
                              "device_type", device->type, "vendor", vendor, "device", device->name,
                              "workload", problem->workload->name, "variant", job->variant->name,
                              "type", clvet_type_info(problem->type)->name, "size_class", size);
    json_object_update_new(entry, setting_to_json(setting));
    json_object_update_new(entry, json_pack("{ss ss ss ss ss}", "driver", device->driver, "shape",
                                            shape, "kernel_revision", kernel, "plan_revision", plan,
                                            "origin", origin));
    free(plan);
    free(kernel);
    free(shape);
    free(size);
    free(vendor);
    return entry;
}
