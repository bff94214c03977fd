/* What the parts of a transcript write with. The caller holds the transcript's lock. */
#ifndef HARNESS_TRANSCRIPT_STATEMENTS_H
#define HARNESS_TRANSCRIPT_STATEMENTS_H

#include "transcript/transcript.h"

void write_statement(const char *format, ...) CLVET_PRINTF(1, 2);

/* Defines an array after main, and returns its name, for free(). */
char *write_array(const char *type, const char *literal);

void note_gap(enum gap gap);

/* A number that no other variable of the program ends in. */
unsigned new_number(void);

#endif
