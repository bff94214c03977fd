/* An object lives while the application or another object needs it, and no longer. */
#include "../common/answers.h"
#include "../common/specimens.h"

#include <poll.h>

enum { WORDS = 64, BYTES = WORDS * sizeof(cl_uint) };

static cl_int change_count(struct subject subject, bool up)
{
    void *object = subject.object;
    switch (subject.getter) {
    case DEVICE_INFO:
        return up ? clRetainDevice(object) : clReleaseDevice(object);
    case CONTEXT_INFO:
        return up ? clRetainContext(object) : clReleaseContext(object);
    case QUEUE_INFO:
        return up ? clRetainCommandQueue(object) : clReleaseCommandQueue(object);
    case MEMORY_INFO:
        return up ? clRetainMemObject(object) : clReleaseMemObject(object);
    case PROGRAM_INFO:
        return up ? clRetainProgram(object) : clReleaseProgram(object);
    case KERNEL_INFO:
        return up ? clRetainKernel(object) : clReleaseKernel(object);
    default:
        return up ? clRetainEvent(object) : clReleaseEvent(object);
    }
}

/* A count may include the driver's own references, so only its changes are judged. */
static void expect_counted(struct subject subject, cl_uint query, const char *name, uint64_t step)
{
    enum { RETAINS = 300 }; /* more than a byte holds */
    const struct question question = {subject, query, name};
    const uint64_t first = number_answer(question, sizeof(cl_uint));
    for (size_t i = 0; i < RETAINS; i++)
        CLVET_CL_ERROR(change_count(subject, true), "a retain");
    const uint64_t peak = number_answer(question, sizeof(cl_uint));
    CLVET_EXPECT(peak == first + step * RETAINS,
                 "%s goes from %" PRIu64 " to %" PRIu64 " in %d retains, and must go to %" PRIu64,
                 name, first, peak, RETAINS, first + step * RETAINS);
    for (size_t i = 0; i < RETAINS; i++)
        CLVET_CL_ERROR(change_count(subject, false), "a release");
    const uint64_t last = number_answer(question, sizeof(cl_uint));
    CLVET_EXPECT(last == first,
                 "%s goes from %" PRIu64 " to %" PRIu64 " in as many releases as retains", name,
                 first, last);
}

static cl_device_id a_sub_device(const struct trial *t)
{
    require_partition(t->env, CL_DEVICE_PARTITION_EQUALLY);
    return partition(t->device, (const intptr_t[]){CL_DEVICE_PARTITION_EQUALLY, 1, 0}).items[0];
}

static void of_counts(struct trial *t)
{
    if (is_turn(t, "context"))
        expect_counted(OF(CONTEXT_INFO, context_for(&t->device, 1)),
                       NAMED(CL_CONTEXT_REFERENCE_COUNT), 1);
    if (is_turn(t, "queue"))
        expect_counted(OF(QUEUE_INFO, queue_with(t->env, 0)), NAMED(CL_QUEUE_REFERENCE_COUNT), 1);
    if (is_turn(t, "buffer"))
        expect_counted(OF(MEMORY_INFO, buffer_with(t->env, 0, BYTES, NULL)),
                       NAMED(CL_MEM_REFERENCE_COUNT), 1);
    if (is_turn(t, "program"))
        expect_counted(OF(PROGRAM_INFO, unbuilt_program(t)), NAMED(CL_PROGRAM_REFERENCE_COUNT), 1);
    if (is_turn(t, "kernel"))
        expect_counted(OF(KERNEL_INFO, a_kernel(t, "take_step")), NAMED(CL_KERNEL_REFERENCE_COUNT),
                       1);
    t->since = CLVET_VERSION(1, 2);
    if (is_turn(t, "event"))
        expect_counted(OF(EVENT_INFO, user_event(t->env)), NAMED(CL_EVENT_REFERENCE_COUNT), 1);
    if (is_turn(t, "root_device"))
        expect_counted(OF(DEVICE_INFO, t->device), NAMED(CL_DEVICE_REFERENCE_COUNT), 0);
    if (is_turn(t, "sub_device"))
        expect_counted(OF(DEVICE_INFO, a_sub_device(t)), NAMED(CL_DEVICE_REFERENCE_COUNT), 1);
}

/* Static, since a faulty driver may call at any time, even after the case has ended. */
static struct {
    atomic_int count;
    void *objects[4];
    int marks[4];
} deaths;

static int marks[] = {0, 1, 2};

static void note_death(void *object, const int *mark)
{
    int place = deaths.count % 4;
    deaths.objects[place] = object;
    deaths.marks[place] = *mark;
    deaths.count++;
}

static void CL_CALLBACK buffer_died(cl_mem buffer, void *mark)
{
    note_death(buffer, mark);
}

static void CL_CALLBACK context_died(cl_context context, void *mark)
{
    note_death(context, mark);
}

/* Returns the mark for clvet_release_owned_after. */
static size_t begin_scope(void)
{
    deaths.count = 0;
    return clvet_owned_count();
}

static void expect_alive(const char *why)
{
    poll(NULL, 0, 5);
    if (deaths.count > 0)
        clvet_fail_fatally("a destructor callback came although %s", why);
}

/* The callbacks were set in the order of `marks`. */
static void expect_deaths(int count, const void *object)
{
    int seen = await_count(&deaths.count, count);
    if (seen != count)
        clvet_fail_fatally("%d destructor callbacks came after the last release, and %d were set",
                           seen, count);
    for (int i = 0; i < count; i++) {
        CLVET_EXPECT(deaths.marks[i] == count - 1 - i,
                     "destructor callback %d came in place %d, and they must come newest first",
                     deaths.marks[i] + 1, i + 1);
        CLVET_EXPECT(deaths.objects[i] == object, "a destructor callback got another object");
    }
}

