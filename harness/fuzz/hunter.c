#include "fuzz/hunter.h"

#include "base/clock.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct launch_order make_order(const struct hunter *hunter, const struct specimen *packed)
{
    return (struct launch_order){hunter->ground->device, packed,
                                 !campaign_of(hunter)->scheduler.job_settings->no_guards,
                                 .log = hunter->log ? fileno(hunter->log) : -1};
}

static enum clvet_status prepare(const struct hunter *hunter, worker_task *task, json_t *report)
{
    struct launch_order order = make_order(hunter, NULL);
    return run_task(worker_of(hunter), task, &order, sizeof order,
                    &(double){fmax(timeout_of(campaign_of(hunter)), 10)}, report);
}

/* A process's first build can take as long as ten others, which must not count against a program.
 * Any trouble in it comes again with the program. */
static void warm_up(const struct hunter *hunter, json_t *report)
{
    double start = seconds_used();
    if (!hunter->ground->cannot_warm_up && prepare(hunter, warm_up_task, report) != CLVET_PASS)
        hunter->ground->cannot_warm_up = true;
    hunter->ground->warm_up_seconds = seconds_used() - start;
}

void survey_ground(const struct hunter *hunter)
{
    struct ground *ground = hunter->ground;
    const struct clvet_limits *limits = &ground->device->limits;
    json_t *report = json_pack("{ss}", "reason", "generated programs need an OpenCL device");
    bool is_opencl = strcmp(ground->device->backend->name, "opencl") == 0;
    enum clvet_status status = is_opencl ? prepare(hunter, ask_abilities_task, report) : CLVET_SKIP;
    if (status != CLVET_PASS) {
        json_object_set_new(report, "status", json_string(clvet_status_name(status)));
        ground->obstacle = report;
        return;
    }
    struct ground_rules *rules = &ground->rules;
    const json_t *standards = json_object_get(report, "standards");
    rules->standard_count = clvet_min(json_array_size(standards), MOST_STANDARDS);
    for (size_t i = 0; i < rules->standard_count; i++)
        rules->standards[i] = (unsigned)json_integer_value(json_array_get(standards, i));
    rules->has_longs = has_flag(report, "longs");
    rules->has_doubles = device_has_extension(ground->device, "cl_khr_fp64");
    rules->has_sub_group_extension = device_has_extension(ground->device, "cl_khr_subgroups");
    rules->has_sub_groups = rules->has_sub_group_extension ||
                            (clvet_has_word(ground->device->features, "__opencl_c_subgroups") &&
                             !clvet_is_extension_hidden("cl_khr_subgroups"));
    /* Without features to list, a device has OpenCL C 2.0 whole or not at all. */
    rules->has_work_groups =
        !*ground->device->features ||
        clvet_has_word(ground->device->features, "__opencl_c_work_group_collective_functions");
    warm_up(hunter, report);
    double group_size = number_of(report, "group_size");
    rules->group_size =
        group_size >= 1 ? (size_t)fmin(group_size, (double)limits->group_size) : limits->group_size;
    memcpy(rules->group_extents, limits->group_extents, sizeof rules->group_extents);
    /* Every full profile has 32 KiB, and a compiler may want some for itself. */
    rules->local_bytes = (size_t)fmin((double)limits->local_bytes, 32768) / 2;
    json_decref(report);
}

/* The start of what the driver has printed since the last call. */
static void take_log(const struct hunter *hunter, char *text, size_t size)
{
    int log = hunter->log ? fileno(hunter->log) : -1;
    ssize_t count = pread(log, text, size - 1, 0);
    text[count < 0 ? 0 : count] = '\0';
    if (count > 0 && ftruncate(log, 0) == 0)
        lseek(log, 0, SEEK_SET);
}

static void find_cause(struct outcome *outcome)
{
    static const char *const signs[] = {
        "Assertion", "UNREACHABLE", "LLVM ERROR", "undefined symbol",
        "panicked",  "error:",      "fatal"};
    const char *found = NULL;
    for (size_t i = 0; i < CLVET_COUNT(signs) && !found; i++)
        found = strstr(outcome->reason, signs[i]);
    size_t length = 0;
    while (found && *found && *found != '\n') {
        size_t span = *found == ' ' ? 1 : strcspn(found, " \n");
        bool is_path = memchr(found, '/', span) != NULL;
        for (; span > 0; span--, found++)
            if (!is_path && !isdigit((unsigned char)*found) && length + 1 < sizeof outcome->cause)
                outcome->cause[length++] = *found;
    }
}

static enum symptom read_symptom(enum clvet_status status, const json_t *report)
{
    double said = number_of(report, "symptom");
    if (status == CLVET_FAIL)
        return said >= WRONG_VALUES && said <= HANG ? (enum symptom)said : DRIVER_ERROR;
    return status == CLVET_CRASH ? CRASH : status == CLVET_TIMEOUT ? HANG : NO_SYMPTOM;
}

struct patience usual_patience(const struct hunter *hunter)
{
    enum { ENOUGH_TO_KNOW = 5 };
    const struct ground *ground = hunter->ground;
    double seconds = timeout_of(campaign_of(hunter));
    if (ground->passed_count >= ENOUGH_TO_KNOW)
        seconds = fmin(seconds, seconds / 4 + 10 * ground->usual_seconds);
    return (struct patience){seconds, seconds / 4};
}

struct outcome try_specimen(const struct hunter *hunter, const struct specimen *specimen,
                            struct patience patience)
{
    const struct campaign *campaign = campaign_of(hunter);
    json_t *report = json_object();
    if (!worker_of(hunter)->running)
        warm_up(hunter, report);
    json_object_clear(report);

    /* A deadline runs as if the jobs shared one processor. */
    double jobs = (double)campaign->settings->jobs, start = seconds_used();
    double seconds = patience.seconds * fmax(jobs / (double)clvet_processor_count(), 1);
    bool is_cut_short = !patience.may_overrun && seconds_left_in_budget(campaign) < seconds;
    seconds = (is_cut_short ? seconds_left_in_budget(campaign) : seconds) / jobs;
    struct launch_order order =
        make_order(hunter, pack_specimen(specimen, hunter->slot->datasets.start));
    order.most_running_seconds = worker_of(hunter)->is_thread ? INFINITY : patience.running_seconds;
    enum clvet_status status =
        run_task(worker_of(hunter), launch_task, &order, sizeof order, &seconds, report);

    struct outcome outcome = {read_symptom(status, report),
                              status != CLVET_SKIP && !(status == CLVET_TIMEOUT && is_cut_short),
                              (enum stage)number_of(report, "stage"),
                              (int)number_of(report, "wrong_launches"),
                              (int)number_of(report, "wrong_buffer"),
                              seconds_used() - start};
    char log[sizeof outcome.reason / 2];
    take_log(hunter, log, sizeof log);
    snprintf(outcome.reason, sizeof outcome.reason, "%.990s%s%s", text_of(report, "reason"),
             *log ? "\n" : "", log);
    if (status == CLVET_PASS)
        fputs(log, stderr);
    if (outcome.symptom >= REFUSED_BUILD && outcome.symptom <= CRASH)
        find_cause(&outcome);
    json_decref(report);
    return outcome;
}

void end_hunter(struct hunter *hunter)
{
    close_slot(hunter->slot);
    if (hunter->log)
        fclose(hunter->log);
}
