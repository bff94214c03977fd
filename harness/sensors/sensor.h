/* A device's sensors: at most one for each measure. Only a worker may find or read them, since NVML
 * is part of a driver. */
#ifndef HARNESS_SENSORS_SENSOR_H
#define HARNESS_SENSORS_SENSOR_H

#include "backends/device.h"

/* In joules since any time, watts, degrees Celsius and MHz; then a set of `enum throttling`, and
 * counts since any time. */
enum measure {
    ENERGY,
    POWER,
    TEMPERATURE,
    CLOCK,
    MEMORY_CLOCK,
    THROTTLING,
    ECC_CORRECTED,
    ECC_UNCORRECTED,
    MEASURE_COUNT
};

enum throttling { BY_POWER = 1, BY_HEAT = 2, BY_HARDWARE = 4 };

extern const char *const measure_names[MEASURE_COUNT];

struct sensor {
    double (*read)(struct sensor *sensor); /* NAN without an answer; NULL if there is no sensor */
    void *state;
    char *source;
    const char *covers;    /* "chip", "package", "board", "rail" or "meter" */
    double period_seconds; /* between new values of a power */
    char *absence;         /* why the likeliest sensor cannot be used; may be NULL */
};

struct sensors {
    struct sensor of[MEASURE_COUNT];
};

/* `meter` is the user's command, or NULL. Fails the task if that gives no reading. */
struct sensors find_sensors(const struct device *device, const char *meter);

/* By measure: its "source", what it "covers" and a "reading", or why it is "missing". */
json_t *describe_sensors(struct sensors *sensors);

/* An array of names. */
json_t *name_throttling(double reading);

/* For the finders, of which the first to offer a sensor that answers wins. Consumes `source`. */
void offer_sensor(struct sensors *sensors, enum measure measure, struct sensor candidate);

/* Keeps the first reason for a measure. */
void explain_absence(struct sensors *sensors, enum measure measure, const char *format, ...)
    CLVET_PRINTF(3, 4);

void offer_meter(struct sensors *sensors, const char *command);
void offer_nvml(struct sensors *sensors, const struct device *device);
void offer_linux_files(struct sensors *sensors, const struct device *device);

#endif
