#include "fuzz/launch_task.h"

#include "backends/backend.h"
#include "worker/canary.h"
#include "worker/channel.h"
#include "worker/open_device.h"

#include <clvet/checks.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct session {
    const struct launch_order *order;
    const struct backend *backend;
    struct clvet_environment env;
    cl_kernel kernel;
    struct buffer *buffers; /* for each argument */
};

/* No program comes twice, so a driver's cache would only fill the disk. Oclgrind is there to check
 * programs as they are written: its optimiser drops accesses, and makes types that it cannot run.
 */
static struct clvet_environment open_device(const struct launch_order *order)
{
    setenv("POCL_KERNEL_CACHE", "0", false);
    setenv("CUDA_CACHE_DISABLE", "1", false);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", false);
    setenv("OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable", false);
    use_device(order->device);
    return order->device->backend->environment();
}

void ask_abilities_task(const void *order)
{
    static const unsigned standards[] = {11, 12, 20, 30};
    struct clvet_environment env = open_device(order);
    clvet_require_compiler(&env);
    json_t *offered = json_array();
    unsigned newest = 0;
    for (size_t i = 0; i < CLVET_COUNT(standards); i++) {
        if (clvet_supports_c_version(env.device,
                                     CLVET_VERSION(standards[i] / 10, standards[i] % 10)))
            json_array_append_new(offered, json_integer(newest = standards[i]));
    }
    bool has_work_groups =
        newest == 20 ||
        (newest > 20 &&
         clvet_has_c_feature(env.device, "__opencl_c_work_group_collective_functions"));
    report_fields(json_pack(
        "{so sb sb sb sb}", "standards", offered, "longs", clvet_supports_int64(&env), "doubles",
        is_extension_available(env.device, "cl_khr_fp64"), "sub_groups",
        is_extension_available(env.device, "cl_khr_subgroups"), "work_groups", has_work_groups));
    CLVET_REQUIRE(newest > 0, "the device has no OpenCL C 1.1");
    clvet_release_owned();
}

static void if_it_fails_blame(enum symptom symptom)
{
    report_fields(json_pack("{si}", "symptom", symptom));
}

static _Thread_local int own_stderr = -1;

