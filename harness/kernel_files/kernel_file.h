/* Turns an annotated kernel into tests. docs/kernel-files.md has the format. */
#ifndef HARNESS_KERNEL_FILES_KERNEL_FILE_H
#define HARNESS_KERNEL_FILES_KERNEL_FILE_H

#include "kernel_files/description.h"

/* `name` is made fit for a test's: what is no letter, digit or one of _.+=-/ becomes _. A file with
 * a mistake has no tests, and its build test fails with the mistake. */
struct kernel_file *read_kernel_file(const char *path, const char *name, bool is_built_in);
void free_kernel_file(struct kernel_file *file);

#endif
