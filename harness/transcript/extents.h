/* How much lies behind a pointer that is passed to OpenCL, by the rules of the specification. */
#ifndef HARNESS_TRANSCRIPT_EXTENTS_H
#define HARNESS_TRANSCRIPT_EXTENTS_H

#include "transcript/call.h"
#include "transcript/names.h"

/* The elements behind a pointer that has a type. */
size_t element_count(const struct call *call, const struct argument *argument);

/* The bytes behind a pointer to void that is a small value, such as a pattern; otherwise 0. */
size_t value_bytes(const struct call *call, const struct argument *argument);

/* The bytes of host memory that the call transfers, lends to the driver, or has mapped. */
uint64_t host_bytes(const struct call *call);

/* Of the image that the call creates; zeros if it creates none. */
struct image_layout new_layout(const struct call *call);

#endif
