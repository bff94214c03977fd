#include "cli/known_options.h"

#include "base/lines.h"
#include "cli/quantities.h"
#include "cli/streams.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 1024 };

const char *const command_names[] = {"devices", "list", "run",     "bench",  "tune", "stress",
                                     "fuzz",    "soak", "compare", "report", NULL};

int choose_name(const char *what, const char *const *names, const char *given)
{
    int index = find_name(names, given);
    if (index >= 0)
        return index;
    char *list = NULL;
    for (size_t i = 0; names[i]; i++)
        clvet_append(&list, "%s%s", !i ? "" : names[i + 1] ? ", " : " or ", names[i]);
    quit(WRONG_CALL, "%s must be %s, not '%s'", what, list, given);
}

static void set_tier(struct options *options, const char *text)
{
    options->job.tier = (enum clvet_tier)choose_name("--tier", tier_names, text);
}

static void set_seed(struct options *options, const char *text)
{
    if (!parse_count(text, INT64_MAX, &options->job.seed))
        quit(WRONG_CALL, "--seed must be a whole number from 0 to 2^63-1, not '%s'", text);
    options->seed_given = true;
}

void add_memory_mode(struct options *options, const char *text)
{
    int chosen = strcmp(text, "all") == 0 ? -1 : choose_name("--memory", memory_mode_names, text);
    for (int mode = 0; mode < MEMORY_MODE_COUNT; mode++)
        options->selection.memory_modes[mode] |= chosen < 0 || chosen == mode;
}

static void add_thread_count(struct options *options, const char *text)
{
    uint64_t threads;
    if (!parse_count(text, MOST_THREADS, &threads) || threads == 0)
        quit(WRONG_CALL, "--threads must be a whole number from 1 to %d, not '%s'", MOST_THREADS,
             text);
    if (options->selection.thread_count == MAX_THREAD_COUNTS)
        quit(WRONG_CALL, "--threads may be given %d times", MAX_THREAD_COUNTS);
    options->selection.threads[options->selection.thread_count++] = (unsigned)threads;
}

static void set_jobs(struct options *options, const char *text)
{
    uint64_t jobs = 0; /* for auto */
    if (strcmp(text, "auto") != 0 && (!parse_count(text, MOST_JOBS, &jobs) || jobs == 0))
        quit(WRONG_CALL, "--jobs must be auto or a whole number from 1 to %d, not '%s'", MOST_JOBS,
             text);
    options->campaign.jobs = (size_t)jobs;
}

static void set_timeout(struct options *options, const char *text)
{
    options->campaign.processes.timeout_seconds = parse_seconds("--timeout", text);
}

static void set_sampling(struct options *options, const char *text)
{
    options->campaign.sampling_seconds = parse_seconds("--sample-time", text);
}

static void set_budget(struct options *options, const char *text)
{
    options->campaign.budget_seconds = parse_seconds("--budget", text);
}

static void set_shard(struct options *options, const char *text)
{
    char *copy = clvet_format("%s", text), *rest = copy;
    char *first = trim(strsep(&rest, "/"));
    uint64_t index, count;
    if (!rest || !parse_count(trim(rest), MAX_SHARDS, &count) ||
        !parse_count(first, count, &index) || index == 0)
        quit(WRONG_CALL, "--shard takes I/N, with I from 1 to N and N up to %d, not '%s'",
             MAX_SHARDS, text);
    options->shard.index = (unsigned)index;
    options->shard.count = (unsigned)count;
    free(copy);
}

static void set_threshold(struct options *options, const char *text)
{
    options->comparison.threshold = parse_percentage("--threshold", text);
}

static void set_most_errors(struct options *options, const char *text)
{
    options->soak.most_errors = parse_limit("--max-errors", text);
}

static void set_most_crashes(struct options *options, const char *text)
{
    options->soak.most_crashes = parse_limit("--max-crashes", text);
}

static void set_most_slowdown(struct options *options, const char *text)
{
    options->soak.most_slowdown = parse_percentage("--max-slowdown", text);
}

static void set_most_celsius(struct options *options, const char *text)
{
    options->soak.most_celsius = parse_celsius("--max-temperature", text);
}

