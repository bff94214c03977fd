/* The standard streams, whatever the caller has done to them. */
#ifndef HARNESS_CLI_STREAMS_H
#define HARNESS_CLI_STREAMS_H

#include "base/text.h"

/* Gives each closed stream /dev/null, or the next file opened would take its place. And a reader
 * that leaves early, as `head` does, no longer ends the run before its files are written. */
void secure_streams(void);

/* Returns `status`, unless stdout could not be written while somebody was reading it. */
int finish_output(enum exit_status status);

#endif
