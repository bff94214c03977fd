/* What the files of the OpenCL back end share. */
#ifndef HARNESS_BACKENDS_OPENCL_H
#define HARNESS_BACKENDS_OPENCL_H

#include "backends/backend.h"

/* The worker's open device. */
extern _Thread_local struct clvet_environment opencl;

/* Every build has it, so that a wrong argument can be named. */
#define ARGUMENT_INFO_OPTION "-cl-kernel-arg-info"

/* The prelude and a kernel file, for free(). Needs no driver. */
char *opencl_program_text(const char *source);

size_t opencl_count_platforms(void);
size_t opencl_count_devices(size_t platform_index);
cl_device_id opencl_find_device(const struct device *device);
void opencl_describe(struct device *device);
struct clvet_limits opencl_limits(cl_device_id id);

void opencl_allocate(struct buffer *buffer);
void opencl_release(struct buffer *buffer);
struct transfer opencl_transfer(const struct buffer *buffer, enum zone zone,
                                enum direction direction, void *contents);
void opencl_allocate_image(struct buffer *buffer);
struct transfer opencl_transfer_image(const struct buffer *buffer, enum direction direction,
                                      void *contents);

struct kernel opencl_build(const char *source, const char *name, enum clvet_type type,
                           const char *macros);
struct kernel opencl_build_text(const char *text, const char *name, const char *options);
void opencl_trim_kernels(void);
void opencl_release_kernels(void);

size_t opencl_largest_group(cl_kernel kernel);

/* A group leaves its memory to the next on its compute unit. */
enum { SOILING_GROUPS_PER_UNIT = 16 };

size_t soiled_local_words(const struct device *device, uint64_t used_bytes);
size_t soiled_private_words(const struct device *device);
struct kernel opencl_soiling_kernel(const struct device *device);
void opencl_soil_memory(const struct device *device, uint64_t local_bytes, cl_uint junk);

void opencl_describe_parameters(struct kernel *kernel);
void opencl_set_arguments(cl_kernel kernel, const struct launch *launch,
                          const struct buffer *buffers);
void opencl_release_samplers(void);

#endif
