/* Each single-attribute query of CUDA or HIP agrees with the properties structure. */
#include <clvet/api_test.h>
#include <clvet/cuda_hip_attributes.h>

#include <inttypes.h>

struct attribute_range {
    enum clvet_attribute first, last;
};

/* A test of several attributes has a case for each. */
static const char *const case_names[CLVET_ATTRIBUTE_COUNT] = {
    [CLVET_MAX_THREADS] = "threads",
    [CLVET_MAX_BLOCK_X] = "x",
    [CLVET_MAX_BLOCK_Y] = "y",
    [CLVET_MAX_BLOCK_Z] = "z",
    [CLVET_SHARED_BYTES] = "shared_memory",
    [CLVET_WARP_SIZE] = "warp_size",
    [CLVET_MULTIPROCESSORS] = "count",
    [CLVET_L2_BYTES] = "l2_cache",
    [CLVET_CAPABILITY_MAJOR] = "major",
    [CLVET_CAPABILITY_MINOR] = "minor",
    [CLVET_TEXTURE_2D_WIDTH] = "width",
    [CLVET_TEXTURE_2D_HEIGHT] = "height",
    [CLVET_TEXTURE_3D_WIDTH] = "width",
    [CLVET_TEXTURE_3D_HEIGHT] = "height",
    [CLVET_TEXTURE_3D_DEPTH] = "depth",
    [CLVET_PCI_DOMAIN] = "domain",
    [CLVET_PCI_BUS] = "bus",
    [CLVET_PCI_DEVICE] = "device",
    [CLVET_HDP_MEMORY_FLUSH] = "memory",
    [CLVET_HDP_REGISTER_FLUSH] = "register",
};

static void list_attributes(struct clvet_case_list *list, const void *argument)
{
    const struct attribute_range *range = argument;
    for (enum clvet_attribute attribute = range->first; attribute <= range->last; attribute++)
        clvet_add_case(list, &clvet_attributes[attribute], "%s", case_names[attribute]);
}

static void expect_agreement(const struct clvet_environment *env,
                             const struct clvet_attribute_info *info)
{
    const enum clvet_attribute attribute = (enum clvet_attribute)(info - clvet_attributes);
    struct clvet_properties properties =
        clvet_query_properties(env->cuda_hip, env->cuda_hip_device);
    if (info->offsets[properties.layout] == 0)
        clvet_skip("this version's properties structure has no %s", info->member);
    int64_t queried = clvet_query_attribute(env->cuda_hip, env->cuda_hip_device, attribute);
    int64_t member = clvet_property(&properties, attribute);
    CLVET_EXPECT(queried == member, "%s is %" PRId64 ", and the properties' %s is %" PRId64,
                 info->queries[env->cuda_hip->toolkit].name, queried, info->member, member);
    clvet_note("%s is %" PRId64, info->member, member);
}

static void test_one(const struct clvet_environment *env)
{
    expect_agreement(env, env->argument);
}

static void test_one_of_several(const struct clvet_environment *env)
{
    expect_agreement(env, env->row);
}

/* clang-format off */
#define ONE(api, name, attribute) \
    {"api/" api "/" name, test_one, &clvet_attributes[attribute], {api}}
#define SEVERAL(api, name, first, last) \
    {"api/" api "/" name, test_one_of_several, &(const struct attribute_range){first, last}, \
     {api}, .list_cases = list_attributes}
/* clang-format on */
#define FOR_BOTH(test, ...) test("cuda", __VA_ARGS__), test("hip", __VA_ARGS__)

static const struct clvet_api_test attribute_tests[] = {
    FOR_BOTH(SEVERAL, "block_limits", CLVET_MAX_THREADS, CLVET_WARP_SIZE),
    FOR_BOTH(SEVERAL, "processor", CLVET_MULTIPROCESSORS, CLVET_CAPABILITY_MINOR),
    FOR_BOTH(ONE, "integrated", CLVET_INTEGRATED),
    FOR_BOTH(ONE, "managed_memory", CLVET_MANAGED_MEMORY),
    FOR_BOTH(ONE, "cooperative_launch", CLVET_COOPERATIVE_LAUNCH),
    FOR_BOTH(ONE, "cooperative_multi_device_launch", CLVET_COOPERATIVE_MULTI_DEVICE_LAUNCH),
    FOR_BOTH(ONE, "texture_1d", CLVET_TEXTURE_1D_WIDTH),
    FOR_BOTH(SEVERAL, "texture_2d", CLVET_TEXTURE_2D_WIDTH, CLVET_TEXTURE_2D_HEIGHT),
    FOR_BOTH(SEVERAL, "texture_3d", CLVET_TEXTURE_3D_WIDTH, CLVET_TEXTURE_3D_DEPTH),
    FOR_BOTH(SEVERAL, "pci_bus_id", CLVET_PCI_DOMAIN, CLVET_PCI_DEVICE),
    SEVERAL("hip", "hdp_flush_registers", CLVET_HDP_MEMORY_FLUSH, CLVET_HDP_REGISTER_FLUSH),
};

CLVET_REGISTER_API_TESTS(attribute_tests);
