#include "cli/begin.h"

#include "base/folders.h"
#include "cli/expectation_checks.h"
#include "cli/file_checks.h"
#include "cli/run_record.h"
#include "cli/sensing.h"
#include "report/summary.h"
#include "schedule/patterns.h"
#include "schedule/requirements.h"
#include "schedule/wrong_calls.h"
#include "supervisor/device_choice.h"

#include <stdlib.h>

struct expectations read_expectations(const struct options *options, const struct catalog *catalog)
{
    struct expectations expectations = load_expectations(&options->expectations);
    check_baseline(&expectations.baseline, catalog);
    check_name_patterns(&expectations.skips, catalog);
    check_name_patterns(&expectations.flakes, catalog);
    return expectations;
}

static void compose_replay(struct campaign *campaign, const struct options *options)
{
    bool is_repeated = options->command == BENCH || options->command == SOAK;
    append_shell_word(&campaign->replay_start, options->command_line.items[0]);
    append_shell_word(&campaign->replay_start, command_names[is_repeated ? options->command : RUN]);
    campaign->replay_end = clvet_format("%s", "");
    if (options->command == SOAK)
        clvet_append(&campaign->replay_end, " --budget %g", options->campaign.budget_seconds);
    append_option(&campaign->replay_end, "--file", &options->kernel_files);
    if (options->reference_device) {
        clvet_append(&campaign->replay_end, " --reference-device");
        append_shell_word(&campaign->replay_end, options->reference_device);
    }
    append_option(&campaign->replay_end, "--require", &options->selection.required);
    append_option(&campaign->replay_end, "--without", &options->hidden);
}

static void announce(const struct campaign_parts *parts)
{
    json_t *chosen = json_object();
    for (size_t i = 0; i < parts->devices.count; i++) {
        const char *id = parts->devices.items[i]->id;
        json_object_set(chosen, id, json_object_get(parts->journal.devices, id));
    }
    print_devices(chosen);
    warn_of_missing_lists(&parts->expectations, chosen);
    json_decref(chosen);
}

/* Only a workload has launches to repeat. */
static void keep_workloads(struct catalog *catalog)
{
    size_t kept = 0, dropped = 0;
    const char *example = NULL;
    for (struct test *test = catalog->tests; test < catalog->tests + catalog->count; test++) {
        kept += test->selected && test->workload;
        if (test->selected && !test->workload && dropped++ == 0)
            example = test->name;
        test->selected &= test->workload != NULL;
    }
    if (kept == 0)
        quit(WRONG_CALL, "'soak' runs benchmarks, and the patterns select none");
    if (example)
        warn("%zu of the tests, such as %s, have nothing to launch, and are left out", dropped,
             example);
}

void begin_campaign(struct campaign_parts *parts, struct options *options)
{
    const struct process_settings *processes = &options->campaign.processes;
    *parts = (struct campaign_parts){.catalog = load_catalog(&options->kernel_files),
                                     .journal = begin_journal(),
                                     .discovery = {processes, &parts->journal}};
    struct campaign *campaign = &parts->campaign;
    *campaign = (struct campaign){.settings = &options->campaign,
                                  .scheduler = {&options->selection,
                                                &options->job,
                                                &parts->catalog,
                                                &parts->devices,
                                                &parts->expectations,
                                                &parts->databases,
                                                {try_loading_library, processes}},
                                  .journal = &parts->journal,
                                  .progress.budget_seconds = options->campaign.budget_seconds};
    compose_replay(campaign, options);

    select_tests(&parts->catalog, &options->patterns);
    if (options->command != RUN && options->patterns.count == 0)
        leave_out_long_checks(&parts->catalog);
    if (options->command == SOAK)
        keep_workloads(&parts->catalog);
    check_selection(&campaign->scheduler);
    parts->expectations = read_expectations(options, &parts->catalog);
    parts->databases = load_databases(options->tuning, options->command == TUNE);
    list_kernel_file_inputs(&parts->catalog.files, &options->kernel_file_inputs);
    check_files(options, parts->databases.items[OWN_DATABASE].name);
    parts->devices = choose_devices(&parts->discovery, &options->devices);
    if (options->reference_device)
        options->job.reference_device =
            choose_reference_device(&parts->discovery, options->reference_device);
    campaign->schedule = make_schedule(&campaign->scheduler);
    check_schedule(&campaign->scheduler, &campaign->schedule);
    if (options->campaign.repro)
        create_folder("--repro", options->campaign.repro);
    begin_sensing(parts, options);

    record_start(campaign, options);
    options->job.seed = (uint64_t)json_integer_value(json_object_get(parts->journal.run, "seed"));
    announce(parts);
    for (size_t i = 0; i < parts->devices.count; i++)
        check_required_extensions(&campaign->scheduler, parts->devices.items[i], &parts->journal);
}

void end_campaign(struct campaign_parts *parts)
{
    end_sensing(parts);
    record_end(&parts->campaign);
    close_journal(&parts->journal);
}

struct run_outcome outcome_of(const struct campaign_parts *parts, json_t *records)
{
    return (struct run_outcome){records, parts->journal.devices, parts->journal.incidents,
                                .partial_tests = parts->campaign.schedule.partial_tests};
}

void free_campaign(struct campaign_parts *parts)
{
    free(parts->campaign.replay_start);
    free(parts->campaign.replay_end);
    free_schedule(&parts->campaign.schedule);
    free(parts->devices.items);
    free_discovery(&parts->discovery);
    free_journal(&parts->journal);
    free_databases(&parts->databases);
    free_expectations(&parts->expectations);
    free_catalog(&parts->catalog);
}
