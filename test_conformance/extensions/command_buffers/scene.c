#include "scene.h"

static const size_t corner[3], whole[] = {SIDE, SIDE, 1};

void *build_trace_kernel(const struct clvet_environment *env)
{
    return clvet_compile_kernel(env, "command_buffer_trace.cl", "trace",
                                OWNED_TEXT("-DSIDE=%d", SIDE));
}

static cl_command_queue_properties offered_queue_properties(const struct clvet_environment *env)
{
    if (extension_version(env, COMMAND_BUFFERS) >= SUPPORTED_QUEUES_QUERY_ADDED)
        return clvet_query_number(env, DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES);
    bool reorders =
        clvet_query_number(env, DEVICE_COMMAND_BUFFER_CAPABILITIES) & CAN_RUN_OUT_OF_ORDER;
    return CL_QUEUE_PROFILING_ENABLE | (reorders ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
}

cl_command_queue create_queue_for_buffers(const struct clvet_environment *env, cl_context context,
                                          cl_command_queue_properties properties)
{
    CLVET_REQUIRE(!(properties & ~offered_queue_properties(env)),
                  "the device has no command buffers for this kind of queue");
    properties |= clvet_query_number(env, DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES);
    cl_int error;
    cl_command_queue queue = clCreateCommandQueue(context, env->device, properties, &error);
    CLVET_CL_ERROR(error, "clCreateCommandQueue");
    return clvet_own_queue(queue);
}

struct owned_buffer {
    struct command_buffer *buffer;
    buffer_function *release;
};

static void release_buffer(void *object)
{
    const struct owned_buffer *owned = object;
    CLVET_CL_ERROR(owned->release(owned->buffer), "clReleaseCommandBufferKHR");
}

struct command_buffer *own_command_buffer(const struct clvet_environment *env,
                                          struct command_buffer *buffer)
{
    struct owned_buffer *owned = clvet_own_memory(clvet_allocate(1, sizeof *owned));
    *owned = (struct owned_buffer){
        buffer, (buffer_function *)extension_function(env, "clReleaseCommandBufferKHR")};
    clvet_own(owned, release_buffer);
    return buffer;
}

cl_int try_to_create(const struct clvet_environment *env, cl_uint queue_count,
                     const cl_command_queue *queues, const cl_properties *properties,
                     struct command_buffer **buffer)
{
    cl_int error = CL_SUCCESS;
    *buffer = ((create_function *)extension_function(env, "clCreateCommandBufferKHR"))(
        queue_count, queues, properties, &error);
    CLVET_EXPECT(!*buffer == (error != CL_SUCCESS), "clCreateCommandBufferKHR gives %s and %s",
                 *buffer ? "a buffer" : "NULL", clvet_error_name(error));
    if (*buffer)
        own_command_buffer(env, *buffer);
    return error;
}

struct scene *create_scene(const struct clvet_environment *env,
                           cl_command_queue_properties queue_properties, cl_bitfield flags)
{
    struct scene *scene = clvet_own_memory(clvet_allocate(1, sizeof *scene));
    *scene = (struct scene){env, extension_version(env, COMMAND_BUFFERS), env->prepared,
                            create_queue_for_buffers(env, env->context, queue_properties)};
    /* A kernel's arguments must outlast the command buffer, and what is older is released later. */
    for (enum piece piece = 0; piece < PIECE_COUNT; piece++)
        if (piece < IMAGE_A || (piece >= SHARED_A && shared_kinds(env)))
            piece_of(scene, piece);
    const cl_properties properties[] = {COMMAND_BUFFER_FLAGS, flags, 0};
    CLVET_CL_ERROR(try_to_create(env, 1, &scene->queue, flags ? properties : NULL, &scene->buffer),
                   "clCreateCommandBufferKHR");
    scene->next.buffer = scene->buffer;
    return scene;
}

cl_int call_on_buffer(const struct clvet_environment *env, const char *name,
                      struct command_buffer *buffer)
{
    return ((buffer_function *)extension_function(env, name))(buffer);
}

void finalize(const struct scene *scene)
{
    const char *name = "clFinalizeCommandBufferKHR";
    CLVET_CL_ERROR(call_on_buffer(scene->env, name, scene->buffer), name);
}

enqueue_function *find_enqueue(const struct clvet_environment *env)
{
    return (enqueue_function *)extension_function(env, "clEnqueueCommandBufferKHR");
}

void replay(const struct scene *scene)
{
    CLVET_CL_ERROR(find_enqueue(scene->env)(0, NULL, scene->buffer, 0, NULL, NULL),
                   "clEnqueueCommandBufferKHR");
    CLVET_CL(clFinish(scene->queue));
}

static cl_mem create_image(const struct clvet_environment *env, void *contents)
{
    require_images(env);
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, SIDE, SIDE};
    cl_int error;
    cl_mem image = clCreateImage(env->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, &format,
                                 &shape, contents, &error);
    CLVET_CL_ERROR(error, "clCreateImage");
    return clvet_own_buffer(image);
}

static void copy_shared(const struct clvet_environment *env, void *to, const void *from)
{
    CLVET_CL_ERROR(
        NEWER(clEnqueueSVMMemcpy)(env->queue, CL_TRUE, to, from, PIECE_BYTES, 0, NULL, NULL),
        "clEnqueueSVMMemcpy");
}

static void *create_shared_block(const struct clvet_environment *env, const void *contents)
{
    void *words = shared_memory(env, CL_MEM_READ_WRITE, PIECE_BYTES, 0);
    copy_shared(env, words, contents);
    return words;
}

