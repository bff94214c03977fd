#ifndef HARNESS_CLI_ARGUMENTS_H
#define HARNESS_CLI_ARGUMENTS_H

#include "cli/options.h"

/* From CLVET_ARGS and then the command line. Quits on a wrong call, and after --help or --version.
 */
void parse_arguments(struct options *options, int argc, char **argv);

#endif
