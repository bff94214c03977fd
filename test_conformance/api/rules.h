/* What the suite's own tests share, besides the installed helpers. */
#ifndef API_RULES_H
#define API_RULES_H

#include <clvet/checks.h>
#include <clvet/inputs.h>

#include <CL/cl_ext.h>
#include <inttypes.h>
#include <string.h>

/* Headers from before 2024 lack the name. */
#ifndef CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR
#define CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR 0x1076
#endif

/* A constant with its name, for a row of a table. */
#define NAMED(constant) constant, #constant

#endif
