/* A fault is a row in one of the tables under faults/. It says how the driver differs from a good
 * one, and the code under layer/ makes it so. Members that are left out change nothing. */
#ifndef FAULT_LAYER_FAULT_H
#define FAULT_LAYER_FAULT_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <clvet/support.h>

enum call_kind {
    LOAD,  /* listing the platforms */
    LIST,  /* listing the devices of the extra platform */
    QUERY, /* of a device */
    OPEN,
    BUILD,
    ALLOCATE,
    ALLOCATE_SHARED,
    SUB_BUFFER,
    WRITE,
    READ,
    MAP,
    UNMAP,
    FILL,
    COPY,
    COPY_RECTANGLE,
    ARGUMENT,
    LAUNCH,
    BARRIER,
    FLUSH,
    FINISH,
    WAIT,
    STATUS, /* of an event */
    SET_CALLBACK,
    TIMESTAMP,
    RELEASE, /* of a buffer */
    CLOSE,
    UNLOAD, /* the process exits */
    CALL_KIND_COUNT
};

/* Part of a buffer, or the first word behind a pointer to shared virtual memory, or nothing. */
struct region {
    cl_mem buffer;
    char *shared;
    size_t offset, bytes;
};

/* A call on its way to the driver. A hook that runs before it may change any member. */
struct call {
    enum call_kind kind;
    size_t number; /* counts the calls of this kind in this process, from 1 */
    bool dropped;  /* it succeeds without reaching the driver */
    cl_int error;  /* it fails without reaching the driver */

    cl_command_queue queue;
    struct region region; /* what is transferred, or a kernel's last writable argument */
    struct region input;  /* a kernel's first constant argument */
    cl_bool blocking;
    char *host;

    cl_kernel kernel;
    bool had_pointer; /* to shared virtual memory, as an argument of this or an earlier launch */
    cl_uint axes, wait_count;
    size_t origin[3], items[3], group[3]; /* the group is 0 if the driver may choose */

    const void *value; /* of an argument */
    size_t value_bytes;
    bool is_private, was_launched; /* the argument, and its kernel */

    cl_command_type command; /* of an event */
    cl_int status;

    const char *source, *options;
    cl_uint query; /* a cl_device_info or a cl_profiling_info */
    cl_ulong time; /* the answer to the latter */
};

typedef void hook(struct call *call);

/* Replaces the driver's answer to a query of a device, a platform or a build. */
struct answer {
    cl_uint query;
    const char *text;
    cl_ulong number;
    size_t bytes; /* of the number */
};

#define NUMBER(name, type, value) .query = (name), .number = (value), .bytes = sizeof(type)

/* Each is reported and enforced, unless it is 0. */
struct limits {
    size_t group_size, kernel_group_size, group_extents[3];
    cl_ulong local_bytes, buffer_bytes, memory_bytes;
    size_t image_width;
};

enum { MOST_ANSWERS = 4 };

struct fault {
    const char *name;

    hook *before[CALL_KIND_COUNT], *after[CALL_KIND_COUNT];
    bool (*when)(const struct call *call); /* a condition for all the hooks */

    const cl_icd_dispatch *replacements; /* whole entry points, for what no hook can do */

    const char *prelude; /* stands before every program's source */
    const char *options; /* are added to every build */

    struct answer answers[MOST_ANSWERS];
    const char *added_extension, *removed_extension;
    bool extra_platform; /* listed first, with no device */

    struct limits limits;
    bool conceals_limits; /* the driver's own are reported */
};

/* For a row: REPLACES(.clLinkProgram = link_first_input_only). */
#define REPLACES(...) .replacements = (&(const cl_icd_dispatch){__VA_ARGS__})

void register_faults(const struct fault *rows, size_t count);

/* Registers a file's table when the layer is loaded. */
#define REGISTER_FAULTS(rows)                                                                      \
    __attribute__((constructor)) static void register_##rows##_of_file(void)                       \
    {                                                                                              \
        register_faults(rows, CLVET_COUNT(rows));                                                  \
    }                                                                                              \
    _Static_assert(CLVET_COUNT(rows) > 0, "an array of faults")

/* For a prelude. A built-in may be a macro already. */
#define REDEFINE(name, definition) "#undef " #name "\n#define " #name definition "\n"

/* The good driver. */
extern const cl_icd_dispatch *driver;

/* Hooks that several tables use. */
void drop(struct call *call);
void refuse(struct call *call);
void crash(struct call *call);
void hang(struct call *call);
void spoil_output(struct call *launch);
void delay(struct call *command); /* it is accepted at once, but starts a moment later */

size_t call_count(enum call_kind kind);

/* Both wait for the queue. The copy is for free(). */
void *read_region(cl_command_queue queue, struct region region);
void write_region(cl_command_queue queue, struct region region, const void *contents);

/* Flips a high bit of the region's last byte: in a float, one of the exponent. */
void spoil_region(cl_command_queue queue, struct region region);

struct region whole_buffer(cl_mem buffer);
cl_mem_flags region_flags(struct region region);

/* The same bytes as a part of the parent, if they are in a sub-buffer. */
struct region in_parent(struct region region);

/* Saves what a region holds, and puts that back once, if `region` shares its allocation. */
void save_region(cl_command_queue queue, struct region region);
void restore_region(cl_command_queue queue, struct region region);

/* Ends the process if `memory` is NULL. */
void *checked(void *memory);

#endif
