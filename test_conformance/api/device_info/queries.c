#include "queries.h"

#include <ctype.h>

#define ONE(type) FIXED, sizeof(type)
#define MANY(type) ARRAY, sizeof(type)
#define FLAG BOOLEAN, sizeof(cl_bool)
#define STRING TEXT, sizeof(char)
#define IN_3_1(extension) CLVET_VERSION(3, 1), extension
#define ACCELERATIONS                                                                              \
    BOOLEAN, sizeof(cl_bool[6]), IN_3_1("cl_khr_integer_dot_product"), CLVET_VERSION(2, 0)

/* Headers from before 2025 lack the names. */
#ifndef CL_DEVICE_SPIRV_CAPABILITIES_KHR
#define CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR 0x12B9
#define CL_DEVICE_SPIRV_EXTENSIONS_KHR 0x12BA
#define CL_DEVICE_SPIRV_CAPABILITIES_KHR 0x12BB
#endif

const struct query queries[] = {
    {NAMED(CL_DEVICE_NAME), STRING},
    {NAMED(CL_DEVICE_VENDOR), STRING},
    {NAMED(CL_DRIVER_VERSION), STRING},
    {NAMED(CL_DEVICE_PROFILE), STRING},
    {NAMED(CL_DEVICE_VERSION), STRING},
    {NAMED(CL_DEVICE_EXTENSIONS), STRING},
    {NAMED(CL_DEVICE_IMAGE_SUPPORT), FLAG},
    {NAMED(CL_DEVICE_ERROR_CORRECTION_SUPPORT), FLAG},
    {NAMED(CL_DEVICE_ENDIAN_LITTLE), FLAG},
    {NAMED(CL_DEVICE_AVAILABLE), FLAG},
    {NAMED(CL_DEVICE_COMPILER_AVAILABLE), FLAG},
    {NAMED(CL_DEVICE_VENDOR_ID), ONE(cl_uint)},
    {NAMED(CL_DEVICE_MAX_COMPUTE_UNITS), ONE(cl_uint)},
    {NAMED(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS), ONE(cl_uint)},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR), ONE(cl_uint)},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT), ONE(cl_uint)},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT), ONE(cl_uint)},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG), ONE(cl_uint)},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT), ONE(cl_uint)},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE), ONE(cl_uint)},
    {NAMED(CL_DEVICE_MAX_CLOCK_FREQUENCY), UNSTEADY, sizeof(cl_uint)},
    {NAMED(CL_DEVICE_ADDRESS_BITS), ONE(cl_uint)},
    {NAMED(CL_DEVICE_MAX_READ_IMAGE_ARGS), ONE(cl_uint)},
    {NAMED(CL_DEVICE_MAX_WRITE_IMAGE_ARGS), ONE(cl_uint)},
    {NAMED(CL_DEVICE_MAX_SAMPLERS), ONE(cl_uint)},
    {NAMED(CL_DEVICE_MEM_BASE_ADDR_ALIGN), ONE(cl_uint)},
    {NAMED(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE), ONE(cl_uint)},
    {NAMED(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE), ONE(cl_uint)},
    {NAMED(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE), ONE(cl_uint)},
    {NAMED(CL_DEVICE_MAX_CONSTANT_ARGS), ONE(cl_uint)},
    {NAMED(CL_DEVICE_LOCAL_MEM_TYPE), ONE(cl_uint)},
    {NAMED(CL_DEVICE_MAX_MEM_ALLOC_SIZE), ONE(cl_ulong)},
    {NAMED(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE), ONE(cl_ulong)},
    {NAMED(CL_DEVICE_GLOBAL_MEM_SIZE), ONE(cl_ulong)},
    {NAMED(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), ONE(cl_ulong)},
    {NAMED(CL_DEVICE_LOCAL_MEM_SIZE), ONE(cl_ulong)},
    {NAMED(CL_DEVICE_TYPE), ONE(cl_bitfield)},
    {NAMED(CL_DEVICE_SINGLE_FP_CONFIG), ONE(cl_bitfield)},
    {NAMED(CL_DEVICE_EXECUTION_CAPABILITIES), ONE(cl_bitfield)},
    {NAMED(CL_DEVICE_QUEUE_PROPERTIES), ONE(cl_bitfield)},
    {NAMED(CL_DEVICE_MAX_WORK_GROUP_SIZE), ONE(size_t)},
    {NAMED(CL_DEVICE_IMAGE2D_MAX_WIDTH), ONE(size_t)},
    {NAMED(CL_DEVICE_IMAGE2D_MAX_HEIGHT), ONE(size_t)},
    {NAMED(CL_DEVICE_IMAGE3D_MAX_WIDTH), ONE(size_t)},
    {NAMED(CL_DEVICE_IMAGE3D_MAX_HEIGHT), ONE(size_t)},
    {NAMED(CL_DEVICE_IMAGE3D_MAX_DEPTH), ONE(size_t)},
    {NAMED(CL_DEVICE_MAX_PARAMETER_SIZE), ONE(size_t)},
    {NAMED(CL_DEVICE_PROFILING_TIMER_RESOLUTION), ONE(size_t)},
    {NAMED(CL_DEVICE_MAX_WORK_ITEM_SIZES), MANY(size_t)},
    {NAMED(CL_DEVICE_PLATFORM), ONE(cl_platform_id)},

    {NAMED(CL_DEVICE_OPENCL_C_VERSION), STRING, CLVET_VERSION(1, 1)},
    {NAMED(CL_DEVICE_HOST_UNIFIED_MEMORY), FLAG, CLVET_VERSION(1, 1)},
    {NAMED(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF), ONE(cl_uint), CLVET_VERSION(1, 1)},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR), ONE(cl_uint), CLVET_VERSION(1, 1)},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT), ONE(cl_uint), CLVET_VERSION(1, 1)},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT), ONE(cl_uint), CLVET_VERSION(1, 1)},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG), ONE(cl_uint), CLVET_VERSION(1, 1)},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT), ONE(cl_uint), CLVET_VERSION(1, 1)},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE), ONE(cl_uint), CLVET_VERSION(1, 1)},
    {NAMED(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF), ONE(cl_uint), CLVET_VERSION(1, 1)},

    {NAMED(CL_DEVICE_BUILT_IN_KERNELS), STRING, CLVET_VERSION(1, 2)},
    {NAMED(CL_DEVICE_LINKER_AVAILABLE), FLAG, CLVET_VERSION(1, 2)},
    {NAMED(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC), FLAG, CLVET_VERSION(1, 2)},
    {NAMED(CL_DEVICE_PARTITION_MAX_SUB_DEVICES), ONE(cl_uint), CLVET_VERSION(1, 2)},
    {NAMED(CL_DEVICE_REFERENCE_COUNT), ONE(cl_uint), CLVET_VERSION(1, 2)},
    {NAMED(CL_DEVICE_PARTITION_AFFINITY_DOMAIN), ONE(cl_bitfield), CLVET_VERSION(1, 2)},
    {NAMED(CL_DEVICE_DOUBLE_FP_CONFIG), ONE(cl_bitfield), CLVET_VERSION(1, 2), "cl_khr_fp64"},
    {NAMED(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), ONE(size_t), CLVET_VERSION(1, 2)},
    {NAMED(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE), ONE(size_t), CLVET_VERSION(1, 2)},
    {NAMED(CL_DEVICE_PRINTF_BUFFER_SIZE), ONE(size_t), CLVET_VERSION(1, 2)},
    {NAMED(CL_DEVICE_PARENT_DEVICE), ONE(cl_device_id), CLVET_VERSION(1, 2)},
    {NAMED(CL_DEVICE_PARTITION_PROPERTIES), MANY(intptr_t), CLVET_VERSION(1, 2)},
    {NAMED(CL_DEVICE_PARTITION_TYPE), MANY(intptr_t), CLVET_VERSION(1, 2)},

    {NAMED(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_IMAGE_PITCH_ALIGNMENT), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_MAX_PIPE_ARGS), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_PIPE_MAX_PACKET_SIZE), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_MAX_ON_DEVICE_QUEUES), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_MAX_ON_DEVICE_EVENTS), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT), ONE(cl_uint), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES), ONE(cl_bitfield), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_SVM_CAPABILITIES), ONE(cl_bitfield), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), ONE(size_t), CLVET_VERSION(2, 0)},
    {NAMED(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE), ONE(size_t), CLVET_VERSION(2, 0)},

    {NAMED(CL_DEVICE_IL_VERSION), STRING, CLVET_VERSION(2, 1)},
    {NAMED(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS), FLAG, CLVET_VERSION(2, 1)},
    {NAMED(CL_DEVICE_MAX_NUM_SUB_GROUPS), ONE(cl_uint), CLVET_VERSION(2, 1)},

    {NAMED(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED), STRING, CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT), FLAG, CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT), FLAG, CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT), FLAG, CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_PIPE_SUPPORT), FLAG, CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_NUMERIC_VERSION), ONE(cl_version), CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), ONE(cl_bitfield), CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES), ONE(cl_bitfield), CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES), ONE(cl_bitfield), CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), ONE(size_t), CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_EXTENSIONS_WITH_VERSION), MANY(cl_name_version), CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_ILS_WITH_VERSION), MANY(cl_name_version), CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION), MANY(cl_name_version), CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_OPENCL_C_ALL_VERSIONS), MANY(cl_name_version), CLVET_VERSION(3, 0)},
    {NAMED(CL_DEVICE_OPENCL_C_FEATURES), MANY(cl_name_version), CLVET_VERSION(3, 0)},

    {NAMED(CL_DEVICE_HALF_FP_CONFIG), ONE(cl_bitfield), .extension = "cl_khr_fp16"},
    {NAMED(CL_DEVICE_UUID_KHR), ONE(cl_uchar[CL_UUID_SIZE_KHR]), IN_3_1("cl_khr_device_uuid")},
    {NAMED(CL_DRIVER_UUID_KHR), ONE(cl_uchar[CL_UUID_SIZE_KHR]), IN_3_1("cl_khr_device_uuid")},
    {NAMED(CL_DEVICE_LUID_VALID_KHR), FLAG, IN_3_1("cl_khr_device_uuid")},
    {NAMED(CL_DEVICE_LUID_KHR), UNSTEADY, CL_LUID_SIZE_KHR, IN_3_1("cl_khr_device_uuid")},
    {NAMED(CL_DEVICE_NODE_MASK_KHR), UNSTEADY, sizeof(cl_uint), IN_3_1("cl_khr_device_uuid")},
    {NAMED(CL_DEVICE_PCI_BUS_INFO_KHR), ONE(cl_device_pci_bus_info_khr),
     .extension = "cl_khr_pci_bus_info"},
    {NAMED(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR), ONE(cl_bitfield),
     IN_3_1("cl_khr_integer_dot_product")},
    {NAMED(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR), ACCELERATIONS},
    {NAMED(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR), ACCELERATIONS},
    {NAMED(CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR), MANY(char *),
     IN_3_1("cl_khr_spirv_queries")},
    {NAMED(CL_DEVICE_SPIRV_EXTENSIONS_KHR), MANY(char *), IN_3_1("cl_khr_spirv_queries")},
    {NAMED(CL_DEVICE_SPIRV_CAPABILITIES_KHR), MANY(cl_uint), IN_3_1("cl_khr_spirv_queries")},
    {NAMED(CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR), ONE(cl_bitfield),
     .extension = "cl_khr_kernel_clock"},
    {NAMED(CL_DEVICE_INTEGRATED_MEMORY_NV), FLAG, .extension = "cl_nv_device_attribute_query"},
};

