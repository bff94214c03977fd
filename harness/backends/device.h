/* A device as the supervisor knows it: plain data, which a worker has sent as JSON. */
#ifndef HARNESS_BACKENDS_DEVICE_H
#define HARNESS_BACKENDS_DEVICE_H

#include "base/text.h"

#include <clvet/plan.h>

struct device {
    const struct backend *backend;
    size_t platform_index, device_index; /* where the back end finds it again */

    char *id;
    char *name, *vendor, *driver, *platform, *version;
    char *c_standard; /* what kernels are built as, such as "CL3.0"; may be empty */
    char *type;       /* "gpu", "cpu", "accelerator" or "custom" */
    char *extensions, *features, *platform_extensions; /* names with spaces between */
    bool is_platform_default;

    struct clvet_limits limits;
    uint64_t memory_bytes, cache_bytes;
    bool shares_host_memory;
    bool has_svm, has_images;
    uint64_t timer_resolution_ns;
    struct clvet_arithmetic f32;

    json_t *details; /* whatever else the back end has to tell; may be NULL */
};

struct device_list {
    const struct device **items;
    size_t count;
};

void add_device(struct device_list *list, const struct device *device);

/* The "device" record of a result file, and back. A string that is NULL becomes "". */
json_t *device_to_json(const struct device *device);
void device_from_json(struct device *device, const json_t *record);
void free_device(struct device *device);

/* Honours --without. */
bool device_has_extension(const struct device *device, const char *name);

struct clvet_arithmetic device_arithmetic(const struct device *device, enum clvet_type type);

#endif
