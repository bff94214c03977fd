#ifndef HARNESS_WORKER_VERIFY_H
#define HARNESS_WORKER_VERIFY_H

#include "worker/instance.h"

/* Fails the case unless every guard zone is intact, every input is unchanged, and every output
 * element is within its bound. Returns the largest share of a bound that was used. `occasion`
 * starts the reason, as in "in a timed launch, ". */
double verify_instance(struct instance *instance, const char *occasion);

/* The guard zones and the inputs alone. An input that may be overwritten, and is, gets restored
 * from then on. */
void verify_surroundings(struct instance *instance, const char *occasion);

/* Fails the case unless the outputs hold their poison. If a driver lost it, an earlier launch's
 * results would pass for those of the next. */
void verify_poison(const struct instance *instance);

#endif
