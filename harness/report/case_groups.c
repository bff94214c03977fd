#include "report/case_groups.h"

#include <stdlib.h>
#include <string.h>

json_t *group_cases(const struct gate *gate, group_namer *name_group)
{
    json_t *groups = json_object(), *record;
    size_t i;
    json_array_foreach(gate->run.records, i, record) {
        char *name = name_group(record, gate->cases[i]);
        if (name && !json_object_get(groups, name))
            json_object_set_new_nocheck(groups, name, json_array());
        if (name)
            json_array_append_new(json_object_get(groups, name), json_integer((json_int_t)i));
        free(name);
    }
    return groups;
}

static size_t position_at(const json_t *group, size_t index)
{
    return (size_t)json_integer_value(json_array_get(group, index));
}

const json_t *record_at(const struct gate *gate, const json_t *group, size_t index)
{
    return json_array_get(gate->run.records, position_at(group, index));
}

struct judged_case judged_at(const struct gate *gate, const json_t *group, size_t index)
{
    return gate->cases[position_at(group, index)];
}

char *join_names(const struct gate *gate, const json_t *group, size_t skipped)
{
    size_t bytes = 1;
    for (size_t i = 0; i < json_array_size(group); i++)
        bytes += strlen(text_of(record_at(gate, group, i), "name")) + strlen(", ");
    char *names = clvet_allocate(bytes, 1), *end = names;
    for (size_t i = 0; i < json_array_size(group); i++) {
        const char *name = text_of(record_at(gate, group, i), "name");
        end = stpcpy(stpcpy(end, i ? ", " : ""), name + clvet_min(skipped, strlen(name)));
    }
    return names;
}
