/* Events, markers and barriers order commands, in one queue and across several. A queue that runs
 * in order passes too, so a device that has no other kind is not skipped. */
#include "../common/specimens.h"
#include "../execution/hold.h"

enum { WORDS = 64, BYTES = WORDS * sizeof(cl_uint), TALLIES = 6, MOST_QUEUES = 4, COMMANDS = 400 };

struct graph {
    struct tally tallies[TALLIES];
    cl_event last[TALLIES]; /* to use each */
    cl_command_queue queues[MOST_QUEUES];
};

/* A launch on one buffer, or a copy of half of one into another. */
static void add_command(struct graph *graph, size_t queue_count, uint64_t bits)
{
    cl_command_queue queue = graph->queues[bits % queue_count];
    const size_t to = (bits >> 8) % TALLIES, from = (bits >> 16) % TALLIES;
    const struct tally *target = &graph->tallies[to], *source = &graph->tallies[from];
    cl_event event;
    if (from == to || bits >> 24 & 1) {
        enqueue_step(target,
                     (struct step){(cl_uint)(bits >> 32), 0, 1, queue, graph->last[to], &event});
    } else {
        CLVET_CL(clEnqueueCopyBuffer(queue, source->buffer, target->buffer, 0, BYTES / 2, BYTES / 2,
                                     2, (cl_event[]){graph->last[from], graph->last[to]}, &event));
        memcpy(target->expected + WORDS / 2, source->expected, BYTES / 2);
        graph->last[from] = event;
    }
    graph->last[to] = clvet_own_event(event);
}

/* Nothing starts until most is enqueued, so that the driver has the whole graph to get wrong. */
static void run_graph(const struct trial *t, size_t queue_count, bool out_of_order)
{
    struct graph graph;
    for (size_t i = 0; i < queue_count; i++)
        graph.queues[i] = queue_with(t->env, out_of_order ? loosest_order(t->env) : 0);
    for (size_t i = 0; i < TALLIES; i++) {
        graph.tallies[i] = warm_tally(t->env, t->env->prepared, WORDS);
        for (cl_uint step = 0; step < i; step++) /* to tell them apart */
            enqueue_step(&graph.tallies[i], (struct step){step, .group = 1});
    }
    CLVET_CL(clFinish(t->queue));
    cl_event gate = close_gate(t->env);
    for (size_t i = 0; i < TALLIES; i++)
        graph.last[i] = gate;
    for (size_t i = 0; i < COMMANDS; i++) {
        if (i == COMMANDS * 3 / 4)
            open_gate(gate, CL_COMPLETE);
        add_command(&graph, queue_count, clvet_random_bits(t->env->seed, i));
    }
    for (size_t i = 0; i < queue_count; i++)
        CLVET_CL(clFlush(graph.queues[i]));
    CLVET_CL(clWaitForEvents(TALLIES, graph.last));
    for (size_t i = 0; i < TALLIES; i++)
        expect_tally(&graph.tallies[i], "%d commands that events order", COMMANDS);
}

static void of_graphs(struct trial *t)
{
    if (is_turn(t, "out_of_order"))
        run_graph(t, 1, true);
    if (is_turn(t, "several_in_order"))
        run_graph(t, MOST_QUEUES, false);
    if (is_turn(t, "several_out_of_order"))
        run_graph(t, MOST_QUEUES, true);
}

enum fence { MARKER, OLD_MARKER, LISTED_MARKER, BARRIER, OLD_BARRIER, LISTED_BARRIER, OLD_WAIT };

/* Returns the fence's event if it is a marker, which holds back only what waits for it. */
static cl_event enqueue_fence(cl_command_queue queue, enum fence fence, cl_event held)
{
    cl_event event = NULL;
    if (fence == MARKER || fence == LISTED_MARKER)
        CLVET_CL(clEnqueueMarkerWithWaitList(queue, fence != MARKER, fence == MARKER ? NULL : &held,
                                             &event));
    else if (fence == OLD_MARKER)
        CLVET_CL(clEnqueueMarker(queue, &event));
    else if (fence == OLD_BARRIER)
        CLVET_CL(clEnqueueBarrier(queue));
    else if (fence == OLD_WAIT)
        CLVET_CL(clEnqueueWaitForEvents(queue, 1, &held));
    else
        CLVET_CL(clEnqueueBarrierWithWaitList(queue, fence != BARRIER,
                                              fence == BARRIER ? NULL : &held, NULL));
    return event ? clvet_own_event(event) : NULL;
}

