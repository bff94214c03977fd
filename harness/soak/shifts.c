#include "soak/shifts.h"

#include "base/clock.h"
#include "supervisor/rates.h"
#include "upsets/audit.h"
#include "upsets/soak_tasks.h"

#include <math.h>
#include <stdlib.h>

/* Memory that the host shares must also hold the system. */
#define HELD_SHARE_OF_A_CARD 0.8
#define HELD_SHARE_OF_THE_HOST 0.6

static uint64_t choose_held_bytes(const struct soak_settings *settings, const struct job *job)
{
    const struct device *device = job->device;
    double bytes = (double)device->memory_bytes, share = HELD_SHARE_OF_A_CARD;
    if (device->shares_host_memory || job->memory != MEMORY_COPY) {
        bytes = fmin(bytes, (double)host_memory_bytes());
        share = fmin(share, HELD_SHARE_OF_THE_HOST * (double)host_memory_bytes() / bytes);
    }
    if (settings->held_bytes > 0)
        return (uint64_t)settings->held_bytes;
    return (uint64_t)fmax(bytes * (settings->held_share > 0 ? settings->held_share : share), 1);
}

/* The device also holds the answer, and perhaps what the outputs start as. The host has a copy of
 * those and of the inputs. */
static struct subject make_subject(const struct soak *soak, struct test_case *one)
{
    const struct job *job = &one->job;
    struct subject subject = {one, .details = json_pack("{so}", "work", describe_work(job))};
    if (job->problem.workload->is_held_in_memory)
        subject.held_bytes = choose_held_bytes(soak->settings, job);
    const json_t *work = json_object_get(subject.details, "work");
    double answer_bytes = 2 * number_of(work, "download_bytes");
    struct footprint *footprint = &one->footprint;
    subject.compares_on_host =
        footprint->device_bytes + answer_bytes > USABLE_MEMORY * (double)job->device->memory_bytes;
    double more = subject.compares_on_host ? 0 : answer_bytes + (double)subject.held_bytes;
    footprint->device_bytes += more;
    footprint->host_bytes += (footprint->host_bytes > 0 ? more : 0) + answer_bytes +
                             number_of(work, "upload_bytes") + shared_host_bytes(&job->problem);
    return subject;
}

void plan_shifts(struct soak *soak)
{
    const struct schedule *schedule = &soak->campaign->schedule;
    struct test_case **cases = clvet_allocate(schedule->count, sizeof(struct test_case *));
    soak->subjects = clvet_allocate(schedule->count, sizeof *soak->subjects);
    soak->shifts = clvet_allocate(schedule->count, sizeof *soak->shifts);
    for (size_t device = 0; device < soak->campaign->scheduler.devices->count; device++) {
        for (struct test_case *one = schedule->cases; one < schedule->cases + schedule->count;
             one++) {
            if (one->obstacle || one->device_number != device)
                continue;
            cases[soak->subject_count] = one;
            soak->subjects[soak->subject_count++] = make_subject(soak, one);
        }
    }
    soak->shifts->bundle.cases = cases;
    for (size_t first = 0, count; first < soak->subject_count; first += count) {
        count = count_that_fit(cases + first, soak->subject_count - first);
        soak->shifts[soak->shift_count++] =
            (struct shift){soak->subjects + first, {cases + first, count}};
    }
}

void free_shifts(struct soak *soak)
{
    for (struct subject *one = soak->subjects; one < soak->subjects + soak->subject_count; one++) {
        free_tally(&one->tally);
        json_decref(one->details);
        free(one->ending);
    }
    free(soak->shifts->bundle.cases);
    free(soak->shifts);
    free(soak->subjects);
}

uint64_t most_dataset_bytes(const struct soak *soak)
{
    uint64_t most = 0;
    for (size_t i = 0; i < soak->shift_count; i++) {
        uint64_t bytes = bundle_dataset_bytes(&soak->shifts[i].bundle);
        most = bytes > most ? bytes : most;
    }
    return most;
}

size_t count_active(const struct subject *subjects, size_t count)
{
    size_t active = 0;
    for (size_t i = 0; i < count; i++)
        active += !subjects[i].ending;
    return active;
}

const struct shift *choose_shift(const struct soak *soak)
{
    const struct shift *chosen = NULL;
    double least_seconds = INFINITY;
    for (const struct shift *shift = soak->shifts; shift < soak->shifts + soak->shift_count;
         shift++) {
        for (size_t i = 0; i < shift->bundle.count; i++) {
            const struct subject *subject = &shift->subjects[i];
            if (!subject->ending && subject->tally.seconds < least_seconds) {
                least_seconds = subject->tally.seconds;
                chosen = shift;
            }
        }
    }
    return chosen;
}

static uint64_t hash_references(const struct soak *soak)
{
    return hash_block(soak->slot->datasets.start, soak->slot->datasets.used_bytes);
}

/* Each time in the same places, since workers keep pointers to them. */
static void compute_references(struct soak *soak)
{
    const struct bundle *bundle = &soak->present->bundle;
    clear_datasets(&soak->slot->datasets);
    for (size_t first = 0; first < bundle->count; first++) {
        if (first_alike(bundle, first) != first)
            continue;
        show_progress(&soak->campaign->progress, bundle->cases[first]->name);
        json_t *report = json_object();
        enum clvet_status status = prepare_data(soak->slot, &bundle->cases[first]->job, report);
        for (size_t i = first; i < bundle->count; i++) {
            if (first_alike(bundle, i) != first)
                continue;
            bundle->cases[i]->job.data = bundle->cases[first]->job.data;
            if (status != CLVET_PASS)
                end_subject(&soak->present->subjects[i], status,
                            clvet_format("%s", text_of(report, "reason")));
        }
        json_decref(report);
    }
    soak->reference_hash = hash_references(soak);
}

void begin_shift(struct soak *soak, const struct shift *shift)
{
    if (shift == soak->present)
        return;
    double start = seconds_used();
    end_shift(soak);
    soak->present = shift;
    compute_references(soak);
    if (!shift->subjects->has_warmed_up)
        discount_set_up(soak, seconds_used() - start);
}

void end_shift(struct soak *soak)
{
    const struct device_list *devices = soak->campaign->scheduler.devices;
    for (size_t i = 0; i < devices->count; i++) {
        struct worker *worker = &soak->slot->devices[i];
        json_t *report = json_object();
        enum clvet_status status = !worker->running
                                       ? CLVET_PASS
                                       : run_task(worker, end_soak_task, "", 0,
                                                  &(double){timeout_of(soak->campaign)}, report);
        if (status != CLVET_PASS)
            record_incident(soak->campaign->journal, devices->items[i]->id, status,
                            "after the last launch, %s", text_of(report, "reason"));
        json_decref(report);
    }
    close_slot(soak->slot);
    soak->present = NULL;
}

void refresh_references(struct soak *soak)
{
    if (hash_references(soak) == soak->reference_hash)
        return;
    warn("the references have changed in the host's memory, and are computed anew");
    compute_references(soak);
}
