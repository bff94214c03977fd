/* Turns the selected tests and devices into the list of cases, before anything runs. */
#ifndef HARNESS_SCHEDULE_SCHEDULE_H
#define HARNESS_SCHEDULE_SCHEDULE_H

#include "gate/expectations.h"
#include "libraries/presence.h"
#include "schedule/catalog.h"
#include "schedule/footprint.h"
#include "settings/database.h"

enum { MAX_THREAD_COUNTS = 16 };

/* Which cases of the selected tests the user wants. */
struct selection {
    struct words shapes;
    bool memory_modes[MEMORY_MODE_COUNT];
    unsigned threads[MAX_THREAD_COUNTS];
    size_t thread_count;
    struct words required; /* extensions */
    bool for_timing;       /* at the shapes of `bench` */
};

/* All that a schedule follows from. */
struct scheduler {
    const struct selection *selection;
    const struct job_settings *job_settings;
    struct catalog *catalog;
    const struct device_list *devices;
    const struct expectations *expectations;
    struct databases *databases;
    struct library_finder libraries;
};

struct test_case {
    const struct test *test;
    const struct clvet_case *row; /* of an API test that has cases */
    char *name;
    struct job job;
    size_t group;         /* the cases of one problem or batch share it, and stand together */
    size_t device_number; /* among the chosen devices */
    struct footprint footprint;

    char *obstacle; /* why it will not run, or NULL */
    enum clvet_status obstacle_status;
    bool is_known_hang, is_known_crash; /* by --known-defects */

    json_t *tuning; /* where the job's setting came from, for its record; may be NULL */
};

struct schedule {
    struct test_case *cases;
    size_t count;
    json_t *partial_tests; /* has the name of each test of which the user left cases out */
};

/* Quits if a shape, a file or an option does not suit the selected tests. */
struct schedule make_schedule(const struct scheduler *scheduler);
void free_schedule(struct schedule *schedule);
void free_case(struct test_case *one);

/* The shapes that the user spelled out for a benchmark: in a pattern, an option or input files. */
void list_given_shapes(const struct scheduler *scheduler, const struct test *test,
                       struct words *shapes);

/* For free(). */
char *benchmark_case_name(const struct test *test, const struct clvet_problem *problem);

/* A new record with the members that identify the case. */
json_t *identify_case(const struct test_case *one);

bool same_problem(const struct clvet_problem *a, const struct clvet_problem *b);

#endif
