#include "fuzz/launch_task.h"

#include "backends/opencl.h"
#include "fuzz/workbench.h"
#include "worker/open_device.h"

#include <clvet/checks.h>

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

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
    report_fields(json_pack("{so sb}", "standards", offered, "longs", clvet_supports_int64(&env)));
    CLVET_REQUIRE(newest > 0, "the device has no OpenCL C 1.1");
    clvet_release_owned();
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

static void end_workbench(const void *unused)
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

void warm_up_task(const void *argument)
{
    const struct launch_order *order = argument;
    open_device(order);
    report_fields(json_pack("{sI}", "group_size",
                            (json_int_t)opencl_soiling_kernel(order->device).group_size));
}

static cl_int status_of(cl_event event)
{
    cl_int status;
    CLVET_CL(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    return status;
}

static bool await_status(cl_event event, cl_int wanted, double most_seconds)
{
    enum { PAUSE_MICROSECONDS = 500 };
    uint64_t start = clvet_now_ns();
    while (status_of(event) > wanted && 1e-9 * (double)(clvet_now_ns() - start) < most_seconds)
        usleep(PAUSE_MICROSECONDS);
    return status_of(event) <= wanted;
}

/* A GPU's driver may never say that a kernel is running, so this is for CPUs. */
static void watch_launch(const struct workbench *workbench, cl_event event)
{
    CLVET_CL(clFlush(workbench->env.queue));
    clvet_phase("launching the kernel");
    report_fields(json_pack("{si}", "stage", AWAITING_START));
    await_status(event, CL_RUNNING, INFINITY);
    clvet_phase("running the kernel");
    report_fields(json_pack("{si}", "stage", RUNNING));
    if (await_status(event, CL_COMPLETE, workbench->order->most_running_seconds))
        return;
    if_it_fails_blame(HANG);
    clvet_fail_fatally("the kernel was still running after %g s",
                       workbench->order->most_running_seconds);
}

static void run_kernel(const struct workbench *workbench)
{
    const struct launch_range *range = &workbench->order->specimen->range;
    size_t global[3];
    for (size_t i = 0; i < 3; i++)
        global[i] = range->local[i] * range->groups[i];
    cl_event event;
    CLVET_CL(clEnqueueNDRangeKernel(workbench->env.queue, workbench->kernel, range->dimensions,
                                    NULL, global, range->local, 0, NULL, &event));
    clvet_own_event(event);
    if (workbench->order->device->limits.is_cpu)
        watch_launch(workbench, event);
    CLVET_CL(clFinish(workbench->env.queue));
    if (status_of(event) < 0)
        clvet_fail("the kernel ended with status %d", status_of(event));
}

static void build_kernel(struct workbench *workbench)
{
    const struct specimen *specimen = workbench->order->specimen;
    clvet_phase("building the kernel");
    if_it_fails_blame(REFUSED_BUILD);
    char *options = clvet_own_memory(clvet_format("%s -w", specimen->options));
    cl_program program = clvet_create_program(&workbench->env, specimen->source, options);
    workbench->kernel = clvet_take_kernel(program, "k");
    report_fields(json_pack("{si si}", "stage", RUNNING, "symptom", DRIVER_ERROR));
    CLVET_REQUIRE(product_of(specimen->range.local) <= opencl_largest_group(workbench->kernel),
                  "the group is too large for the kernel");
}

void launch_task(const void *argument)
{
    const struct launch_order *order = argument;
    const struct specimen *specimen = order->specimen;
    struct workbench workbench = {order, order->device->backend, open_device(order)};
    recover_with(end_workbench);
    divert_output(order->log);
    build_kernel(&workbench);
    set_arguments(&workbench);

    const char *trouble = NULL;
    int wrong_launches = 0;
    for (int launch = 0; launch < LAUNCHES; launch++) {
        clvet_phase("running the kernel");
        upload_buffers(&workbench);
        opencl_soil_memory(order->device, specimen->local_bytes, launch + 1 < LAUNCHES ? JUNK : 0);
        run_kernel(&workbench);
        const char *own = check_buffers(&workbench);
        trouble = own ? own : trouble;
        wrong_launches += own != NULL;
    }
    if (trouble) {
        report_fields(
            json_pack("{si si}", "symptom", WRONG_VALUES, "wrong_launches", wrong_launches));
        clvet_fail("%s", trouble);
    }
    end_workbench(NULL);
}