void *piece_of(struct scene *scene, enum piece piece)
{
    const struct clvet_environment *env = scene->env;
    if (!scene->pieces[piece]) {
        void *contents = memcpy(scene->expected[piece], clvet_seeded_bytes(env, piece, PIECE_BYTES),
                                PIECE_BYTES);
        scene->pieces[piece] = piece >= SHARED_A  ? create_shared_block(env, contents)
                               : piece >= IMAGE_A ? create_image(env, contents)
                                                  : clvet_create_buffer(env, PIECE_BYTES, contents);
    }
    return scene->pieces[piece];
}

void refill_pieces(struct scene *scene)
{
    const struct clvet_environment *env = scene->env;
    memcpy(scene->expected, clvet_seeded_bytes(env, PIECE_COUNT, sizeof scene->expected),
           sizeof scene->expected);
    for (enum piece piece = 0; piece < PIECE_COUNT; piece++) {
        void *memory = scene->pieces[piece], *contents = scene->expected[piece];
        if (memory && piece >= SHARED_A)
            copy_shared(env, memory, contents);
        else if (memory && piece >= IMAGE_A)
            CLVET_CL(clEnqueueWriteImage(env->queue, memory, CL_TRUE, corner, whole, 0, 0, contents,
                                         0, NULL, NULL));
        else if (memory)
            CLVET_CL(clEnqueueWriteBuffer(env->queue, memory, CL_TRUE, 0, PIECE_BYTES, contents, 0,
                                          NULL, NULL));
    }
    CLVET_CL(clFinish(env->queue));
}

void expect_pieces(const struct scene *scene, const char *moment)
{
    static const char *const kinds[] = {"buffer", "image", "shared block"};
    const struct clvet_environment *env = scene->env;
    for (enum piece piece = 0; piece < PIECE_COUNT; piece++) {
        cl_uint found[SIDE][SIDE] = {0};
        if (!scene->pieces[piece])
            continue;
        if (piece >= SHARED_A)
            copy_shared(env, found, scene->pieces[piece]);
        else if (piece >= IMAGE_A)
            CLVET_CL(clEnqueueReadImage(env->queue, scene->pieces[piece], CL_TRUE, corner, whole, 0,
                                        0, found, 0, NULL, NULL));
        else
            clvet_read_buffer(env, scene->pieces[piece], PIECE_BYTES, found);
        clvet_expect_same_bytes(found, scene->expected[piece], PIECE_BYTES, "the %s %s %s",
                                piece % 2 ? "second" : "first", kinds[piece / 2], moment);
    }
}

struct launch step_launch(cl_uint step)
{
    return (struct launch){1, BUFFER_A, {0, 0}, {SIDE - step, SIDE}, {1, 1}};
}

static void set_arguments(struct scene *scene, const struct launch *launch)
{
    void *target = piece_of(scene, launch->target);
    if (launch->target >= SHARED_A)
        CLVET_CL_ERROR(NEWER(clSetKernelArgSVMPointer)(scene->kernel, 0, target),
                       "clSetKernelArgSVMPointer");
    else
        CLVET_SET_ARGUMENT(scene->kernel, 0, target);
    CLVET_SET_ARGUMENT(scene->kernel, 1, launch->value);
}

cl_int record_launch(struct scene *scene, const struct launch *launch)
{
    if (scene->kernel)
        set_arguments(scene, launch);
    return CALL_RECORDER(
        scene, "clCommandNDRangeKernelKHR",
        (const cl_properties *, cl_kernel, cl_uint, const size_t *, const size_t *, const size_t *),
        scene->next.properties, scene->kernel, 2, launch->offset, launch->items, launch->group);
}

cl_int record_barrier(struct scene *scene)
{
    const char *name = "clCommandBarrierWithWaitListKHR";
    const struct recording *next = &scene->next;
    if (scene->version >= COMMAND_PROPERTIES_ADDED)
        return CALL_RECORDER(scene, name, (const cl_properties *), next->properties);
    typedef cl_int CL_API_CALL barrier(struct command_buffer *, cl_command_queue, SYNC_PARAMETERS);
    return ((barrier *)extension_function(scene->env, name))(
        next->buffer, next->queue, next->wait_count, next->waits, next->sync_point, next->handle);
}

void enqueue_launch(struct scene *scene, const struct launch *launch, cl_event after)
{
    set_arguments(scene, launch);
    CLVET_CL(clEnqueueNDRangeKernel(scene->queue, scene->kernel, 2, launch->offset, launch->items,
                                    launch->group, after != NULL, after ? &after : NULL, NULL));
    predict_launch(scene, launch);
}

void predict_launch(struct scene *scene, const struct launch *launch)
{
    const cl_uint trace =
        (cl_uint)(launch->value + 64 * launch->items[0] + 4096 * launch->group[0]);
    for (size_t y = launch->offset[1]; y < launch->offset[1] + launch->items[1]; y++) {
        cl_uint *row = scene->expected[launch->target][y];
        for (size_t x = launch->offset[0]; x < launch->offset[0] + launch->items[0]; x++)
            row[x] = 5 * row[x] + trace;
    }
}

void record_steps(struct scene *scene, cl_uint first, cl_uint last)
{
    for (cl_uint step = first; step <= last; step++) {
        const struct launch launch = step_launch(step);
        CLVET_CL_ERROR(record_launch(scene, &launch), "clCommandNDRangeKernelKHR");
    }
}

void predict_steps(struct scene *scene, cl_uint first, cl_uint last)
{
    for (cl_uint step = first; step <= last; step++) {
        const struct launch launch = step_launch(step);
        predict_launch(scene, &launch);
    }
}
