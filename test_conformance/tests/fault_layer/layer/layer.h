/* What the parts of the layer share. Several threads may pass through it, but a hook's own state
 * has no lock. */
#ifndef FAULT_LAYER_LAYER_H
#define FAULT_LAYER_LAYER_H

#include "fault.h"

extern const struct fault *fault;

/* Every intercepted call passes through both. The first returns whether the driver should get it,
 * and the second returns its error. */
bool begin_call(struct call *call);
cl_int end_call(struct call *call);

/* The same for a command. One that is dropped still gets an event. */
cl_int end_command(struct call *call, cl_uint wait_count, const cl_event *waits, cl_event *event);

/* Wakes the hooks if the source holds the text of CLVET_FAULT_TRIGGER. */
void look_for_trigger(const char *source);

/* Answers an OpenCL query with `bytes` bytes of `value`. */
cl_int give_answer(const void *value, size_t bytes, size_t room, void *out, size_t *bytes_out);

/* The extra platform describes itself as the first real one does. */
cl_platform_id real_platform(cl_platform_id platform);

/* The number that the fault's limits report for a device query, if they do. */
bool limit_answer(cl_device_info query, struct answer *answer);

/* Refuses a launch past the limits, and chooses a work-group within them if it has none. */
void enforce_launch_limits(struct call *launch);

/* Argument qualifiers tell a kernel's inputs from its outputs, so every build ends with this. */
#define ADDED_OPTION "-cl-kernel-arg-info"

/* For a buffer that is being released. */
void forget_saved_region(cl_mem buffer);

void intercept_lifetime(cl_icd_dispatch *table);
void intercept_queries(cl_icd_dispatch *table);
void intercept_limits(cl_icd_dispatch *table);
void intercept_programs(cl_icd_dispatch *table);
void intercept_transfers(cl_icd_dispatch *table);
void intercept_launches(cl_icd_dispatch *table);
void intercept_events(cl_icd_dispatch *table);

static inline void give_error(cl_int *out, cl_int error)
{
    if (out)
        *out = error;
}

#endif
