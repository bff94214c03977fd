#include "sensors/watch.h"

#include "base/clock.h"

#include <clvet/verdict.h>

#include <math.h>
#include <poll.h>
#include <pthread.h>

/* Power is read at every tick, since the moment at which a counter moves is part of the result. */
enum { TICK_MS = 20, TICKS_BETWEEN_OTHERS = 12 };

struct tally {
    double latest, sum, count, highest;
    unsigned bits;
};

/* A counter moves in steps, so its rate is exact only from one step to another. */
struct step {
    double joules, at;
};

static struct watch {
    struct sensors sensors;
    struct tally tallies[MEASURE_COUNT];
    double reported_counts[MEASURE_COUNT];
    struct step first_step, last_step;
    double updates, metered_seconds, tick_at;
} * watches;
static size_t watch_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void note_energy(struct watch *watch, double joules, double now)
{
    double before = watch->tallies[ENERGY].latest;
    if (joules < before) /* the driver was reloaded */
        watch->first_step.at = watch->last_step.at = 0;
    if (!(joules > before))
        return;
    watch->last_step = (struct step){joules, now};
    if (watch->first_step.at)
        watch->updates++;
    else
        watch->first_step = watch->last_step;
}

static void note_power(struct watch *watch, double now)
{
    double seconds = watch->tick_at ? now - watch->tick_at : 0;
    watch->metered_seconds += seconds;
    watch->updates += seconds / watch->sensors.of[POWER].period_seconds;
}

static void read_sensor(struct watch *watch, enum measure measure)
{
    struct sensor *sensor = &watch->sensors.of[measure];
    double value = sensor->read ? sensor->read(sensor) : NAN, now = seconds_used();
    struct tally *tally = &watch->tallies[measure];
    pthread_mutex_lock(&lock);
    if (measure == ENERGY)
        note_energy(watch, value, now);
    if (measure == POWER && !isnan(value))
        note_power(watch, now);
    if (measure == POWER)
        watch->tick_at = now;
    tally->latest = value;
    if (!isnan(value)) {
        tally->highest = tally->count > 0 ? fmax(tally->highest, value) : value;
        tally->bits |= measure == THROTTLING ? (unsigned)value : 0;
        tally->sum += value;
        tally->count++;
    }
    pthread_mutex_unlock(&lock);
}

static void read_all(bool with_others)
{
    for (struct watch *watch = watches; watch < watches + watch_count; watch++) {
        read_sensor(watch, watch->sensors.of[ENERGY].read ? ENERGY : POWER);
        for (enum measure measure = TEMPERATURE; with_others && measure < MEASURE_COUNT; measure++)
            read_sensor(watch, measure);
    }
}

static void *keep_watching(void *unused)
{
    for (size_t tick = 1; watch_count > 0; tick++) {
        poll(NULL, 0, TICK_MS);
        read_all(tick % TICKS_BETWEEN_OTHERS == 0);
    }
    return unused;
}

void start_watching(const struct sensors *sensors, size_t count)
{
    watches = clvet_allocate(count, sizeof *watches);
    watch_count = count;
    for (size_t i = 0; i < count; i++) {
        watches[i].sensors = sensors[i];
        for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
            watches[i].tallies[measure].latest = watches[i].reported_counts[measure] = NAN;
    }
    read_all(true);
    pthread_t thread;
    CLVET_EXPECT(pthread_create(&thread, NULL, keep_watching, NULL) == 0,
                 "cannot start a thread for the sensors");
}

/* json_real gives NULL for a NAN, and that sets nothing. */
static void set_rounded(json_t *readings, const char *key, double value, double steps)
{
    json_object_set_new(readings, key, json_real(round(value * steps) / steps));
}

/* A time too short for a reading of its own takes the one before. */
static double mean_of(const struct tally *tally)
{
    return tally->count > 0 ? tally->sum / tally->count : tally->latest;
}

/* A sensor that says that a running device takes nothing is not measuring it. */
static void add_power(json_t *readings, struct watch *watch)
{
    double watts = mean_of(&watch->tallies[POWER]);
    if (watch->sensors.of[ENERGY].read && watch->updates > 0 && watch->first_step.at) {
        watch->metered_seconds = watch->last_step.at - watch->first_step.at;
        watts = (watch->last_step.joules - watch->first_step.joules) / watch->metered_seconds;
        watch->first_step = watch->last_step;
    }
    if (watts > 0) {
        set_rounded(readings, "watts", watts, 1e4);
        set_rounded(readings, "updates", watch->updates, 1e4);
        set_rounded(readings, "metered_seconds", watch->metered_seconds, 1e6);
    }
    watch->updates = watch->metered_seconds = 0;
}

static void add_counts(json_t *readings, struct watch *watch, enum measure measure)
{
    double count = watch->tallies[measure].latest, *reported = &watch->reported_counts[measure];
    if (isnan(count))
        return;
    json_object_set_new(readings, measure_names[measure],
                        json_integer((json_int_t)fmax(count - *reported, 0)));
    *reported = count;
}

json_t *take_readings(size_t device)
{
    struct watch *watch = &watches[device];
    struct tally *tallies = watch->tallies, *heat = &tallies[TEMPERATURE];
    const struct tally *throttling = &tallies[THROTTLING];
    json_t *readings = json_object();
    pthread_mutex_lock(&lock);
    add_power(readings, watch);
    set_rounded(readings, "celsius", heat->count > 0 ? heat->highest : heat->latest, 8);
    set_rounded(readings, "mhz", mean_of(&tallies[CLOCK]), 1);
    set_rounded(readings, "memory_mhz", mean_of(&tallies[MEMORY_CLOCK]), 1);
    if (!isnan(mean_of(throttling)))
        json_object_set_new(
            readings, "throttling",
            name_throttling(throttling->count > 0 ? throttling->bits : throttling->latest));
    add_counts(readings, watch, ECC_CORRECTED);
    add_counts(readings, watch, ECC_UNCORRECTED);
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        tallies[measure] = (struct tally){tallies[measure].latest};
    pthread_mutex_unlock(&lock);
    return readings;
}

void restart_means(size_t device)
{
    struct watch *watch = &watches[device];
    pthread_mutex_lock(&lock);
    watch->first_step = watch->last_step;
    watch->updates = watch->metered_seconds = 0;
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (measure != TEMPERATURE && measure != THROTTLING)
            watch->tallies[measure] = (struct tally){watch->tallies[measure].latest};
    pthread_mutex_unlock(&lock);
}
