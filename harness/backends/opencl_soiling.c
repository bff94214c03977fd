/* Leaves junk in local memory. A new process often has zeros there, which hide a read of a cell
 * that was never written. */
#include "backends/opencl.h"

#include <clvet/checks.h>

struct kernel opencl_soiling_kernel(void)
{
    static const char source[] =
        "kernel void soil(volatile local uint *cells, uint count, uint junk)"
        "{ for (uint i = 0; i < count; i++) cells[i] = junk * (i + 1); }";
    return opencl_build_text(source, "soil", "");
}

/* A group leaves its memory to the next on its compute unit. Twice the bytes allow for padding, and
 * the driver may want some of the device's for itself. */
void opencl_soil_local_memory(const struct device *device, uint64_t used_bytes, cl_uint junk)
{
    enum { GROUPS_PER_UNIT = 16 };
    cl_kernel kernel = opencl_soiling_kernel().handle;
    uint64_t room = device->limits.local_bytes / 8 * 7;
    cl_uint words = (cl_uint)((2 * used_bytes < room ? 2 * used_bytes : room) / sizeof junk);
    if (words == 0)
        return;
    CLVET_CL(clSetKernelArg(kernel, 0, words * sizeof junk, NULL));
    CLVET_SET_ARGUMENT(kernel, 1, words);
    CLVET_SET_ARGUMENT(kernel, 2, junk);
    clvet_run_kernel(&opencl, kernel, GROUPS_PER_UNIT * device->limits.compute_units, 1);
}
