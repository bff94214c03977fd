/* The kernel files of a run. */
#ifndef HARNESS_KERNEL_FILES_COLLECTION_H
#define HARNESS_KERNEL_FILES_COLLECTION_H

#include "kernel_files/description.h"

struct kernel_files {
    struct kernel_file **items;
    size_t count;
};

bool is_kernel_file_name(const char *path);

/* Those that are named, and all below the folders. It quits at a mistake in one that is named; one
 * in a folder fails by itself. */
struct kernel_files collect_kernel_files(const struct words *paths);

/* The built-in files that have sections. */
struct kernel_files collect_built_in_files(void);

void free_kernel_files(struct kernel_files *files);

/* Adds the path of every file on the disk that they were read from. */
void list_kernel_file_inputs(const struct kernel_files *files, struct words *paths);

#endif
