/* The commands that read result files. */
#include "cli/commands.h"

#include "cli/begin.h"
#include "cli/file_checks.h"
#include "records/completeness.h"
#include "report/comparison_table.h"
#include "report/formats.h"
#include "report/summary.h"

static struct expectations begin_reading(const struct options *options)
{
    struct catalog catalog = load_catalog(&options->kernel_files);
    struct expectations expectations = read_expectations(options, &catalog);
    free_catalog(&catalog);
    check_files(options, NULL);
    return expectations;
}

static void add_gaps(struct collection *collection, bool one_shard_will_do)
{
    json_t *gaps = find_gaps(collection->parts, one_shard_will_do), *gap;
    size_t i;
    json_array_foreach(gaps, i, gap) {
        warn("%s", text_of(gap, "reason"));
        json_array_append(collection->incidents, gap);
    }
    json_decref(gaps);
}

/* Two runs of the same shard can be compared by themselves. */
static struct collection collect_side(char *const *path)
{
    struct collection collection = collect_results(path, 1, condense_for_comparison);
    add_gaps(&collection, true);
    return collection;
}

enum exit_status compare_command(struct options *options)
{
    struct expectations expectations = begin_reading(options);
    struct collection old = collect_side(&options->files.items[0]);
    struct collection new = collect_side(&options->files.items[1]);
    if (json_object_size(old.cases) == 0)
        quit(WRONG_CALL, "%s has no cases, so there is nothing to compare with",
             options->files.items[0]);
    warn_of_missing_lists(&expectations, new.devices);
    struct digest digest = compare_results(&old, &new, &expectations, options->comparison);
    if (options->report.json)
        write_json(stdout, &digest);
    else
        print_comparison(&digest);
    write_exports(&options->report, &digest);
    free_digest(&digest);
    free_collection(&new);
    free_collection(&old);
    free_expectations(&expectations);
    return digest.status;
}

static bool has_timed_run(const json_t *runs)
{
    size_t i;
    const json_t *run;
    json_array_foreach(runs, i, run) {
        const json_t *settings = json_object_get(run, "settings");
        if (has_text(settings, "command", command_names[BENCH]) ||
            has_text(settings, "command", command_names[SOAK]))
            return true;
    }
    return false;
}

enum exit_status report_command(struct options *options)
{
    struct expectations expectations = begin_reading(options);
    struct collection collection =
        collect_results(options->files.items, options->files.count, NULL);
    add_gaps(&collection, false);
    if (options->results)
        write_collection(options->results, &collection);
    if (!options->report.json)
        print_devices(collection.devices);
    warn_of_missing_lists(&expectations, collection.devices);
    struct run_outcome run = {list_outcomes(&collection), collection.devices, collection.incidents,
                              collection.warnings, list_partial_tests(collection.parts)};
    enum exit_status status =
        present_run(&options->report, &expectations, run, has_timed_run(collection.runs));
    json_decref(run.records);
    json_decref(run.partial_tests);
    free_collection(&collection);
    free_expectations(&expectations);
    return status;
}
