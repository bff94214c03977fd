/* What a case owns is released when it ends, newest first, whether it passes, fails or skips. */
#ifndef CLVET_OWNED_H
#define CLVET_OWNED_H

#include <clvet/opencl.h>

/* Each returns its argument. */
void *clvet_own_memory(void *memory);
cl_mem clvet_own_buffer(cl_mem buffer);
cl_kernel clvet_own_kernel(cl_kernel kernel);
cl_program clvet_own_program(cl_program program);
cl_event clvet_own_event(cl_event event);
cl_context clvet_own_context(cl_context context);

/* An owned queue is finished before anything is released, since its commands may still use it. */
cl_command_queue clvet_own_queue(cl_command_queue queue);

/* For anything else, such as a thread to join. `object` must not be a local variable. */
void *clvet_own(void *object, void (*release)(void *object));

/* For the runner. The last keeps the `kept` oldest. */
size_t clvet_owned_count(void);
void clvet_release_owned(void);
void clvet_release_owned_after(size_t kept);

#endif
