/* The OpenCL C of a kernel file. */
#ifndef HARNESS_KERNEL_FILES_SOURCE_H
#define HARNESS_KERNEL_FILES_SOURCE_H

#include "kernel_files/reader.h"

/* Returns `text`, which starts at that line of `path`, with each header that lies beside it or in
 * an include folder in place of its #include. So a driver's cache, a tuning entry and a reproducer
 * all see the headers. Other includes are left to the compiler. */
const char *insert_headers(struct reader *reader, const char *path, size_t line, const char *text);

/* The name of the one kernel in the source that is not called `other`, or NULL. */
const char *find_only_kernel(struct kernel_file *file, const char *other);

#endif
