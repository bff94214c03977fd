/* Sensors that are files below /sys, or below CLVET_SYSFS. */
#ifndef HARNESS_SENSORS_SYSFS_H
#define HARNESS_SENSORS_SYSFS_H

#include "sensors/sensor.h"

/* The paths of those entries of a folder, such as "class/hwmon", whose names match a glob. */
struct words list_sysfs(const char *folder, const char *glob);

/* Whether the text matches one of the globs, which spaces separate, in either case. */
bool matches_any(const char *text, const char *globs);

/* The first line of a file in a folder; empty if it cannot be read. */
struct attribute {
    char text[128];
} read_attribute(const char *folder, const char *name);

/* NAN unless it is a number. */
double read_number(const char *folder, const char *name);

/* The files of one sensor. A COUNTER is a sum that is carried over the wraps of its terms, and
 * COOLING is BY_HEAT if any is above 0. */
struct sensor_files {
    enum { HIGHEST, PRODUCT, COUNTER, COOLING } combination;
    double scale;
    const char *covers;
    double period_seconds;

    struct term *terms;
    size_t count;
};

/* `range` is where a counter wraps, or NAN. A file that is not there is left out. */
void add_sensor_file(struct sensor_files *files, const char *folder, const char *name,
                     double range);

/* Consumes the files. */
void offer_files(struct sensors *sensors, enum measure measure, struct sensor_files files);

#endif
