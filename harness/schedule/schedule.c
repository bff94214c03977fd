#include "schedule/schedule.h"

#include "schedule/patterns.h"
#include "schedule/requirements.h"
#include "schedule/shapes.h"
#include "settings/lookup.h"

#include <stdlib.h>
#include <string.h>

static void add_words(struct words *words, const struct words *more)
{
    for (size_t i = 0; i < more->count; i++)
        add_word(words, more->items[i]);
}

void list_given_shapes(const struct scheduler *scheduler, const struct test *test,
                       struct words *shapes)
{
    const struct data_files *files = &scheduler->job_settings->files;
    add_words(shapes, &test->shapes);
    if (test->is_wanted_whole)
        add_words(shapes, &scheduler->selection->shapes);
    if (shapes->count == 0 && files->inputs.count > 0) {
        struct clvet_problem problem = {.workload = test->workload, .type = test->type};
        shape_from_inputs(files, &problem);
        char *shape = clvet_shape_text(&problem);
        add_word(shapes, shape);
        free(shape);
    }
}

char *benchmark_case_name(const struct test *test, const struct clvet_problem *problem)
{
    char *shape = clvet_shape_text(problem),
         *name = clvet_format("%s%s%s", test->name, *shape ? "/" : "", shape);
    free(shape);
    return name;
}

json_t *identify_case(const struct test_case *one)
{
    const struct job *job = &one->job;
    json_t *record =
        json_pack("{ss ss ss}", "kind", "case", "name", one->name, "device", job->device->id);
    if (one->row || (one->test && one->test->file && one->test->workload))
        json_object_set_new(record, "test", json_string(whole_name(one->test)));
    if (job->variant)
        json_object_set_new(record, "memory", json_string(memory_mode_names[job->memory]));
    if (job->threads)
        json_object_set_new(record, "threads", json_integer(job->threads));
    return record;
}

bool same_problem(const struct clvet_problem *a, const struct clvet_problem *b)
{
    return a->workload == b->workload && a->type == b->type &&
           memcmp(a->dim, b->dim, sizeof a->dim) == 0;
}

static void mark_partial(struct schedule *schedule, const struct test *test)
{
    json_object_set_new(schedule->partial_tests, whole_name(test), json_true());
}

static bool is_known_to(const struct scheduler *scheduler, const struct test_case *one,
                        enum clvet_status status)
{
    if (!scheduler->expectations->accepts_known_defects)
        return false;
    const struct device *device = one->job.device;
    json_t *record = identify_case(one);
    json_object_set_new(record, "status", json_string(clvet_status_name(status)));
    json_t *driver = json_pack("{ss ss ss}", "name", device->name, "platform", device->platform,
                               "driver", device->driver);
    bool known = find_known_defect(scheduler->expectations, record, driver) != NULL;
    json_decref(driver);
    json_decref(record);
    return known;
}

static struct test_case *append_case(const struct scheduler *scheduler, struct schedule *schedule,
                                     struct test_case one)
{
    one.job.id = schedule->count;
    one.obstacle = find_skip_rule(scheduler->expectations, one.name, whole_name(one.test));
    one.obstacle_status = CLVET_SKIP;
    if (one.obstacle)
        mark_partial(schedule, one.test);
    else
        one.obstacle = find_unmet_requirement(scheduler, &one, &one.obstacle_status);
    one.is_known_hang = !one.obstacle && is_known_to(scheduler, &one, CLVET_TIMEOUT);
    one.is_known_crash = !one.obstacle && is_known_to(scheduler, &one, CLVET_CRASH);
    schedule->cases = clvet_grow(schedule->cases, schedule->count, sizeof one);
    schedule->cases[schedule->count] = one;
    return &schedule->cases[schedule->count++];
}

static void add_api_test(const struct scheduler *scheduler, struct schedule *schedule,
                         struct test *test, struct test_case one)
{
    const struct clvet_case_list *cases = cases_of(test);
    if (cases->count == 0) {
        one.name = clvet_format("%s", test->name);
        one.group = schedule->count;
        append_case(scheduler, schedule, one);
    }
    for (size_t i = 0; i < cases->count; i++) {
        const struct clvet_case *row = &cases->items[i];
        if (!is_case_selected(test, row, scheduler->job_settings->tier))
            continue;
        if (!one.row || !test->api_test->prepare || one.row->batch != row->batch)
            one.group = schedule->count;
        one.row = row;
        one.name = clvet_format("%s/%s", test->name, row->name);
        append_case(scheduler, schedule, one);
    }
}

/* Returns false if the schedule has this very case already. */
static bool assign_group(const struct schedule *schedule, struct test_case *new_case)
{
    const struct job *job = &new_case->job;
    new_case->group = schedule->count;
    for (size_t i = schedule->count; i-- > 0;) {
        const struct job *other = &schedule->cases[i].job;
        if (other->problem.workload != job->problem.workload)
            break;
        if (!same_problem(&other->problem, &job->problem))
            continue;
        if (other->variant == job->variant && other->device == job->device &&
            other->memory == job->memory && other->threads == job->threads)
            return false;
        new_case->group = schedule->cases[i].group;
    }
    return true;
}

