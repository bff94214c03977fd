/* Under --repro, a failing API test becomes a C program that makes the same calls. A test that can
 * show its failure in a small kernel file may offer that instead. */
#ifndef CLVET_REPRODUCER_H
#define CLVET_REPRODUCER_H

#include <stdbool.h>

/* Whether an offer would be taken, so that a test need not work one out in vain. */
bool clvet_wants_kernel_file(void);

/* The last offer is written if the case fails, crashes or hangs. "" takes an offer back. */
void clvet_offer_kernel_file(const char *text);

/* For the runner. NULL wants none. */
void clvet_set_kernel_file_taker(void (*take)(const char *text));

#endif
