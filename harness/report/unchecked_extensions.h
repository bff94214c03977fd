#ifndef HARNESS_REPORT_UNCHECKED_EXTENSIONS_H
#define HARNESS_REPORT_UNCHECKED_EXTENSIONS_H

#include "base/text.h"

/* The extensions that a device advertises and that none of its cases got a verdict on, with those
 * of Khronos first. None if the run did not set out to check the device's extensions: if it has
 * tests under extensions/ for fewer than two of them. */
struct words list_unchecked_extensions(const json_t *records, const json_t *device);

#endif
