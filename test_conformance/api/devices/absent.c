/* A feature that OpenCL 3.0 lets a device leave out is absent from every call and query. */
#include "../common/answers.h"
#include "../common/refusals.h"
#include "../common/specimens.h"

/* Returns the trial, or skips the case if the device has the feature that the query reports. */
static struct trial *without(struct trial *t, cl_device_info query)
{
    CLVET_REQUIRE(!clvet_query_number(t->env, query), "the device has the feature");
    return t;
}

static cl_command_queue unshared(struct trial *t)
{
    return without(t, CL_DEVICE_SVM_CAPABILITIES)->queue;
}

static void of_shared_memory(struct trial *t)
{
    enum { SVM = CL_DEVICE_SVM_CAPABILITIES };
    void *host = t->host;
    if (is_turn(t, "clSVMAlloc/svm"))
        CLVET_EXPECT(!NEWER(clSVMAlloc)(without(t, SVM)->context, CL_MEM_READ_WRITE, 64, 0),
                     "clSVMAlloc must give NULL without shared virtual memory");
    REFUSES(t, "svm", CL_INVALID_OPERATION,
            NEWER(clEnqueueSVMFree)(unshared(t), 1, &host, NULL, NULL, NO_EVENTS));
    REFUSES(t, "svm", CL_INVALID_OPERATION,
            NEWER(clEnqueueSVMMemcpy)(unshared(t), CL_TRUE, host, t->host + 8, 4, NO_EVENTS));
    REFUSES(t, "svm", CL_INVALID_OPERATION,
            NEWER(clEnqueueSVMMemFill)(unshared(t), host, "", 1, 4, NO_EVENTS));
    REFUSES(t, "svm", CL_INVALID_OPERATION,
            NEWER(clEnqueueSVMMap)(unshared(t), CL_TRUE, CL_MAP_READ, host, 4, NO_EVENTS));
    REFUSES(t, "svm", CL_INVALID_OPERATION, NEWER(clEnqueueSVMUnmap)(unshared(t), host, NO_EVENTS));
    REFUSES(
        t, "svm", CL_INVALID_OPERATION,
        NEWER(clEnqueueSVMMigrateMem)(unshared(t), 1, &(const void *){host}, NULL, 0, NO_EVENTS));
    REFUSES(t, "svm", CL_INVALID_OPERATION,
            NEWER(clSetKernelArgSVMPointer)(a_kernel(without(t, SVM), "take_step"), 0, NULL));
    REFUSES(t, "svm", CL_INVALID_OPERATION,
            NEWER(clSetKernelExecInfo)(a_kernel(without(t, SVM), "take_step"),
                                       CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof host, &host));
}

static cl_device_id untimed(const struct trial *t)
{
    const struct question resolution = {{PLATFORM_INFO, platform_of(t->env)},
                                        NAMED(CL_PLATFORM_HOST_TIMER_RESOLUTION)};
    CLVET_REQUIRE(!number_answer(resolution, sizeof(cl_ulong)), "the device has the feature");
    return t->device;
}

static struct trial *without_il(struct trial *t)
{
    CLVET_REQUIRE(!*clvet_query_text(t->env, CL_DEVICE_IL_VERSION), "the device has the feature");
    return t;
}

static void CL_CALLBACK ignore_program(cl_program program, void *data)
{
    (void)program, (void)data;
}

static void CL_CALLBACK ignore_arguments(void *arguments)
{
    (void)arguments;
}

