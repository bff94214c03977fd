/* OpenCL buffers in each memory mode. Kernels get a sub-buffer, so that guard zones can surround
 * it; with shared virtual memory they get a pointer into the allocation. */
#include "backends/opencl.h"

#include <stdlib.h>

void opencl_allocate(struct buffer *buffer)
{
    size_t bytes = whole_bytes(buffer);
    if (is_image(buffer)) {
        opencl_allocate_image(buffer);
        return;
    }
    if (buffer->mode == MEMORY_SVM) {
        buffer->host = CLVET_ENTRY_POINT(clSVMAlloc)(opencl.context, CL_MEM_READ_WRITE, bytes, 0);
        if (!buffer->host)
            clvet_fail_fatally("clSVMAlloc gave no memory for %zu bytes", bytes);
        return;
    }

    cl_mem_flags flags = CL_MEM_READ_WRITE;
    if (buffer->mode == MEMORY_MAP)
        flags |= CL_MEM_ALLOC_HOST_PTR;
    if (buffer->mode == MEMORY_HOST) {
        flags |= CL_MEM_USE_HOST_PTR;
        buffer->host = allocate_pages(bytes);
    }
    cl_int error;
    buffer->whole = buffer->body =
        clCreateBuffer(opencl.context, flags, bytes, buffer->host, &error);
    CLVET_CL_ERROR(error, "clCreateBuffer");
    if (buffer->guard_bytes > 0) {
        cl_buffer_region region = {zone_offset(buffer, BODY), buffer->body_bytes};
        buffer->body = clCreateSubBuffer(buffer->whole, CL_MEM_READ_WRITE,
                                         CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
        CLVET_CL_ERROR(error, "clCreateSubBuffer");
    }
}

static void CL_CALLBACK free_host_memory(cl_mem memory, void *host)
{
    (void)memory;
    free(host);
}

void opencl_release(struct buffer *buffer)
{
    if (buffer->mode == MEMORY_SVM && !is_image(buffer)) {
        CLVET_ENTRY_POINT(clSVMFree)(opencl.context, buffer->host);
        return;
    }
    /* The driver may use the host's pointer until it really destroys the buffer. */
    if (buffer->host)
        CLVET_CL(clSetMemObjectDestructorCallback(buffer->whole, free_host_memory, buffer->host));
    if (buffer->body != buffer->whole)
        CLVET_CL(clReleaseMemObject(buffer->body));
    CLVET_CL(clReleaseMemObject(buffer->whole));
}

static cl_map_flags map_flags(enum direction direction)
{
    return direction == TO_DEVICE ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ;
}

static uint64_t copy_through_svm(char *shared, enum direction direction, void *contents,
                                 size_t bytes)
{
    CLVET_CL_ERROR(CLVET_ENTRY_POINT(clEnqueueSVMMap)(opencl.queue, CL_TRUE, map_flags(direction),
                                                      shared, bytes, 0, NULL, NULL),
                   "clEnqueueSVMMap");
    uint64_t copy_ns = copy_on_host(shared, direction, contents, bytes);
    CLVET_CL_ERROR(CLVET_ENTRY_POINT(clEnqueueSVMUnmap)(opencl.queue, shared, 0, NULL, NULL),
                   "clEnqueueSVMUnmap");
    return copy_ns;
}

static uint64_t copy_through_map(cl_mem memory, size_t offset, enum direction direction,
                                 void *contents, size_t bytes)
{
    cl_int error;
    void *mapped = clEnqueueMapBuffer(opencl.queue, memory, CL_TRUE, map_flags(direction), offset,
                                      bytes, 0, NULL, NULL, &error);
    CLVET_CL_ERROR(error, "clEnqueueMapBuffer");
    uint64_t copy_ns = copy_on_host(mapped, direction, contents, bytes);
    CLVET_CL(clEnqueueUnmapMemObject(opencl.queue, memory, mapped, 0, NULL, NULL));
    return copy_ns;
}

struct transfer opencl_transfer(const struct buffer *buffer, enum zone zone,
                                enum direction direction, void *contents)
{
    if (is_image(buffer))
        return opencl_transfer_image(buffer, direction, contents);
    cl_mem memory = zone == BODY ? buffer->body : buffer->whole;
    size_t offset = zone == BODY ? 0 : zone_offset(buffer, zone);
    size_t bytes = zone_bytes(buffer, zone);

    uint64_t start = clvet_now_ns(), copy_ns = 0;
    if (buffer->mode == MEMORY_SVM)
        copy_ns =
            copy_through_svm(buffer->host + zone_offset(buffer, zone), direction, contents, bytes);
    else if (buffer->mode != MEMORY_COPY)
        copy_ns = copy_through_map(memory, offset, direction, contents, bytes);
    else if (direction == TO_DEVICE)
        CLVET_CL(clEnqueueWriteBuffer(opencl.queue, memory, CL_TRUE, offset, bytes, contents, 0,
                                      NULL, NULL));
    else
        CLVET_CL(clEnqueueReadBuffer(opencl.queue, memory, CL_TRUE, offset, bytes, contents, 0,
                                     NULL, NULL));
    /* A blocking write may return before the data has arrived, and unmapping does not block. A
     * blocking read must be complete, and waiting would hide one that is not. */
    if (buffer->mode != MEMORY_COPY || direction == TO_DEVICE)
        CLVET_CL(clFinish(opencl.queue));
    return (struct transfer){clvet_now_ns() - start - copy_ns, copy_ns};
}
