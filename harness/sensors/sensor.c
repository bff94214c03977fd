#include "sensors/sensor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const measure_names[MEASURE_COUNT] = {"energy",        "power",          "temperature",
                                                  "clock",         "memory_clock",   "throttling",
                                                  "ecc_corrected", "ecc_uncorrected"};

/* Energy and power stand in for each other, so both must be of the same thing. */
static bool contradicts(const struct sensors *sensors, enum measure measure, const char *covers)
{
    const struct sensor *twin = &sensors->of[measure == ENERGY ? POWER : ENERGY];
    return measure <= POWER && twin->read && strcmp(twin->covers, covers) != 0;
}

void offer_sensor(struct sensors *sensors, enum measure measure, struct sensor candidate)
{
    struct sensor *own = &sensors->of[measure];
    if (own->read || contradicts(sensors, measure, candidate.covers) ||
        isnan(candidate.read(&candidate))) {
        free(candidate.source);
        return;
    }
    free(own->absence);
    *own = candidate;
}

void explain_absence(struct sensors *sensors, enum measure measure, const char *format, ...)
{
    struct sensor *own = &sensors->of[measure];
    if (own->read || own->absence)
        return;
    va_list arguments;
    va_start(arguments, format);
    own->absence = clvet_vformat(format, arguments);
    va_end(arguments);
}

struct sensors find_sensors(const struct device *device, const char *meter)
{
    struct sensors sensors = {0};
    if (meter)
        offer_meter(&sensors, meter);
    offer_nvml(&sensors, device);
    offer_linux_files(&sensors, device);
    return sensors;
}

json_t *name_throttling(double reading)
{
    static const char *const names[] = {"power", "heat", "hardware"};
    json_t *reasons = json_array();
    for (size_t bit = 0; bit < CLVET_COUNT(names); bit++)
        if ((unsigned)reading >> bit & 1)
            json_array_append_new(reasons, json_string(names[bit]));
    return reasons;
}

static json_t *describe_sensor(struct sensor *sensor, enum measure measure)
{
    if (!sensor->read)
        return json_pack("{so}", "missing",
                         json_text(sensor->absence ? sensor->absence : "no sensor was found"));
    double reading = sensor->read(sensor);
    return json_pack(
        "{so ss so*}", "source", json_text(sensor->source), "covers", sensor->covers, "reading",
        measure == THROTTLING && !isnan(reading) ? name_throttling(reading) : json_real(reading));
}

json_t *describe_sensors(struct sensors *sensors)
{
    json_t *all = json_object();
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        json_object_set_new(all, measure_names[measure],
                            describe_sensor(&sensors->of[measure], measure));
    return all;
}