static void of_calls(struct trial *t)
{
    enum { ENQUEUE = CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES };
    const cl_queue_properties on_device[] = {
        CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    /* SPIR-V with the capabilities Addresses, Linkage and Kernel, a memory model, and no code. */
    static const cl_uint module[] = {0x07230203, 0x10000, 0,       1, 0,       0x20011, 4,
                                     0x20011,    5,       0x20011, 6, 0x3000E, 2,       2};
    cl_ulong time;
    REFUSES(t, "device_enqueue", CL_INVALID_QUEUE_PROPERTIES,
            NEWER(clCreateCommandQueueWithProperties)(without(t, ENQUEUE)->context, t->device,
                                                      on_device, &t->error));
    REFUSES(
        t, "device_enqueue", CL_INVALID_OPERATION,
        NEWER(clSetDefaultDeviceCommandQueue)(without(t, ENQUEUE)->context, t->device, t->queue));
    REFUSES(
        t, "pipes", CL_INVALID_OPERATION,
        NEWER(clCreatePipe)(without(t, CL_DEVICE_PIPE_SUPPORT)->context, 0, 4, 4, NULL, &t->error));
    REFUSES(t, "pipes", CL_INVALID_MEM_OBJECT,
            NEWER(clGetPipeInfo)(a_buffer(without(t, CL_DEVICE_PIPE_SUPPORT)), CL_PIPE_PACKET_SIZE,
                                 4, t->host, NULL));
    REFUSES(t, "timers", CL_INVALID_OPERATION, NEWER(clGetHostTimer)(untimed(t), &time));
    REFUSES(t, "timers", CL_INVALID_OPERATION,
            NEWER(clGetDeviceAndHostTimer)(untimed(t), &time, &time));
    REFUSES(t, "il", CL_INVALID_OPERATION,
            NEWER(clCreateProgramWithIL)(without_il(t)->context, module, sizeof module, &t->error));
    REFUSES(
        t, "il", CL_INVALID_OPERATION,
        NEWER(clSetProgramSpecializationConstant)(unbuilt_program(without_il(t)), 0, 4, t->host));
    REFUSES(t, "sub_groups", CL_INVALID_OPERATION,
            NEWER(clGetKernelSubGroupInfo)(
                a_kernel(without(t, CL_DEVICE_MAX_NUM_SUB_GROUPS), "take_step"), t->device,
                CL_KERNEL_MAX_NUM_SUB_GROUPS, 0, NULL, sizeof(size_t), t->host, NULL));
    /* No query tells whether a device has program destructors. */
    SHOULD_REFUSE(t, "destructors", CL_INVALID_OPERATION,
                  NEWER(clSetProgramReleaseCallback)(unbuilt_program(t), ignore_program, NULL));
    REFUSES(t, "native_kernels", CL_INVALID_OPERATION,
            clEnqueueNativeKernel(
                ONLY_IF(!(clvet_query_number(t->env, CL_DEVICE_EXECUTION_CAPABILITIES) &
                          CL_EXEC_NATIVE_KERNEL),
                        t->queue),
                ignore_arguments, NULL, 0, 0, NULL, NULL, NO_EVENTS));
    REFUSES(t, "non_uniform_groups", CL_INVALID_WORK_GROUP_SIZE,
            clEnqueueNDRangeKernel(
                t->queue, ready_kernel(without(t, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT)), 1,
                NULL, &(size_t){3}, &(size_t){2}, NO_EVENTS));
}

static void expect_no_formats(const struct trial *t, cl_mem_flags flags, cl_mem_object_type type)
{
    cl_uint count = 0;
    CLVET_CL(clGetSupportedImageFormats(t->context, flags, type, 0, NULL, &count));
    CLVET_EXPECT(count == 0, "clGetSupportedImageFormats lists %u formats, and must list none",
                 count);
}

static struct trial *without_extension(struct trial *t, const char *name)
{
    require_images(t->env);
    CLVET_REQUIRE(!clvet_advertises(t->env, name), "the device has the feature");
    return t;
}

static void expect_no_depth_formats(const struct trial *t)
{
    cl_uint count = 0;
    CLVET_CL(clGetSupportedImageFormats(t->context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, 0,
                                        NULL, &count));
    cl_image_format *formats = clvet_own_memory(clvet_allocate(count, sizeof *formats));
    CLVET_CL(clGetSupportedImageFormats(t->context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, count,
                                        formats, NULL));
    for (size_t i = 0; i < count; i++)
        CLVET_EXPECT(
            formats[i].image_channel_order != CL_DEPTH,
            "clGetSupportedImageFormats lists CL_DEPTH, and must not without cl_khr_depth_images");
}

static void of_images(struct trial *t)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    REFUSES(t, "images", CL_INVALID_OPERATION,
            clCreateImage(without(t, CL_DEVICE_IMAGE_SUPPORT)->context, 0, &format,
                          &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 4, 4}, NULL, &t->error));
    REFUSES(t, "images", CL_INVALID_OPERATION,
            clCreateSampler(without(t, CL_DEVICE_IMAGE_SUPPORT)->context, CL_FALSE, CL_ADDRESS_NONE,
                            CL_FILTER_NEAREST, &t->error));
    REFUSES(t, "image2d_from_buffer", CL_INVALID_OPERATION,
            clCreateImage(without_extension(t, "cl_khr_image2d_from_buffer")->context, 0, &format,
                          &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 4, 4, .buffer = a_buffer(t)},
                          NULL, &t->error));
    if (is_turn(t, "clGetSupportedImageFormats/read_write_images"))
        expect_no_formats(without(t, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS),
                          CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_OBJECT_IMAGE2D);
    if (is_turn(t, "clGetSupportedImageFormats/depth_images"))
        expect_no_depth_formats(without_extension(t, "cl_khr_depth_images"));
    if (is_turn(t, "clGetSupportedImageFormats/3d_image_writes"))
        expect_no_formats(without_extension(t, "cl_khr_3d_image_writes"), CL_MEM_WRITE_ONLY,
                          CL_MEM_OBJECT_IMAGE3D);
}

static void check_complete_is_end(const struct trial *t)
{
    const struct subject event = {PROFILING_INFO, an_event(t)};
    uint64_t end = number_answer((struct question){event, NAMED(CL_PROFILING_COMMAND_END)}, 8),
             complete =
                 number_answer((struct question){event, NAMED(CL_PROFILING_COMMAND_COMPLETE)}, 8);
    CLVET_EXPECT(complete == end, "COMPLETE is %" PRIu64 ", and must be END, %" PRIu64, complete,
                 end);
}

/* The limits of absent features are checked under api/device_info. */
static void of_queries(struct trial *t)
{
    if (is_turn(t, "clGetDeviceInfo/global_variables"))
        CLVET_EXPECT(
            clvet_query_number(without(t, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE)->env,
                               CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE) == 0,
            "CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE must be 0 without global variables");
    if (is_turn(t, "clGetEventProfilingInfo/device_enqueue"))
        check_complete_is_end(without(t, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES));
}

static const struct clvet_api_test tests[] = {
    {"api/devices/absent", WALKS(of_shared_memory, of_calls, of_images, of_queries),
     .prepare = prepare_specimens, .needs.version = CLVET_VERSION(3, 0)},
};

CLVET_REGISTER_API_TESTS(tests);
