/* Pipes as the host sees them. */
#include "objects.h"

enum { PACKET = 12, ROOM = 50, UNKNOWN = 0x7FF0 };

static cl_mem try_pipe(const struct clvet_environment *env, cl_mem_flags flags, cl_uint bytes,
                       cl_uint room, const cl_pipe_properties *properties, cl_int *error)
{
    require_feature(env, "__opencl_c_pipes");
    return NEWER(clCreatePipe)(env->context, flags, bytes, room, properties, error);
}

cl_mem create_pipe(const struct clvet_environment *env, cl_uint bytes, size_t room)
{
    cl_int error;
    cl_mem pipe = try_pipe(env, 0, bytes, (cl_uint)room, NULL, &error);
    CLVET_CL_ERROR(error, "clCreatePipe");
    return clvet_own_buffer(pipe);
}

static const struct query {
    const char *name;
    cl_uint id, answer;
    size_t bytes, room;
    cl_int error;
} queries[] = {
    {"packet_size", CL_PIPE_PACKET_SIZE, PACKET, sizeof(cl_uint), 8},
    {"max_packets", CL_PIPE_MAX_PACKETS, ROOM, sizeof(cl_uint), 8},
    {"properties", CL_PIPE_PROPERTIES, 0, 0, 8},
    {"mem_type", CL_MEM_TYPE, CL_MEM_OBJECT_PIPE, sizeof(cl_mem_object_type), 8},
    {"unknown_query", UNKNOWN, .room = 8, CL_INVALID_VALUE},
    {"short_room", CL_PIPE_PACKET_SIZE, .room = 1, CL_INVALID_VALUE},
    {"not_a_pipe", CL_PIPE_PACKET_SIZE, .room = 8, CL_INVALID_MEM_OBJECT},
};

static void test_query(const struct clvet_environment *env)
{
    const struct query *query = env->row;
    cl_mem object = create_pipe(env, PACKET, ROOM);
    require_applicable(query->id != CL_PIPE_PROPERTIES || clvet_version_at_least(env, 3, 0));
    if (query->error == CL_INVALID_MEM_OBJECT)
        object = clvet_create_buffer(env, PACKET, NULL);
    uint64_t found = 0;
    size_t bytes = 0;
    expect_error((query->id == CL_MEM_TYPE ? clGetMemObjectInfo : NEWER(clGetPipeInfo))(
                     object, query->id, query->room, &found, &bytes),
                 query->error, CL_SUCCESS);
    CLVET_EXPECT(query->error || (found == query->answer && bytes == query->bytes),
                 "the answer is %" PRIu64 " in %zu bytes, and must be %u in %zu", found, bytes,
                 query->answer, query->bytes);
}

static const struct refusal {
    const char *name;
    cl_int error;
    cl_uint packet_bytes, room; /* CL_UINT_MAX is one byte more than the device allows */
    cl_mem_flags flags;
    cl_pipe_properties property;
} refusals[] = {
    {"empty_packet", CL_INVALID_PIPE_SIZE, 0, ROOM},
    {"no_room", CL_INVALID_PIPE_SIZE, PACKET, 0},
    {"packet_too_large", CL_INVALID_PIPE_SIZE, CL_UINT_MAX, ROOM},
    {"host_ptr_flag", CL_INVALID_VALUE, PACKET, ROOM, CL_MEM_ALLOC_HOST_PTR},
    {"unknown_property", CL_INVALID_VALUE, PACKET, ROOM, .property = UNKNOWN},
};

static void test_refusal(const struct clvet_environment *env)
{
    const struct refusal *refusal = env->row;
    require_feature(env, "__opencl_c_pipes");
    const cl_uint most = (cl_uint)clvet_query_number(env, CL_DEVICE_PIPE_MAX_PACKET_SIZE);
    cl_int error;
    try_pipe(env, refusal->flags,
             refusal->packet_bytes == CL_UINT_MAX ? most + 1 : refusal->packet_bytes, refusal->room,
             refusal->property ? (const cl_pipe_properties[]){refusal->property, 1, 0} : NULL,
             &error);
    expect_error(error, refusal->error, CL_SUCCESS);
}

static const struct clvet_api_test tests[] = {
    {"api/pipes/info", test_query, DEFAULT_CASES(queries)},
    {"api/pipes/create_errors", test_refusal, DEFAULT_CASES(refusals)},
};

CLVET_REGISTER_API_TESTS(tests);
