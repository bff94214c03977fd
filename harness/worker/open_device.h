/* The one device that a worker has. */
#ifndef HARNESS_WORKER_OPEN_DEVICE_H
#define HARNESS_WORKER_OPEN_DEVICE_H

#include "backends/backend.h"

/* Opens it, the first time. */
void use_device(const struct device *device);

/* Waits for whatever a failed case has left on it. */
void finish_device(void);

/* Takes no argument. */
void close_device_task(const void *unused);

#endif
