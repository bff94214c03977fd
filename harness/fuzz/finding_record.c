/* The name, the record and the kernel file of a finding. */
#include "fuzz/finding.h"

#include "base/folders.h"
#include "gate/gate.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    enum clvet_status status;
} kinds[] = {[WRONG_VALUES] = {"wrong-values", CLVET_FAIL},
             [STRAY_WRITE] = {"stray-write", CLVET_FAIL},
             [REFUSED_BUILD] = {"refused-build", CLVET_FAIL},
             [DRIVER_ERROR] = {"driver-error", CLVET_FAIL},
             [CRASH] = {"crash", CLVET_CRASH},
             [HANG] = {"hang", CLVET_TIMEOUT}};

size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static char *make_name(const char *heading, const char *essence)
{
    uint64_t hash = hash_bytes(EMPTY_HASH, essence, strlen(essence));
    return clvet_format("fuzz/%s/%08x", heading, (unsigned)((hash ^ hash >> 32) & UINT32_MAX));
}

char *name_finding(const struct finding *finding)
{
    const struct outcome *outcome = &finding->outcome;
    char *traits = describe_traits(finding->reduction.program);
    char *name = make_name(kinds[outcome->symptom].name, *outcome->cause ? outcome->cause : traits);
    free(traits);
    return name;
}

/* Consumes the name. */
static json_t *start_record(const struct finding *finding, char *name, enum clvet_status status)
{
    json_t *record =
        json_pack("{ss ss ss ss% ss}", "kind", "case", "name", name, "device",
                  finding->hunter->ground->device->id, "test", name,
                  (size_t)(strrchr(name, '/') - name), "status", clvet_status_name(status));
    free(name);
    return record;
}

static json_t *identify(const struct finding *finding)
{
    return start_record(finding, name_finding(finding), kinds[finding->outcome.symptom].status);
}

bool is_recorded(const struct finding *finding)
{
    json_t *record = identify(finding);
    bool found = find_record_like(campaign_of(finding->hunter)->journal, record) != NULL;
    json_decref(record);
    return found;
}

/* An entry for a whole kind does not count, since it says nothing of this finding. */
bool is_forgiven(const struct finding *finding)
{
    const struct campaign *campaign = campaign_of(finding->hunter);
    json_t *record = identify(finding);
    struct judged_case judged = judge_failure(campaign->scheduler.expectations, record,
                                              device_of(campaign->journal->devices, record));
    bool forgiven =
        judged.judgement != FAILED && judged.entry && has_text(record, "name", judged.entry->name);
    json_decref(record);
    return forgiven;
}

/* With several devices, a file's name has its device's id. */
static char *make_path(const struct finding *finding, const char *subfolder, const char *name)
{
    const struct campaign *campaign = campaign_of(finding->hunter);
    bool is_alone = campaign->scheduler.devices->count == 1;
    char *folder = clvet_format("%s%s", campaign->settings->repro, subfolder);
    create_folder("--repro", folder);
    char *path = clvet_format("%s/%s%s%s.cl", folder, name, is_alone ? "" : "_",
                              is_alone ? "" : finding->hunter->ground->device->id);
    for (char *at = path + strlen(folder) + 1; (at = strpbrk(at, "/-:")); at++)
        *at = '_';
    free(folder);
    return path;
}

static void write_file(const struct finding *finding, const char *path, const char *name)
{
    const struct device *device = finding->hunter->ground->device;
    char *traits = describe_traits(finding->reduction.program);
    char *remarks = clvet_format("On %s (%s, driver %s):\n%s\nTraits: %s", device->name,
                                 device->platform, device->driver, finding->outcome.reason, traits);
    struct draft draft = begin_draft(path);
    write_kernel_file(draft.file, finding->reduction.specimen, name, remarks);
    commit_draft(draft);
    free(remarks);
    free(traits);
}

void save_draft(struct finding *finding)
{
    if (!campaign_of(finding->hunter)->settings->repro)
        return;
    char *name = clvet_format("fuzz/program/%zu", finding->program_number);
    if (!finding->draft)
        finding->draft = make_path(finding, "", name);
    write_file(finding, finding->draft, name);
    free(name);
}

static void add_replay(const struct finding *finding, json_t *record, const char *path)
{
    const struct campaign *campaign = campaign_of(finding->hunter);
    char *command = clvet_format("%s --file", campaign->replay_start);
    append_shell_word(&command, path);
    clvet_append(&command, " --device %s", finding->hunter->ground->device->id);
    json_object_set_new(record, "reproducer", json_text(path));
    json_object_set_new(record, "replay", json_text(command));
    free(command);
}

