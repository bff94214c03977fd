/* The interface of cl_khr_command_buffer and its layered extensions. It has changed between their
 * versions, and so between releases of the headers, which is why none of it comes from those. */
#ifndef COMMAND_BUFFERS_INTERFACE_H
#define COMMAND_BUFFERS_INTERFACE_H

#include <CL/cl.h>

struct command_buffer;
struct mutable_command;

/* The version of cl_khr_command_buffer that brought each change. */
enum {
    SECOND_FINALIZE_REFUSED = CL_MAKE_VERSION(0, 9, 1),
    CONTEXT_QUERY_ADDED = CL_MAKE_VERSION(0, 9, 2),
    SVM_COMMANDS_ADDED = CL_MAKE_VERSION(0, 9, 4),
    COMMAND_PROPERTIES_ADDED = CL_MAKE_VERSION(0, 9, 5),
    SUPPORTED_QUEUES_QUERY_ADDED = CL_MAKE_VERSION(0, 9, 6),
    PENDING_STATE_REMOVED = CL_MAKE_VERSION(0, 9, 8),
};

/* The same for cl_khr_command_buffer_mutable_dispatch. */
enum { UPDATES_BECAME_AN_ARRAY = CL_MAKE_VERSION(0, 9, 2) };

/* The specification's names, less CL_ and _KHR. */
enum {
    INVALID_COMMAND_BUFFER = -1138,
    INVALID_SYNC_POINT_WAIT_LIST = -1139,
    INVALID_MUTABLE_COMMAND = -1141,

    PLATFORM_COMMAND_BUFFER_CAPABILITIES = 0x0908,
    COMMAND_BUFFER_FLAGS = 0x1293,
    COMMAND_BUFFER_QUEUES,
    COMMAND_BUFFER_NUM_QUEUES,
    COMMAND_BUFFER_REFERENCE_COUNT,
    COMMAND_BUFFER_STATE,
    COMMAND_BUFFER_PROPERTIES_ARRAY,
    COMMAND_BUFFER_CONTEXT,
    DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES,
    MUTABLE_COMMAND_COMMAND_QUEUE = 0x12A0,
    MUTABLE_COMMAND_COMMAND_BUFFER,
    MUTABLE_COMMAND_PROPERTIES_ARRAY,
    MUTABLE_DISPATCH_KERNEL,
    MUTABLE_DISPATCH_DIMENSIONS,
    MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET,
    MUTABLE_DISPATCH_GLOBAL_WORK_SIZE,
    MUTABLE_DISPATCH_LOCAL_WORK_SIZE,
    COMMAND_COMMAND_BUFFER,
    DEVICE_COMMAND_BUFFER_CAPABILITIES,
    DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES,
    DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES,
    DEVICE_COMMAND_BUFFER_SYNC_DEVICES,
    MUTABLE_COMMAND_COMMAND_TYPE,
    DEVICE_MUTABLE_DISPATCH_CAPABILITIES = 0x12B0,
    MUTABLE_DISPATCH_UPDATABLE_FIELDS,
};

enum { STATE_RECORDING, STATE_EXECUTABLE, STATE_PENDING };
enum { SIMULTANEOUS_USE_FLAG = 1 << 0, MUTABLE_FLAG = 1 << 1 };
enum { CAN_SHARE_USE = 1 << 2, CAN_RUN_OUT_OF_ORDER = 1 << 3, CAN_USE_SEVERAL_QUEUES = 1 << 4 };
enum { CAN_REMAP = 1 << 1, CAN_REMAP_AUTOMATICALLY = 1 << 2 };

enum {
    OFFSET_FIELD = 1 << 0,
    GLOBAL_SIZE_FIELD = 1 << 1,
    LOCAL_SIZE_FIELD = 1 << 2,
    ARGUMENTS_FIELD = 1 << 3,
    EXEC_INFO_FIELD = 1 << 4,
};

/* An argument by its index, or execution information by its name. */
struct new_value {
    cl_uint key;
    size_t bytes;
    const void *value;
};

struct dispatch_update {
    struct mutable_command *command;
    cl_uint argument_count, svm_argument_count, exec_info_count, axes;
    const struct new_value *arguments, *svm_arguments, *exec_infos;
    const size_t *offset, *items, *group;
};

/* Before UPDATES_BECAME_AN_ARRAY, each of these two began with a type and a link. */
struct linked_update {
    cl_uint type;
    const void *next;
    struct dispatch_update update;
};

struct linked_updates {
    cl_uint type;
    const void *next;
    cl_uint count;
    const struct linked_update *updates;
};

/* Each function that records a command takes a buffer and a queue, then from
 * COMMAND_PROPERTIES_ADDED on (a launch always) properties, then its own arguments, and these. */
#define SYNC_PARAMETERS cl_uint, const cl_uint *, cl_uint *, struct mutable_command **

typedef struct command_buffer *CL_API_CALL create_function(cl_uint, const cl_command_queue *,
                                                           const cl_properties *, cl_int *);
typedef cl_int CL_API_CALL buffer_function(struct command_buffer *); /* finalize, retain, release */
typedef cl_int CL_API_CALL enqueue_function(cl_uint, cl_command_queue *, struct command_buffer *,
                                            cl_uint, const cl_event *, cl_event *);
typedef cl_int CL_API_CALL launch_function(struct command_buffer *, cl_command_queue,
                                           const cl_properties *, cl_kernel, cl_uint,
                                           const size_t *, const size_t *, const size_t *,
                                           SYNC_PARAMETERS);
typedef cl_int CL_API_CALL update_function(struct command_buffer *, cl_uint, const cl_uint *,
                                           const void **);
typedef cl_int CL_API_CALL linked_update_function(struct command_buffer *,
                                                  const struct linked_updates *);
typedef struct command_buffer *CL_API_CALL remap_function(struct command_buffer *, cl_bool, cl_uint,
                                                          const cl_command_queue *, cl_uint,
                                                          struct mutable_command *const *,
                                                          struct mutable_command **, cl_int *);

#endif
