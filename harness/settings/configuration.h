/* Chooses a kernel family and its parameters for a problem and a device. Pure, so the supervisor
 * can use it too. */
#ifndef HARNESS_SETTINGS_CONFIGURATION_H
#define HARNESS_SETTINGS_CONFIGURATION_H

#include "settings/job.h"

/* The families of the job's variant that its back end can run and that suit its shape, the one to
 * time first. --family narrows them to one, if the variant has it. Returns how many. */
size_t list_families(const struct job *job, const struct clvet_family **families);

/* The same, followed by those that are meant for other shapes. */
size_t list_families_of_any_shape(const struct job *job, const struct clvet_family **families);

/* Whether the family is shaped for that kind of device, or for any. */
bool suits_device(const struct clvet_family *family, const struct device *device);

/* Whether --set names one of the family's parameters. */
bool has_pinned_parameter(const struct job *job, const struct clvet_family *family);

/* Writes a plan that fits `limits`: with the job's setting if that does, else with the parameters
 * nearest to the family's own choice, keeping those given by --set. Returns false if none fits. */
bool configure(struct clvet_plan *plan, const struct job *job, const struct clvet_family *family,
               struct clvet_limits limits);

/* Whether exactly this setting is valid, and within the limits that the device reports. */
bool setting_fits(const struct job *job, struct setting setting);

bool is_allowed_by_options(const struct job *job, const struct clvet_parameter *parameter,
                           size_t value);

#endif
