/* The kinds of device that a rule about a query is for. */
#ifndef API_DEVICE_INFO_CONDITIONS_H
#define API_DEVICE_INFO_CONDITIONS_H

#include "queries.h"

enum condition {
    ALWAYS,
    NOT_CUSTOM, /* custom devices are exempt from most rules, and have neither profile here */
    FULL_PROFILE,
    EMBEDDED_PROFILE,
    COMPILER,
    INT64,
    FP16,
    FP64,
    FP64_BEFORE_2,
    IMAGES,
    IMAGES_IN_2,
    READ_WRITE_IMAGES,
    IMAGES_FROM_BUFFERS,
    SHARED_MEMORY,
    PIPES,
    DEVICE_ENQUEUE,
    GLOBAL_VARIABLES,
    SUB_GROUPS,
};

bool condition_holds(const struct clvet_environment *env, enum condition condition);

/* To end a sentence with, as in " with pipes". */
const char *condition_words(enum condition condition);

/* OpenCL 2 requires what 3.0 made optional. */
bool is_opencl_2(const struct clvet_environment *env);

#endif
