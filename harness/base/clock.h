#ifndef HARNESS_BASE_CLOCK_H
#define HARNESS_BASE_CLOCK_H

/* Since the start of the program, as --budget counts. */
double seconds_used(void);

#endif
