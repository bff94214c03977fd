#include "supervisor/case_record.h"

#include "supervisor/rates.h"

#include <stdlib.h>
#include <string.h>

json_t *find_case_record(const struct campaign *campaign, const struct test_case *test_case)
{
    json_t *identity = identify_case(test_case);
    json_t *record = find_record_like(campaign->journal, identity);
    json_decref(identity);
    return record;
}

bool is_same_place(const json_t *record, const struct job *job)
{
    return strcmp(text_of(record, "device"), job->device->id) == 0 &&
           strcmp(text_of(record, "memory"), memory_mode_names[job->memory]) == 0 &&
           number_of(record, "threads") == job->threads;
}

static bool ran_with_its_setting(const struct job *job, const json_t *report)
{
    struct setting used;
    return job->setting.family && setting_from_json(&used, job->variant, job->device, report) &&
           same_setting(used, job->setting);
}

/* A setting that did not come from the presets is spelled out, so that a replay needs no database.
 */
static void append_setting(char **command, const struct test_case *test_case, const json_t *report)
{
    const struct job *job = &test_case->job;
    if (job->insists || ran_with_its_setting(job, report)) {
        char *text = setting_as_options(job->setting);
        clvet_append(command, " %s", text);
        free(text);
        return;
    }
    if (job->settings->family)
        clvet_append(command, " --family %s", job->settings->family);
    append_option(command, "--set", &job->settings->assignments);
}

static json_t *replay_command(const struct campaign *campaign, const struct test_case *test_case,
                              const json_t *report)
{
    const struct job *job = &test_case->job;
    char *command = clvet_format("%s", campaign->replay_start);
    append_shell_word(&command, test_case->name);
    clvet_append(&command, " --device %s --seed %llu", job->device->id,
                 (unsigned long long)job->settings->seed);
    if (job->memory != MEMORY_COPY)
        clvet_append(&command, " --memory %s", memory_mode_names[job->memory]);
    if (job->threads)
        clvet_append(&command, " --threads %u", job->threads);
    if (job->api_test && job->api_test->grows_with_tier)
        clvet_append(&command, " --tier %s", tier_names[job->settings->tier]);
    if (job->settings->no_guards)
        clvet_append(&command, " --no-guards");
    if (job->variant)
        append_setting(&command, test_case, report);
    append_option(&command, "--input", &job->settings->files.inputs);
    clvet_append(&command, "%s", campaign->replay_end);
    json_t *text = json_text(command);
    free(command);
    return text;
}

/* A database entry that the schedule chose can still be beyond a built kernel's own limits. */
static json_t *describe_tuning(const struct test_case *test_case, const json_t *report)
{
    const struct job *job = &test_case->job;
    if (!job->setting.family || ran_with_its_setting(job, report))
        return json_incref(test_case->tuning);
    json_t *tuning = json_pack("{ss}", "source", "preset");
    if (strcmp(text_of(report, "family"), job->setting.family->name) == 0)
        json_object_set_new(
            tuning, "passed_over",
            json_pack("[o]", json_sprintf("an entry in %s is beyond the built kernels' own limits",
                                          text_of(test_case->tuning, "source"))));
    return tuning;
}

static void add_extensions(json_t *record, const struct test_case *test_case)
{
    if (!test_case->test) /* the probe of a ceiling */
        return;
    struct words needed = {0};
    if (test_case->test) /* a ceiling has none */
        list_needed_extensions(test_case->test, test_case->row, &needed);
    if (needed.count > 0)
        json_object_set_new(record, "extensions", json_words(&needed));
    free_words(&needed);
}

/* A reason starts with the family that failed, or with the place in a kernel file. */
static char *describe_culprit(const struct test *test, const json_t *report)
{
    const char *family = text_of(report, "family");
    if (!test || !test->file || !test->workload)
        return clvet_format("%s%s", family, *family ? " family: " : "");
    const struct file_test *own = test->workload->context;
    const struct clvet_family *reference = test->workload->reference_family;
    return clvet_format(
        "%s:%zu: %s", test->file->path, own->line,
        reference && strcmp(family, reference->name) == 0 ? "in the reference kernel, " : "");
}

/* What the name of a workload's case would tell. */
static json_t *describe_file_case(const struct job *job)
{
    if (job->api_test)
        return json_pack("{sb}", "only_built", true);
    char *shape = clvet_shape_text(&job->problem);
    json_t *fields =
        json_pack("{ss ss}", "type", clvet_type_info(job->problem.type)->name, "shape", shape);
    free(shape);
    return fields;
}

json_t *make_case_record(const struct campaign *campaign, const struct test_case *test_case,
                         enum clvet_status status, json_t *report)
{
    const struct test *test = test_case->test;
    char *reason =
        status == CLVET_PASS || test_case->obstacle ? NULL : describe_culprit(test, report);
    clvet_append(&reason, "%s", text_of(report, "reason"));

    json_t *record = identify_case(test_case);
    json_object_set_new(record, "status", json_string(clvet_status_name(status)));
    json_object_set_new(record, "reason", json_text(reason));
    free(reason);
    json_object_update_missing(record, report);
    add_extensions(record, test_case);
    if (test_case->job.api_test && test_case->job.api_test->grows_with_tier)
        json_object_set_new(record, "tier", json_string(tier_names[test_case->job.settings->tier]));
    if (test && test->file)
        json_object_update_new(record, describe_file_case(&test_case->job));
    if (test_case->tuning)
        json_object_set_new(record, "tuning", describe_tuning(test_case, report));
    if (status != CLVET_PASS) {
        json_object_del(record, "time");
        json_object_del(record, "energy");
    }
    if (status == CLVET_PASS && test_case->job.variant) {
        json_object_set_new(record, "work", describe_work(&test_case->job));
        if (test_case->job.problem.workload->measures_transfers &&
            test_case->job.effort.transfers > 0)
            add_transfers(record);
    }
    if (status != CLVET_PASS && status != CLVET_SKIP)
        json_object_set_new(record, "replay", replay_command(campaign, test_case, report));
    return record;
}

json_t *make_obstacle_record(const struct campaign *campaign, const struct test_case *test_case)
{
    json_t *report = json_pack("{so}", "reason", json_text(test_case->obstacle));
    json_t *record = make_case_record(campaign, test_case, test_case->obstacle_status, report);
    json_decref(report);
    return record;
}
