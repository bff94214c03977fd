#include "settings/space.h"

#include "settings/configuration.h"

#include <string.h>

double count_combinations(const struct clvet_family *family)
{
    double count = 1;
    for (size_t i = 0; i < clvet_parameter_count(family); i++)
        count *= (double)clvet_parameter_value_count(&family->parameters[i]);
    return count;
}

struct setting nth_combination(const struct clvet_family *family, uint64_t number)
{
    struct setting setting = {family};
    for (size_t i = 0; i < clvet_parameter_count(family); i++) {
        size_t count = clvet_parameter_value_count(&family->parameters[i]);
        setting.parameter[i] = family->parameters[i].values[number % count];
        number /= count;
    }
    return setting;
}

static bool builds_slowly(const struct job *job, struct setting setting)
{
    struct clvet_plan plan = {
        .problem = job->problem, .device = job->device->limits, .family = setting.family};
    memcpy(plan.parameter, setting.parameter, sizeof plan.parameter);
    return setting.family->builds_slowly && setting.family->builds_slowly(&plan);
}

bool is_candidate(const struct job *job, struct setting setting)
{
    if (job->settings->assignments.count == 0 && builds_slowly(job, setting))
        return false;
    for (size_t i = 0; i < clvet_parameter_count(setting.family); i++)
        if (!is_allowed_by_options(job, &setting.family->parameters[i], setting.parameter[i]))
            return false;
    return setting_fits(job, setting);
}

bool find_present_setting(const struct job *job, struct setting *setting)
{
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    size_t count = list_families(job, families);
    for (size_t i = 0; i < count; i++) {
        struct clvet_plan plan;
        if (configure(&plan, job, families[i], job->device->limits)) {
            *setting = setting_of(&plan);
            clvet_free_plan(&plan);
            return true;
        }
    }
    return false;
}

static bool is_for_the_device(const struct job *job, const struct clvet_family *family)
{
    return suits_device(family, job->device);
}

/* Keeps those that are wanted, unless none is. */
static size_t narrow(const struct job *job, const struct clvet_family **families, size_t count,
                     bool (*is_wanted)(const struct job *job, const struct clvet_family *family))
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (is_wanted(job, families[i]))
            families[kept++] = families[i];
    return kept > 0 ? kept : count;
}

size_t list_tunable_families(const struct job *job, const struct clvet_family **families)
{
    size_t count = narrow(job, families, list_families(job, families), is_for_the_device);
    return narrow(job, families, count, has_pinned_parameter);
}

struct setting *list_candidates(const struct job *job, size_t *count)
{
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    size_t family_count = list_tunable_families(job, families);
    struct setting *candidates = NULL;
    *count = 0;
    for (size_t f = 0; f < family_count; f++) {
        double combinations = count_combinations(families[f]);
        if (combinations > MAX_SETTINGS_IN_A_FAMILY)
            quit(WRONG_CALL, "the %s family has %.0f combinations of values, and the limit is %d",
                 families[f]->name, combinations, MAX_SETTINGS_IN_A_FAMILY);
        for (uint64_t number = 0; number < (uint64_t)combinations; number++) {
            struct setting setting = nth_combination(families[f], number);
            if (!is_candidate(job, setting))
                continue;
            candidates = clvet_grow(candidates, *count, sizeof *candidates);
            candidates[(*count)++] = setting;
        }
    }
    return candidates;
}
