/* What a kernel file asks of a device, and how it is built there. */
#ifndef HARNESS_KERNEL_FILES_REQUIREMENTS_H
#define HARNESS_KERNEL_FILES_REQUIREMENTS_H

#include "backends/device.h"
#include "kernel_files/description.h"

/* Both return a message for free(), or NULL. The device's extensions are left to the schedule. */
char *check_device_pattern(const char *pattern);
char *find_unmet_file_need(const struct kernel_file *file, const struct device *device);

/* The file's own, and a -cl-std unless it has one. For free(). */
char *file_build_options(const struct kernel_file *file, const struct clvet_limits *device);

#endif
