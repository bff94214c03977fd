/* An object that is released lives on while a command needs it. */
#include "../common/specimens.h"
#include "../execution/tally.h"

#include <poll.h>

enum { WORDS = 64, BYTES = WORDS * sizeof(cl_uint) };

/* What is released while a chain of launches is on its way. */
enum early_release { BUFFER, KERNEL_AND_PROGRAM, QUEUE, EVENTS };

static void release_early(const struct trial *t, enum early_release what)
{
    enum { STEPS = 50 };
    struct tally tally = create_tally(t->env, NULL, WORDS);
    cl_mem result = tally.buffer;
    cl_int error = CL_SUCCESS;
    cl_command_queue queue =
        what == QUEUE ? clCreateCommandQueue(t->context, t->device, 0, &error) : t->queue;
    CLVET_CL_ERROR(error, "clCreateCommandQueue");
    tally.kernel = what == KERNEL_AND_PROGRAM ? NULL : a_kernel(t, "take_step");
    const size_t scope = clvet_owned_count();
    if (what == KERNEL_AND_PROGRAM)
        tally.kernel = step_kernel(t->env);
    if (what == BUFFER)
        tally.buffer = clvet_create_buffer(t->env, BYTES, tally.expected);
    cl_event last = NULL;
    for (cl_uint step = 0; step < STEPS; step++) {
        cl_event before = last;
        enqueue_step(&tally, (struct step){step, 0, 1, queue, before, &last});
        if (before)
            clvet_own_event(before);
    }
    if (what == BUFFER)
        CLVET_CL(clEnqueueCopyBuffer(queue, tally.buffer, result, 0, 0, BYTES, NO_EVENTS));
    clvet_release_owned_after(scope);
    if (what == QUEUE) /* which must flush it */
        CLVET_CL(clReleaseCommandQueue(queue));
    clvet_create_buffer(t->env, BYTES, t->host); /* takes the place of what was freed too soon */
    if (what == QUEUE && await_end(last) != CL_COMPLETE)
        clvet_fail_fatally("the commands of a queue that was released do not complete");
    CLVET_CL(clWaitForEvents(1, &last));
    clvet_own_event(last);
    tally.buffer = result;
    expect_tally(&tally, "launches whose objects were released at once");
}

static void release_device(void *device)
{
    CLVET_CL(clReleaseDevice(device));
}

/* A driver's own threads may be done with a command only a moment after the host is. That is a
 * race, so there are many rounds. */
static void release_sub_devices(const struct trial *t)
{
    enum { BUDGET_NS = 300000000 };
    require_partition(t->env, CL_DEVICE_PARTITION_EQUALLY);
    const intptr_t half = (intptr_t)clvet_query_number(t->env, CL_DEVICE_MAX_COMPUTE_UNITS) / 2;
    for (const uint64_t start = clvet_now_ns(); clvet_now_ns() - start < BUDGET_NS;) {
        const size_t scope = clvet_owned_count();
        const struct devices parts =
            partition(t->device, (const intptr_t[]){CL_DEVICE_PARTITION_EQUALLY, half, 0});
        for (size_t i = 0; i < parts.count; i++)
            clvet_own(parts.items[i], release_device);
        const struct clvet_environment *env =
            environment_on(t->env, context_for(parts.items, 1), parts.items[0]);
        uint8_t copy[BYTES] = {0};
        clvet_read_buffer(env, clvet_create_buffer(env, BYTES, t->host), BYTES, copy);
        clvet_expect_same_bytes(copy, t->host, BYTES, "a read on a sub-device");
        clvet_release_owned_after(scope);
    }
    poll(NULL, 0, 20);
}

static void of_early_releases(struct trial *t)
{
    static const char *const names[] = {"buffer", "kernel_and_program", "queue", "events"};
    for (enum early_release what = BUFFER; what <= EVENTS; what++)
        if (is_turn(t, "%s", names[what]))
            release_early(t, what);
    t->since = CLVET_VERSION(1, 2);
    t->tier = CLVET_FULL_TIER;
    if (is_turn(t, "sub_device"))
        release_sub_devices(t);
}

static const struct clvet_api_test tests[] = {
    {"api/objects/released_in_use", WALKS(of_early_releases), .prepare = prepare_specimens},
};

CLVET_REGISTER_API_TESTS(tests);
