/* One value of one call as a kernel file, in the format of piglit's cl-program-tester. */
#ifndef BUILTINS_KERNEL_FILE_H
#define BUILTINS_KERNEL_FILE_H

#include "claim.h"
#include "inputs.h"

#include <clvet/opencl.h>

/* The kernel's arguments are the operands unless they are constants, the results unless it is bare,
 * and last the value that is claimed. */
struct excerpt {
    struct operands operands; /* repeated over the work-items */
    bool has_constants;
    bool is_bare; /* one expression, which stores nothing else */
    size_t items, group;
    cl_version standard; /* of OpenCL C */

    size_t item;              /* whose value is claimed */
    unsigned result, element; /* the latter counts from the start of the call's room */
    struct claim claim;
};

/* All are owned. */
char *excerpt_options(const struct excerpt *excerpt);
char *excerpt_source(const struct excerpt *excerpt);
char *excerpt_file(const struct excerpt *excerpt);

#endif