static void add_benchmark_case(const struct scheduler *scheduler, struct schedule *schedule,
                               struct test_case base, bool shape_was_given)
{
    if (!assign_group(schedule, &base))
        return;
    base.name = benchmark_case_name(base.test, &base.job.problem);
    struct test_case *one = append_case(scheduler, schedule, base);
    if (one->obstacle)
        return;
    one->obstacle = explain_misfit(&one->job);
    if (one->obstacle && (shape_was_given || scheduler->job_settings->assignments.count > 0))
        quit(WRONG_CALL, "%s does not fit on %s: %s", one->name, one->job.device->id,
             one->obstacle);
    if (one->obstacle)
        return;
    one->tuning = look_up_setting(scheduler->databases, &one->job);
    one->footprint = case_footprint(&one->job);
}

static void add_modes(const struct scheduler *scheduler, struct schedule *schedule,
                      struct test_case base, bool shape_was_given)
{
    const struct selection *wanted = scheduler->selection;
    const struct device *device = base.job.device;
    size_t thread_count = device->backend->runs_on_host ? wanted->thread_count : 0;
    base.job.threads = device->backend->runs_on_host ? (unsigned)device->limits.compute_units : 0;
    for (base.job.memory = 0; base.job.memory < MEMORY_MODE_COUNT; base.job.memory++) {
        for (size_t i = 0; wanted->memory_modes[base.job.memory] && i < clvet_max(thread_count, 1);
             i++) {
            base.job.threads = thread_count ? wanted->threads[i] : base.job.threads;
            add_benchmark_case(scheduler, schedule, base, shape_was_given);
        }
    }
}

static void add_benchmark(const struct scheduler *scheduler, struct schedule *schedule,
                          struct test_case base)
{
    const struct selection *wanted = scheduler->selection;
    const struct test *test = base.test;
    base.job.variant = test->variant;
    base.job.effort = wanted->for_timing ? bench_effort(1) : test->file ? file_effort : run_effort;
    base.job.problem = (struct clvet_problem){.workload = test->workload, .type = test->type};
    struct words shapes = {0};
    list_given_shapes(scheduler, test, &shapes);
    size_t given = shapes.count;
    if (test->is_wanted_whole && wanted->shapes.count == 0 &&
        scheduler->job_settings->files.inputs.count == 0)
        list_usual_shapes(&base.job, wanted->for_timing, &shapes);
    else
        mark_partial(schedule, test);
    for (size_t i = 0; i < shapes.count; i++) {
        set_shape_or_quit(&base.job.problem, shapes.items[i]);
        add_modes(scheduler, schedule, base, i < given);
    }
    free_words(&shapes);
}

static int compare_cases(const void *a, const void *b)
{
    const struct test_case *cases[] = {a, b};
    size_t keys[2][4];
    for (size_t i = 0; i < 2; i++) {
        const struct test_case *one = cases[i];
        memcpy(keys[i], (size_t[]){one->group, one->device_number, one->job.memory, one->job.id},
               sizeof keys[i]);
    }
    for (size_t k = 0; k < CLVET_COUNT(keys[0]); k++)
        if (keys[0][k] != keys[1][k])
            return keys[0][k] < keys[1][k] ? -1 : 1;
    return 0;
}

struct schedule make_schedule(const struct scheduler *scheduler)
{
    struct schedule schedule = {.partial_tests = json_object()};
    const struct catalog *catalog = scheduler->catalog;
    for (struct test *test = catalog->tests; test < catalog->tests + catalog->count; test++) {
        bool parts_with_neighbour = test > catalog->tests && test->file &&
                                    test[-1].file == test->file &&
                                    test[-1].selected != test->selected;
        if ((test->selected && !test->is_wanted_whole) || parts_with_neighbour)
            mark_partial(&schedule, test);
        for (size_t d = 0; test->selected && d < scheduler->devices->count; d++) {
            struct test_case base = {.test = test,
                                     .device_number = d,
                                     .job = {.settings = scheduler->job_settings,
                                             .device = scheduler->devices->items[d],
                                             .api_test = test->api_test}};
            if (test->api_test)
                add_api_test(scheduler, &schedule, test, base);
            else
                add_benchmark(scheduler, &schedule, base);
        }
    }
    if (schedule.cases)
        qsort(schedule.cases, schedule.count, sizeof *schedule.cases, compare_cases);
    return schedule;
}

void free_case(struct test_case *one)
{
    free(one->name);
    free(one->obstacle);
    json_decref(one->tuning);
}

void free_schedule(struct schedule *schedule)
{
    for (size_t i = 0; i < schedule->count; i++)
        free_case(&schedule->cases[i]);
    free(schedule->cases);
    json_decref(schedule->partial_tests);
}