/* The held launch is not the last before the fence, and a list names one of another queue. */
static void check_fence(const struct trial *t, enum fence fence)
{
    struct tally tally = warm_tally(t->env, t->env->prepared, WORDS),
                 bystander = warm_tally(t->env, t->env->prepared, WORDS);
    cl_command_queue queue = queue_with(t->env, loosest_order(t->env));
    const bool is_listed = fence == LISTED_MARKER || fence >= LISTED_BARRIER;
    cl_event held, last;
    struct hold *hold = hold_launch(&tally, is_listed ? t->queue : queue, &held);
    CLVET_CL(clFlush(t->queue));
    enqueue_step(&bystander, (struct step){1, 0, 1, queue});
    enqueue_step(&tally, (struct step){2, 0, 1, queue, enqueue_fence(queue, fence, held), &last});
    clvet_own_event(last);
    CLVET_CL(clWaitForEvents(1, &last));
    expect_held(hold, "a launch behind a marker or barrier");
    CLVET_CL(clFinish(queue));
    expect_tally(&tally, "launches on both sides of a marker or barrier");
}

static void of_fences(struct trial *t)
{
    static const char *const names[] = {"marker",      "old_marker",     "listed_marker", "barrier",
                                        "old_barrier", "listed_barrier", "old_wait"};
    for (enum fence fence = MARKER; fence <= OLD_WAIT; fence++)
        if (is_turn(t, "%s", names[fence]))
            check_fence(t, fence);
}

/* After a flush the host only looks on. */
static void check_flush(const struct trial *t)
{
    struct tally tally = warm_tally(t->env, t->env->prepared, WORDS);
    cl_event event;
    enqueue_step(&tally, (struct step){1, .group = 1, .event = &event});
    clvet_own_event(event);
    CLVET_CL(clFlush(t->queue));
    if (await_end(event) != CL_COMPLETE)
        clvet_fail_fatally("a launch that was flushed does not complete unless it is waited for");
    expect_tally(&tally, "a flush");
}

static void check_finish(const struct trial *t)
{
    struct tally tally = warm_tally(t->env, t->env->prepared, WORDS),
                 other = warm_tally(t->env, t->env->prepared, WORDS);
    cl_command_queue queue = queue_with(t->env, loosest_order(t->env));
    struct hold *hold = hold_launch(&tally, queue, NULL);
    enqueue_step(&other, (struct step){1, 0, 1, queue});
    CLVET_CL(clFinish(queue));
    expect_held(hold, "clFinish of an out-of-order queue");
    expect_tally(&tally, "clFinish");
}

static void check_wait_for_all(const struct trial *t, size_t held_place)
{
    struct tally tally = warm_tally(t->env, t->env->prepared, WORDS);
    cl_event events[] = {an_event(t), an_event(t), an_event(t)};
    struct hold *hold = hold_launch(&tally, queue_with(t->env, 0), &events[held_place]);
    CLVET_CL(clWaitForEvents(CLVET_COUNT(events), events));
    expect_held(hold, "clWaitForEvents for two queues");
}

/* OpenCL 1.0 alone must allow it. */
static void check_changed_property(struct trial *t)
{
    cl_command_queue_properties old = ~(cl_bitfield)0, now = 0;
    t->queue = queue_with(t->env, 0);
    cl_int error = clSetCommandQueueProperty(t->queue, CL_QUEUE_PROFILING_ENABLE, CL_TRUE, &old);
    CLVET_CL(clGetCommandQueueInfo(t->queue, CL_QUEUE_PROPERTIES, sizeof now, &now, NULL));
    CLVET_EXPECT(error == CL_SUCCESS ? old == 0 && now == CL_QUEUE_PROFILING_ENABLE : now == 0,
                 "clSetCommandQueueProperty gives %s for profiling, and the queue's properties go "
                 "from 0x%" PRIX64 " to 0x%" PRIX64,
                 clvet_error_name(error), (uint64_t)old, (uint64_t)now);
}

static void of_progress(struct trial *t)
{
    if (is_turn(t, "flush"))
        check_flush(t);
    if (is_turn(t, "finish_out_of_order"))
        check_finish(t);
    for (size_t place = 0; place < 3; place++)
        if (is_turn(t, "wait_for_event_%zu_of_3", place + 1))
            check_wait_for_all(t, place);
    if (is_turn(t, "changed_property"))
        check_changed_property(t);
}

#define WITH_STEPS .prepare = step_kernel, .needs.version = CLVET_VERSION(1, 2)

static const struct clvet_api_test tests[] = {
    {"api/queues/graph", WALKS(of_graphs), WITH_STEPS},
    {"api/queues/fences", WALKS(of_fences), WITH_STEPS},
    {"api/queues/progress", WALKS(of_progress), WITH_STEPS},
};

CLVET_REGISTER_API_TESTS(tests);
