/* Whether a case that still passes has become less accurate. */
#ifndef GATE_ACCURACY_CHANGE_H
#define GATE_ACCURACY_CHANGE_H

#include <jansson.h>

/* Keeps what the comparison needs of a record's accuracy. */
void copy_accuracy(json_t *condensed, const json_t *record);

/* The reason, or NULL if there is no loss to speak of. */
json_t *describe_lost_accuracy(const json_t *old, const json_t *new);

#endif
