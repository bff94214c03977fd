/* Sub-group functions, and the smaller extensions. */
#include "extension_functions.h"

#include <CL/cl_ext.h>

/* Each work-item is a sub-group of its own, which is legal. */
#define LONE_LANES(exclusive_sum)                                                                  \
    .added_extension = "cl_khr_subgroups",                                                         \
    .prelude =                                                                                     \
        "#define get_sub_group_local_id() 0u\n"                                                    \
        "#define get_max_sub_group_size() 1u\n"                                                    \
        "#define get_sub_group_id() (get_local_id(1) * get_local_size(0) + get_local_id(0))\n"     \
        "#define sub_group_scan_exclusive_add(x) (" exclusive_sum ")\n"

/* Right for the prefix work_group_, since a work-group is one sub-group here. */
#define PIPES_BY(prefix)                                                                           \
    .limits.kernel_group_size = 4,                                                                 \
    .prelude = "#define get_sub_group_size() (uint)get_local_size(0)\n"                            \
               "#define sub_group_reserve_write_pipe " prefix "reserve_write_pipe\n"               \
               "#define sub_group_commit_write_pipe " prefix "commit_write_pipe\n"                 \
               "#define sub_group_reserve_read_pipe " prefix "reserve_read_pipe\n"                 \
               "#define sub_group_commit_read_pipe " prefix "commit_read_pipe\n"

static clGetKernelSuggestedLocalWorkSizeKHR_fn suggest;

static cl_int CL_API_CALL suggest_double(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                                         const size_t *offset, const size_t *items, size_t *group)
{
    cl_int error = suggest(queue, kernel, axes, offset, items, group);
    group[axes - 1] *= 2;
    return error;
}

static clCreateCommandQueueWithPropertiesKHR_fn create_queue;

static cl_command_queue CL_API_CALL create_plain_queue(cl_context context, cl_device_id device,
                                                       const cl_queue_properties *properties,
                                                       cl_int *error)
{
    (void)properties;
    return driver->clCreateCommandQueueWithProperties(context, device, NULL, error);
}

DEFINE_SWAP("clGetKernelSuggestedLocalWorkSizeKHR", suggest_double, suggest)
DEFINE_SWAP("clCreateCommandQueueWithPropertiesKHR", create_plain_queue, create_queue)

static const struct fault faults[] = {
    {"sub_groups_of_one", LONE_LANES("0")},
    {"sub_group_scan_includes_own_lane", LONE_LANES("x")},
    {"sub_group_counts_inactive_lanes",
     .prelude = REDEFINE(sub_group_elect, "() (get_sub_group_local_id() == 0)")},
    {"sub_group_is_never_short",
     .prelude = REDEFINE(get_sub_group_size, " get_max_sub_group_size")},
    {"sub_group_shuffles_32_bits",
     .prelude = "#define sub_group_shuffle(x, y) (sizeof(x) == 8 ? (uint)sub_group_shuffle(x, y) : "
                "sub_group_shuffle(x, y))\n"},
    {"sub_group_ignores_clusters",
     .prelude =
         REDEFINE(sub_group_clustered_reduce_max, "(x, n) sub_group_non_uniform_reduce_max(x)")},
    {"sub_group_mask_is_too_long",
     .prelude = REDEFINE(get_sub_group_gt_mask, "() (~get_sub_group_le_mask())")},
    {"sub_group_pipes_by_work_group", PIPES_BY("work_group_")},
    {"sub_group_pipes_by_work_item", PIPES_BY("")},
    {"sub_group_count_is_not_enqueued",
     .prelude = REDEFINE(get_enqueued_num_sub_groups, " get_num_sub_groups")},
    {"bit_field_is_never_whole",
     .prelude = "#define bitfield_extract_unsigned(x, offset, count) "
                "bitfield_extract_unsigned(x, offset, count % (8 * sizeof(x)))\n"},
    /* Makes `if (id % 3)` always hold, as if whole words were stored. */
    {"bytes_spoil_neighbours", .prelude = "#define if(condition)\n"},
    {"suggestion_is_not_followed", SWAPS(suggest_double)},
    {"queue_extension_ignores_properties", SWAPS(create_plain_queue),
     .added_extension = "cl_khr_create_command_queue"},
    {"queue_hints_are_forgotten",
     REPLACES(.clCreateCommandQueueWithProperties = create_plain_queue),
     .added_extension = "cl_khr_priority_hints"},
    {"versions_disagree", .added_extension = "cl_khr_extended_versioning",
     .answers = {{NUMBER(CL_DEVICE_NUMERIC_VERSION_KHR, cl_version, CL_MAKE_VERSION(1, 2, 0))}}},
    {"endless_icd_suffix", .answers = {{NUMBER(CL_PLATFORM_ICD_SUFFIX_KHR, cl_uint, 0x41414141)}}},
    {"spir_claimed_only", .answers = {{0x40E0 /* CL_DEVICE_SPIR_VERSIONS */, "1.2"}},
     .before[BUILD] = refuse},
    {"unknown_extension", .added_extension = "cl_khr_never_heard_of"},
};
REGISTER_FAULTS(faults);
