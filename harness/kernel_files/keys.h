/* The keys of [config] and [test]. */
#ifndef HARNESS_KERNEL_FILES_KEYS_H
#define HARNESS_KERNEL_FILES_KEYS_H

#include "kernel_files/reader.h"

/* Reads the value at the reader's place. In [config], `test` is what each test starts from. */
void read_key(struct reader *reader, const char *key, struct file_test *test, bool is_config);

#endif
