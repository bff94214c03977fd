/* Kernels that are plain C functions, for the openmp back end. */
#ifndef CLVET_HOST_KERNEL_H
#define CLVET_HOST_KERNEL_H

#include <clvet/element.h>

union clvet_host_argument {
    void *buffer;
    size_t index;
    const void *value; /* a scalar, vector or structure */
};

struct clvet_host_kernel {
    const char *name;
    enum clvet_type type;
    void (*run)(const union clvet_host_argument *argument);
};

void clvet_register_host_kernel(const struct clvet_host_kernel *kernel);

#endif