static void set_recovery(struct options *options, const char *text)
{
    options->soak.recovery_seconds = parse_seconds("--recovery", text);
}

static void set_held_memory(struct options *options, const char *text)
{
    bool is_share = strchr(text, '%') != NULL;
    options->soak.held_share = is_share ? parse_percentage("--hold", text) : 0;
    options->soak.held_bytes = is_share ? 0 : parse_bytes("--hold", text);
    if (is_share && (options->soak.held_share == 0 || options->soak.held_share >= 1))
        quit(WRONG_CALL, "--hold takes a share above 0%% and below 100%%, not '%s'", text);
}

static void print_version(struct options *unused_options, const char *unused)
{
    (void)unused_options;
    (void)unused;
    puts("clvet " CLVET_RELEASE);
    exit(finish_output(GATE_PASSED));
}

enum {
    RUNS = 1 << RUN | 1 << BENCH,
    READERS = 1 << COMPARE | 1 << REPORT,
    DEVICE_COMMANDS =
        RUNS | 1 << DEVICES | 1 << LIST | 1 << TUNE | 1 << STRESS | 1 << FUZZ | 1 << SOAK,
    ALL_COMMANDS = DEVICE_COMMANDS | READERS,
};

#define AT(member) offsetof(struct options, member)

const struct known_option known_options[] = {
    {"device", "SPEC", "An id, gpu, cpu, part of a name, or all (+)", LIST_OF_TEXTS, AT(devices)},
    {"file", "PATH", "A kernel file or a folder, in place of the suite (+)", LIST_OF_TEXTS,
     AT(kernel_files), .commands = RUNS | 1 << LIST | 1 << TUNE | 1 << STRESS | 1 << SOAK},
    {"reference-device", "SPEC", "Run reference kernels there", TEXT, AT(reference_device)},
    {"shape", "AxBxC", "Run this shape instead of the listed ones (+)", LIST_OF_TEXTS,
     AT(selection.shapes)},
    {"tier", "TIER", "How much to check: smoke, default, full or exhaustive", .parse = set_tier},
    {"seed", "N", "Choose the inputs (default 1)", .parse = set_seed},
    {"memory", "MODE", "copy (default), map, host, svm, or all (+)", .parse = add_memory_mode},
    {"threads", "N", "Threads on openmp:0; 1 is sequential (+)", .parse = add_thread_count},
    {"require", "EXTENSION", "Fail, not skip, if the device lacks it (+)", LIST_OF_TEXTS,
     AT(selection.required)},
    {"without", "EXTENSION", "Act as if the device lacked it (+)", LIST_OF_TEXTS, AT(hidden)},
    {"jobs", "N", "run, stress, fuzz: workers at once, or auto (default 1)", .parse = set_jobs,
     .commands = 1 << RUN | 1 << STRESS | 1 << FUZZ},
    {"timeout", "SECONDS", "Deadline for one case (default 60; bench 300)", .parse = set_timeout},
    {"sample-time", "SECONDS", "Most that bench samples a case (default 1; few cases 8)",
     .parse = set_sampling},
    {"budget", "TIME", "For tune, stress, fuzz, soak: 60 (default), 90m, 12h", .parse = set_budget},
    {"energy", NULL, "bench: measure joules too; tune: aim at the fewest", FLAG,
     AT(campaign.measures_energy), .commands = 1 << BENCH | 1 << TUNE | 1 << SOAK},
    {"meter", "COMMAND", "A command that prints watts, in place of a sensor", TEXT,
     AT(campaign.meter), .commands = 1 << DEVICES | 1 << BENCH | 1 << TUNE | 1 << SOAK},
    {"max-errors", "N", "soak: the errors that still pass (default 0)", .parse = set_most_errors,
     .commands = 1 << SOAK},
    {"max-crashes", "N", "soak: the same for crashes and hangs (default 0)",
     .parse = set_most_crashes, .commands = 1 << SOAK},
    {"max-slowdown", "PERCENT", "soak: fail if a case loses more of its speed",
     .parse = set_most_slowdown, .commands = 1 << SOAK},
    {"max-temperature", "C", "soak: fail if the device gets hotter", .parse = set_most_celsius,
     .commands = 1 << SOAK},
    {"recovery", "TIME", "soak: how long a device may stay dead (default 15)",
     .parse = set_recovery, .commands = 1 << SOAK},
    {"hold", "SIZE", "soak: the memory that memory_pattern fills, as 6G or 90%",
     .parse = set_held_memory, .commands = 1 << SOAK},
    {"label", "TEXT", "Name the machine or board in the records", TEXT, AT(label)},
    {"tuning", "FILE", "Use this database first; tune writes to it", TEXT, AT(tuning)},
    {"results", "FILE", "Write the records there, as JSON Lines", TEXT, AT(results),
     .commands = DEVICE_COMMANDS | 1 << REPORT},
    {"resume", NULL, "Go on from the records in that file", FLAG, AT(resume)},
    {"known-defects", NULL, "Expect what this driver version is known to get wrong", FLAG,
     AT(expectations.known_defects), .commands = ALL_COMMANDS},
    {"baseline", "FILE", "Expected failures, as name,Status lines (+)", LIST_OF_TEXTS,
     AT(expectations.baselines), .commands = ALL_COMMANDS},
    {"skips", "FILE", "Regular expressions for cases to leave out (+)", LIST_OF_TEXTS,
     AT(expectations.skips), .commands = ALL_COMMANDS},
    {"flakes", "FILE", "The same for cases that may fail (+)", LIST_OF_TEXTS,
     AT(expectations.flakes), .commands = ALL_COMMANDS},
    {"write-baseline", "FILE", "Save this run's failures as a baseline", TEXT,
     AT(report.new_baseline), .commands = RUNS | 1 << FUZZ | 1 << REPORT},
    {"shard", "I/N", "Run the I-th of N parts, counting from 1", .parse = set_shard,
     .commands = RUNS},
    {"junit", "FILE", "Write JUnit XML", TEXT, AT(report.junit),
     .commands = RUNS | 1 << FUZZ | 1 << SOAK | READERS},
    {"csv", "FILE", "Write a row for each case, with times in ms", TEXT, AT(report.csv),
     .commands = RUNS | 1 << FUZZ | 1 << SOAK | READERS},
    {"markdown", "FILE", "Write a summary for a pull request", TEXT, AT(report.markdown),
     .commands = RUNS | 1 << FUZZ | 1 << SOAK | READERS},
    {"ctest", NULL, "Print times as CTest measurements", FLAG, AT(report.ctest), .commands = RUNS},
    {"threshold", "PERCENT", "compare: the slow-down that fails (default 15%)",
     .parse = set_threshold, .commands = 1 << COMPARE},
    {"fail-on-drift", NULL, "compare: fail too if the whole device got slower", FLAG,
     AT(comparison.fail_on_drift), .commands = 1 << COMPARE},
    {"input", "NAME=FILE", "Take an input from a .npy file (+)", LIST_OF_TEXTS,
     AT(job.files.inputs)},
    {"dump", "DIR", "Save one case's buffers as <buffer>.npy", TEXT, AT(job.files.dump)},
    {"repro", "DIR", "Write a C program or a kernel file for each failure", TEXT,
     AT(campaign.repro)},
    {"repro-all", NULL, "With --repro: for cases that pass too", FLAG, AT(job.reproduces_all),
     .commands = RUNS},
    {"family", "NAME", "Check and time this kernel family only", TEXT, AT(job.family)},
    {"set", "NAME=VALUE", "Fix a kernel parameter (+)", LIST_OF_TEXTS, AT(job.assignments)},
    {"feature", "[no-]NAME", "fuzz: switch a feature of programs on or off (+)", LIST_OF_TEXTS,
     AT(features), .commands = 1 << FUZZ},
    {"no-ceilings", NULL, "bench: do not measure the device's ceilings", FLAG,
     AT(campaign.no_ceilings)},
    {"no-guards", NULL, "No guard zones, for a tool that checks addresses", FLAG,
     AT(job.no_guards)},
    {"no-fork", NULL, "One process and no deadline, for a debugger", FLAG,
     AT(campaign.processes.no_fork)},
    {"verbose", NULL, "Every case of a long run; all of a device or test", FLAG, AT(report.verbose),
     .commands = DEVICE_COMMANDS | 1 << REPORT},
    {"json", NULL, "devices, compare, report: print JSON", FLAG, AT(report.json),
     .commands = 1 << DEVICES | READERS},
    {"labels", NULL, "list: add each test's CTest labels", FLAG, AT(labels)},
    {"help", NULL, "Print this text", .parse = print_help},
    {"version", NULL, "Print the version", .parse = print_version},
};

