#include "supervisor/rates.h"

#include "settings/layout.h"

#include <math.h>

json_t *describe_work(const struct job *job)
{
    const struct clvet_problem *problem = &job->problem;
    const struct clvet_workload *workload = problem->workload;
    double read = 0, written = 0, resident = 0;
    for (size_t i = 0; i < clvet_buffer_count(workload); i++) {
        double bytes = (double)clvet_buffer_bytes(problem, i);
        read += clvet_is_generated(clvet_buffer_at(workload, i)->role) ? bytes : 0;
        written += clvet_is_compared(clvet_buffer_at(workload, i)->role) ? bytes : 0;
        resident += bytes;
    }
    struct clvet_cost cost = workload->cost ? workload->cost(problem) : (struct clvet_cost){0};
    json_t *work =
        json_pack("{sI sI sI sI ss sb}", "operations", (json_int_t)cost.operations, "bytes",
                  (json_int_t)(cost.bytes > 0 ? cost.bytes : read + written), "upload_bytes",
                  (json_int_t)read, "download_bytes", (json_int_t)written, "limit",
                  workload->compute_bound ? "compute" : "memory", "exceeds_cache",
                  resident > 2 * assumed_cache_bytes(job->device));
    return work;
}

/* Mapping and unmapping that together take under a quarter of the time of the host's own copy
 * cannot have copied. That shows only if the host's copy takes far longer than a call does. */
#define MOST_SHARE_OF_A_COPY 0.25
#define LEAST_TELLING_COPY_NS 2e6

/* A back end that has nothing to do has no rate. */
static void set_rate(json_t *transfers, const char *key, double bytes, double time_ns)
{
    if (time_ns > 0)
        json_object_set_new(transfers, key, json_integer((json_int_t)(bytes / time_ns * 1e9)));
}

void add_transfers(json_t *record)
{
    const json_t *time = json_object_get(record, "time"), *work = json_object_get(record, "work");
    double upload_ns = number_of(time, "upload_ns"), download_ns = number_of(time, "download_ns");
    json_t *transfers = json_object();
    set_rate(transfers, "upload_bytes_per_second", number_of(work, "upload_bytes"), upload_ns);
    set_rate(transfers, "download_bytes_per_second", number_of(work, "download_bytes"),
             download_ns);
    double copy_ns = number_of(time, "host_copy_ns");
    if (copy_ns >= LEAST_TELLING_COPY_NS)
        json_object_set_new(transfers, "avoided_copy",
                            json_boolean(upload_ns + download_ns < MOST_SHARE_OF_A_COPY * copy_ns));
    json_object_set_new(record, "transfers", transfers);
}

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
