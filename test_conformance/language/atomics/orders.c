#include "orders.h"

const char *const order_names[ORDERS] = {"relaxed", "acquire", "release", "acq_rel", "seq_cst"};
const char *const scope_names[SCOPES] = {"work_group", "device", "all_devices"};

/* Before OpenCL 3.0 nothing is optional. A capability of atomic functions without its feature is a
 * failure of api/device_info/features. */
static bool claims(const struct clvet_environment *env, cl_bitfield bit, const char *feature,
                   bool is_fence)
{
    const cl_device_info query =
        is_fence ? CL_DEVICE_ATOMIC_FENCE_CAPABILITIES : CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES;
    return has_opencl_c_2(env) && has_feature(env, feature) &&
           (!clvet_version_at_least(env, 3, 0) || clvet_query_number(env, query) & bit);
}

bool has_order(const struct clvet_environment *env, enum order order, bool is_fence)
{
    if (order == RELAXED)
        return has_opencl_c_2(env);
    if (order == SEQ_CST)
        return claims(env, CL_DEVICE_ATOMIC_ORDER_SEQ_CST, "__opencl_c_atomic_order_seq_cst",
                      is_fence);
    return claims(env, CL_DEVICE_ATOMIC_ORDER_ACQ_REL,
                  is_fence ? NULL : "__opencl_c_atomic_order_acq_rel", is_fence);
}

bool has_scope(const struct clvet_environment *env, enum scope scope, bool is_fence)
{
    if (scope == WORK_GROUP)
        return has_opencl_c_2(env);
    if (scope == DEVICE)
        return claims(env, CL_DEVICE_ATOMIC_SCOPE_DEVICE, "__opencl_c_atomic_scope_device",
                      is_fence);
    return claims(env, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, "__opencl_c_atomic_scope_all_devices",
                  is_fence);
}

/* OpenCL C 2.0 lacks the shorter name of the last. */
const char *scope_in_c(enum scope scope)
{
    return OWNED_TEXT("memory_scope_%s",
                      scope == ALL_DEVICES ? "all_svm_devices" : scope_names[scope]);
}
