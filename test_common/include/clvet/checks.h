/* Helpers for API tests. Whatever is returned is owned by the case, and released when it ends. */
#ifndef CLVET_CHECKS_H
#define CLVET_CHECKS_H

#include <clvet/api_test.h>

/* A numeric property of any width. */
uint64_t clvet_query_number(const struct clvet_environment *env, cl_device_info query);
char *clvet_query_text(const struct clvet_environment *env, cl_device_info query);
const cl_name_version *clvet_query_list(const struct clvet_environment *env, cl_device_info query,
                                        size_t *count);

bool clvet_version_at_least(const struct clvet_environment *env, unsigned major, unsigned minor);
bool clvet_is_embedded_profile(const struct clvet_environment *env);
bool clvet_supports_int64(const struct clvet_environment *env);

/* The size of long16, or of int16 on a device without 64-bit integers. */
size_t clvet_largest_type_bytes(const struct clvet_environment *env);

/* What the driver says, whether or not --without hides the extension. */
bool clvet_advertises(const struct clvet_environment *env, const char *extension);

/* The most that one test puts in one memory object: CLVET_LARGEST_MEMORY_CAP, or less on a small
 * device. */
enum { CLVET_LARGEST_MEMORY_CAP = 256 << 20 };
size_t clvet_memory_cap(const struct clvet_environment *env);

/* Skips the test on a device that has no compiler, as the embedded profile allows. */
void clvet_require_compiler(const struct clvet_environment *env);

/* clvet_create_kernel after clvet_require_compiler. */
cl_kernel clvet_compile_kernel(const struct clvet_environment *env, const char *file_name,
                               const char *kernel_name, const char *options);

/* The largest work-group along x, up to `most`, that both the device and the kernel allow. */
size_t clvet_group_size_for(const struct clvet_environment *env, cl_kernel kernel, size_t most);

/* Bytes that depend on the seed and on `stream`. */
void *clvet_seeded_bytes(const struct clvet_environment *env, uint64_t stream, size_t bytes);

/* Sets a kernel argument to a new buffer that starts as `contents`. */
cl_mem clvet_bind_new_buffer(const struct clvet_environment *env, cl_kernel kernel, cl_uint index,
                             size_t bytes, const void *contents);

/* Fails at the first byte that differs. The message says what was compared. */
void clvet_expect_same_bytes(const void *actual, const void *expected, size_t bytes,
                             const char *format, ...) CLVET_PRINTF(4, 5);

#endif