const size_t known_option_count = CLVET_COUNT(known_options);

bool is_for_command(const struct known_option *option, enum command command)
{
    return ((option->commands ? option->commands : DEVICE_COMMANDS) >> command & 1) != 0;
}

void print_help(struct options *unused_options, const char *unused)
{
    (void)unused_options;
    (void)unused;
    puts("Usage: clvet COMMAND [PATTERN...] [OPTION...]\n"
         "       clvet compare OLD NEW [OPTION...]\n"
         "       clvet report FILE... [OPTION...]\n\n"
         "Checks kernels against a CPU reference, and times those that are right.\n\n"
         "Commands:\n"
         "  devices  List the devices and their ids\n"
         "  list     Print test names; needs no device\n"
         "  run      Check at awkward and middling shapes, with a brief timing\n"
         "  bench    Check, then time, at shapes that fill the device\n"
         "  tune     Search kernel parameters, checking every trial, and store the best\n"
         "  stress   Check random shapes and parameters, and shrink a failure\n"
         "  fuzz     Generate programs to find compiler bugs, and reduce each finding\n"
         "  soak     Run cases for hours, checking each launch; count errors, and log the sensors\n"
         "  compare  Fail if NEW has lost a case, a pass or speed that OLD had\n"
         "  report   Merge result files, judge them, and write other formats\n\n"
         "A pattern is a glob, the leading part of a name up to a /, or a case name with any "
         "shape.\n\n"
         "Options (+ may be repeated):");
    for (const struct known_option *option = known_options;
         option < known_options + known_option_count; option++)
        printf("  --%s %-*s %s\n", option->name, 20 - (int)strlen(option->name),
               option->value ? option->value : "", option->help);
    puts("\nEnvironment:\n"
         "  CLVET_DEVICE  The device, unless --device is given\n"
         "  CLVET_ARGS    Options to add to every run\n"
         "  CLVET_SYSFS   Where to look for sensors (default /sys)\n"
         "  CL_DEVICE_TYPE, CL_PLATFORM_INDEX, CL_DEVICE_INDEX  The device, as for the Khronos "
         "CTS\n"
         "  CL_CONFORMANCE_RESULTS_FILENAME  A file for results in the CTS's JSON\n\n"
         "Exit status: 0 passed, 1 failed, 2 wrong call or no such device, 77 all skipped.\n\n"
         "Examples:\n"
         "  clvet run --device gpu --jobs auto      Check everything on the first GPU\n"
         "  clvet bench matmul                      Time every variant and type of one workload\n"
         "  clvet run 'fft/*/cf32' --tier full      More shapes for some tests\n"
         "  clvet run matmul/opt/f32/33x17x65       One case\n"
         "  clvet bench saxpy.cl                    Check and time your own kernel\n"
         "  clvet tune matmul/opt/f32 --budget 120  Tune one test; later runs use the result\n"
         "  clvet stress fft --repro bug            Hunt for a failure, and write bug/repro.c\n"
         "  clvet soak memory_pattern --budget 12h  Count the upsets in most of the memory\n"
         "  clvet run --results r.jsonl --resume    Keep records; go on after an interruption\n"
         "  clvet run --shard 2/4 --results part2   Run one of four parts\n"
         "  clvet report part? --junit all.xml      Merge the parts; fail if one is missing\n"
         "  clvet compare old.jsonl new.jsonl       Gate a change on two runs of bench");
    exit(finish_output(GATE_PASSED));
}
