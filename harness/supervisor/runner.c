#include "supervisor/runner.h"

#include "ceilings/ceilings.h"
#include "measure/dataset.h"
#include "report/case_record.h"
#include "report/progress.h"
#include "report/results.h"
#include "schedule/heats.h"
#include "supervisor/crew.h"
#include "supervisor/turns.h"

#include <stdlib.h>

static void conclude(const struct test_case *test_case, json_t *record, void *unused)
{
    (void)unused;
    count_progress(test_case->name, has_failed(record) ? text_of(record, "status") : NULL);
    record_case(test_case, record);
}

/* Gives its data to each case that shares the reference of case `first`, or fails them all. */
static void share_reference(struct heat heat, size_t first, struct crew *crew)
{
    show_progress(heat.cases[first]->name);
    json_t *report = json_object();
    enum clvet_status status = prepare_data(crew, &heat.cases[first]->job, report);
    for (size_t i = first; i < heat.count; i++) {
        if (first_alike(heat, i) != first)
            continue;
        heat.cases[i]->job.data = heat.cases[first]->job.data;
        if (status != CLVET_PASS)
            conclude(heat.cases[i], make_case_record(heat.cases[i], status, report), NULL);
    }
    json_decref(report);
}

static void run_heat(struct heat heat, struct crew *crew, const struct ceilings *ceilings)
{
    struct turn_rules rules = {crew->devices, options.timeout_seconds, .conclude = conclude};
    if (heat.cases[0]->job.api_test) {
        run_api_case(heat.cases[0], &rules);
        return;
    }
    clear_datasets();
    for (size_t i = 0; i < heat.count; i++)
        if (first_alike(heat, i) == i)
            share_reference(heat, i, crew);

    struct entrant *entrants = clvet_allocate(heat.count, sizeof *entrants);
    for (size_t i = 0; i < heat.count; i++) {
        entrants[i] = enter(heat.cases[i], &rules);
        entrants[i].finished = !heat.cases[i]->job.data;
        attach_ceilings(ceilings, &entrants[i]);
    }
    for (size_t first = 0, count; first < heat.count; first += count) {
        count = count_that_fit(heat.cases + first, heat.count - first);
        take_turns(entrants + first, count);
    }
    free(entrants);
}

void run_schedule(struct schedule *schedule, const struct device_list *devices)
{
    size_t recorded = 0;
    struct ceilings ceilings = {0};
    for (size_t i = 0; i < schedule->count; i++) {
        recorded += find_case_record(&schedule->cases[i]) != NULL;
        if (is_pending(&schedule->cases[i]))
            plan_ceilings(&ceilings, &schedule->cases[i]);
    }
    start_progress(recorded, schedule->count);
    struct crew crew =
        hire_crew(devices, largest_datasets(schedule) + ceiling_dataset_bytes(&ceilings));
    prepare_ceilings(&ceilings, &crew);
    for (size_t next = 0; next < schedule->count;) {
        size_t first = next;
        struct heat heat = take_heat(schedule, &next);
        for (const struct test_case *one = &schedule->cases[first]; one < &schedule->cases[next];
             one++)
            if (one->obstacle && !find_case_record(one))
                conclude(one, make_obstacle_record(one), NULL);
        if (heat.count > 0)
            run_heat(heat, &crew, &ceilings);
        free(heat.cases);
    }
    finish_ceilings(&ceilings);
    end_progress();
    dismiss_crew(&crew);
}
