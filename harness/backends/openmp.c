/* The OpenMP back end: the host is the device, and a kernel is a C function. */
#include "backends/backend.h"

#include <clvet/registry.h>

#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static size_t count_platforms(void)
{
    return 1;
}

static size_t count_devices(size_t platform_index)
{
    (void)platform_index;
    return 1;
}

static uint64_t last_level_cache_bytes(void)
{
#ifdef _SC_LEVEL3_CACHE_SIZE
    long level2 = sysconf(_SC_LEVEL2_CACHE_SIZE), level3 = sysconf(_SC_LEVEL3_CACHE_SIZE);
    return (uint64_t)(level3 > 0 ? level3 : level2 > 0 ? level2 : 0);
#else
    return 0;
#endif
}

static void describe(struct device *device)
{
    struct utsname host = {0};
    uname(&host);
    device->name = clvet_format("OpenMP on %s", host.machine);
    device->vendor = clvet_format("host");
    device->platform = clvet_format("OpenMP");
    device->version = clvet_format("OpenMP %d", _OPENMP);
    device->driver = clvet_format("%s", __VERSION__);
    device->type = clvet_format("cpu");
    device->extensions = clvet_format("cl_khr_fp64"); /* so that one rule decides about f64 */
    device->memory_bytes = host_memory_bytes();
    device->cache_bytes = last_level_cache_bytes();
    device->shares_host_memory = device->has_svm = true;
    device->limits = (struct clvet_limits){
        .compute_units = (size_t)omp_get_max_threads(),
        .vector_bytes = 16,
        .group_size = 1,
        .group_extents = {1, 1, 1},
        .buffer_bytes = device->memory_bytes,
    };
}

static void open_device(const struct device *device)
{
    (void)device;
    omp_set_dynamic(0); /* a record's thread count must be the real one */
}

static void close_device(void)
{
}

static void allocate(struct buffer *buffer)
{
    buffer->host = allocate_pages(whole_bytes(buffer));
    buffer->body = buffer->host + zone_offset(buffer, BODY);
}

static void release(struct buffer *buffer)
{
    free(buffer->host);
}

/* Only `copy` pays for a copy: in the other modes a program would work in place. */
static struct transfer transfer(const struct buffer *buffer, enum zone zone,
                                enum direction direction, void *contents)
{
    uint64_t copy_ns = copy_on_host(buffer->host + zone_offset(buffer, zone), direction, contents,
                                    zone_bytes(buffer, zone));
    return buffer->mode == MEMORY_COPY ? (struct transfer){.api_ns = copy_ns}
                                       : (struct transfer){.host_copy_ns = copy_ns};
}

static void copy(const struct buffer *from, const struct buffer *to)
{
    memcpy(to->body, from->body, from->body_bytes);
}

static struct kernel build(const char *source, const char *name, enum clvet_type type,
                           const char *macros)
{
    (void)source;
    (void)macros;
    const struct clvet_host_kernel *kernel = clvet_find_host_kernel(name, type);
    if (!kernel)
        clvet_fail("no host kernel %s for %s is built into this program", name,
                   clvet_type_info(type)->name);
    return (struct kernel){.handle = (void *)kernel, .group_size = 1};
}

static void call_kernel(const struct launch *launch, const struct buffer *buffers)
{
    struct clvet_arguments given = clvet_step_arguments(launch->step);
    union clvet_host_argument arguments[MOST_PORTABLE_ARGUMENTS];
    for (size_t i = 0; i < given.count; i++) {
        const struct clvet_argument *argument = &given.items[i];
        if (argument->kind == CLVET_INDEX_ARGUMENT)
            arguments[i].index = argument->value;
        else if (argument->kind == CLVET_VALUE_ARGUMENT)
            arguments[i].value = clvet_argument_bytes(argument);
        else
            arguments[i].buffer =
                argument->kind == CLVET_BUFFER_ARGUMENT ? buffers[argument->value].body : NULL;
    }
    const struct clvet_host_kernel *kernel = launch->kernel.handle;
    kernel->run(arguments);
}

static int64_t run(const struct launch_list *list, size_t repeats)
{
    omp_set_num_threads((int)list->threads);
    for (size_t i = 0; i < list->count * repeats; i++) {
        const struct launch *launch = &list->launches[i % list->count];
        if (launch->call)
            launch->enqueue_call(launch->call);
        else
            call_kernel(launch, list->buffers);
    }
    return 0;
}

const struct backend openmp_backend = {
    .name = "openmp",
    .runs_on_host = true,
    .count_platforms = count_platforms,
    .count_devices = count_devices,
    .describe = describe,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .transfer = transfer,
    .copy = copy,
    .build = build,
    .run = run,
};
