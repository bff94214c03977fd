/* For faults in the functions that a driver hands out by name. */
#ifndef FAULTS_EXTENSION_FUNCTIONS_H
#define FAULTS_EXTENSION_FUNCTIONS_H

#include "fault.h"

#include <string.h>

/* ISO C has no cast between the two. */
union function_address {
    void *address;
    void (*function)(void);
};

/* Defines find_<replacement>, which hands that out for `function_name` and keeps the driver's own
 * in the variable `original`. */
#define DEFINE_SWAP(function_name, replacement, original)                                          \
    static void *CL_API_CALL find_##replacement(cl_platform_id platform, const char *name)         \
    {                                                                                              \
        union function_address found = {                                                           \
            driver->clGetExtensionFunctionAddressForPlatform(platform, name)};                     \
        if (strcmp(name, function_name) == 0) {                                                    \
            (original) = (__typeof__(original))found.function;                                     \
            found.function = (void (*)(void))(replacement);                                        \
        }                                                                                          \
        return found.address;                                                                      \
    }

#define SWAPS(replacement) REPLACES(.clGetExtensionFunctionAddressForPlatform = find_##replacement)

#endif
