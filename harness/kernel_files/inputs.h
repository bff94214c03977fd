/* The files that a kernel file consists of: on the disk, or built in if it is itself. */
#ifndef HARNESS_KERNEL_FILES_INPUTS_H
#define HARNESS_KERNEL_FILES_INPUTS_H

#include "data/npy.h"
#include "kernel_files/reader.h"

/* The path of what `from` calls `name`. */
const char *path_beside(struct kernel_file *file, const char *from, const char *name);

bool is_input_there(const struct kernel_file *file, const char *path);

/* With no byte-order mark, and with LF for every line's end. */
char *read_text(struct reader *reader, const char *path);

/* Returns the file at its data, or NULL with `*flaw` set, for free(). */
FILE *open_npy(const struct kernel_file *file, const char *path, struct npy_header *header,
               char **flaw);

#endif
