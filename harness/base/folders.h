#ifndef HARNESS_BASE_FOLDERS_H
#define HARNESS_BASE_FOLDERS_H

#include <stdbool.h>
#include <stdio.h>

/* Either may not be there yet. */
bool is_same_file(const char *a, const char *b);

/* Creates a folder and those above it, or quits with a message that starts with `purpose`. */
void create_folder(const char *purpose, const char *path);

/* Writes a file whole or not at all: to a draft beside it, which then takes its place. Both quit if
 * they fail, and leave the old file as it was. */
struct draft {
    FILE *file;
    char *path, *target;
};

struct draft begin_draft(const char *target);
void commit_draft(struct draft draft);

#endif
