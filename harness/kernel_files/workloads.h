#ifndef HARNESS_KERNEL_FILES_WORKLOADS_H
#define HARNESS_KERNEL_FILES_WORKLOADS_H

#include "kernel_files/reader.h"

/* Makes a workload of the test, with one variant, family and type, and tries it at its shapes. */
void make_workload(struct reader *reader, struct file_test *test, const char *name);

#endif
