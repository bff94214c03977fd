/* Finds CUDA and HIP devices and describes them. Each API counts as one platform. */
#include "backends/cuda_hip.h"

#include "backends/cuda_hip_compiler.h"

#include <stdlib.h>

_Thread_local struct clvet_cuda_hip cuda_hip;

/* What the documentation of cuEventElapsedTime and hipEventElapsedTime gives. */
static const uint64_t timer_resolutions_ns[] = {[CLVET_CUDA] = 500, [CLVET_HIP] = 1000};

char *cuda_hip_explain_absence(enum clvet_toolkit toolkit)
{
    return clvet_start_cuda_hip(&cuda_hip, toolkit);
}

size_t cuda_hip_count_devices(enum clvet_toolkit toolkit)
{
    char *absence = clvet_start_cuda_hip(&cuda_hip, toolkit);
    int count = 0;
    if (!absence)
        CLVET_CUDA_HIP(&cuda_hip, count_devices, &count);
    free(absence);
    return (size_t)count;
}

int cuda_hip_find_device(enum clvet_toolkit toolkit, const struct device *device)
{
    CLVET_EXPECT(device->device_index < cuda_hip_count_devices(toolkit),
                 "the device is no longer listed");
    int handle;
    CLVET_CUDA_HIP(&cuda_hip, get_device, &handle, (int)device->device_index);
    return handle;
}

static size_t number(int handle, enum clvet_attribute attribute)
{
    int64_t value = clvet_query_attribute(&cuda_hip, handle, attribute);
    return value > 0 ? (size_t)value : 0;
}

static size_t nvidia_capability(int handle)
{
    if (cuda_hip.toolkit != CLVET_CUDA)
        return 0;
    return 10 * number(handle, CLVET_CAPABILITY_MAJOR) + number(handle, CLVET_CAPABILITY_MINOR);
}

char *cuda_hip_architecture(int handle)
{
    if (cuda_hip.toolkit == CLVET_CUDA)
        return clvet_format("sm_%zu", nvidia_capability(handle));
    struct clvet_properties properties = clvet_query_properties(&cuda_hip, handle);
    return clvet_format("%.255s", properties.bytes + CLVET_HIP_ARCHITECTURE_OFFSET);
}

static struct clvet_limits query_limits(int handle)
{
    size_t memory_bytes;
    CLVET_CUDA_HIP(&cuda_hip, device_memory, &memory_bytes, handle);
    return (struct clvet_limits){
        .compute_units = clvet_max(number(handle, CLVET_MULTIPROCESSORS), 1),
        .vector_bytes = sizeof(float),
        .group_size = number(handle, CLVET_MAX_THREADS),
        .group_extents = {number(handle, CLVET_MAX_BLOCK_X), number(handle, CLVET_MAX_BLOCK_Y),
                          number(handle, CLVET_MAX_BLOCK_Z)},
        .local_bytes = number(handle, CLVET_SHARED_BYTES),
        .buffer_bytes = memory_bytes,
        .nvidia_capability = nvidia_capability(handle),
        .builds_wgmma = nvidia_capability(handle) == 90 && nvrtc_builds_wgmma(),
    };
}

static char *query_driver(void)
{
    int version;
    CLVET_CUDA_HIP(&cuda_hip, driver_version, &version);
    if (cuda_hip.toolkit == CLVET_CUDA)
        return clvet_format("%d.%d", version / 1000, version % 1000 / 10);
    return clvet_format("%d.%d.%d", version / 10000000, version / 100000 % 100, version % 100000);
}

/* By which its sensors are found. A GPU that is not on PCI, as a Jetson's, may refuse. */
static json_t *query_details(int handle)
{
    char pci_bus_id[32] = "";
    if (cuda_hip.device_pci_id.call(pci_bus_id, sizeof pci_bus_id - 1, handle) != 0)
        return NULL;
    return json_pack("{so}", "pci_bus_id", json_text(pci_bus_id));
}

void cuda_hip_describe(enum clvet_toolkit toolkit, struct device *device)
{
    int handle = cuda_hip_find_device(toolkit, device);
    char name[256] = "", *architecture = cuda_hip_architecture(handle);
    CLVET_CUDA_HIP(&cuda_hip, device_name, name, sizeof name - 1, handle);
    device->name = clvet_format("%s", name);
    device->vendor = clvet_format("%s", toolkit == CLVET_CUDA ? "NVIDIA" : "AMD");
    device->platform = clvet_format("%s", cuda_hip.title);
    device->driver = query_driver();
    device->version = clvet_format("%s %s", cuda_hip.title, architecture);
    device->type = clvet_format("gpu");
    device->extensions = clvet_format("cl_khr_fp64"); /* so that one rule decides about f64 */
    device->limits = query_limits(handle);
    device->memory_bytes = device->limits.buffer_bytes;
    device->cache_bytes = number(handle, CLVET_L2_BYTES);
    device->shares_host_memory = number(handle, CLVET_INTEGRATED);
    device->has_svm = number(handle, CLVET_MANAGED_MEMORY);
    device->timer_resolution_ns = timer_resolutions_ns[toolkit];
    device->details = query_details(handle);
    free(architecture);
}
