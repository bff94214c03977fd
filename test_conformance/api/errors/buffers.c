/* Wrong calls that make buffers. */
#include "../common/refusals.h"
#include "../common/specimens.h"
#include "../memory/mirror.h"

enum { BYTES = SPECIMEN_BYTES, UNKNOWN = 0x7FFF0, UNKNOWN_BIT = 1 << 15 };

struct clash {
    const char *name;
    cl_mem_flags first, second;
};

static const struct clash flag_clashes[] = {
    {"read_write_and_read_only", CL_MEM_READ_WRITE, CL_MEM_READ_ONLY},
    {"read_write_and_write_only", CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY},
    {"read_only_and_write_only", CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY},
    {"host_read_and_host_write", CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY},
    {"host_read_and_no_access", CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_NO_ACCESS},
    {"host_write_and_no_access", CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_NO_ACCESS},
    {"use_and_alloc", CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR},
    {"use_and_copy", CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR},
    {"unknown_flag", UNKNOWN_BIT},
};

static size_t past_limit(const struct trial *t)
{
    uint64_t limit = clvet_query_number(t->env, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    return ONLY_IF(limit < SIZE_MAX, (size_t)limit + 1);
}

static void of_buffers(struct trial *t)
{
    REFUSES(t, "null_context", CL_INVALID_CONTEXT, clCreateBuffer(NULL, 0, BYTES, NULL, &t->error));
    REFUSES(t, "empty", CL_INVALID_BUFFER_SIZE, clCreateBuffer(t->context, 0, 0, NULL, &t->error));
    REFUSES(t, "use_null", CL_INVALID_HOST_PTR,
            clCreateBuffer(t->context, CL_MEM_USE_HOST_PTR, BYTES, NULL, &t->error));
    REFUSES(t, "copy_null", CL_INVALID_HOST_PTR,
            clCreateBuffer(t->context, CL_MEM_COPY_HOST_PTR, BYTES, NULL, &t->error));
    REFUSES(t, "unused_pointer", CL_INVALID_HOST_PTR,
            clCreateBuffer(t->context, CL_MEM_ALLOC_HOST_PTR, BYTES, t->host, &t->error));
    for (size_t i = 0; i < CLVET_COUNT(flag_clashes); i++) {
        const cl_mem_flags flags = flag_clashes[i].first | flag_clashes[i].second;
        void *host = flags & CL_MEM_USE_HOST_PTR ? t->host : NULL;
        REFUSES(t, flag_clashes[i].name, CL_INVALID_VALUE,
                clCreateBuffer(t->context, flags, BYTES, host, &t->error));
    }
    REFUSES(t, "null_buffer", CL_INVALID_MEM_OBJECT, clRetainMemObject(NULL));
    REFUSES(t, "null_buffer", CL_INVALID_MEM_OBJECT, clReleaseMemObject(NULL));
    REFUSES(t, "past_shared_memory", CL_INVALID_BUFFER_SIZE,
            clCreateBuffer(t->context, CL_MEM_USE_HOST_PTR, 1 << 20,
                           shared_memory(t->env, CL_MEM_READ_WRITE, BYTES, 0), &t->error));
    t->tier = CLVET_DEFAULT_TIER; /* a simulator that accepts it takes gigabytes */
    REFUSES(t, "past_limit", CL_INVALID_BUFFER_SIZE,
            clCreateBuffer(t->context, 0, past_limit(t), NULL, &t->error));
    t->tier = CLVET_SMOKE_TIER;
    t->since = CLVET_VERSION(3, 0);
    REFUSES(t, "null_context", CL_INVALID_CONTEXT,
            NEWER(clCreateBufferWithProperties)(NULL, NULL, 0, BYTES, NULL, &t->error));
    REFUSES(t, "unknown_property", CL_INVALID_PROPERTY,
            NEWER(clCreateBufferWithProperties)(t->context, (cl_mem_properties[]){UNKNOWN, 1, 0}, 0,
                                                BYTES, NULL, &t->error));
    REFUSES(t, "empty", CL_INVALID_BUFFER_SIZE,
            NEWER(clCreateBufferWithProperties)(t->context, NULL, 0, 0, NULL, &t->error));
    REFUSES(
        t, "unknown_flag", CL_INVALID_VALUE,
        NEWER(clCreateBufferWithProperties)(t->context, NULL, UNKNOWN_BIT, BYTES, NULL, &t->error));
    REFUSES(t, "unused_pointer", CL_INVALID_HOST_PTR,
            NEWER(clCreateBufferWithProperties)(t->context, NULL, 0, BYTES, t->host, &t->error));
}

/* The parent's flags, and the sub-buffer's. */
static const struct clash part_clashes[] = {
    {"read_write_of_write_only", CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE},
    {"read_only_of_write_only", CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY},
    {"read_write_of_read_only", CL_MEM_READ_ONLY, CL_MEM_READ_WRITE},
    {"write_only_of_read_only", CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY},
    {"host_read_of_host_write", CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY},
    {"host_write_of_host_read", CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY},
    {"host_read_of_no_access", CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY},
    {"host_write_of_no_access", CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_WRITE_ONLY},
    {"use_host_ptr", 0, CL_MEM_USE_HOST_PTR},
    {"alloc_host_ptr", 0, CL_MEM_ALLOC_HOST_PTR},
    {"copy_host_ptr", 0, CL_MEM_COPY_HOST_PTR},
};

#define REGION(origin, bytes) CL_BUFFER_CREATE_TYPE_REGION, (&(cl_buffer_region){origin, bytes})

static void CL_CALLBACK ignore_buffer(cl_mem buffer, void *data)
{
    (void)buffer, (void)data;
}

static void of_parts(struct trial *t)
{
    t->since = CLVET_VERSION(1, 1);
    REFUSES(t, "null_buffer", CL_INVALID_MEM_OBJECT,
            clCreateSubBuffer(NULL, 0, REGION(0, 4), &t->error));
    REFUSES(t, "of_sub_buffer", CL_INVALID_MEM_OBJECT,
            clCreateSubBuffer(part_of(a_buffer(t), 0, 0, 8), 0, REGION(0, 4), &t->error));
    REFUSES(t, "unknown_type", CL_INVALID_VALUE,
            clCreateSubBuffer(a_buffer(t), 0, UNKNOWN, &(cl_buffer_region){0, 4}, &t->error));
    REFUSES(t, "null_region", CL_INVALID_VALUE,
            clCreateSubBuffer(a_buffer(t), 0, CL_BUFFER_CREATE_TYPE_REGION, NULL, &t->error));
    REFUSES(t, "past_end", CL_INVALID_VALUE,
            clCreateSubBuffer(a_buffer(t), 0, REGION(0, BYTES + 1), &t->error));
    REFUSES(t, "wrapping_region", CL_INVALID_VALUE,
            clCreateSubBuffer(a_buffer(t), 0,
                              REGION(-sub_buffer_alignment(t->env), sub_buffer_alignment(t->env)),
                              &t->error));
    REFUSES(t, "empty", CL_INVALID_BUFFER_SIZE,
            clCreateSubBuffer(a_buffer(t), 0, REGION(0, 0), &t->error));
    REFUSES(t, "misaligned", CL_MISALIGNED_SUB_BUFFER_OFFSET,
            clCreateSubBuffer(buffer_with(t->env, 0, sub_buffer_alignment(t->env), NULL), 0,
                              REGION(sub_buffer_alignment(t->env) / 2, 1), &t->error));
    REFUSES(t, "null_buffer", CL_INVALID_MEM_OBJECT,
            clSetMemObjectDestructorCallback(NULL, ignore_buffer, NULL));
    REFUSES(t, "null_callback", CL_INVALID_VALUE,
            clSetMemObjectDestructorCallback(a_buffer(t), NULL, NULL));
    t->since = CLVET_VERSION(1, 2);
    for (const struct clash *clash = part_clashes; clash < part_clashes + CLVET_COUNT(part_clashes);
         clash++)
        REFUSES(t, clash->name, CL_INVALID_VALUE,
                clCreateSubBuffer(buffer_with(t->env, clash->first, BYTES, NULL), clash->second,
                                  REGION(0, 4), &t->error));
}

static const struct clvet_api_test tests[] = {
    {"api/errors/buffers", WALKS(of_buffers, of_parts)},
};

CLVET_REGISTER_API_TESTS(tests);