const size_t query_count = CLVET_COUNT(queries);

const struct query *find_query(cl_device_info id)
{
    for (const struct query *query = queries; query < queries + query_count; query++)
        if (query->id == id)
            return query;
    clvet_fail("query 0x%04X is not in the table", id);
}

const char *query_name(cl_device_info id)
{
    return find_query(id)->name;
}

/* Only OpenCL 3.0 tells an extension's version. */
static bool has_extension_of(const struct clvet_environment *env, const struct query *query)
{
    if (!query->extension_version)
        return query->extension && clvet_advertises(env, query->extension);
    size_t count = 0;
    const cl_name_version *listed =
        clvet_version_at_least(env, 3, 0)
            ? clvet_query_list(env, CL_DEVICE_EXTENSIONS_WITH_VERSION, &count)
            : NULL;
    for (size_t i = 0; i < count; i++)
        if (strcmp(listed[i].name, query->extension) == 0)
            return listed[i].version >= query->extension_version;
    return false;
}

bool has_query(const struct clvet_environment *env, cl_device_info id)
{
    const struct query *query = find_query(id);
    if (has_extension_of(env, query))
        return true;
    bool is_core = query->since || !query->extension;
    return is_core && clvet_device_version(env->device) >= query->since;
}

uint64_t query_if_known(const struct clvet_environment *env, cl_device_info id)
{
    return has_query(env, id) ? clvet_query_number(env, id) : 0;
}

void require_query(const struct clvet_environment *env, cl_device_info id)
{
    CLVET_REQUIRE(has_query(env, id), "the query is not in the device's version or extensions");
}

void add_query_case(struct clvet_case_list *list, const void *row, cl_device_info id)
{
    const char *name = query_name(id) + strlen("CL_");
    if (strncmp(name, "DEVICE_", strlen("DEVICE_")) == 0)
        name += strlen("DEVICE_");
    char lower[80] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    clvet_add_case(list, row, "%s", lower);
}
