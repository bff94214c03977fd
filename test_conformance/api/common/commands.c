#include "commands.h"

#define TYPE(name) CL_COMMAND_##name, "CL_COMMAND_" #name
#define SINCE_1_1 .since = CLVET_VERSION(1, 1)
#define SINCE_1_2 .since = CLVET_VERSION(1, 2)

const struct command all_commands[] = {
    {"kernel", "clEnqueueNDRangeKernel", TYPE(NDRANGE_KERNEL), OF_KERNEL},
    {"task", "clEnqueueTask", TYPE(TASK), OF_KERNEL},
    {"native_kernel", "clEnqueueNativeKernel", TYPE(NATIVE_KERNEL), OF_NATIVE_KERNEL},
    {"read", "clEnqueueReadBuffer", TYPE(READ_BUFFER), .can_block = true},
    {"write", "clEnqueueWriteBuffer", TYPE(WRITE_BUFFER), .can_block = true},
    {"copy", "clEnqueueCopyBuffer", TYPE(COPY_BUFFER)},
    {"read_rect", "clEnqueueReadBufferRect", TYPE(READ_BUFFER_RECT), SINCE_1_1, true},
    {"write_rect", "clEnqueueWriteBufferRect", TYPE(WRITE_BUFFER_RECT), SINCE_1_1, true},
    {"copy_rect", "clEnqueueCopyBufferRect", TYPE(COPY_BUFFER_RECT), SINCE_1_1},
    {"fill", "clEnqueueFillBuffer", TYPE(FILL_BUFFER), SINCE_1_2},
    {"map", "clEnqueueMapBuffer", TYPE(MAP_BUFFER), .can_block = true},
    {"unmap", "clEnqueueUnmapMemObject", TYPE(UNMAP_MEM_OBJECT)},
    {"migrate", "clEnqueueMigrateMemObjects", TYPE(MIGRATE_MEM_OBJECTS), SINCE_1_2},
    {"marker", "clEnqueueMarkerWithWaitList", TYPE(MARKER), SINCE_1_2},
    {"barrier", "clEnqueueBarrierWithWaitList", TYPE(BARRIER), SINCE_1_2},
    {"read_image", "clEnqueueReadImage", TYPE(READ_IMAGE), OF_IMAGES, SINCE_1_2, true},
    {"write_image", "clEnqueueWriteImage", TYPE(WRITE_IMAGE), OF_IMAGES, SINCE_1_2, true},
    {"copy_image", "clEnqueueCopyImage", TYPE(COPY_IMAGE), OF_IMAGES, SINCE_1_2},
    {"image_to_buffer", "clEnqueueCopyImageToBuffer", TYPE(COPY_IMAGE_TO_BUFFER), OF_IMAGES,
     SINCE_1_2},
    {"buffer_to_image", "clEnqueueCopyBufferToImage", TYPE(COPY_BUFFER_TO_IMAGE), OF_IMAGES,
     SINCE_1_2},
    {"fill_image", "clEnqueueFillImage", TYPE(FILL_IMAGE), OF_IMAGES, SINCE_1_2},
    {"map_image", "clEnqueueMapImage", TYPE(MAP_IMAGE), OF_IMAGES, SINCE_1_2, true},
    {"svm_copy", "clEnqueueSVMMemcpy", TYPE(SVM_MEMCPY), OF_SHARED_MEMORY, .can_block = true},
    {"svm_fill", "clEnqueueSVMMemFill", TYPE(SVM_MEMFILL), OF_SHARED_MEMORY},
    {"svm_map", "clEnqueueSVMMap", TYPE(SVM_MAP), OF_SHARED_MEMORY, .can_block = true},
    {"svm_unmap", "clEnqueueSVMUnmap", TYPE(SVM_UNMAP), OF_SHARED_MEMORY},
    {"svm_free", "clEnqueueSVMFree", TYPE(SVM_FREE), OF_SHARED_MEMORY},
    {"svm_migrate", "clEnqueueSVMMigrateMem", TYPE(SVM_MIGRATE_MEM), OF_SHARED_MEMORY,
     CLVET_VERSION(2, 1)},
};

const size_t command_count = CLVET_COUNT(all_commands);

void list_commands(struct clvet_case_list *list, const void *unused)
{
    (void)unused;
    for (const struct command *row = all_commands; row < all_commands + command_count; row++)
        clvet_add_case(list, row, "%s", row->name)->needs.version = row->since;
}

enum { SIDE = 8, BYTES = SIDE * SIDE * 4 };
static const size_t ORIGIN[] = {0, 0, 0}, SQUARE[] = {SIDE, SIDE, 1};

struct ready_command {
    const struct clvet_environment *env;
    const struct command *command;
    cl_kernel kernel;
    cl_mem buffer, other_buffer, image, other_image;
    void *host, *shared;
    void *mapped; /* of the image or the shared memory if there is one, or else of the buffer */
};

