#ifndef HARNESS_CLI_COMMANDS_H
#define HARNESS_CLI_COMMANDS_H

#include "cli/options.h"

enum exit_status devices_command(struct options *options);
enum exit_status list_command(struct options *options);
enum exit_status run_command(struct options *options); /* and bench */
enum exit_status tune_command(struct options *options);
enum exit_status stress_command(struct options *options);
enum exit_status fuzz_command(struct options *options);
enum exit_status soak_command(struct options *options);
enum exit_status compare_command(struct options *options);
enum exit_status report_command(struct options *options);

#endif
