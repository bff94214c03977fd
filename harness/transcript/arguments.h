/* A call as an expression of C. */
#ifndef HARNESS_TRANSCRIPT_ARGUMENTS_H
#define HARNESS_TRANSCRIPT_ARGUMENTS_H

#include "transcript/call.h"

/* For free(). It first writes the statements that declare what the expression needs. */
char *spell_call(struct call *call);

#endif
