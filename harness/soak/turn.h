/* One case's turn on its device, which becomes a record of the kind "interval". */
#ifndef HARNESS_SOAK_TURN_H
#define HARNESS_SOAK_TURN_H

#include "soak/state.h"

void take_turn(struct soak *soak, struct subject *subject);

/* Records what there is of the present turn, if any, with no readings. */
void cut_turn_short(struct soak *soak);

#endif
