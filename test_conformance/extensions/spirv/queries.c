/* cl_khr_spirv_queries lists all that the device's other claims oblige it to take. */
#include "running.h"

/* Headers from before 2025 lack the names. */
enum { SPIRV_EXTENDED_INSTRUCTION_SETS = 0x12B9, SPIRV_EXTENSIONS, SPIRV_CAPABILITIES };

/* clang-format off */
#define CAPABILITY(name, number, ...) {"capability/" #name, SPIRV_CAPABILITIES, number, __VA_ARGS__}
#define EXTENSION(name, claim) {"extension/" #name, SPIRV_EXTENSIONS, 0, claim}
/* clang-format on */

static const struct item {
    const char *name;
    cl_device_info query;
    cl_uint number;
    const char *claim; /* an extension or an OpenCL C feature; NULL if all devices need the item */
    unsigned minor;    /* the version of SPIR-V that brought it */
} items[] = {
    {"instruction_set/OpenCL.std", SPIRV_EXTENDED_INSTRUCTION_SETS},
    CAPABILITY(Addresses, 4, NULL),
    CAPABILITY(Linkage, 5, NULL),
    CAPABILITY(Kernel, 6, NULL),
    CAPABILITY(Vector16, 7, NULL),
    CAPABILITY(Float16Buffer, 8, NULL),
    CAPABILITY(Int16, 22, NULL),
    CAPABILITY(Int8, 39, NULL),
    CAPABILITY(Float16, 9, "cl_khr_fp16"),
    CAPABILITY(Float64, 10, "cl_khr_fp64"),
    CAPABILITY(Int64, 11, "__opencl_c_int64"),
    CAPABILITY(Int64Atomics, 12, "cl_khr_int64_base_atomics"),
    CAPABILITY(ImageBasic, 13, "__opencl_c_images"),
    CAPABILITY(LiteralSampler, 20, "__opencl_c_images"),
    CAPABILITY(Sampled1D, 43, "__opencl_c_images"),
    CAPABILITY(Image1D, 44, "__opencl_c_images"),
    CAPABILITY(SampledBuffer, 46, "__opencl_c_images"),
    CAPABILITY(ImageBuffer, 47, "__opencl_c_images"),
    CAPABILITY(ImageReadWrite, 14, "__opencl_c_read_write_images"),
    CAPABILITY(Pipes, 17, "__opencl_c_pipes"),
    CAPABILITY(Groups, 18, "__opencl_c_subgroups"),
    CAPABILITY(DeviceEnqueue, 19, "__opencl_c_device_enqueue"),
    CAPABILITY(GenericPointer, 38, "__opencl_c_generic_address_space"),
    CAPABILITY(GroupNonUniformVote, 62, "cl_khr_subgroup_non_uniform_vote", 3),
    CAPABILITY(GroupNonUniformArithmetic, 63, "cl_khr_subgroup_non_uniform_arithmetic", 3),
    CAPABILITY(GroupNonUniformBallot, 64, "cl_khr_subgroup_ballot", 3),
    CAPABILITY(GroupNonUniformShuffle, 65, "cl_khr_subgroup_shuffle", 3),
    CAPABILITY(GroupNonUniformShuffleRelative, 66, "cl_khr_subgroup_shuffle_relative", 3),
    CAPABILITY(GroupNonUniformClustered, 67, "cl_khr_subgroup_clustered_reduce", 3),
    CAPABILITY(ShaderClockKHR, 5055, "cl_khr_kernel_clock"),
    CAPABILITY(ExpectAssumeKHR, 5629, "cl_khr_expect_assume"),
    CAPABILITY(DotProductInput4x8BitPacked, 6018, "cl_khr_integer_dot_product"),
    CAPABILITY(DotProduct, 6019, "cl_khr_integer_dot_product"),
    CAPABILITY(BitInstructions, 6025, "cl_khr_extended_bit_ops"),
    CAPABILITY(GroupNonUniformRotateKHR, 6026, "cl_khr_subgroup_rotate"),
    EXTENSION(SPV_KHR_bit_instructions, "cl_khr_extended_bit_ops"),
    EXTENSION(SPV_KHR_expect_assume, "cl_khr_expect_assume"),
    EXTENSION(SPV_KHR_integer_dot_product, "cl_khr_integer_dot_product"),
    EXTENSION(SPV_KHR_linkonce_odr, "cl_khr_spirv_linkonce_odr"),
    EXTENSION(SPV_KHR_no_integer_wrap_decoration, "cl_khr_spirv_no_integer_wrap_decoration"),
    EXTENSION(SPV_KHR_shader_clock, "cl_khr_kernel_clock"),
    EXTENSION(SPV_KHR_subgroup_rotate, "cl_khr_subgroup_rotate"),
};

/* Capabilities are numbers, and the others pointers to text. */
static bool is_listed(const struct clvet_environment *env, const struct item *item)
{
    size_t bytes;
    const void *list = clvet_own_memory(clvet_device_info(env->device, item->query, &bytes));
    const bool has_numbers = item->query == SPIRV_CAPABILITIES;
    const size_t each = has_numbers ? sizeof(cl_uint) : sizeof(char *);
    CLVET_EXPECT(bytes % each == 0, "query 0x%04X answers with %zu bytes, for items of %zu",
                 item->query, bytes, each);
    bool found = false;
    for (size_t i = 0; i < bytes / each; i++)
        found |= has_numbers ? ((const cl_uint *)list)[i] == item->number
                             : strcmp(((char *const *)list)[i], strchr(item->name, '/') + 1) == 0;
    return found;
}

static void test_item(const struct clvet_environment *env)
{
    const struct item *item = env->row;
    require_spirv(env);
    require_applicable(spirv_versions(env) >> item->minor &&
                       (!item->claim || clvet_advertises(env, item->claim) ||
                        clvet_has_c_feature(env->device, item->claim)));
    CLVET_EXPECT(is_listed(env, item), "the device does not list the %s, which goes with %s",
                 item->name, item->claim ? item->claim : "any SPIR-V");
}

static const struct clvet_api_test tests[] = {
    {"extensions/cl_khr_spirv_queries/lists", test_item, .cases = CLVET_CASES(items),
     .needs.extensions = {"cl_khr_spirv_queries"}},
};

CLVET_REGISTER_API_TESTS(tests);
