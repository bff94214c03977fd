#ifndef LANGUAGE_SNIPPETS_DEVICE_QUEUES_H
#define LANGUAGE_SNIPPETS_DEVICE_QUEUES_H

#include "../language.h"

#define ENQUEUE "__opencl_c_device_enqueue"

/* An owned queue on the device, for get_default_queue. */
void create_default_queue(const struct clvet_environment *env);

#endif
