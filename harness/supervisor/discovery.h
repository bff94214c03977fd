/* Finds devices and libraries through workers, since the supervisor must never load a driver. */
#ifndef HARNESS_SUPERVISOR_DISCOVERY_H
#define HARNESS_SUPERVISOR_DISCOVERY_H

#include "libraries/library.h"
#include "records/journal.h"
#include "supervisor/process.h"

enum { MOST_BACKENDS = 8 };

struct discovery {
    const struct process_settings *settings;
    struct journal *journal;
    struct device_list found[MOST_BACKENDS];
    bool asked[MOST_BACKENDS];
};

/* Asks once for each back end. A driver that fails, crashes or hangs is recorded as an incident,
 * and costs its own devices only. */
const struct device_list *discover_devices(struct discovery *discovery,
                                           const struct backend *backend);
void free_discovery(struct discovery *discovery);

/* For a library_finder, whose context is the process settings. */
char *try_loading_library(const struct library *library, const void *settings);

#endif
