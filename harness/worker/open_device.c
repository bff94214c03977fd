#include "worker/open_device.h"

#include "libraries/call.h"
#include "worker/instance.h"

static _Thread_local const struct backend *backend;

void use_device(const struct device *device)
{
    if (backend)
        return;
    clvet_phase("opening the device");
    device->backend->open(device);
    backend = device->backend;
}

void finish_device(void)
{
    if (backend->finish)
        backend->finish();
}

void close_device_task(const void *unused)
{
    (void)unused;
    clvet_phase("closing the device");
    close_libraries();
    backend->close();
    staging_memory(0);
}
