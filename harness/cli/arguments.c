#include "cli/arguments.h"

#include "cli/known_options.h"

#include <clvet/opencl.h>

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void apply(struct options *options, const struct known_option *option, const char *value)
{
    if (option->value && !*value)
        quit(WRONG_CALL, "--%s needs a value, %s", option->name, option->value);
    const char *equals = option->value ? strchr(value, '=') : NULL;
    if (option->value && strchr(option->value, '=') && (!equals || equals == value || !equals[1]))
        quit(WRONG_CALL, "--%s takes %s, not '%s'", option->name, option->value, value);
    void *member = (char *)options + option->offset;
    if (option->kind == FLAG)
        *(bool *)member = true;
    else if (option->kind == TEXT)
        *(const char **)member = value;
    else if (option->kind == LIST_OF_TEXTS)
        add_word(member, value);
    else
        option->parse(options, value);
}

static _Noreturn void quit_at_unknown_option(const char *word, const char *origin)
{
    char *name = clvet_format("%s", word + strspn(word, "-"));
    name[strcspn(name, "=")] = '\0';
    const struct known_option *nearest = known_options;
    size_t least = SIZE_MAX;
    for (const struct known_option *option = known_options;
         option < known_options + known_option_count; option++) {
        bool abbreviates = strncmp(option->name, name, strlen(name)) == 0;
        size_t distance = abbreviates ? 0 : edit_distance(name, option->name);
        nearest = distance < least ? option : nearest;
        least = clvet_min(least, distance);
    }
    quit(WRONG_CALL, "unknown option '%s'%s. Did you mean --%s? 'clvet --help' lists all.", word,
         origin, nearest->name);
}

struct parsed {
    struct words operands, option_names;
};

/* Applies the options among the words. `words[0]` is passed over. */
static struct parsed parse_words(struct options *options, int count, char **words,
                                 const char *origin)
{
    struct parsed parsed = {0};
    struct option *table = clvet_allocate(known_option_count + 1, sizeof *table);
    for (size_t i = 0; i < known_option_count; i++)
        table[i] =
            (struct option){known_options[i].name,
                            known_options[i].value ? required_argument : no_argument, NULL, 0};
    optind = opterr = 0;
    for (int at = 1, index = 0, found;
         (found = getopt_long(count, words, "-:h", table, &index)) != -1; at = optind) {
        /* An abbreviation would break as soon as a later option shared it. */
        bool in_full =
            found == 0 && strcspn(words[at], "=") == 2 + strlen(known_options[index].name);
        if (in_full) {
            apply(options, &known_options[index], optarg);
            add_word(&parsed.option_names, known_options[index].name);
        } else if (found == 1) {
            add_word(&parsed.operands, optarg);
        } else if (found == 'h') {
            print_help(options, NULL);
        } else if (found == ':') {
            quit(WRONG_CALL, "%s%s needs a value", words[at], origin);
        } else {
            quit_at_unknown_option(words[at], origin);
        }
    }
    for (int i = optind; i < count; i++)
        add_word(&parsed.operands, words[i]);
    free(table);
    return parsed;
}

static void parse_environment(struct options *options)
{
    const char *line = getenv("CLVET_ARGS");
    if (line && !split_words(&options->command_line, line))
        quit(WRONG_CALL, "a quote in CLVET_ARGS is not closed");
    struct parsed parsed = parse_words(options, (int)options->command_line.count,
                                       options->command_line.items, " in CLVET_ARGS");
    if (parsed.operands.count > 0)
        quit(WRONG_CALL, "CLVET_ARGS may hold options only, not '%s'", parsed.operands.items[0]);
    free_words(&parsed.option_names);
}

/* CLVET_ARGS reaches every command, so there an option for another one is dropped, not refused. */
static void reject_foreign_options(struct options *options, const struct words *typed)
{
    for (size_t i = 0; i < known_option_count; i++) {
        const struct known_option *option = &known_options[i];
        if (is_for_command(option, options->command))
            continue;
        if (contains_word(typed, option->name))
            quit(WRONG_CALL, "'%s' does not take --%s", command_names[options->command],
                 option->name);
        void *member = (char *)options + option->offset;
        if (option->kind == FLAG)
            *(bool *)member = false;
        if (option->kind == TEXT)
            *(const char **)member = NULL;
    }
}

/* CTest writes "id:opencl_1,slots:1", since its ids cannot hold a colon. */
static void take_device_from_ctest(struct options *options)
{
    const char *allocation = getenv("CTEST_RESOURCE_GROUP_0_CLVET_DEVICES");
    if (!allocation || strncmp(allocation, "id:", strlen("id:")) != 0)
        return;
    if (options->devices.count > 0)
        quit(WRONG_CALL, "CTest chooses the device from its pool, so --device cannot be given");
    allocation += strlen("id:");
    char *id = clvet_format("%.*s", (int)strcspn(allocation, ","), allocation);
    char *separator = strrchr(id, '_');
    if (separator)
        *separator = ':';
    add_word(&options->devices, id);
    free(id);
}

