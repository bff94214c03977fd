#ifndef HARNESS_CLI_FILE_CHECKS_H
#define HARNESS_CLI_FILE_CHECKS_H

#include "cli/options.h"

/* Quits if an output could not be written, or would replace something that is still needed.
 * `database` is the tuning database in use, or NULL. */
void check_files(const struct options *options, const char *database);

#endif
