#include "cli/run_record.h"

#include "records/resuming.h"

#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>

static bool is_search(const struct options *options)
{
    return options->command == TUNE || options->command == STRESS || options->command == FUZZ ||
           options->command == SOAK;
}

/* What changes the meaning of a record without changing its identity. */
static json_t *describe_settings(const struct options *options)
{
    const struct job_settings *job = &options->job;
    return json_pack(
        "{ss so so so so so sb sb}", "command", command_names[options->command], "--require",
        json_words(&options->selection.required), "--without", json_words(&options->hidden),
        "--family", json_text(job->family ? job->family : ""), "--set",
        json_words(&job->assignments), "--input", json_words(&job->files.inputs), "--no-guards",
        job->no_guards, "--energy", options->campaign.measures_energy && options->command != SOAK);
}

static json_t *describe_machine(const struct options *options)
{
    struct utsname host = {0};
    uname(&host);
    return json_pack("{so so*}", "host", json_text(host.nodename), "label",
                     options->label ? json_text(options->label) : NULL);
}

static json_t *describe_devices(const struct campaign *campaign, const struct options *options)
{
    json_t *devices = json_array();
    for (size_t i = 0; i < campaign->scheduler.devices->count; i++) {
        json_t *device = device_to_json(campaign->scheduler.devices->items[i]);
        json_object_update_new(device, describe_machine(options));
        if (campaign->monitor)
            json_object_set(device, "sensors", json_array_get(campaign->monitor->sensors, i));
        json_array_append_new(devices, device);
    }
    return devices;
}

static json_t *describe_run(const struct options *options)
{
    char started[32];
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){time(NULL)}));
    return json_pack("{ss si ss so so ss so so}", "kind", "run", "format", RESULT_FORMAT, "version",
                     CLVET_RELEASE, "seed",
                     options->seed_given ? json_integer((json_int_t)options->job.seed)
                                         : json_null(),
                     "command_line", json_words(&options->command_line), "started", started,
                     "settings", describe_settings(options), "input_hashes",
                     hash_inputs(&options->job.files, &options->kernel_file_inputs));
}

/* A resumed run may select other cases than the file's last plan did. */
static void record_other_plan(struct campaign *campaign, const json_t *run)
{
    const struct schedule *schedule = &campaign->schedule;
    struct selection_size size = {json_object_get(run, "selection"), schedule->count,
                                  json_object_size(campaign->journal->cases)};
    json_t *unselected = json_copy(campaign->journal->cases);
    for (size_t i = 0; i < schedule->count; i++) {
        json_t *identity = identify_case(&schedule->cases[i]);
        char *key = identity_key(identity), *whole_key = whole_test_key(identity);
        size.pending += json_object_del(unselected, key) != 0;
        if (whole_key)
            json_object_del(unselected, whole_key);
        free(whole_key);
        free(key);
        json_decref(identity);
    }
    size.covers_file = json_object_size(unselected) == 0;
    json_decref(unselected);
    json_t *plan = revise_plan(campaign->journal->plan, size);
    if (plan) {
        json_object_set(plan, "partial_tests", json_object_get(run, "partial_tests"));
        add_record(campaign->journal, plan);
    }
}

static void record_searching(struct campaign *campaign, bool searching)
{
    if (has_flag(campaign->journal->plan, "searching") != searching)
        add_record(campaign->journal, json_pack("{ss sb}", "kind", "plan", "searching", searching));
}

void record_start(struct campaign *campaign, const struct options *options)
{
    struct schedule *schedule = &campaign->schedule;
    /* What a shard leaves out, a merge brings back. */
    json_t *partial_tests = json_copy(schedule->partial_tests);
    json_t *shard = options->shard.count > 0 ? keep_shard(schedule, options->shard) : NULL;
    json_t *run = describe_run(options), *devices = describe_devices(campaign, options);
    json_object_update_new(run, describe_machine(options));
    if (options->command == SOAK)
        json_object_set_new(run, "limits", describe_limits(&options->soak));
    json_object_update_new(run, is_search(options)
                                    ? json_pack("{sb}", "searching", true)
                                    : json_pack("{so* sI so sO}", "shard", shard, "planned_cases",
                                                (json_int_t)schedule->count, "selection",
                                                fingerprint_cases(schedule), "partial_tests",
                                                partial_tests));
    open_journal(campaign->journal,
                 (struct journal_start){options->results, options->resume, json_incref(run),
                                        devices, options->job.seed});
    if (is_search(options))
        record_searching(campaign, true);
    else
        record_other_plan(campaign, run);
    json_decref(partial_tests);
    json_decref(run);
}

void record_end(struct campaign *campaign)
{
    record_searching(campaign, false);
}
