/* The energy that a case takes, for --energy. */
#ifndef HARNESS_SUPERVISOR_ENERGY_H
#define HARNESS_SUPERVISOR_ENERGY_H

#include "supervisor/monitor.h"

/* The most that one case's measurement takes. */
#define LONGEST_ENERGY_SECONDS 60.0

struct energy_meter {
    struct monitor *monitor;
    double settling_seconds, least_seconds;
    double *idle_watts; /* for each device; NAN if it is not known */
};

/* Measures the devices at rest, so it comes before any case. `briefly` suits the tuner's trials. */
struct energy_meter open_energy_meter(struct monitor *monitor, bool briefly);
void close_energy_meter(struct energy_meter *meter);

/* Keeps a device busy for a moment. Returns the launches that it made, or -1 if it failed. */
typedef double load(void *context);

/* The "energy" of a record, or NULL if the load failed. */
json_t *measure_energy(const struct energy_meter *meter, size_t device, load *work, void *context);

#endif
