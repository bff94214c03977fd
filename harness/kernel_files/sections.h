/* Takes a kernel file apart: into the source, and sections with their keys. */
#ifndef HARNESS_KERNEL_FILES_SECTIONS_H
#define HARNESS_KERNEL_FILES_SECTIONS_H

#include "kernel_files/reader.h"

/* Where the comment with the sections starts in OpenCL C, after its mark, or NULL. */
const char *find_annotation(const char *source);

bool has_ending(const char *path, const char *ending);

/* Fills in the file and its tests, but for their workloads. */
void read_sections(struct reader *reader);

#endif
