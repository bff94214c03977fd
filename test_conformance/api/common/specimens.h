/* Valid objects for the arguments that a rule is not about. Each call makes a new one. */
#ifndef API_COMMON_SPECIMENS_H
#define API_COMMON_SPECIMENS_H

#include "trial.h"

enum { SPECIMEN_BYTES = 256, SPECIMEN_KERNELS = 3 };

/* For `prepare`: builds the program once for the batch. */
void *prepare_specimens(const struct clvet_environment *env);

/* Of SPECIMEN_BYTES. */
cl_mem a_buffer(const struct trial *t);

/* Of specimens.cl. The first is shared by the batch. */
cl_program built_program(const struct trial *t);
cl_program unbuilt_program(const struct trial *t);

/* With no arguments set, and take_step with both. */
cl_kernel a_kernel(const struct trial *t, const char *name);
cl_kernel ready_kernel(const struct trial *t);

/* Of a command that has completed. */
cl_event an_event(const struct trial *t);

/* The same trial in this context, with a queue of its own. */
struct trial *trial_in(const struct trial *t, cl_context context, cl_device_id device);

/* The same trial in the foreign context. */
struct trial *foreign(const struct trial *t);

/* The same trial in a context of one device, and a device that this context does not have. */
struct estranged {
    struct trial *trial;
    cl_device_id stranger;
};

struct estranged estrange(const struct trial *t);

#endif
