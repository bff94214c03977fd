#include "backends/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

extern const struct backend opencl_backend, cuda_backend, hip_backend, openmp_backend;

const struct backend *const backends[] = {
    &opencl_backend,
    &cuda_backend,
    &hip_backend,
#ifdef CLVET_HAVE_OPENMP
    &openmp_backend,
#endif
    NULL,
};

const char *const memory_mode_names[] = {"copy", "map", "host", "svm", NULL};

static size_t page_bytes(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

const char *name_parameter(const struct launch *launch, size_t index)
{
    const struct kernel_parameter *parameter = &launch->kernel.parameters[index];
    char *name = clvet_format("argument %zu", index);
    if (*parameter->name)
        clvet_append(&name, " (%s %s)", parameter->type, parameter->name);
    clvet_append(&name, " of %s", launch->step->kernel);
    return clvet_own_memory(name);
}

void require_portable_step(const struct clvet_step *step)
{
    struct clvet_arguments arguments = clvet_step_arguments(step);
    CLVET_REQUIRE(arguments.count <= MOST_PORTABLE_ARGUMENTS, "more than %d arguments need OpenCL",
                  MOST_PORTABLE_ARGUMENTS);
    for (size_t i = 0; i < arguments.count; i++)
        CLVET_REQUIRE(arguments.items[i].kind != CLVET_LOCAL_ARGUMENT &&
                          arguments.items[i].kind != CLVET_SAMPLER_ARGUMENT,
                      "local memory and samplers as arguments need OpenCL");
    CLVET_REQUIRE(!step->axes && !step->options && !step->offset[0] && !step->offset[1] &&
                      !step->offset[2],
                  "exact ranges, offsets and build options need OpenCL");
}

size_t zone_offset(const struct buffer *buffer, enum zone zone)
{
    return zone == FRONT_GUARD ? 0 : buffer->guard_bytes + (zone == BODY ? 0 : buffer->body_bytes);
}

size_t zone_bytes(const struct buffer *buffer, enum zone zone)
{
    return zone == BODY ? buffer->body_bytes : buffer->guard_bytes;
}

size_t whole_bytes(const struct buffer *buffer)
{
    if (buffer->guard_bytes == 0) /* so that a memory checker sees the exact end */
        return buffer->body_bytes;
    return clvet_round_up(buffer->body_bytes, page_bytes()) + 2 * buffer->guard_bytes;
}

void *allocate_pages(size_t bytes)
{
    void *memory = NULL;
    if (posix_memalign(&memory, page_bytes(), bytes) != 0)
        clvet_fail("out of host memory for a buffer of %s", format_bytes((double)bytes).text);
    return memory;
}

uint64_t copy_on_host(void *shared, enum direction direction, void *contents, size_t bytes)
{
    uint64_t start = clvet_now_ns();
    if (direction == TO_DEVICE)
        memcpy(shared, contents, bytes);
    else
        memcpy(contents, shared, bytes);
    return clvet_now_ns() - start;
}

static uint64_t container_limit(const char *path)
{
    char line[32] = "";
    FILE *file = fopen(path, "re");
    if (file) {
        if (fgets(line, sizeof line, file))
            line[strcspn(line, "\n")] = '\0';
        fclose(file);
    }
    uint64_t limit;
    return parse_count(line, UINT64_MAX, &limit) ? limit : UINT64_MAX;
}

/* Installed, not free, memory: benchmark shapes must not change from run to run. */
uint64_t host_memory_bytes(void)
{
    struct rlimit address_space = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &address_space);
    const uint64_t limits[] = {
        container_limit("/sys/fs/cgroup/memory.max"),
        container_limit("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
        address_space.rlim_cur,
        SIZE_MAX / 2,
    };
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * page_bytes();
    for (size_t i = 0; i < CLVET_COUNT(limits); i++)
        bytes = limits[i] < bytes ? limits[i] : bytes;
    return bytes;
}
