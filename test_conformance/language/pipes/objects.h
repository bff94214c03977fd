#ifndef LANGUAGE_PIPES_OBJECTS_H
#define LANGUAGE_PIPES_OBJECTS_H

#include "../language.h"

/* An owned pipe with `room` for packets of `bytes`. It skips the case on a device without pipes. */
cl_mem create_pipe(const struct clvet_environment *env, cl_uint bytes, size_t room);

#endif
