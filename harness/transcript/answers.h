/* A call that has returned, as a statement and the checks that the program gets the same answers.
 */
#ifndef HARNESS_TRANSCRIPT_ANSWERS_H
#define HARNESS_TRANSCRIPT_ANSWERS_H

#include "transcript/call.h"

/* Returns false if it was left out, as all but one of the polls for an event are. */
bool write_call_and_answers(const struct call *call, uint64_t result);

#endif
