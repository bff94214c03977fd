/* An overload as OpenCL C: for the kernel, and for people. */
#ifndef BUILTINS_STATEMENTS_H
#define BUILTINS_STATEMENTS_H

#include "inputs.h"

/* Each work-item's share of local or private memory holds three of the largest vectors. */
enum { STAGE_BYTES = 3 * 128 };

const char *space_name(enum space space);

/* Appends the code that makes call `i` with operands from memory. It uses the names that
 * builtins_kernel.cl declares. */
void append_memory_call(char **text, const struct overload *overload);

/* Appends the code that makes call `i` of these with its operands written out. Each is in a branch
 * of its own, so that one which the compiler takes for undefined does not take the others along. */
void append_constant_calls(char **text, const struct operands *operands);

/* Appends the expression for an overload with one result and no pointer. Frees the operands. */
void append_bare_call(char **text, const struct overload *overload, char *const *operands);

/* The call as one would type it, for free(). */
char *describe_call(const struct overload *overload, const uint64_t *const *lanes);

#endif
