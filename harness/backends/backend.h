/* A back end lists devices, moves bytes, and builds and runs kernels. It knows no workload.
 *
 * Its functions run in workers only, and an error in one fails the case in progress. */
#ifndef HARNESS_BACKENDS_BACKEND_H
#define HARNESS_BACKENDS_BACKEND_H

#include "backends/device.h"
#include "backends/parameters.h"

#include <clvet/api_test.h>

enum memory_mode { MEMORY_COPY, MEMORY_MAP, MEMORY_HOST, MEMORY_SVM, MEMORY_MODE_COUNT };

/* Ends with NULL. */
extern const char *const memory_mode_names[];

/* One allocation holds three zones. A kernel is given the body alone. */
enum zone { FRONT_GUARD, BODY, BACK_GUARD };
enum direction { TO_DEVICE, FROM_DEVICE };

/* For OpenCL only. */
struct image {
    cl_mem_object_type type; /* 0 for a plain buffer */
    cl_image_format format;
    cl_mem_flags access;
    size_t region[3];
};

struct buffer {
    enum memory_mode mode;
    size_t guard_bytes; /* a multiple of the page size */
    size_t body_bytes;
    char *host;         /* the whole allocation, where the host can address it */
    void *whole, *body; /* the back end's handles */
    struct image image;
};

static inline bool is_image(const struct buffer *buffer)
{
    return buffer->image.type != 0;
}

struct transfer {
    uint64_t api_ns; /* spent in the back end */

    /* Spent copying to or from mapped memory. A program would work in place instead, so this is not
     * part of the transfer, but it shows what a copy costs. */
    uint64_t host_copy_ns;
};

struct kernel {
    void *handle;
    size_t group_size; /* the kernel's own limit, which may be under the device's */
    uint64_t local_bytes;
    void *svm_handle; /* OpenCL's twin of `handle`, for shared virtual memory */

    size_t required_group[3];            /* 0 if any will do */
    struct kernel_parameter *parameters; /* NULL if the back end does not tell */
    size_t parameter_count;
};

struct launch {
    struct kernel kernel;
    const struct clvet_step *step;
    size_t group[3];

    /* A library's work in place of the kernel, and the function that appends it to the queue. */
    struct call *call;
    void (*enqueue_call)(const struct call *call);
};

struct launch_list {
    const struct launch *launches;
    size_t count;
    const struct buffer *buffers;
    unsigned threads;
};

enum { JUNK = 0x5A3C96E1 };

struct backend {
    const char *name;
    bool runs_on_host;       /* takes CLVET_HOST families, and is chosen only by name */
    const char *when_absent; /* how to get a device */

    /* Optional: what is missing for there to be a device, for free(). NULL if there is one. */
    char *(*explain_absence)(void);

    size_t (*count_platforms)(void);
    size_t (*count_devices)(size_t platform_index);
    void (*describe)(struct device *device); /* given its two indices */

    /* A worker opens one device, and the functions below act on it. */
    void (*open)(const struct device *device);
    void (*close)(void);

    /* Optional: waits for all that has been enqueued. */
    void (*finish)(void);

    void (*allocate)(struct buffer *buffer); /* given its mode and sizes */
    void (*release)(struct buffer *buffer);
    struct transfer (*transfer)(const struct buffer *buffer, enum zone zone,
                                enum direction direction, void *contents);

    /* Within `run`: enqueues the API's own copy of one body to another. */
    void (*copy)(const struct buffer *from, const struct buffer *to);

    /* The kernel stays valid until `close`. `macros` is a list of -D options. */
    struct kernel (*build)(const char *source, const char *name, enum clvet_type type,
                           const char *macros);

    /* For OpenCL only. The same from source text, with no prelude and with any options. */
    struct kernel (*build_text)(const char *text, const char *name, const char *options);

    /* Optional, while no kernel is in use: releases them all if they have become many. */
    void (*trim_kernels)(void);

    /* Optional: leaves multiples of `junk` in the local and private memory of a later kernel. */
    void (*soil_memory)(const struct device *device, uint64_t local_bytes, uint32_t junk);

    /* Runs the list `repeats` times and waits. Returns the time from the first start to the last
     * end by the device's events, which may be nonsense, or 0 if there are none. */
    int64_t (*run)(const struct launch_list *list, size_t repeats);

    /* Optional: what this back end's API tests are given. */
    struct clvet_environment (*environment)(void);
};

/* In the order of preference for the default device, ending with NULL. */
extern const struct backend *const backends[];

/* "argument 2 (float* c) of saxpy", which the case owns. */
const char *name_parameter(const struct launch *launch, size_t index);

/* CUDA takes 4096 bytes of arguments. */
enum { MOST_PORTABLE_ARGUMENTS = 1024 };

/* For back ends other than OpenCL: skips the case if the step asks for what only that has. */
void require_portable_step(const struct clvet_step *step);

size_t zone_offset(const struct buffer *buffer, enum zone zone);
size_t zone_bytes(const struct buffer *buffer, enum zone zone);

/* All three zones, rounded up to whole pages as zero-copy drivers want. */
size_t whole_bytes(const struct buffer *buffer);

/* For free(). */
void *allocate_pages(size_t bytes);

/* Copies between `contents` and memory that a device shares, and returns how long that took. */
uint64_t copy_on_host(void *shared, enum direction direction, void *contents, size_t bytes);

uint64_t host_memory_bytes(void);

#endif
