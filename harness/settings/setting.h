/* A kernel family and a value for each of its parameters. */
#ifndef HARNESS_SETTINGS_SETTING_H
#define HARNESS_SETTINGS_SETTING_H

#include "backends/device.h"

#include <clvet/workload.h>

struct setting {
    const struct clvet_family *family;
    size_t parameter[CLVET_MAX_PARAMETERS];
};

bool runs_on(const struct clvet_family *family, const struct device *device);

/* Where `value` stands in the parameter's list, or its length. */
size_t value_position(const struct clvet_parameter *parameter, size_t value);

struct setting setting_of(const struct clvet_plan *plan);
bool same_setting(struct setting a, struct setting b);

/* An object with "family" and "parameters", as in records and database entries. Reading fails
 * unless the variant has that family for the device's back end, with just those parameters and such
 * values. */
json_t *setting_to_json(struct setting setting);
bool setting_from_json(struct setting *setting, const struct clvet_variant *variant,
                       const struct device *device, const json_t *object);

/* "--family tiled --set TILE_M=64 ...", for free(). */
char *setting_as_options(struct setting setting);

#endif
