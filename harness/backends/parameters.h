/* A kernel's parameters, as far as its driver describes them. */
#ifndef HARNESS_BACKENDS_PARAMETERS_H
#define HARNESS_BACKENDS_PARAMETERS_H

#include <clvet/arguments.h>

struct kernel_parameter {
    enum parameter_kind {
        UNKNOWN_PARAMETER,
        BUFFER_PARAMETER,
        IMAGE_PARAMETER,
        LOCAL_PARAMETER,
        SAMPLER_PARAMETER,
        VALUE_PARAMETER,
    } kind;
    char name[64], type[64]; /* may be empty */
};

/* The component type and width of a name such as "uchar" or "float4", or 0. */
enum clvet_type find_builtin_type(const char *name, size_t *width);

/* A vector of 3 takes the room of 4. */
static inline size_t stored_width(size_t width)
{
    return width + (width == 3);
}

/* What clSetKernelArg is told of a null argument. For a `local` pointer that reserves memory: as
 * much as the argument says, and at least a pointer's size, which is what piglit gives. */
size_t null_argument_bytes(const struct clvet_argument *argument, bool is_local);

#endif
