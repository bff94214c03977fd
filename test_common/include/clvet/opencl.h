/* Helpers over the OpenCL API. Three keep the names that OpenCL-CTS authors know. */
#ifndef CLVET_OPENCL_H
#define CLVET_OPENCL_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_2_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#endif
#include <CL/cl.h>

#include <clvet/verdict.h>

/* Creates, builds and returns one kernel. Unless `options` (which may be NULL) holds -cl-std, the
 * newest OpenCL C that every device of the context supports is added. Returns an OpenCL error
 * code; a failed build prints its options and log to stderr, and leaves nothing to release. */
int create_single_kernel_helper(cl_context context, cl_program *program, cl_kernel *kernel,
                                unsigned line_count, const char **lines, const char *kernel_name,
                                const char *options);

/* Only creates the program. */
int create_single_kernel_helper_create_program(cl_context context, cl_program *program,
                                               unsigned line_count, const char **lines);

/* Matches whole names, never substrings. An extension hidden by --without is not available. */
int is_extension_available(cl_device_id device, const char *name);

void clvet_hide_extension(const char *name);
bool clvet_is_extension_hidden(const char *name);

/* create_single_kernel_helper for callers that expect success: a failure fails the test, with the
 * options and the log as its reason. */
cl_kernel clvet_build_kernel(cl_context context, cl_program *program, const char *source,
                             const char *kernel_name, const char *options);
cl_program clvet_build_program(cl_context context, const char *source, const char *options);

/* Versions are cl_version values without the patch number, so they compare with < and >. */
#define CLVET_VERSION(major, minor) ((cl_version)CL_MAKE_VERSION(major, minor, 0))

/* Reads "<prefix><major>.<minor>". Returns 0 if `text` does not start that way. */
cl_version clvet_parse_version(const char *text, const char *prefix);
cl_version clvet_device_version(cl_device_id device);
bool clvet_supports_c_version(cl_device_id device, cl_version version);

/* The highest OpenCL C version that all the devices support. */
cl_version clvet_newest_c_version(const cl_device_id *devices, size_t count);

/* Whether the device lists an OpenCL C feature, such as __opencl_c_fp64. Needs OpenCL 3.0. */
bool clvet_has_c_feature(cl_device_id device, const char *name);

/* "CL_INVALID_VALUE" for -30. */
const char *clvet_error_name(cl_int error);

/* Fails the case fatally, naming the call, the error and the line, unless `call` gives CL_SUCCESS.
 */
#define CLVET_CL(call) clvet_check_cl((call), #call, __FILE__, __LINE__)

/* The same for an error that `function_name` returned through a pointer. */
#define CLVET_CL_ERROR(error, function_name)                                                       \
    clvet_check_cl(error, function_name, __FILE__, __LINE__)

void clvet_check_cl(cl_int error, const char *call, const char *file, int line);

/* Reads a device property into the variable `*value`, or fails the test. */
#define CLVET_DEVICE_INFO(device, query, value)                                                    \
    CLVET_CL_ERROR(clGetDeviceInfo(device, query, sizeof *(value), value, NULL),                   \
                   "clGetDeviceInfo for " #query)

/* A property of any length, with a zero byte after it, for free(). `bytes` may be NULL. */
void *clvet_device_info(cl_device_id device, cl_device_info query, size_t *bytes);

/* The device's place as "0000:3b:00.0", and CL_DEVICE_UUID_KHR or CL_DRIVER_UUID_KHR in the usual
 * five groups of digits, for free(). NULL if the device lacks the extension or does not answer. */
char *clvet_pci_bus_id(cl_device_id device);
char *clvet_uuid(cl_device_id device, cl_device_info query);

/* An entry point newer than OpenCL 1.2, which the library on a board may lack; else NULL:
 *
 *     __typeof__(&clSVMAlloc) allocate = CLVET_ENTRY_POINT(clSVMAlloc); */
#define CLVET_ENTRY_POINT(function) ((__typeof__(&(function)))clvet_entry_point(#function))

void (*clvet_entry_point(const char *name))(void);

#endif
