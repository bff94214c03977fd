#ifndef HARNESS_KERNEL_FILES_ARGUMENTS_H
#define HARNESS_KERNEL_FILES_ARGUMENTS_H

#include "kernel_files/reader.h"

/* Reads the value of an arg_in or an arg_out. */
void read_argument(struct reader *reader, struct file_test *test, bool is_output);

#endif