static cl_mem watched_buffer(const struct trial *t, size_t callbacks, cl_mem_flags flags)
{
    cl_mem buffer = buffer_with(t->env, flags, BYTES, t->host);
    for (size_t i = 0; i < callbacks; i++)
        CLVET_CL(clSetMemObjectDestructorCallback(buffer, buffer_died, &marks[i]));
    return buffer;
}

static cl_context watched_context(const struct trial *t, size_t callbacks)
{
    cl_context context = context_for(&t->device, 1);
    for (size_t i = 0; i < callbacks; i++)
        CLVET_CL(NEWER(clSetContextDestructorCallback)(context, context_died, &marks[i]));
    return context;
}

/* Makes the subject outlive the scope, which the watched object must then do too. */
static void expect_kept_by(struct subject keeper, size_t scope, const void *watched,
                           const char *why)
{
    CLVET_CL_ERROR(change_count(keeper, true), "a retain");
    clvet_release_owned_after(scope);
    expect_alive(why);
    CLVET_CL_ERROR(change_count(keeper, false), "a release");
    expect_deaths(1, watched);
}

static void check_buffer_order(const struct trial *t)
{
    const size_t scope = begin_scope();
    cl_mem buffer = watched_buffer(t, 3, CL_MEM_USE_HOST_PTR);
    clvet_release_owned_after(scope);
    expect_deaths(3, buffer);
}

static void check_retained_buffer(const struct trial *t)
{
    const size_t scope = begin_scope();
    cl_mem buffer = watched_buffer(t, 1, CL_MEM_COPY_HOST_PTR);
    expect_kept_by(OF(MEMORY_INFO, buffer), scope, buffer, "the buffer was retained");
}

static void check_parent_buffer(const struct trial *t)
{
    const size_t scope = begin_scope();
    cl_mem buffer = watched_buffer(t, 1, CL_MEM_COPY_HOST_PTR);
    expect_kept_by(OF(MEMORY_INFO, part_of(buffer, 0, 0, 4)), scope, buffer,
                   "a sub-buffer was left");
}

static void check_released_argument(const struct trial *t)
{
    cl_kernel kernel = ready_kernel(t);
    const size_t scope = begin_scope();
    cl_mem buffer = watched_buffer(t, 1, CL_MEM_USE_HOST_PTR);
    CLVET_SET_ARGUMENT(kernel, 0, buffer);
    clvet_run_kernel(t->env, kernel, WORDS, 1);
    clvet_release_owned_after(scope);
    expect_deaths(1, buffer);
}

static const struct {
    const char *name;
    void (*check)(const struct trial *t);
} buffer_rules[] = {{"newest_first", check_buffer_order},
                    {"retained", check_retained_buffer},
                    {"kept_by_sub_buffer", check_parent_buffer},
                    {"not_kept_by_kernel", check_released_argument}};

static void check_context_order(const struct trial *t)
{
    const size_t scope = begin_scope();
    cl_context context = watched_context(t, 3);
    clvet_release_owned_after(scope);
    expect_deaths(3, context);
}

static const struct {
    const char *name;
    enum getter getter;
} keepers[] = {{"queue", QUEUE_INFO},
               {"buffer", MEMORY_INFO},
               {"program", PROGRAM_INFO},
               {"event", EVENT_INFO}};

static void check_kept_context(const struct trial *t, size_t keeper)
{
    const size_t scope = begin_scope();
    const struct trial *in = trial_in(t, watched_context(t, 1), t->device);
    void *objects[] = {in->queue, a_buffer(in), unbuilt_program(in), user_event(in->env)};
    CLVET_CL(clSetUserEventStatus(objects[3], CL_COMPLETE));
    expect_kept_by(OF(keepers[keeper].getter, objects[keeper]), scope, in->context,
                   "an object of the context was left");
}

/* The end of one context must not harm another, which shows when that is released in its turn. */
static void check_all_in_turn(const struct trial *t)
{
    const struct trial *in = trial_in(t, context_for(&t->device, 1), t->device);
    for (size_t i = 0; i < CLVET_COUNT(buffer_rules); i++)
        buffer_rules[i].check(in);
    check_context_order(t);
    for (size_t i = 0; i < CLVET_COUNT(keepers); i++)
        check_kept_context(t, i);
}

/* After several of these in one process, NVIDIA's driver can hang or abort in a later context's
 * release. That is for `in_turn` to find, so each case is the last of its process. */
static void of_destructors(struct trial *t)
{
    t->since = CLVET_VERSION(1, 1);
    for (size_t i = 0; i < CLVET_COUNT(buffer_rules); i++) {
        if (is_turn(t, "buffer/%s", buffer_rules[i].name))
            buffer_rules[i].check(t);
    }
    t->since = CLVET_VERSION(3, 0);
    if (is_turn(t, "context/newest_first"))
        check_context_order(t);
    for (size_t i = 0; i < CLVET_COUNT(keepers); i++)
        if (is_turn(t, "context/kept_by_%s", keepers[i].name))
            check_kept_context(t, i);
    t->tier = CLVET_FULL_TIER;
    if (is_turn(t, "in_turn"))
        check_all_in_turn(t);
    if (t->env)
        clvet_allow_unwinding(false);
}

static const struct clvet_api_test tests[] = {
    {"api/objects/reference_counts", WALKS(of_counts)},
    {"api/objects/destructors", WALKS(of_destructors)},
};

CLVET_REGISTER_API_TESTS(tests);
