#include "settings/setting.h"

#include "settings/layout.h"

#include <string.h>

bool runs_on(const struct clvet_family *family, const struct device *device)
{
    if (family->options || is_built_as_it_is(family))
        return device->backend->build_text != NULL;
    return family->target == CLVET_LIBRARY ||
           (family->target == CLVET_HOST) == device->backend->runs_on_host;
}

size_t value_position(const struct clvet_parameter *parameter, size_t value)
{
    size_t position = 0;
    while (position < clvet_parameter_value_count(parameter) &&
           parameter->values[position] != value)
        position++;
    return position;
}

struct setting setting_of(const struct clvet_plan *plan)
{
    struct setting setting = {plan->family};
    memcpy(setting.parameter, plan->parameter, sizeof setting.parameter);
    return setting;
}

bool same_setting(struct setting a, struct setting b)
{
    return a.family == b.family && memcmp(a.parameter, b.parameter, sizeof a.parameter) == 0;
}

json_t *setting_to_json(struct setting setting)
{
    json_t *parameters = json_object();
    for (size_t i = 0; i < clvet_parameter_count(setting.family); i++)
        json_object_set_new(parameters, setting.family->parameters[i].name,
                            json_integer((json_int_t)setting.parameter[i]));
    return json_pack("{ss so}", "family", setting.family->name, "parameters", parameters);
}

bool setting_from_json(struct setting *setting, const struct clvet_variant *variant,
                       const struct device *device, const json_t *object)
{
    *setting = (struct setting){0};
    for (size_t i = 0; i < CLVET_MAX_FAMILIES && variant->families[i]; i++)
        if (strcmp(variant->families[i]->name, text_of(object, "family")) == 0 &&
            runs_on(variant->families[i], device))
            setting->family = variant->families[i];
    const json_t *values = json_object_get(object, "parameters");
    if (!setting->family || json_object_size(values) != clvet_parameter_count(setting->family))
        return false;
    for (size_t i = 0; i < clvet_parameter_count(setting->family); i++) {
        const struct clvet_parameter *parameter = &setting->family->parameters[i];
        const json_t *value = json_object_get(values, parameter->name);
        setting->parameter[i] = (size_t)json_integer_value(value);
        if (!json_is_integer(value) || value_position(parameter, setting->parameter[i]) ==
                                           clvet_parameter_value_count(parameter))
            return false;
    }
    return true;
}

char *setting_as_options(struct setting setting)
{
    char *text = clvet_format("--family");
    append_shell_word(&text, setting.family->name);
    for (size_t i = 0; i < clvet_parameter_count(setting.family); i++)
        clvet_append(&text, " --set %s=%zu", setting.family->parameters[i].name,
                     setting.parameter[i]);
    return text;
}
