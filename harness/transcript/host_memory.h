/* Host memory that the test shares with the driver: what it transfers, lends, maps, or allocates as
 * SVM. The program gets a block for each, and repeats what the test wrote there. */
#ifndef HARNESS_TRANSCRIPT_HOST_MEMORY_H
#define HARNESS_TRANSCRIPT_HOST_MEMORY_H

#include "transcript/call.h"

/* As in "host3 + 16", for free(); NULL unless one block holds all these bytes. */
char *spell_place(uint64_t address, uint64_t bytes);

/* The same for a pointer to void that a call is given. It makes the block if there is none. */
char *spell_host_argument(const struct call *call, const struct argument *argument);

/* Before a call: writes down what the test has done since the last one. */
void write_host_work(const struct call *call);

struct ending {
    bool has_succeeded;
    bool has_waited;  /* for commands to end */
    uint64_t result;  /* of the call, */
    const char *name; /* and the variable that holds it, or NULL */
};

/* After a call: follows the memory that it has shared, and checks what the driver has written. */
void follow_memory(const struct call *call, struct ending ending);

/* Writes the statement which checks that the program finds these bytes at `place`. */
void write_check(const char *place, const void *data, size_t bytes);

void forget_memory_after(unsigned number);

#endif
