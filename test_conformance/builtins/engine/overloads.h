/* From a row's signatures to the shapes of operands and results. */
#ifndef BUILTINS_OVERLOADS_H
#define BUILTINS_OVERLOADS_H

#include "function.h"

/* The overload for the signature that `signature` starts with. `other_width` is that of M. */
struct overload make_overload(const struct function *function, const char *signature,
                              const struct type *type, unsigned width, unsigned other_width);

/* The largest width among its operands and results. */
unsigned lane_count(const struct overload *overload);

/* The elements from one vector to the next, behind the pointer of a load or store. */
unsigned pointer_step(const struct overload *overload);

#endif
