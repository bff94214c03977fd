/* What follows when a soak loses its worker. */
#ifndef HARNESS_SOAK_OUTAGES_H
#define HARNESS_SOAK_OUTAGES_H

#include "soak/state.h"

/* Records the crash or hang, and then waits, longer each time. Ends the case, or all of its device,
 * if that has stayed dead. */
void suffer_outage(struct soak *soak, struct subject *subject, enum clvet_status status,
                   const char *reason);

/* After a checked launch of a case that has warmed up. */
void note_recovery(struct soak *soak, struct subject *subject);

/* Whether one more failure would end it, were the budget spent. It gets that last attempt. */
bool is_down(const struct subject *subject);

#endif
