#include "upsets/error_log.h"

#include <stdlib.h>
#include <string.h>

void count_launch(struct error_log *log, bool passed)
{
    log->first_passed = log->first_passed ? log->first_passed : json_boolean(passed);
    log->launch++;
    log->launches++;
}

void count_error(struct error_log *log, json_t *description, uint64_t launch, enum retry retry)
{
    log->errors++;
    json_object_set_new(description, "launch", json_integer((json_int_t)launch));
    if (retry != RETRY_TO_COME)
        json_object_set_new(description, "went_away", json_boolean(retry == WENT_AWAY));
    if (json_array_size(log->described) < log->room)
        json_array_append(log->described, description);
    json_decref(description);
}

size_t element_bytes_of(const struct instance *instance, size_t buffer)
{
    return clvet_type_info(plan_buffer(&instance->plan, buffer).type)->size;
}

static json_t *json_hexadecimal(const unsigned *words, size_t bytes)
{
    char *text = clvet_format("0x");
    while (bytes-- > 0)
        clvet_append(&text, "%02x", words[bytes / 4] >> bytes % 4 * 8 & 0xFF);
    json_t *string = json_string(text);
    free(text);
    return string;
}

static json_t *list_bits(const unsigned *words)
{
    json_t *bits = json_array();
    for (int bit = 0; bit < 8 * CHUNK_BYTES; bit++)
        if (words[bit / 32] >> bit % 32 & 1)
            json_array_append_new(bits, json_integer(bit));
    return bits;
}

/* "c[3,14]" */
static json_t *name_element(const struct instance *instance, size_t buffer, size_t index)
{
    const struct clvet_problem *problem = &instance->job.problem;
    struct buffer_layout layout = plan_buffer(&instance->plan, buffer);
    if (buffer >= clvet_buffer_count(problem->workload))
        return json_sprintf("%s[%zu]", layout.name, index);
    char *name =
        clvet_value_name(problem, buffer, index * clvet_type_info(layout.type)->components);
    json_t *string = json_stringn(name, strcspn(name, "]") + (strchr(name, ']') != NULL));
    free(name);
    return string;
}

json_t *describe_finding(const struct finding *finding, const char *place,
                         const struct instance *instance, size_t buffer)
{
    if (finding->count == 0)
        return NULL;
    size_t bytes = element_bytes_of(instance, buffer), first = ~finding->not_first;
    json_t *examples = json_array();
    for (const struct wrong_element *one = finding->examples;
         one < finding->examples + clvet_min(finding->count, MOST_EXAMPLES); one++)
        json_array_append_new(examples,
                              json_pack("{sI so so}", "index", (json_int_t)one->index, "expected",
                                        json_hexadecimal(one->expected, bytes), "actual",
                                        json_hexadecimal(one->actual, bytes)));
    return json_pack("{ss ss sI so sI sI so so}", "place", place, "buffer",
                     plan_buffer(&instance->plan, buffer).name, "wrong_elements",
                     (json_int_t)finding->count, "where", name_element(instance, buffer, first),
                     "first", (json_int_t)first, "last", (json_int_t)finding->last, "bits",
                     list_bits(finding->bits), "examples", examples);
}

json_t *join_descriptions(json_t *first, json_t *second)
{
    if (!first || !second)
        return first ? first : second;
    double count = number_of(first, "wrong_elements") + number_of(second, "wrong_elements");
    json_object_set_new(first, "wrong_elements", json_integer((json_int_t)count));
    json_decref(second);
    return first;
}
