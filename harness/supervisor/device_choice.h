#ifndef HARNESS_SUPERVISOR_DEVICE_CHOICE_H
#define HARNESS_SUPERVISOR_DEVICE_CHOICE_H

#include "supervisor/discovery.h"

/* By the specs of --device, else CLVET_DEVICE, else the CTS's three variables, else the default.
 * Quits rather than substitute another device. The list's `items` are for free(). */
struct device_list choose_devices(struct discovery *discovery, const struct words *specs);

/* Of every back end. */
struct device_list list_all_devices(struct discovery *discovery);

/* One OpenCL device. */
const struct device *choose_reference_device(struct discovery *discovery, const char *spec);

#endif
