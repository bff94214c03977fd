/* Reads sensors all the time, on a thread of its own, so that it sees the device at work and does
 * not keep it waiting. It lasts as long as its process. */
#ifndef HARNESS_SENSORS_WATCH_H
#define HARNESS_SENSORS_WATCH_H

#include "sensors/sensor.h"

/* Takes an array, of one for each device. */
void start_watching(const struct sensors *sensors, size_t count);

/* What a device's sensors have said since the last call: mean "watts", the highest "celsius", mean
 * "mhz" and "memory_mhz", all reasons for "throttling", and new "ecc_corrected" and
 * "ecc_uncorrected". What no sensor answered is left out. "updates" counts the new values behind
 * the watts, which span "metered_seconds". */
json_t *take_readings(size_t device);

/* Starts the means anew. Heat, throttling and ECC counts are never dropped. */
void restart_means(size_t device);

#endif
