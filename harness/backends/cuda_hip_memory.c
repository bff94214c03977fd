/* CUDA and HIP buffers in each memory mode: device memory, pinned memory from the driver, the
 * host's own memory pinned in place, and managed memory. */
#include "backends/cuda_hip.h"

#include <stdlib.h>

static _Thread_local uint64_t managed_bytes;

/* Managed memory is granted beyond what the device has, and using it then can hang the device. It
 * counts as free until a kernel touches it. */
static void reserve_managed(size_t bytes)
{
    size_t free_bytes, total_bytes;
    CLVET_CUDA_HIP(&cuda_hip, memory_info, &free_bytes, &total_bytes);
    if (managed_bytes + bytes > free_bytes / 2)
        clvet_skip("%s of managed memory is more than half of the %s free on the device",
                   format_bytes((double)(managed_bytes + bytes)).text,
                   format_bytes((double)free_bytes).text);
    managed_bytes += bytes;
}

void cuda_hip_allocate(struct buffer *buffer)
{
    size_t bytes = whole_bytes(buffer);
    void *host = NULL;
    if (buffer->mode == MEMORY_COPY) {
        CLVET_CUDA_HIP(&cuda_hip, allocate, &buffer->whole, bytes);
    } else if (buffer->mode == MEMORY_SVM) {
        reserve_managed(bytes);
        CLVET_CUDA_HIP(&cuda_hip, allocate_managed, &host, bytes, CLVET_CU_ATTACH_GLOBAL);
        buffer->whole = host;
    } else {
        if (buffer->mode == MEMORY_MAP) {
            CLVET_CUDA_HIP(&cuda_hip, allocate_pinned, &host, bytes, CLVET_CU_ALLOCATE_MAPPED);
        } else {
            host = allocate_pages(bytes);
            CLVET_CUDA_HIP(&cuda_hip, pin, host, bytes, CLVET_CU_PIN_MAPPED);
        }
        CLVET_CUDA_HIP(&cuda_hip, pinned_address, &buffer->whole, host, 0);
    }
    buffer->host = host;
    buffer->body = (char *)buffer->whole + zone_offset(buffer, BODY);
}

void cuda_hip_release(struct buffer *buffer)
{
    if (buffer->mode == MEMORY_MAP) {
        CLVET_CUDA_HIP(&cuda_hip, release_pinned, buffer->host);
    } else if (buffer->mode == MEMORY_HOST) {
        CLVET_CUDA_HIP(&cuda_hip, unpin, buffer->host);
        free(buffer->host);
    } else {
        CLVET_CUDA_HIP(&cuda_hip, release, buffer->whole);
    }
    if (buffer->mode == MEMORY_SVM)
        managed_bytes -= whole_bytes(buffer);
}

struct transfer cuda_hip_transfer(const struct buffer *buffer, enum zone zone,
                                  enum direction direction, void *contents)
{
    size_t offset = zone_offset(buffer, zone), bytes = zone_bytes(buffer, zone);
    if (buffer->host)
        return (struct transfer){
            .host_copy_ns = copy_on_host(buffer->host + offset, direction, contents, bytes)};

    char *address = (char *)buffer->whole + offset;
    uint64_t start = clvet_now_ns();
    if (direction == TO_DEVICE)
        CLVET_CUDA_HIP(&cuda_hip, upload, address, contents, bytes);
    else
        CLVET_CUDA_HIP(&cuda_hip, download, contents, address, bytes);
    CLVET_CUDA_HIP(&cuda_hip, finish, NULL); /* an upload may return before the data has arrived */
    return (struct transfer){.api_ns = clvet_now_ns() - start};
}

void cuda_hip_copy(const struct buffer *from, const struct buffer *to)
{
    CLVET_CUDA_HIP(&cuda_hip, copy_on_device, to->body, from->body, from->body_bytes, NULL);
}
