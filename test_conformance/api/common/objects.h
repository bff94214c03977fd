/* OpenCL objects that the case owns. A driver that refuses one fails the case. */
#ifndef API_COMMON_OBJECTS_H
#define API_COMMON_OBJECTS_H

#include "../rules.h"

#include <stdatomic.h>

/* The last three arguments of a command that waits for nothing and gives no event. */
#define NO_EVENTS 0, NULL, NULL

cl_platform_id platform_of(const struct clvet_environment *env);
cl_version platform_version(const struct clvet_environment *env);

/* The platform's root devices of a type. There may be none. */
struct devices {
    cl_uint count;
    cl_device_id *items;
};

struct devices devices_of_type(const struct clvet_environment *env, cl_device_type type);

bool offers_partition(const struct clvet_environment *env, cl_device_partition_property scheme);

/* Skips the case unless the device offers the scheme, and has two compute units to part. */
void require_partition(const struct clvet_environment *env, cl_device_partition_property scheme);

/* The parts are never released. A driver that frees one too early would crash in some later case,
 * so api/objects/released_in_use/sub_device alone tries that. */
struct devices partition(cl_device_id device, const cl_device_partition_property *properties);

/* The device and another of its platform, or else two parts of it. Skips the case without either.
 */
struct devices two_devices(const struct clvet_environment *env);

cl_context context_for(const cl_device_id *devices, cl_uint count);

/* Not the test's own context, but one that cases may share. */
cl_context foreign_context(cl_device_id device);

cl_command_queue queue_with(const struct clvet_environment *env,
                            cl_command_queue_properties properties);

/* The property for an out-of-order queue, or 0 if the device has none. */
cl_command_queue_properties loosest_order(const struct clvet_environment *env);

/* A copy of `env` with this context and device, and a new queue. */
struct clvet_environment *environment_on(const struct clvet_environment *env, cl_context context,
                                         cl_device_id device);

cl_mem buffer_with(const struct clvet_environment *env, cl_mem_flags flags, size_t bytes,
                   void *host);
cl_mem part_of(cl_mem buffer, cl_mem_flags flags, size_t origin, size_t bytes);

/* The device's kinds of shared virtual memory, which are none before OpenCL 2.0. */
cl_device_svm_capabilities shared_kinds(const struct clvet_environment *env);
void require_shared_kind(const struct clvet_environment *env, cl_device_svm_capabilities kind);

/* Skips the case on a device without the kind that the flags ask for. */
void *shared_memory(const struct clvet_environment *env, cl_svm_mem_flags flags, size_t bytes,
                    cl_uint alignment);

void require_native_kernels(const struct clvet_environment *env);
void require_linker(const struct clvet_environment *env);

cl_event user_event(const struct clvet_environment *env);
cl_int status_of(cl_event event);

/* A user event that holds commands back. No clean-up could get past it, so until it is opened with
 * CL_COMPLETE or an error, a failure is fatal. */
cl_event close_gate(const struct clvet_environment *env);
void open_gate(cl_event gate, cl_int status);

/* Both give a driver 5 s for what it does in the background, and return the last value seen. */
int await_count(const atomic_int *count, int least);
cl_int await_end(cl_event event);

#endif
