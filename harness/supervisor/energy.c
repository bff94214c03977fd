#include "supervisor/energy.h"

#include "base/clock.h"
#include "supervisor/children.h"
#include "supervisor/jobs.h"

#include <math.h>
#include <stdlib.h>

/* A sensor's first values still hold what went before, and one value says little. */
#define SETTLING_UPDATES 2.0
#define LEAST_UPDATES 8.0
#define MOST_SECONDS (LONGEST_ENERGY_SECONDS / 2)
#define MOST_SILENT_SECONDS 5.0
#define SECONDS_BETWEEN_READINGS 0.25

struct span {
    double seconds, launches;       /* by the host's clock */
    double joules, metered_seconds; /* by the sensor, which starts and ends a little apart */
    double updates;
    bool has_failed;
};

static bool is_enough(const struct span *span, double seconds, double updates)
{
    return span->has_failed || (span->seconds >= seconds && span->updates >= updates) ||
           span->seconds >= (span->updates > 0 ? MOST_SECONDS : MOST_SILENT_SECONDS);
}

struct subject {
    struct monitor *monitor;
    size_t device;
    load *work;
    void *context;
};

static struct span watch_load(struct subject subject, double seconds, double updates)
{
    struct span span = {0};
    double start = seconds_used();
    while (!is_enough(&span, seconds, updates)) {
        for (double end = seconds_used() + SECONDS_BETWEEN_READINGS;
             !span.has_failed && seconds_used() < end;) {
            double launches = subject.work(subject.context);
            span.has_failed = launches < 0;
            span.launches += launches;
        }
        json_t *readings = read_monitor(subject.monitor, subject.device);
        span.seconds = seconds_used() - start;
        span.metered_seconds += number_of(readings, "metered_seconds");
        span.joules += number_of(readings, "metered_seconds") * number_of(readings, "watts");
        span.updates += number_of(readings, "updates");
        json_decref(readings);
    }
    return span;
}

static struct span measure(const struct energy_meter *meter, struct subject subject)
{
    restart_monitor_means(subject.monitor, subject.device);
    struct span settling = watch_load(subject, meter->settling_seconds, SETTLING_UPDATES);
    if (settling.has_failed || settling.updates == 0)
        return settling;
    return watch_load(subject, meter->least_seconds, LEAST_UPDATES);
}

static double watts_of(struct span span)
{
    return span.metered_seconds > 0 ? span.joules / span.metered_seconds : NAN;
}

static double rest(void *unused)
{
    (void)unused;
    exit_if_interrupted();
    wait_for(-1, 50);
    return 0;
}

struct energy_meter open_energy_meter(struct monitor *monitor, bool briefly)
{
    size_t count = monitor->devices->count;
    struct energy_meter meter = {monitor, briefly ? 0.25 : 1, briefly ? 0.75 : 2,
                                 clvet_allocate(count, sizeof(double))};
    for (size_t device = 0; device < count; device++)
        meter.idle_watts[device] =
            find_sensor(monitor, device, "energy")
                ? watts_of(measure(&(struct energy_meter){monitor, 0.25, 0.75},
                                   (struct subject){monitor, device, rest}))
                : NAN;
    return meter;
}

void close_energy_meter(struct energy_meter *meter)
{
    free(meter->idle_watts);
}

json_t *measure_energy(const struct energy_meter *meter, size_t device, load *work, void *context)
{
    const json_t *sensor = find_sensor(meter->monitor, device, "energy");
    if (!sensor)
        return json_pack("{ss}", "missing",
                         explain_missing_sensor(meter->monitor, device, "energy"));
    struct span span = measure(meter, (struct subject){meter->monitor, device, work, context});
    if (span.has_failed)
        return NULL;
    if (isnan(watts_of(span)))
        return json_pack("{so}", "missing",
                         json_sprintf("%s gave no new reading", text_of(sensor, "source")));
    return json_pack("{sf sf so* sf sI ss ss}", "joules_per_launch",
                     watts_of(span) * span.seconds / span.launches, "watts", watts_of(span),
                     "idle_watts", json_real(meter->idle_watts[device]), "seconds", span.seconds,
                     "launches", (json_int_t)span.launches, "covers", text_of(sensor, "covers"),
                     "source", text_of(sensor, "source"));
}
