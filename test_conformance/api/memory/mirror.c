#include "mirror.h"

enum { PAGE_BYTES = 4096, STIRRING_ITEMS = 16 };

void renew_bytes(uint8_t *contents, size_t bytes)
{
    uint64_t key = bytes;
    for (size_t i = 0; i < clvet_min(bytes, 8); i++)
        key = key * 257 + contents[i];
    for (size_t i = 0; i < bytes; i += 8) {
        uint64_t bits = clvet_random_bits(key, i) | 0x0101010101010101;
        for (size_t at = i; at < clvet_min(i + 8, bytes); at++, bits >>= 8)
            contents[at] = (uint8_t)(contents[at] + bits);
    }
}

struct mirror create_mirror(const struct clvet_environment *env, cl_mem_flags flags, size_t bytes,
                            size_t skew)
{
    struct mirror mirror = {env, .bytes = bytes, .expected = clvet_seeded_bytes(env, bytes, bytes),
                            .actual = clvet_own_memory(clvet_allocate(bytes, 1))};
    uint8_t *host = NULL;
    if (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) {
        host = clvet_own_memory(clvet_allocate(PAGE_BYTES + skew + bytes, 1));
        host += PAGE_BYTES - (uintptr_t)host % PAGE_BYTES + skew;
        memcpy(host, mirror.expected, bytes);
    }
    cl_int error;
    mirror.buffer = clCreateBuffer(env->context, CL_MEM_READ_WRITE | flags, bytes, host, &error);
    CLVET_CL_ERROR(error, "clCreateBuffer");
    clvet_own_buffer(mirror.buffer);
    if (flags & CL_MEM_USE_HOST_PTR)
        mirror.host = host;
    else if (host)
        renew_bytes(host, bytes); /* which the buffer's own copy must not follow */
    else
        write_mirror(&mirror, 0, bytes);
    return mirror;
}

struct mirror sub_mirror(const struct mirror *parent, size_t origin, size_t bytes)
{
    cl_int error;
    cl_mem buffer = clCreateSubBuffer(parent->buffer, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                      &(cl_buffer_region){origin, bytes}, &error);
    if (error != CL_SUCCESS)
        clvet_fail_fatally("clCreateSubBuffer gave %s at offset %zu, a multiple of "
                           "CL_DEVICE_MEM_BASE_ADDR_ALIGN",
                           clvet_error_name(error), origin);
    return (struct mirror){parent->env,
                           clvet_own_buffer(buffer),
                           bytes,
                           parent->expected + origin,
                           parent->host ? parent->host + origin : NULL,
                           parent->actual};
}

size_t sub_buffer_alignment(const struct clvet_environment *env)
{
    uint64_t bits = clvet_query_number(env, CL_DEVICE_MEM_BASE_ADDR_ALIGN);
    CLVET_EXPECT(bits >= 32 && clvet_is_power_of_two((size_t)bits),
                 "CL_DEVICE_MEM_BASE_ADDR_ALIGN is %" PRIu64
                 " bits, and must be a power of two that aligns every type",
                 bits);
    CLVET_REQUIRE(bits <= clvet_memory_cap(env),
                  "the device's alignment is too large for its memory");
    return (size_t)bits / 8;
}

void stir_words(const struct clvet_environment *env, cl_kernel kernel, void *expected, size_t bytes)
{
    const cl_uint count = (cl_uint)(bytes / sizeof(cl_uint));
    CLVET_SET_ARGUMENT(kernel, 1, count);
    clvet_run_kernel(env, kernel, STIRRING_ITEMS, 0);
    cl_uint *words = expected;
    for (cl_uint i = 0; i < count; i++)
        words[i] = 5 * words[i] + 2 * i + 1;
}

void *stirring_kernel(const struct clvet_environment *env)
{
    return clvet_compile_kernel(env, "memory.cl", "stir", NULL);
}

void stir_mirror(const struct mirror *mirror, cl_kernel kernel)
{
    CLVET_SET_ARGUMENT(kernel, 0, mirror->buffer);
    stir_words(mirror->env, kernel, mirror->expected, mirror->bytes);
}

void write_mirror(const struct mirror *mirror, size_t offset, size_t bytes)
{
    renew_bytes(mirror->expected + offset, bytes);
    CLVET_CL(clEnqueueWriteBuffer(mirror->env->queue, mirror->buffer, CL_TRUE, offset, bytes,
                                  mirror->expected + offset, 0, NULL, NULL));
}

void map_mirror(const struct mirror *mirror, cl_map_flags flags, cl_bool blocking, size_t offset,
                size_t bytes)
{
    cl_command_queue queue = mirror->env->queue;
    cl_int error;
    cl_event done;
    uint8_t *mapped = clEnqueueMapBuffer(queue, mirror->buffer, blocking, flags, offset, bytes, 0,
                                         NULL, blocking ? NULL : &done, &error);
    CLVET_CL_ERROR(error, "clEnqueueMapBuffer");
    struct mapping *mapping = own_mapping(queue, mirror->buffer, mapped);
    if (!blocking) {
        CLVET_CL(clWaitForEvents(1, &done));
        CLVET_CL(clReleaseEvent(done));
    }
    CLVET_EXPECT(!mirror->host || mapped == mirror->host + offset,
                 "a map of a CL_MEM_USE_HOST_PTR buffer gave %p, and must give the host's own %p",
                 (void *)mapped, (void *)(mirror->host + offset));

    uint8_t *expected = mirror->expected + offset;
    if (flags != CL_MAP_WRITE_INVALIDATE_REGION)
        clvet_expect_same_bytes(mapped, expected, bytes, "a map for %s at offset %zu",
                                flags & CL_MAP_WRITE ? "writing" : "reading", offset);
    if (flags != CL_MAP_READ) {
        renew_bytes(expected, bytes);
        memcpy(mapped, expected, bytes);
    }
    end_mapping(mapping);
}

void expect_mirrored(const struct mirror *mirror, const char *after)
{
    uint8_t *actual = memset(mirror->actual, 0, mirror->bytes);
    clvet_read_buffer(mirror->env, mirror->buffer, mirror->bytes, actual);
    clvet_expect_same_bytes(actual, mirror->expected, mirror->bytes, "the buffer after %s", after);
}
