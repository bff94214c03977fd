#include "conditions.h"

bool is_opencl_2(const struct clvet_environment *env)
{
    return clvet_version_at_least(env, 2, 0) && !clvet_version_at_least(env, 3, 0);
}

static bool has_feature_of_2(const struct clvet_environment *env, cl_device_info query)
{
    return is_opencl_2(env) || query_if_known(env, query);
}

bool condition_holds(const struct clvet_environment *env, enum condition condition)
{
    switch (condition) {
    case ALWAYS:
        break;
    case NOT_CUSTOM:
        return clvet_query_number(env, CL_DEVICE_TYPE) != CL_DEVICE_TYPE_CUSTOM;
    case FULL_PROFILE:
        return condition_holds(env, NOT_CUSTOM) && !clvet_is_embedded_profile(env);
    case EMBEDDED_PROFILE:
        return condition_holds(env, NOT_CUSTOM) && clvet_is_embedded_profile(env);
    case COMPILER:
        return clvet_query_number(env, CL_DEVICE_COMPILER_AVAILABLE);
    case INT64:
        return condition_holds(env, NOT_CUSTOM) && clvet_supports_int64(env);
    case FP16:
        return clvet_advertises(env, "cl_khr_fp16");
    case FP64:
        return clvet_advertises(env, "cl_khr_fp64");
    case FP64_BEFORE_2:
        return condition_holds(env, FP64) && !clvet_version_at_least(env, 2, 0);
    case IMAGES:
        return clvet_query_number(env, CL_DEVICE_IMAGE_SUPPORT);
    case IMAGES_IN_2:
        return condition_holds(env, IMAGES) && is_opencl_2(env);
    case READ_WRITE_IMAGES:
        return condition_holds(env, IMAGES) &&
               has_feature_of_2(env, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS);
    case IMAGES_FROM_BUFFERS:
        return condition_holds(env, IMAGES_IN_2) ||
               clvet_advertises(env, "cl_khr_image2d_from_buffer");
    case SHARED_MEMORY:
        return has_feature_of_2(env, CL_DEVICE_SVM_CAPABILITIES);
    case PIPES:
        return has_feature_of_2(env, CL_DEVICE_PIPE_SUPPORT);
    case DEVICE_ENQUEUE:
        return has_feature_of_2(env, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES);
    case GLOBAL_VARIABLES:
        return has_feature_of_2(env, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE);
    case SUB_GROUPS:
        return has_feature_of_2(env, CL_DEVICE_MAX_NUM_SUB_GROUPS) ||
               clvet_advertises(env, "cl_khr_subgroups") || clvet_version_at_least(env, 3, 1);
    }
    return true;
}

const char *condition_words(enum condition condition)
{
    static const char *const words[] = {
        [ALWAYS] = "",
        [NOT_CUSTOM] = " unless the device is a custom one",
        [FULL_PROFILE] = " in the full profile",
        [EMBEDDED_PROFILE] = " in the embedded profile",
        [COMPILER] = " with a compiler",
        [INT64] = " with 64-bit integers",
        [FP16] = " with cl_khr_fp16",
        [FP64] = " with cl_khr_fp64",
        [FP64_BEFORE_2] = " with cl_khr_fp64 before OpenCL 2.0",
        [IMAGES] = " with images",
        [IMAGES_IN_2] = " with images in OpenCL 2",
        [READ_WRITE_IMAGES] = " with images that kernels both read and write",
        [IMAGES_FROM_BUFFERS] = " with cl_khr_image2d_from_buffer",
        [SHARED_MEMORY] = " with shared virtual memory",
        [PIPES] = " with pipes",
        [DEVICE_ENQUEUE] = " with device-side enqueue",
        [GLOBAL_VARIABLES] = " with global variables",
        [SUB_GROUPS] = " with sub-groups",
    };
    return words[condition];
}