static cl_mem square_image(const struct clvet_environment *env, void *pixels)
{
    require_images(env);
    cl_int error;
    cl_mem image =
        clCreateImage(env->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                      &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8},
                      &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, SIDE, SIDE}, pixels, &error);
    CLVET_CL_ERROR(error, "clCreateImage");
    return clvet_own_buffer(image);
}

static void CL_CALLBACK do_nothing(void *arguments)
{
    (void)arguments;
}

/* The case frees the memory itself. */
static void CL_CALLBACK free_nothing(cl_command_queue queue, cl_uint count, void **pointers,
                                     void *data)
{
    (void)queue, (void)count, (void)pointers, (void)data;
}

#define EVENTS(how) (how).wait_count, (how).waits, (how).event

static cl_int enqueue_on_buffers(struct ready_command *on, cl_command_type type,
                                 struct enqueuing how)
{
    cl_int error = CL_SUCCESS;
    switch (type) {
    case CL_COMMAND_NDRANGE_KERNEL:
        return clEnqueueNDRangeKernel(how.queue, on->kernel, 1, NULL, &(size_t){1}, &(size_t){1},
                                      EVENTS(how));
    case CL_COMMAND_TASK:
        return clEnqueueTask(how.queue, on->kernel, EVENTS(how));
    case CL_COMMAND_NATIVE_KERNEL:
        return clEnqueueNativeKernel(how.queue, do_nothing, on->host, 4, 0, NULL, NULL,
                                     EVENTS(how));
    case CL_COMMAND_READ_BUFFER:
        return clEnqueueReadBuffer(how.queue, on->buffer, how.blocking, 0, BYTES, on->host,
                                   EVENTS(how));
    case CL_COMMAND_WRITE_BUFFER:
        return clEnqueueWriteBuffer(how.queue, on->buffer, how.blocking, 0, BYTES, on->host,
                                    EVENTS(how));
    case CL_COMMAND_COPY_BUFFER:
        return clEnqueueCopyBuffer(how.queue, on->buffer, on->other_buffer, 0, 0, BYTES,
                                   EVENTS(how));
    case CL_COMMAND_READ_BUFFER_RECT:
        return clEnqueueReadBufferRect(how.queue, on->buffer, how.blocking, ORIGIN, ORIGIN, SQUARE,
                                       0, 0, 0, 0, on->host, EVENTS(how));
    case CL_COMMAND_WRITE_BUFFER_RECT:
        return clEnqueueWriteBufferRect(how.queue, on->buffer, how.blocking, ORIGIN, ORIGIN, SQUARE,
                                        0, 0, 0, 0, on->host, EVENTS(how));
    case CL_COMMAND_COPY_BUFFER_RECT:
        return clEnqueueCopyBufferRect(how.queue, on->buffer, on->other_buffer, ORIGIN, ORIGIN,
                                       SQUARE, 0, 0, 0, 0, EVENTS(how));
    case CL_COMMAND_FILL_BUFFER:
        return clEnqueueFillBuffer(how.queue, on->buffer, on->host, 4, 0, BYTES, EVENTS(how));
    case CL_COMMAND_MAP_BUFFER:
        on->mapped = clEnqueueMapBuffer(how.queue, on->buffer, how.blocking, CL_MAP_WRITE, 0, BYTES,
                                        EVENTS(how), &error);
        return error;
    case CL_COMMAND_UNMAP_MEM_OBJECT:
        return clEnqueueUnmapMemObject(how.queue, on->image ? on->image : on->buffer, on->mapped,
                                       EVENTS(how));
    case CL_COMMAND_MIGRATE_MEM_OBJECTS:
        return clEnqueueMigrateMemObjects(how.queue, 1, &on->buffer, 0, EVENTS(how));
    case CL_COMMAND_MARKER:
        return clEnqueueMarkerWithWaitList(how.queue, EVENTS(how));
    default:
        return clEnqueueBarrierWithWaitList(how.queue, EVENTS(how));
    }
}

static cl_int enqueue_on_images(struct ready_command *on, cl_command_type type,
                                struct enqueuing how)
{
    cl_int error = CL_SUCCESS;
    switch (type) {
    case CL_COMMAND_READ_IMAGE:
        return clEnqueueReadImage(how.queue, on->image, how.blocking, ORIGIN, SQUARE, 0, 0,
                                  on->host, EVENTS(how));
    case CL_COMMAND_WRITE_IMAGE:
        return clEnqueueWriteImage(how.queue, on->image, how.blocking, ORIGIN, SQUARE, 0, 0,
                                   on->host, EVENTS(how));
    case CL_COMMAND_COPY_IMAGE:
        return clEnqueueCopyImage(how.queue, on->image, on->other_image, ORIGIN, ORIGIN, SQUARE,
                                  EVENTS(how));
    case CL_COMMAND_COPY_IMAGE_TO_BUFFER:
        return clEnqueueCopyImageToBuffer(how.queue, on->image, on->buffer, ORIGIN, SQUARE, 0,
                                          EVENTS(how));
    case CL_COMMAND_COPY_BUFFER_TO_IMAGE:
        return clEnqueueCopyBufferToImage(how.queue, on->buffer, on->image, 0, ORIGIN, SQUARE,
                                          EVENTS(how));
    case CL_COMMAND_FILL_IMAGE:
        return clEnqueueFillImage(how.queue, on->image, on->host, ORIGIN, SQUARE, EVENTS(how));
    case CL_COMMAND_MAP_IMAGE:
        on->mapped = clEnqueueMapImage(how.queue, on->image, how.blocking, CL_MAP_READ, ORIGIN,
                                       SQUARE, &(size_t){0}, NULL, EVENTS(how), &error);
        return error;
    default:
        return enqueue_on_buffers(on, type, how);
    }
}