static json_t *describe_finding(const struct finding *finding)
{
    const struct specimen *specimen = finding->reduction.specimen;
    char *traits = describe_traits(finding->reduction.program);
    json_t *details = json_pack(
        "{sI ss sI sI sI ss ss}", "program", (json_int_t)finding->program_number, "traits", traits,
        "lines", (json_int_t)count_lines(specimen->source), "lines_at_first",
        (json_int_t)finding->first_lines, "steps", (json_int_t)finding->try_count, "options",
        specimen->options, "source", specimen->source);
    free(traits);
    return details;
}

/* Consumes the record. A file that is there already gives way only to a fully reduced program. */
static void conclude(struct finding *finding, json_t *record, const char *subfolder,
                     bool is_reduced)
{
    struct campaign *campaign = campaign_of(finding->hunter);
    json_object_set_new(record, "finding", describe_finding(finding));
    if (campaign->settings->repro) {
        char *path = make_path(finding, subfolder, text_of(record, "name"));
        if (is_reduced || access(path, F_OK) != 0)
            write_file(finding, path, text_of(record, "name"));
        add_replay(finding, record, path);
        free(path);
    }
    add_record(campaign->journal, record);
    if (finding->draft)
        remove(finding->draft);
}

static char *describe_launch(const struct launch_range *range)
{
    size_t groups = product_of(range->groups);
    char *text =
        clvet_format("%zu %s of %zu", groups, groups == 1 ? "group" : "groups", range->local[0]);
    for (size_t i = 1; i < range->dimensions; i++)
        clvet_append(&text, "x%zu", range->local[i]);
    return text;
}

void record_finding(struct finding *finding, const char *caveat)
{
    enum { MOST_LINES_IN_A_REASON = 40 };
    const struct specimen *specimen = finding->reduction.specimen;
    json_t *record = identify(finding);
    char *traits = describe_traits(finding->reduction.program),
         *launch = describe_launch(&specimen->range);
    char *reason = clvet_format("%s\n%zu lines with %s; %s; %s", finding->outcome.reason,
                                count_lines(specimen->source), traits, launch, specimen->options);
    if (caveat)
        clvet_append(&reason, "\nnot fully reduced: %s", caveat);
    if (count_lines(specimen->source) <= MOST_LINES_IN_A_REASON)
        clvet_append(&reason, "\n%s", specimen->source);
    json_object_set_new(record, "reason", json_text(reason));
    show_trouble(&campaign_of(finding->hunter)->progress, text_of(record, "name"),
                 text_of(record, "name"), traits);
    conclude(finding, record, "", !caveat);
    free(reason);
    free(launch);
    free(traits);
}

void set_aside(struct finding *finding, const char *heading, const char *reason)
{
    json_t *record =
        start_record(finding, make_name(heading, finding->reduction.specimen->source), CLVET_SKIP);
    json_object_set_new(record, "reason", json_string(reason));
    if (*finding->outcome.reason)
        json_object_set_new(record, "notes", json_pack("[o]", json_text(finding->outcome.reason)));
    conclude(finding, record, "/set-aside", true);
}

static bool has_entry_of_kind(const struct baseline *baseline, const char *kind)
{
    return baseline && json_object_get(baseline->by_leading_part, kind);
}

bool may_be_known(const struct finding *finding)
{
    const struct campaign *campaign = campaign_of(finding->hunter);
    const struct expectations *expectations = campaign->scheduler.expectations;
    json_t *own = identify(finding), *other;
    const char *kind = text_of(own, "test"), *key;
    const struct baseline *defects =
        find_defect_list(&expectations->defects, device_of(campaign->journal->devices, own));
    bool found = has_entry_of_kind(&expectations->baseline, kind) ||
                 (expectations->accepts_known_defects && has_entry_of_kind(defects, kind));
    json_object_foreach(campaign->journal->cases, key, other) {
        found |= has_text(other, "test", kind) && has_text(other, "device", text_of(own, "device"));
    }
    json_decref(own);
    return found;
}

void record_unfinished(struct finding *finding, const char *why)
{
    if (may_be_known(finding))
        set_aside(finding, "unfinished",
                  "a failure was not reduced enough to tell it from the known ones");
    else
        record_finding(finding, why);
}
