/* A semaphore that is exported as a file descriptor, and the one that imports it, act as one. */
#include "semaphore.h"

#define EXTERNAL "cl_khr_external_semaphore"

static bool imports_descriptors(const struct clvet_environment *env)
{
    return lists_word(ASK(clGetDeviceInfo, env->device),
                      NAMED(CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR),
                      CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR);
}

static bool exports_descriptors(const struct clvet_environment *env)
{
    return lists_word(ASK(clGetDeviceInfo, env->device),
                      NAMED(CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR),
                      CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR);
}

static void check_listed(const struct clvet_environment *env)
{
    const bool imports = imports_descriptors(env), exports = exports_descriptors(env);
    CLVET_EXPECT(imports || exports, "the device advertises semaphores as file descriptors, and "
                                     "lists them neither for import nor for export");
}

static cl_int export_descriptor(const struct clvet_environment *env, cl_semaphore_khr semaphore,
                                int *descriptor)
{
    return EXTENSION_FUNCTION(env, clGetSemaphoreHandleForTypeKHR)(
        semaphore, env->device, CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR, sizeof *descriptor, descriptor,
        NULL);
}

static void check_unexportable(const struct clvet_environment *env)
{
    CLVET_REQUIRE(exports_descriptors(env), "the device exports no semaphores");
    expect_code(export_descriptor(env, create_semaphore(env), &(int){-1}), CL_INVALID_VALUE,
                "exporting a semaphore that was not made for that");
}

/* The import takes the descriptor over, so it is not closed here. */
static void check_round_trip(const struct clvet_environment *env)
{
    CLVET_REQUIRE(exports_descriptors(env) && imports_descriptors(env),
                  "the device does not both export and import semaphores");
    const cl_semaphore_properties_khr for_export[] = {CL_SEMAPHORE_TYPE_KHR,
                                                      CL_SEMAPHORE_TYPE_BINARY_KHR,
                                                      CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR,
                                                      CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
                                                      CL_SEMAPHORE_EXPORT_HANDLE_TYPES_LIST_END_KHR,
                                                      0};
    cl_semaphore_khr exported, imported;
    expect_code(try_semaphore(env, env->context, for_export, &exported), CL_SUCCESS,
                "creating a semaphore for export");
    int descriptor = -1;
    expect_code(export_descriptor(env, exported, &descriptor), CL_SUCCESS,
                "clGetSemaphoreHandleForTypeKHR");
    const cl_semaphore_properties_khr for_import[] = {
        CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
        (cl_semaphore_properties_khr)descriptor, 0};
    expect_code(try_semaphore(env, env->context, for_import, &imported), CL_SUCCESS,
                "importing a semaphore");
    hand_over(env, 1, &exported, &imported);
    hand_over(env, 1, &imported, &exported);
}

static const struct rule rules[] = {{"listed", check_listed},
                                    {"unexportable", check_unexportable},
                                    {"round_trip", check_round_trip}};

static const struct clvet_api_test tests[] = {
    {"extensions/" EXTERNAL "_opaque_fd/sharing", RULES(rules), .prepare = step_kernel,
     .needs.extensions = {EXTERNAL, EXTERNAL "_opaque_fd"}},
};

CLVET_REGISTER_API_TESTS(tests);
