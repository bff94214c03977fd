/* Devices that describe themselves oddly: some within the rules, and some not. */
#include "fault.h"

#include <string.h>

#define KIB(count) ((cl_ulong)(count) << 10)
#define MIB(count) ((cl_ulong)(count) << 20)
#define TEN_TIMES(text) text text text text text text text text text text

enum { DOT_PRODUCT_CAPABILITIES = 0x1073, BOTH_DOT_PRODUCT_FORMS = 3 };

static void refuse_newer_query(struct call *call)
{
    if (call->query > CL_DEVICE_PRINTF_BUFFER_SIZE &&
        call->query <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED)
        call->error = CL_INVALID_VALUE;
}

static void refuse_newer_language(struct call *build)
{
    if (strstr(build->options, "-cl-std=CL2") || strstr(build->options, "-cl-std=CL3"))
        build->error = CL_INVALID_BUILD_OPTIONS;
}

static void refuse_empty_range(struct call *launch)
{
    if (launch->items[0] * launch->items[1] * launch->items[2] == 0)
        launch->error = CL_INVALID_GLOBAL_WORK_SIZE;
}

static const struct fault faults[] = {
    {"groups_of_64", .limits = {.group_size = 64, .group_extents = {64, 64, 64}}},
    {"groups_of_1", .limits = {.group_size = 1, .group_extents = {1, 1, 1}}},
    {"groups_of_1024x1x1", .limits = {.group_size = 1024, .group_extents = {1024, 1, 1}}},
    {"kernel_groups_of_24", .limits.kernel_group_size = 24},
    {"local_memory_32k", .limits.local_bytes = KIB(32)},
    {"embedded_local_memory_1k", .limits.local_bytes = KIB(1), .added_extension = "cles_khr_int64",
     .answers = {{CL_DEVICE_PROFILE, "EMBEDDED_PROFILE"},
                 {CL_PLATFORM_PROFILE, "EMBEDDED_PROFILE"}}},
    {"small_memory", .limits = {.buffer_bytes = MIB(32), .memory_bytes = MIB(128)}},
    {"opencl_1_2",
     .answers = {{CL_DEVICE_VERSION, "OpenCL 1.2 layer"},
                 {CL_PLATFORM_VERSION, "OpenCL 1.2 layer"}},
     .before = {[QUERY] = refuse_newer_query,
                [BUILD] = refuse_newer_language,
                [LAUNCH] = refuse_empty_range,
                [ALLOCATE_SHARED] = refuse}},
    {"empty_platform", .extra_platform = true},
    {"frequency_0", .answers = {{NUMBER(CL_DEVICE_MAX_CLOCK_FREQUENCY, cl_uint, 0)}}},
    {"frequency_1", .answers = {{NUMBER(CL_DEVICE_MAX_CLOCK_FREQUENCY, cl_uint, 1)}}},
    {"longer_extension_name", .added_extension = "cl_khr_kernel_clock_plus"},
    {"long_name",
     .answers = {{CL_DEVICE_NAME, TEN_TIMES(TEN_TIMES("A Device With A Very Long Name"))}}},
    {"padded_name", .answers = {{CL_DEVICE_NAME, "  \t Padded   Device      "}}},
    {"punctuated_name", .answers = {{CL_DEVICE_NAME, "A \"B\" 'C' <&>,;\\/ %s%n $(d) *[e]"}}},
    {"name_not_utf8", .answers = {{CL_DEVICE_NAME, "Latin\xAE One \xFF\xC3"}}},

    {"vanished_extension", .removed_extension = "cl_khr_fp64"},
    {"unlinked_fp16", .added_extension = "cl_khr_fp16"},
    {"unlinked_subgroups", .added_extension = "cl_khr_subgroups"},
    {"unlinked_dot_product", .added_extension = "cl_khr_integer_dot_product",
     .answers = {{NUMBER(DOT_PRODUCT_CAPABILITIES, cl_bitfield, BOTH_DOT_PRODUCT_FORMS)}}},
    {"little_local_memory", .limits.local_bytes = KIB(16)},
    {"few_constant_arguments", .answers = {{NUMBER(CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint, 7)}}},
    {"narrow_images", .limits.image_width = 2048},
    {"short_answer", .answers = {{NUMBER(CL_DEVICE_MAX_PARAMETER_SIZE, cl_ushort, 1024)}}},
    {"narrow_bit_field", .answers = {{NUMBER(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, cl_uint, 0)}}},
    {"stray_image_macro", .answers = {{NUMBER(CL_DEVICE_IMAGE_SUPPORT, cl_bool, CL_FALSE)}}},
    {"unbacked_3_1", .answers = {{CL_DEVICE_VERSION, "OpenCL 3.1 layer"}}},
    {"unlisted_features", .answers = {{CL_DEVICE_OPENCL_C_FEATURES, ""}}},
    {"fp64_without_config", .answers = {{NUMBER(CL_DEVICE_DOUBLE_FP_CONFIG, cl_bitfield, 0)}}},
    {"two_extension_lists", .answers = {{CL_DEVICE_EXTENSIONS, "cl_khr_fp64"}}},
    {"unusable_image_width", .limits.image_width = 2048, .conceals_limits = true},
    {"unusable_group_size", .limits.group_size = 16, .conceals_limits = true},
    {"unusable_group_extents", .limits.group_extents = {16, 1, 1}, .conceals_limits = true},
    {"unusable_local_memory", .limits.local_bytes = KIB(1), .conceals_limits = true},
    {"unusable_buffer_size", .limits.buffer_bytes = MIB(1), .conceals_limits = true},
};
REGISTER_FAULTS(faults);
