#ifndef HARNESS_REPORT_TUNING_TABLE_H
#define HARNESS_REPORT_TUNING_TABLE_H

#include "base/text.h"

/* Prints what `tune` came to, and returns its exit status. */
enum exit_status present_tuning(const json_t *outcomes, const json_t *troubles,
                                const json_t *incidents, const char *database);

#endif
