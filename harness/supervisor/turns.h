/* Checks cases that will be compared, and then samples them in turn, so that a machine that drifts
 * slows them all alike. A case's deadline runs only during its own turns. */
#ifndef HARNESS_SUPERVISOR_TURNS_H
#define HARNESS_SUPERVISOR_TURNS_H

#include "supervisor/held_case.h"

/* Finishes all cases. Their ceilings take turns too, but stay with the workers. */
void take_turns(struct held_case *cases, size_t count);

#endif
