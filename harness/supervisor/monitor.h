/* The sensors of a campaign's devices. A worker of their own reads them, so it outlives the crashes
 * of a device's worker, and a sensor that hangs costs only its readings. */
#ifndef HARNESS_SUPERVISOR_MONITOR_H
#define HARNESS_SUPERVISOR_MONITOR_H

#include "backends/device.h"
#include "supervisor/process.h"

struct monitor {
    const struct device_list *devices;
    const char *meter; /* the user's command, or NULL */

    struct worker worker;
    json_t *sensors; /* for each device, as describe_sensors gives them */
    double next_start_seconds;
};

/* Quits if the meter gives no reading. */
struct monitor open_monitor(const struct device_list *devices, const char *meter);
void close_monitor(struct monitor *monitor);

/* The description of the sensor for a measure, or NULL if it is missing. "energy" also finds one
 * that gives power. */
const json_t *find_sensor(const struct monitor *monitor, size_t device, const char *measure);
const char *explain_missing_sensor(const struct monitor *monitor, size_t device,
                                   const char *measure);

/* A new object with what take_readings gives, which is empty if the sensors do not answer. */
json_t *read_monitor(struct monitor *monitor, size_t device);

/* Leaves the time so far out of the next mean power and clocks. */
void restart_monitor_means(struct monitor *monitor, size_t device);

#endif
