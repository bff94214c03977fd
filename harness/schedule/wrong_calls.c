#include "schedule/wrong_calls.h"

#include "base/folders.h"
#include "schedule/shapes.h"

#include <stdlib.h>

/* Adds the variant's family names, and NAME=VALUE for every value of their parameters. */
static void list_choices(const struct clvet_variant *variant, struct words *choices)
{
    for (size_t f = 0; f < CLVET_MAX_FAMILIES && variant->families[f]; f++) {
        const struct clvet_family *family = variant->families[f];
        add_word(choices, family->name);
        for (size_t p = 0; p < clvet_parameter_count(family); p++) {
            const struct clvet_parameter *parameter = &family->parameters[p];
            for (size_t v = 0; v < clvet_parameter_value_count(parameter); v++) {
                char *pair = clvet_format("%s=%zu", parameter->name, parameter->values[v]);
                add_word(choices, pair);
                free(pair);
            }
        }
    }
}

void check_selection(const struct scheduler *scheduler)
{
    const struct job_settings *settings = scheduler->job_settings;
    const struct catalog *catalog = scheduler->catalog;
    struct words choices = {0};
    for (const struct test *test = catalog->tests; test < catalog->tests + catalog->count; test++) {
        if (!test->selected || !test->workload)
            continue;
        struct words shapes = {0};
        struct clvet_problem problem = {.workload = test->workload, .type = test->type};
        list_given_shapes(scheduler, test, &shapes);
        for (size_t i = 0; i < shapes.count; i++)
            set_shape_or_quit(&problem, shapes.items[i]);
        free_words(&shapes);
        list_choices(test->variant, &choices);
    }

    const char *hint = "'clvet list --verbose PATTERN' prints the families and their parameters";
    if (settings->family && !contains_word(&choices, settings->family))
        quit(WRONG_CALL, "no selected test has a kernel family '%s'; %s", settings->family, hint);
    for (size_t i = 0; i < settings->assignments.count; i++)
        if (!contains_word(&choices, settings->assignments.items[i]))
            quit(WRONG_CALL, "no selected test allows --set %s; %s", settings->assignments.items[i],
                 hint);
    free_words(&choices);
}

static void check_files(const struct data_files *files, const struct schedule *schedule)
{
    if (files->dump && (schedule->count != 1 || schedule->cases[0].job.api_test))
        quit(WRONG_CALL,
             "--dump saves one benchmark case, and this selects %zu cases; name one in "
             "full, as in matmul/opt/f32/33x17x65, on one device",
             schedule->count);
    for (size_t i = 0; i < schedule->count && files->inputs.count > 0; i++) {
        const struct test_case *one = &schedule->cases[i];
        if (one->job.api_test)
            quit(WRONG_CALL, "--input is for benchmarks, and %s is selected", one->name);
        if (i == 0 || one->group != one[-1].group)
            check_inputs(files, &one->job.problem);
    }
    if (files->dump)
        create_folder("--dump", files->dump);
}

void check_schedule(const struct scheduler *scheduler, const struct schedule *schedule)
{
    const struct catalog *catalog = scheduler->catalog;
    bool wants_benchmark = false;
    for (size_t i = 0; i < catalog->count; i++)
        wants_benchmark |=
            catalog->tests[i].selected && catalog->tests[i].workload && !catalog->tests[i].file;
    if (schedule->count == 0 && wants_benchmark)
        quit(WRONG_CALL,
             "the selected tests list no shapes for this command; give one with --shape");
    if (schedule->count == 0)
        warn("the selected tests have no cases in the %s tier",
             tier_names[scheduler->job_settings->tier]);
    check_files(&scheduler->job_settings->files, schedule);
}
