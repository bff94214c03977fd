/* Keeps two commands from writing one result file, and an earlier run from being lost. */
#ifndef HARNESS_RECORDS_CLAIM_H
#define HARNESS_RECORDS_CLAIM_H

#include <stdbool.h>

/* Opens the file to append to, creating it if need be, and holds it until the descriptor is closed.
 * Quits if it cannot be written, or if another process holds it. */
int claim_result_file(const char *path);

/* Renames a claimed file that is not empty to its backup, and claims a new one in its place. */
int start_afresh(const char *path, int descriptor);

/* "NAME~", beside the file that a link leads to. For free(). */
char *backup_path(const char *path);

#endif