static void complete_files(struct options *options)
{
    const char *cts_results = getenv("CL_CONFORMANCE_RESULTS_FILENAME");
    bool judges_cases =
        options->command == RUN || options->command == BENCH || options->command == REPORT;
    if (judges_cases && cts_results && *cts_results)
        options->report.cts_results = cts_results;
    if (options->command == COMPARE && options->files.count != 2)
        quit(WRONG_CALL, "'compare' takes two result files, OLD and NEW; "
                         "'clvet report FILE... --results MERGED' makes one of several");
    if (options->command == REPORT && options->files.count == 0)
        quit(WRONG_CALL, "'report' takes one or more result files");
    if (options->job.reproduces_all && !options->campaign.repro)
        quit(WRONG_CALL, "--repro-all needs --repro DIR");
    if (options->resume && !options->results)
        quit(WRONG_CALL, "--resume needs --results FILE");
}

static double default_timeout(struct options *options)
{
    if (options->command == STRESS) /* so that a hang leaves some of the budget */
        return fmin(fmax(options->campaign.budget_seconds / 3, 10), 60);
    if (options->command == FUZZ)
        return fmin(fmax(options->campaign.budget_seconds / 20, 10), 60);
    return options->command == BENCH ? 300 : 60;
}

/* "auto" has left 0. */
static void settle_jobs(struct campaign_settings *campaign, enum command command)
{
    if (command != RUN && command != STRESS && command != FUZZ)
        campaign->jobs = 1;
    if (campaign->jobs > 1 && campaign->processes.no_fork)
        quit(WRONG_CALL, "--no-fork runs one process, so it cannot have several --jobs");
    if (campaign->jobs == 0)
        campaign->jobs =
            campaign->processes.no_fork ? 1 : clvet_min(clvet_processor_count(), MOST_JOBS);
}

static void complete_options(struct options *options)
{
    complete_files(options);
    take_device_from_ctest(options);
    if ((options->command == DEVICES || options->command == FUZZ) &&
        options->kernel_files.count > 0)
        quit(WRONG_CALL, "'%s' takes no kernel file", command_names[options->command]);
    if (options->command == DEVICES && options->patterns.count > 0)
        quit(WRONG_CALL, "'devices' takes no pattern, and '%s' is given",
             options->patterns.items[0]);
    if ((options->command == TUNE || options->command == STRESS) &&
        (options->job.files.inputs.count > 0 || options->job.files.dump))
        quit(WRONG_CALL, "--input and --dump are for run and bench");
    settle_jobs(&options->campaign, options->command);
    if (options->command != RUN && options->command != BENCH)
        options->shard = (struct shard){0};
    if (options->command == SOAK && options->patterns.count + options->kernel_files.count == 0)
        quit(WRONG_CALL,
             "'soak' takes the cases to run, as in: soak matmul/opt/f32 memory_pattern");
    if (options->command == SOAK && options->job.files.dump)
        quit(WRONG_CALL, "--dump is for run and bench");
    if (options->campaign.meter && (options->command == BENCH || options->command == TUNE) &&
        !options->campaign.measures_energy)
        warn("--meter is not used without --energy");
    options->selection.for_timing =
        options->command == BENCH || options->command == TUNE || options->command == SOAK;
    if (options->campaign.processes.timeout_seconds == 0)
        options->campaign.processes.timeout_seconds = default_timeout(options);
    if (options->command == BENCH) /* only that repays the seconds that it takes */
        options->job.planning_seconds = options->campaign.processes.timeout_seconds / 4;
    if (!memchr(options->selection.memory_modes, true, sizeof options->selection.memory_modes))
        add_memory_mode(options, options->command == STRESS ? "all" : "copy");
    for (size_t i = 0; i < options->hidden.count; i++)
        clvet_hide_extension(options->hidden.items[i]);
}

void parse_arguments(struct options *options, int argc, char **argv)
{
    *options = (struct options){
        .job = {.seed = 1, .tier = CLVET_DEFAULT_TIER},
        .campaign = {.jobs = 1, .budget_seconds = 60},
        .soak = {.most_slowdown = NAN, .most_celsius = NAN, .recovery_seconds = 15},
        .comparison.threshold = 0.15};
    add_word(&options->command_line, argv[0]);
    parse_environment(options);
    for (int i = 1; i < argc; i++)
        add_word(&options->command_line, argv[i]);

    struct parsed parsed = parse_words(options, argc, argv, "");
    struct words operands = parsed.operands;
    if (operands.count == 0)
        quit(WRONG_CALL, "a command is missing. 'clvet --help' lists them, with examples.");
    options->command = (enum command)choose_name("the command", command_names, operands.items[0]);
    for (size_t i = 1; i < operands.count; i++)
        add_word(reads_result_files(options)              ? &options->files
                 : is_kernel_file_name(operands.items[i]) ? &options->kernel_files
                                                          : &options->patterns,
                 operands.items[i]);
    reject_foreign_options(options, &parsed.option_names);
    free_words(&parsed.option_names);
    free_words(&operands);
    complete_options(options);
}
