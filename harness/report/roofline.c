#include "report/roofline.h"

#include "base/statistics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* {place: {title: [ceiling, ...]}} */
static json_t *gather_ceilings(const json_t *records)
{
    json_t *places = json_object(), *record, *ceiling;
    size_t i;
    json_array_foreach(records, i, record) {
        const char *name;
        json_object_foreach(json_object_get(record, "ceilings"), name, ceiling) {
            char *place = clvet_format("%s", text_of(record, "device"));
            if (number_of(record, "threads") > 0)
                clvet_append(&place, " with --threads %g", number_of(record, "threads"));
            char *title = clvet_format("%s", name);
            if (number_of(ceiling, "operations") > 0)
                clvet_append(&title, " %s", text_of(ceiling, "type"));
            json_array_append(
                member_or_new(member_or_new(places, place, json_object), title, json_array),
                ceiling);
            free(place);
            free(title);
        }
    }
    return places;
}

static void print_median(const char *title, const json_t *ceilings)
{
    size_t count = json_array_size(ceilings);
    double *times = clvet_allocate(count, sizeof *times);
    for (size_t i = 0; i < count; i++)
        times[i] = number_of(json_array_get(ceilings, i), "median_ns");
    double median_ns = quantile(times, count, 0.5);
    free(times);

    const json_t *first = json_array_get(ceilings, 0);
    double operations = number_of(first, "operations");
    printf(" %s %s", title,
           strcmp(title, "launch") == 0 ? format_duration(median_ns).text
           : operations > 0
               ? format_figure(operations / median_ns, strstr(title, "i32") ? " GOP/s" : " GFLOP/s")
                     .text
               : format_figure(number_of(first, "bytes") / median_ns, " GB/s").text);
}

static double rate_of(const json_t *record, const char *name, const char *amount)
{
    const json_t *ceiling = json_object_get(json_object_get(record, "ceilings"), name);
    return number_of(ceiling, amount) / number_of(ceiling, "median_ns");
}

bool is_compute_bound(const json_t *record)
{
    const double usual_ridge = 20; /* in operations per byte */
    const json_t *work = json_object_get(record, "work");
    double ridge = rate_of(record, "fma", "operations") / rate_of(record, "copy", "bytes");
    return has_text(work, "limit", "compute") ||
           number_of(work, "operations") >
               (ridge > 0 ? ridge : usual_ridge) * number_of(work, "bytes");
}

void print_ceilings(const json_t *records)
{
    json_t *places = gather_ceilings(records), *titles, *ceilings;
    const char *place, *title;
    json_object_foreach(places, place, titles) {
        printf("Ceilings of %s", place);
        char separator = ':';
        json_object_foreach(titles, title, ceilings) {
            putchar(separator);
            separator = ',';
            print_median(title, ceilings);
        }
        putchar('\n');
    }
    json_decref(places);
}
