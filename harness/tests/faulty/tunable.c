/* Host workloads for the tuner and for stress mode. All compute y = x. Their kernel sleeps unless
 * SPEED is 8, and has there the fault that the workload is named after. */
#include <clvet/host_kernel.h>
#include <clvet/workload.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { X, Y, N, SPEED, FAULT };
enum { FASTEST = 8, BENCH_LENGTH = 4096, THRESHOLD = 700 };
enum fault { SOUND, WRONG, WRONG_AT_EDGES, CRASH, HANG, WRONG_PAST_THRESHOLD, FAULT_COUNT };

static const char *const names[FAULT_COUNT] = {"tunable",       "tunable_wrong", "tunable_edges",
                                               "tunable_crash", "tunable_hang",  "tunable_large"};

static size_t faults[FAULT_COUNT];

static void generate(const struct clvet_data *data)
{
    clvet_fill_uniform(data, X, 1, 2);
}

static void reference(const struct clvet_data *data)
{
    size_t bytes = data->problem.dim[0] * sizeof(double);
    memcpy(data->values[Y], data->values[X], bytes);
    memset(data->bounds[Y], 0, bytes);
}

/* The file that FAULTY_METER names says that the fastest setting takes far the most power. */
static void draw_power(size_t speed)
{
    static size_t drawn_at;
    const char *path = getenv("FAULTY_METER");
    FILE *file = path && speed != drawn_at ? fopen(path, "w") : NULL;
    if (file) {
        fprintf(file, "%g\n", speed == FASTEST ? 1e9 : speed == 4 ? 1 : 10);
        fclose(file);
    }
    drawn_at = speed;
}

static void copy_slowly(const union clvet_host_argument *argument)
{
    size_t n = argument[N].index, speed = argument[SPEED].index;
    enum fault fault = speed == FASTEST ? (enum fault)argument[FAULT].index : SOUND;
    draw_power(speed);
    if (fault == CRASH)
        abort();
    if (fault == HANG)
        pause();
    if (n == BENCH_LENGTH && speed != FASTEST)
        usleep(30000);
    bool underfills = fault == WRONG || (fault == WRONG_AT_EDGES && n % 2 == 1) ||
                      (fault == WRONG_PAST_THRESHOLD && n >= THRESHOLD);
    memcpy(argument[Y].buffer, argument[X].buffer, (n - underfills) * sizeof(float));
}

static void plan(struct clvet_plan *plan)
{
    struct clvet_step step = {
        .kernel = "copy_slowly",
        .arguments = {clvet_buffer(X), clvet_buffer(Y), clvet_index(plan->problem.dim[0]),
                      clvet_index(plan->parameter[0]),
                      clvet_index(*(const size_t *)plan->problem.workload->context)},
    };
    clvet_launch(plan, step);
}

static bool is_valid(const struct clvet_plan *plan)
{
    return plan->parameter[0] != 3;
}

static const struct clvet_family family = {
    "sleepy", CLVET_HOST, .parameters = {{"SPEED", {1, 2, 3, 4, FASTEST}, .preset = 1}},
    .valid = is_valid, .plan = plan};

__attribute__((constructor)) static void register_workloads(void)
{
    static const struct clvet_host_kernel kernel = {"copy_slowly", CLVET_F32, copy_slowly};
    clvet_register_host_kernel(&kernel);
    for (size_t fault = 0; fault < FAULT_COUNT; fault++) {
        faults[fault] = fault;
        struct clvet_workload workload = {
            .name = names[fault],
            .dimensions = {"N"},
            .types = {CLVET_F32},
            .buffers = {{"x", CLVET_INPUT, {"N"}}, {"y", CLVET_OUTPUT, {"N"}}},
            .shapes = {.smoke = {"33"}, .standard = {"5003"}, .bench = {"4096"}},
            .generate = generate,
            .reference = reference,
            .variants = {{"opt", {&family}}},
            .context = &faults[fault],
        };
        clvet_register_workload(&workload);
    }
}
