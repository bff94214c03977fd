/* Commands that move a buffer's bytes, the making of sub-buffers, and releases. */
#include "layer/layer.h"

static cl_int CL_API_CALL write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                       size_t offset, size_t bytes, const void *host,
                                       cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    struct call call = {WRITE, .queue = queue, .region = {buffer, NULL, offset, bytes},
                        .blocking = blocking, .host = (char *)host};
    if (begin_call(&call))
        call.error =
            driver->clEnqueueWriteBuffer(queue, buffer, call.blocking, call.region.offset,
                                         call.region.bytes, host, wait_count, waits, event);
    return end_command(&call, wait_count, waits, event);
}

static cl_int CL_API_CALL read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                      size_t offset, size_t bytes, void *host, cl_uint wait_count,
                                      const cl_event *waits, cl_event *event)
{
    struct call call = {READ, .queue = queue, .region = {buffer, NULL, offset, bytes},
                        .blocking = blocking, .host = host};
    if (begin_call(&call))
        call.error = driver->clEnqueueReadBuffer(queue, buffer, call.blocking, call.region.offset,
                                                 call.region.bytes, host, wait_count, waits, event);
    return end_command(&call, wait_count, waits, event);
}

static void *CL_API_CALL map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                    cl_map_flags flags, size_t offset, size_t bytes,
                                    cl_uint wait_count, const cl_event *waits, cl_event *event,
                                    cl_int *error)
{
    struct call call = {MAP, .queue = queue, .region = {buffer, NULL, offset, bytes},
                        .blocking = blocking};
    if (begin_call(&call))
        call.host =
            driver->clEnqueueMapBuffer(queue, buffer, call.blocking, flags, call.region.offset,
                                       call.region.bytes, wait_count, waits, event, &call.error);
    give_error(error, end_call(&call));
    return call.host;
}

static cl_int CL_API_CALL unmap(cl_command_queue queue, cl_mem buffer, void *host,
                                cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    struct call call = {UNMAP, .queue = queue, .region = whole_buffer(buffer), .host = host};
    if (begin_call(&call))
        call.error = driver->clEnqueueUnmapMemObject(queue, buffer, host, wait_count, waits, event);
    return end_command(&call, wait_count, waits, event);
}

static cl_int CL_API_CALL fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                                      size_t pattern_bytes, size_t offset, size_t bytes,
                                      cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    struct call call = {FILL, .queue = queue, .region = {buffer, NULL, offset, bytes}};
    if (begin_call(&call))
        call.error =
            driver->clEnqueueFillBuffer(queue, buffer, pattern, pattern_bytes, call.region.offset,
                                        call.region.bytes, wait_count, waits, event);
    return end_command(&call, wait_count, waits, event);
}

static cl_int CL_API_CALL copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                      size_t from_offset, size_t offset, size_t bytes,
                                      cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    struct call call = {COPY, .queue = queue, .region = {to, NULL, offset, bytes}};
    if (begin_call(&call))
        call.error = driver->clEnqueueCopyBuffer(queue, from, to, from_offset, call.region.offset,
                                                 call.region.bytes, wait_count, waits, event);
    return end_command(&call, wait_count, waits, event);
}

static cl_int CL_API_CALL copy_rectangle(cl_command_queue queue, cl_mem from, cl_mem to,
                                         const size_t *from_origin, const size_t *to_origin,
                                         const size_t *extents, size_t from_row, size_t from_slice,
                                         size_t to_row, size_t to_slice, cl_uint wait_count,
                                         const cl_event *waits, cl_event *event)
{
    if (!extents)
        return CL_INVALID_VALUE;
    struct call call = {COPY_RECTANGLE, .queue = queue,
                        .items = {extents[0], extents[1], extents[2]}};
    if (begin_call(&call))
        call.error = driver->clEnqueueCopyBufferRect(queue, from, to, from_origin, to_origin,
                                                     call.items, from_row, from_slice, to_row,
                                                     to_slice, wait_count, waits, event);
    return end_command(&call, wait_count, waits, event);
}

static cl_mem CL_API_CALL create_sub_buffer(cl_mem parent, cl_mem_flags flags,
                                            cl_buffer_create_type type, const void *details,
                                            cl_int *error)
{
    const cl_buffer_region *part = details;
    if (!part)
        return driver->clCreateSubBuffer(parent, flags, type, NULL, error);
    struct call call = {SUB_BUFFER, .region = {parent, NULL, part->origin, part->size}};
    cl_mem buffer = NULL;
    if (begin_call(&call))
        buffer = driver->clCreateSubBuffer(
            parent, flags, type, &(cl_buffer_region){call.region.offset, call.region.bytes},
            &call.error);
    give_error(error, end_call(&call));
    return buffer;
}

static cl_int CL_API_CALL release_buffer(cl_mem buffer)
{
    struct call call = {RELEASE};
    forget_saved_region(buffer);
    if (begin_call(&call))
        call.error = driver->clReleaseMemObject(buffer);
    return end_call(&call);
}

void intercept_transfers(cl_icd_dispatch *table)
{
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueMapBuffer = map_buffer;
    table->clEnqueueUnmapMemObject = unmap;
    table->clEnqueueFillBuffer = fill_buffer;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clEnqueueCopyBufferRect = copy_rectangle;
    table->clCreateSubBuffer = create_sub_buffer;
    table->clReleaseMemObject = release_buffer;
}
