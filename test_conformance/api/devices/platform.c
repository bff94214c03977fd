/* The platform's lists, its extension functions, and its timers. */
#include "../common/answers.h"
#include "../common/refusals.h"
#include "../common/specimens.h"

#include <poll.h>

static bool has_device(struct devices devices, cl_device_id device)
{
    for (size_t i = 0; i < devices.count; i++)
        if (devices.items[i] == device)
            return true;
    return false;
}

static void check_platform_listed(const struct trial *t)
{
    cl_uint count = 0;
    CLVET_CL(clGetPlatformIDs(0, NULL, &count));
    cl_platform_id *platforms = clvet_own_memory(clvet_allocate(count, sizeof(cl_platform_id)));
    CLVET_CL(clGetPlatformIDs(count, platforms, NULL));
    while (count > 0 && platforms[count - 1] != platform_of(t->env))
        count--;
    CLVET_EXPECT(count > 0, "clGetPlatformIDs does not list CL_DEVICE_PLATFORM");
}

static void check_types(const struct trial *t)
{
    const struct devices all = devices_of_type(t->env, CL_DEVICE_TYPE_ALL);
    for (cl_device_type type = CL_DEVICE_TYPE_CPU; type <= CL_DEVICE_TYPE_ACCELERATOR; type *= 2) {
        const struct devices some = devices_of_type(t->env, type);
        for (size_t i = 0; i < some.count; i++) {
            cl_device_type own = 0;
            CLVET_DEVICE_INFO(some.items[i], CL_DEVICE_TYPE, &own);
            CLVET_EXPECT(own & type && has_device(all, some.items[i]),
                         "clGetDeviceIDs lists for the type 0x%X a device that is of another, or "
                         "is not among all devices",
                         (unsigned)type);
        }
    }
}

static void check_default(const struct trial *t)
{
    const struct devices chosen = devices_of_type(t->env, CL_DEVICE_TYPE_DEFAULT);
    CLVET_EXPECT(chosen.count == 1 &&
                     has_device(devices_of_type(t->env, CL_DEVICE_TYPE_ALL), chosen.items[0]),
                 "the platform lists %u default devices, and must list one of its own",
                 chosen.count);
}

static void check_context_of_type(const struct trial *t, cl_device_type type)
{
    const intptr_t properties[] = {CL_CONTEXT_PLATFORM, (intptr_t)platform_of(t->env), 0};
    cl_int error;
    cl_context context = clCreateContextFromType(properties, type, NULL, NULL, &error);
    CLVET_CL_ERROR(error, "clCreateContextFromType");
    size_t bytes;
    const cl_device_id *devices = answer_to(
        (struct question){{CONTEXT_INFO, clvet_own_context(context)}, NAMED(CL_CONTEXT_DEVICES)},
        &bytes);
    CLVET_EXPECT(bytes > 0, "the context has no devices");
    for (size_t i = 0; i < bytes / sizeof(cl_device_id); i++)
        CLVET_EXPECT(has_device(devices_of_type(t->env, type), devices[i]),
                     "the context has a device that clGetDeviceIDs does not list for its type");
    const struct clvet_environment *env = environment_on(t->env, context, devices[0]);
    uint8_t copy[SPECIMEN_BYTES] = {0};
    clvet_read_buffer(env, clvet_create_buffer(env, sizeof copy, t->host), sizeof copy, copy);
    clvet_expect_same_bytes(copy, t->host, sizeof copy, "a buffer in that context");
}

static void of_lists(struct trial *t)
{
    const char *unknown = "clNoSuchFunctionKHR";
    if (is_turn(t, "listed"))
        check_platform_listed(t);
    if (is_turn(t, "device_types"))
        check_types(t);
    if (is_turn(t, "default_device"))
        check_default(t);
    if (is_turn(t, "context_from_type/default"))
        check_context_of_type(t, CL_DEVICE_TYPE_DEFAULT);
    if (is_turn(t, "context_from_type/own"))
        check_context_of_type(t, clvet_query_number(t->env, CL_DEVICE_TYPE) &
                                     ~(cl_device_type)CL_DEVICE_TYPE_DEFAULT);
    if (is_turn(t, "unknown_function/of_any_platform"))
        CLVET_EXPECT(!clGetExtensionFunctionAddress(unknown), "%s has an address", unknown);
    t->since = CLVET_VERSION(1, 2);
    if (is_turn(t, "unknown_function/of_this_platform"))
        CLVET_EXPECT(!clGetExtensionFunctionAddressForPlatform(platform_of(t->env), unknown),
                     "%s has an address", unknown);
    t->since = CLVET_VERSION(2, 1);
    if (is_turn(t, "required_spirv")) {
        require_applicable(clvet_device_version(t->device) != CLVET_VERSION(3, 0));
        CLVET_EXPECT(strstr(clvet_query_text(t->env, CL_DEVICE_IL_VERSION), "SPIR-V_"),
                     "CL_DEVICE_IL_VERSION lacks SPIR-V, which this version of OpenCL requires");
    }
}

