#include "report/roofline.h"

#include "report/case_record.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void add_ceiling(json_t *record, const struct job *probe, const struct samples *samples,
                 size_t batch)
{
    json_t *ceiling = json_object(), *work = describe_work(probe);
    summarise_samples(samples, batch, ceiling);
    const struct clvet_workload *workload = probe->problem.workload;
    const char *amount = workload->compute_bound ? "operations" : "bytes";
    json_object_set(ceiling, amount, json_object_get(work, amount));
    json_object_set_new(ceiling, "type", json_string(clvet_type_info(probe->problem.type)->name));
    json_decref(work);
    json_object_set_new(member_or_new(record, "ceilings", json_object), workload->name, ceiling);
}

static const json_t *ceiling_of(const json_t *record, const char *name)
{
    return json_object_get(json_object_get(record, "ceilings"), name);
}

/* Per nanosecond, which is also in GB/s or GFLOP/s. */
static double rate_of(const json_t *ceiling, const char *amount)
{
    return number_of(ceiling, amount) / number_of(ceiling, "median_ns");
}

/* share = max(bytes / copy rate, operations / FMA rate) / time */
void add_roofline_share(json_t *record)
{
    const json_t *work = json_object_get(record, "work");
    const json_t *copy = ceiling_of(record, "copy"), *arithmetic = ceiling_of(record, "fma");
    if (!copy || !arithmetic)
        return;
    double least_ns = fmax(number_of(work, "bytes") / rate_of(copy, "bytes"),
                           number_of(work, "operations") / rate_of(arithmetic, "operations"));
    double median_ns = number_of(json_object_get(record, "time"), "median_ns");
    json_object_set_new(record, "roofline_share", json_real(least_ns / median_ns));
}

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
