/* A mapped pointer that the case owns, so that a failure leaves nothing mapped. */
#ifndef API_MEMORY_MAPPING_H
#define API_MEMORY_MAPPING_H

#include "../rules.h"

struct mapping *own_mapping(cl_command_queue queue, cl_mem object, void *pointer);

/* Unmaps it before the case ends, and waits. */
void end_mapping(struct mapping *mapping);

#endif