static void divert_output(int log)
{
    if (log < 0)
        return;
    own_stderr = dup(STDERR_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
}

static void end_session(const void *unused)
{
    (void)unused;
    finish_device();
    clvet_release_owned();
    if (own_stderr < 0)
        return;
    dup2(own_stderr, STDOUT_FILENO);
    dup2(own_stderr, STDERR_FILENO);
    close(own_stderr);
    own_stderr = -1;
}

static _Thread_local struct {
    cl_program program;
    cl_kernel kernel;
} soiling;

void end_launches_task(const void *unused)
{
    (void)unused;
    if (soiling.kernel) {
        CLVET_CL(clReleaseKernel(soiling.kernel));
        CLVET_CL(clReleaseProgram(soiling.program));
    }
    soiling.kernel = NULL;
}

/* A group leaves its local memory to the next on its compute unit, so a few for each will do. */
static void soil_local_memory(const struct session *session, cl_uint junk)
{
    const struct device *device = session->order->device;
    static const char source[] =
        "kernel void soil(volatile local uint *cells, uint count, uint junk)"
        "{ for (uint i = 0; i < count; i++) cells[i] = junk * (i + 1); }";
    if (!soiling.kernel)
        soiling.kernel =
            clvet_build_kernel(session->env.context, &soiling.program, source, "soil", "");
    cl_kernel kernel = soiling.kernel;
    size_t bytes =
        clvet_min(2 * session->order->specimen->local_bytes, device->limits.local_bytes / 2);
    cl_uint words = (cl_uint)(bytes / sizeof junk);
    CLVET_CL(clSetKernelArg(kernel, 0, bytes, NULL));
    CLVET_SET_ARGUMENT(kernel, 1, words);
    CLVET_SET_ARGUMENT(kernel, 2, junk);
    clvet_run_kernel(&session->env, kernel, 4 * device->limits.compute_units, 1);
}

struct owned_buffer {
    const struct backend *backend;
    struct buffer buffer;
};

static void release_buffer(void *object)
{
    struct owned_buffer *owned = object;
    owned->backend->release(&owned->buffer);
    free(owned);
}

static void set_argument(struct session *session, cl_uint position)
{
    const struct kernel_argument *argument = &session->order->specimen->arguments[position];
    size_t bytes = bytes_of_argument(argument);
    if (argument->space != GLOBAL) {
        CLVET_CL(clSetKernelArg(session->kernel, position, bytes, argument->before));
        return;
    }
    struct buffer *buffer = &session->buffers[position];
    size_t guard_bytes = session->order->has_guards ? (size_t)sysconf(_SC_PAGESIZE) : 0;
    *buffer = (struct buffer){MEMORY_COPY, guard_bytes, bytes};
    session->backend->allocate(buffer);
    struct owned_buffer *owned = clvet_allocate(1, sizeof *owned);
    *owned = (struct owned_buffer){session->backend, *buffer};
    clvet_own(owned, release_buffer);
    CLVET_CL(clSetKernelArg(session->kernel, position, sizeof(cl_mem), &buffer->body));
}

static void *contents_before(const struct session *session, size_t position, enum zone zone)
{
    if (zone == BODY)
        return session->order->specimen->arguments[position].before;
    size_t bytes = zone_bytes(&session->buffers[position], zone);
    void *contents = clvet_own_memory(clvet_allocate(bytes + sizeof(uint32_t), 1));
    fill_canary((struct canary){CLVET_F32, position % 16, zone}, contents,
                bytes + sizeof(uint32_t));
    return contents;
}

static void upload_zone(const struct session *session, size_t position, enum zone zone)
{
    session->backend->transfer(&session->buffers[position], zone, TO_DEVICE,
                               contents_before(session, position, zone));
}

static void *download_zone(const struct session *session, size_t position, enum zone zone)
{
    const struct buffer *buffer = &session->buffers[position];
    void *contents = clvet_own_memory(clvet_allocate(zone_bytes(buffer, zone), 1));
    session->backend->transfer(buffer, zone, FROM_DEVICE, contents);
    return contents;
}

/* The worker goes on, since a new one can cost ten builds. Whatever it finds later is checked in a
 * fresh process. */
static void check_guard(const struct session *session, size_t position, enum zone zone)
{
    if (memcmp(download_zone(session, position, zone), contents_before(session, position, zone),
               zone_bytes(&session->buffers[position], zone)) == 0)
        return;
    if_it_fails_blame(STRAY_WRITE);
    clvet_fail("the kernel wrote %s '%s'", zone == FRONT_GUARD ? "before" : "past the end of",
               session->order->specimen->arguments[position].name.text);
}

/* Returns what is wrong with the buffer, which the case owns, or NULL. */
static char *compare_buffer(const struct session *session, size_t position)
{
    const struct kernel_argument *argument = &session->order->specimen->arguments[position];
    const void *actual = download_zone(session, position, BODY);
    enum element element = argument->type.element;
    size_t width = argument->type.width, count = argument->length * width, wrong = 0, first = 0;
    for (size_t i = count; i-- > 0;) {
        if (!same_lane(element, actual, argument->after, i)) {
            wrong++;
            first = i;
        }
    }
    if (wrong == 0)
        return NULL;
    char *text = clvet_format("%s[%zu]", argument->name.text, first / width);
    if (width > 1)
        clvet_append(&text, ".s%zx", first % width);
    clvet_append(&text, " is %s, not %s; %zu of %zu values are wrong",
                 (char *)clvet_own_memory(describe_lane(element, actual, first)),
                 (char *)clvet_own_memory(describe_lane(element, argument->after, first)), wrong,
                 count);
    report_fields(json_pack("{si}", "wrong_buffer", argument->variable));
    return clvet_own_memory(text);
}

static bool await_status(cl_event event, cl_int wanted, double most_seconds)
{
    enum { PAUSE_MICROSECONDS = 500 };
    for (uint64_t start = clvet_now_ns(); 1e-9 * (double)(clvet_now_ns() - start) < most_seconds;) {
        cl_int status;
        CLVET_CL(
            clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
        if (status <= wanted)
            return true;
        usleep(PAUSE_MICROSECONDS);
    }
    return false;
}

/* A GPU's driver may never say that a kernel is running, so this is for CPUs. */
static void watch_launch(const struct session *session, cl_event event)
{
    CLVET_CL(clFlush(session->env.queue));
    clvet_phase("waiting for the kernel to start");
    report_fields(json_pack("{si}", "stage", AWAITING_START));
    await_status(event, CL_RUNNING, INFINITY);
    clvet_phase("running the kernel");
    report_fields(json_pack("{si}", "stage", RUNNING));
    if (await_status(event, CL_COMPLETE, session->order->most_running_seconds))
        return;
    if_it_fails_blame(HANG);
    clvet_fail_fatally("the kernel was still running after %g s",
                       session->order->most_running_seconds);
}

static void run_kernel(const struct session *session)
{
    const struct launch_range *range = &session->order->specimen->range;
    size_t global[3];
    for (size_t i = 0; i < 3; i++)
        global[i] = range->local[i] * range->groups[i];
    clvet_phase("running the kernel");
    cl_event event;
    CLVET_CL(clEnqueueNDRangeKernel(session->env.queue, session->kernel, range->dimensions, NULL,
                                    global, range->local, 0, NULL, &event));
    clvet_own_event(event);
    if (session->order->device->limits.is_cpu)
        watch_launch(session, event);
    CLVET_CL(clFinish(session->env.queue));
}

static char *launch_once(const struct session *session)
{
    const struct specimen *specimen = session->order->specimen;
    run_kernel(session);
    char *trouble = NULL;
    for (size_t i = 0; i < specimen->argument_count; i++) {
        if (session->buffers[i].guard_bytes > 0) {
            check_guard(session, i, FRONT_GUARD);
            check_guard(session, i, BACK_GUARD);
        }
        if (!trouble && session->buffers[i].body)
            trouble = compare_buffer(session, i);
    }
    return trouble;
}

static void upload_all(const struct session *session)
{
    for (size_t i = 0; i < session->order->specimen->argument_count; i++)
        for (enum zone zone = FRONT_GUARD; zone <= BACK_GUARD; zone++)
            if (session->buffers[i].body && (zone == BODY || session->order->has_guards))
                upload_zone(session, i, zone);
}

static void build_kernel(struct session *session)
{
    const struct specimen *specimen = session->order->specimen;
    clvet_phase("building the kernel");
    if_it_fails_blame(REFUSED_BUILD);
    char *options = clvet_own_memory(clvet_format("%s -w", specimen->options));
    cl_program program = clvet_create_program(&session->env, specimen->source, options);
    session->kernel = clvet_take_kernel(program, "k");
    report_fields(json_pack("{si si}", "stage", RUNNING, "symptom", DRIVER_ERROR));
    size_t most;
    CLVET_CL(clGetKernelWorkGroupInfo(session->kernel, session->env.device,
                                      CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, NULL));
    CLVET_REQUIRE(product_of(specimen->range.local) <= most,
                  "the group is too large for the kernel");
}

void launch_task(const void *argument)
{
    const struct launch_order *order = argument;
    const struct specimen *specimen = order->specimen;
    struct session session = {order, order->device->backend, open_device(order)};
    recover_with(end_session);
    divert_output(order->log);
    build_kernel(&session);
    session.buffers =
        clvet_own_memory(clvet_allocate(specimen->argument_count, sizeof *session.buffers));
    for (cl_uint i = 0; i < specimen->argument_count; i++)
        set_argument(&session, i);

    const char *trouble = NULL;
    int wrong_launches = 0;
    for (int launch = 0; launch < LAUNCHES; launch++) {
        upload_all(&session);
        if (specimen->local_bytes > 0)
            soil_local_memory(&session, launch == 0 ? 0x5A3C96E1 : 0);
        const char *own = launch_once(&session);
        trouble = own ? own : trouble;
        wrong_launches += own != NULL;
    }
    if (trouble) {
        report_fields(
            json_pack("{si si}", "symptom", WRONG_VALUES, "wrong_launches", wrong_launches));
        clvet_fail("%s", trouble);
    }
    end_session(NULL);
}