static cl_device_id timed_device(const struct trial *t)
{
    const struct question resolution = {{PLATFORM_INFO, platform_of(t->env)},
                                        NAMED(CL_PLATFORM_HOST_TIMER_RESOLUTION)};
    CLVET_REQUIRE(number_answer(resolution, sizeof(cl_ulong)),
                  "the platform does not relate the device's timer to the host's");
    return t->device;
}

enum timer { DEVICE_TIMER, HOST_TIMER, HOST_ALONE, TIMER_COUNT };

struct reading {
    uint64_t before, after; /* by clvet's own clock */
    cl_ulong times[TIMER_COUNT];
};

static struct reading read_timers(const struct trial *t)
{
    struct reading reading = {.before = clvet_now_ns()};
    CLVET_CL(NEWER(clGetDeviceAndHostTimer)(timed_device(t), &reading.times[DEVICE_TIMER],
                                            &reading.times[HOST_TIMER]));
    CLVET_CL(NEWER(clGetHostTimer)(t->device, &reading.times[HOST_ALONE]));
    reading.after = clvet_now_ns();
    return reading;
}

/* Of 2%, and 1 ms for the coarsest timer: clvet's own limits, as in api/profiling. */
static void check_rate(const struct trial *t, enum timer timer)
{
    const struct reading first = read_timers(t);
    poll(NULL, 0, 50);
    const struct reading second = read_timers(t);
    const double span = (double)(int64_t)(second.times[timer] - first.times[timer]),
                 least = (double)(second.before - first.after),
                 most = (double)(second.after - first.before);
    CLVET_EXPECT(span >= 0.98 * least - 1e6 && span <= 1.02 * most + 1e6,
                 "the timer advanced by %.0f ns in a pause of %.0f to %.0f", span, least, most);
}

static void expect_between(cl_ulong before, cl_ulong time, cl_ulong after, const char *what)
{
    CLVET_EXPECT((double)(int64_t)(time - before) >= -1e6 &&
                     (double)(int64_t)(after - time) >= -1e6,
                 "%s is %" PRIu64 ", and must lie between the %" PRIu64 " and %" PRIu64
                 " of clGetDeviceAndHostTimer around it",
                 what, (uint64_t)time, (uint64_t)before, (uint64_t)after);
}

static void check_time_base(const struct trial *t, bool of_events)
{
    const struct reading first = read_timers(t);
    const struct question start = {{PROFILING_INFO, an_event(t)},
                                   NAMED(CL_PROFILING_COMMAND_START)};
    const struct reading second = read_timers(t);
    if (of_events)
        expect_between(first.times[DEVICE_TIMER], number_answer(start, sizeof(cl_ulong)),
                       second.times[DEVICE_TIMER], start.name);
    else
        expect_between(first.times[HOST_TIMER], first.times[HOST_ALONE], second.times[HOST_TIMER],
                       "clGetHostTimer");
}

static void of_timers(struct trial *t)
{
    static const char *const names[] = {"device", "host", "host_alone"};
    cl_ulong time;
    for (enum timer timer = DEVICE_TIMER; timer < TIMER_COUNT; timer++)
        if (is_turn(t, "rate/%s", names[timer]))
            check_rate(t, timer);
    if (is_turn(t, "base/events"))
        check_time_base(t, true);
    if (is_turn(t, "base/host"))
        check_time_base(t, false);
    REFUSES(t, "null_device", CL_INVALID_DEVICE, NEWER(clGetHostTimer)(NULL, &time));
    REFUSES(t, "null_time", CL_INVALID_VALUE, NEWER(clGetHostTimer)(timed_device(t), NULL));
    REFUSES(t, "null_device", CL_INVALID_DEVICE,
            NEWER(clGetDeviceAndHostTimer)(NULL, &time, &time));
    REFUSES(t, "null_device_time", CL_INVALID_VALUE,
            NEWER(clGetDeviceAndHostTimer)(timed_device(t), NULL, &time));
    REFUSES(t, "null_host_time", CL_INVALID_VALUE,
            NEWER(clGetDeviceAndHostTimer)(timed_device(t), &time, NULL));
}

static const struct clvet_api_test tests[] = {
    {"api/devices/platform", WALKS(of_lists)},
    {"api/devices/timers", WALKS(of_timers), .needs.version = CLVET_VERSION(2, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