static cl_int enqueue_on_shared(struct ready_command *on, cl_command_type type,
                                struct enqueuing how)
{
    switch (type) {
    case CL_COMMAND_SVM_MEMCPY:
        return NEWER(clEnqueueSVMMemcpy)(how.queue, how.blocking, on->shared, on->host, BYTES,
                                         EVENTS(how));
    case CL_COMMAND_SVM_MEMFILL:
        return NEWER(clEnqueueSVMMemFill)(how.queue, on->shared, on->host, 4, BYTES, EVENTS(how));
    case CL_COMMAND_SVM_MAP:
        on->mapped = on->shared;
        return NEWER(clEnqueueSVMMap)(how.queue, how.blocking, CL_MAP_WRITE, on->shared, BYTES,
                                      EVENTS(how));
    case CL_COMMAND_SVM_UNMAP:
        return NEWER(clEnqueueSVMUnmap)(how.queue, on->shared, EVENTS(how));
    case CL_COMMAND_SVM_FREE:
        return NEWER(clEnqueueSVMFree)(how.queue, 1, &on->shared, free_nothing, NULL, EVENTS(how));
    default:
        return NEWER(clEnqueueSVMMigrateMem)(how.queue, 1, &(const void *){on->shared}, NULL, 0,
                                             EVENTS(how));
    }
}

static cl_int enqueue_type(struct ready_command *on, cl_command_type type, struct enqueuing how)
{
    void *was_mapped = on->mapped;
    cl_int error = on->shared ? enqueue_on_shared(on, type, how) : enqueue_on_images(on, type, how);
    if (error != CL_SUCCESS)
        on->mapped = was_mapped;
    else if (was_mapped) /* then this was the unmap */
        on->mapped = NULL;
    return error;
}

struct ready_command *ready_command(const struct clvet_environment *env,
                                    const struct command *command, cl_kernel step_kernel)
{
    struct ready_command *ready = clvet_own_memory(clvet_allocate(1, sizeof *ready));
    void *host = clvet_seeded_bytes(env, 0, BYTES);
    *ready = (struct ready_command){env,
                                    command,
                                    step_kernel,
                                    clvet_create_buffer(env, BYTES, host),
                                    clvet_create_buffer(env, BYTES, host),
                                    .host = host};
    if (command->operands == OF_KERNEL) {
        CLVET_SET_ARGUMENT(step_kernel, 0, ready->buffer);
        CLVET_SET_ARGUMENT(step_kernel, 1, (cl_uint){1});
        clvet_run_kernel(env, step_kernel, 1, 1); /* the first launch may compile for long */
    } else if (command->operands == OF_NATIVE_KERNEL) {
        require_native_kernels(env);
    } else if (command->operands == OF_IMAGES) {
        ready->image = square_image(env, host);
        ready->other_image = square_image(env, host);
    } else if (command->operands == OF_SHARED_MEMORY) {
        ready->shared = shared_memory(env, CL_MEM_READ_WRITE, BYTES, 0);
    }
    if (command->type == CL_COMMAND_UNMAP_MEM_OBJECT || command->type == CL_COMMAND_SVM_UNMAP)
        CLVET_CL_ERROR(enqueue_type(ready,
                                    ready->shared ? CL_COMMAND_SVM_MAP : CL_COMMAND_MAP_BUFFER,
                                    (struct enqueuing){env->queue, .blocking = CL_TRUE}),
                       "the map before an unmap");
    return ready;
}

cl_int enqueue_command(struct ready_command *ready, struct enqueuing how)
{
    return enqueue_type(ready, ready->command->type, how);
}

cl_event submit_command(struct ready_command *ready, struct enqueuing how)
{
    cl_event event = NULL;
    how.event = &event;
    CLVET_CL_ERROR(enqueue_command(ready, how), ready->command->function);
    if (!event)
        clvet_fail_fatally("%s succeeds, and gives no event", ready->command->function);
    return clvet_own_event(event);
}

cl_int end_map(struct ready_command *ready)
{
    const cl_command_type unmap =
        ready->shared ? CL_COMMAND_SVM_UNMAP : CL_COMMAND_UNMAP_MEM_OBJECT;
    return ready->mapped ? enqueue_type(ready, unmap, (struct enqueuing){ready->env->queue})
                         : CL_SUCCESS;
}

void finish_command(struct ready_command *ready)
{
    CLVET_CL_ERROR(end_map(ready), "the unmap after a map");
    CLVET_CL(clFinish(ready->env->queue));
}
