/* Leaves junk in local memory, and in a CPU's private memory. What is there otherwise depends on
 * the process's past, and zeros hide a read of a cell that was never written. */
#include "backends/opencl.h"

#include <clvet/checks.h>

#include <stdlib.h>

/* Only a CPU that runs native code keeps private memory on a stack that outlasts a launch. */
size_t soiled_private_words(const struct device *device)
{
    return device->limits.is_cpu && clvet_has_vectors(&device->limits) ? 4096 : 1;
}

/* Twice the bytes allow for padding, and the driver may want some of the device's for itself. */
size_t soiled_local_words(const struct device *device, uint64_t used_bytes)
{
    uint64_t room = device->limits.local_bytes / 8 * 7;
    return (size_t)(2 * used_bytes < room ? 2 * used_bytes : room) / sizeof(cl_uint);
}

struct kernel opencl_soiling_kernel(const struct device *device)
{
    char *text = clvet_load_source("soiling.cl");
    char *options = clvet_format("-DPRIVATE_WORDS=%zu", soiled_private_words(device));
    struct kernel kernel = opencl_build_text(text, "soil", options);
    free(options);
    free(text);
    return kernel;
}

/* It does not wait, so that the CPU's thread which has done this is the one to take the next
 * launch. */
void opencl_soil_memory(const struct device *device, uint64_t local_bytes, cl_uint junk)
{
    cl_uint words = (cl_uint)soiled_local_words(device, local_bytes);
    if (words == 0 && soiled_private_words(device) == 1)
        return;
    cl_kernel kernel = opencl_soiling_kernel(device).handle;
    CLVET_CL(clSetKernelArg(kernel, 0, clvet_max(words, 1) * sizeof junk, NULL));
    CLVET_SET_ARGUMENT(kernel, 1, words);
    CLVET_SET_ARGUMENT(kernel, 2, junk);
    size_t groups = SOILING_GROUPS_PER_UNIT * device->limits.compute_units;
    CLVET_CL(clEnqueueNDRangeKernel(opencl.queue, kernel, 1, NULL, &groups, &(size_t){1}, 0, NULL,
                                    NULL));
}
