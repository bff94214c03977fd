/* The user's own command, in place of a sensor. It prints a line for each reading, and is started
 * again whenever it ends. */
#include "sensors/sensor.h"

#include "base/clock.h"

#include <clvet/verdict.h>

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FIRST_READING_SECONDS 10.0
#define STALE_SECONDS 10.0
#define RESTART_SECONDS 0.1

static const struct unit {
    const char *name;
    enum measure measure;
    double scale;
} units[] = {{"", POWER, 1},
             {"W", POWER, 1},
             {"mW", POWER, 1e-3},
             {"kW", POWER, 1e3},
             {"J", ENERGY, 1},
             {"mJ", ENERGY, 1e-3},
             {"Wh", ENERGY, 3600},
             {"C", TEMPERATURE, 1},
             {"\xC2\xB0"
              "C",
              TEMPERATURE, 1}};

/* One for all devices, since an instrument has one port. */
static struct meter {
    char *command;
    FILE *output;
    double started_at;
    char line[256], refused_line[256];
    size_t length;
    struct reading {
        double value, at, gap;
    } latest[TEMPERATURE + 1];
} meter;

static const struct unit *find_unit(const char *text, size_t length)
{
    for (const struct unit *unit = units; unit < units + CLVET_COUNT(units); unit++)
        if (strlen(unit->name) == length && strncmp(unit->name, text, length) == 0)
            return unit;
    return NULL;
}

/* All of a line or nothing, and each measure once, so that "12,5" is not taken for 12 or 5. */
static bool take_line(const char *line)
{
    static const char blanks[] = " \t\r", separators[] = " \t\r,;";
    double values[] = {NAN, NAN, NAN};
    for (char *end; *(line += strspn(line, separators));) {
        double value = strtod(line, &end);
        const char *name = end + strspn(end, blanks);
        size_t length = strcspn(name, separators);
        const struct unit *unit = find_unit(name, length);
        if (end == line || !unit || !isnan(values[unit->measure]) || !(fabs(value) < 1e15) ||
            (value < 0 && unit->measure != TEMPERATURE))
            return false;
        values[unit->measure] = value * unit->scale;
        line = name + length;
    }
    for (size_t measure = 0; measure < CLVET_COUNT(values); measure++) {
        struct reading *latest = &meter.latest[measure];
        double now = seconds_used();
        if (!isnan(values[measure]))
            *latest = (struct reading){values[measure], now, latest->at ? now - latest->at : 0};
    }
    return true;
}

static void take_byte(char byte)
{
    if (byte != '\n') {
        meter.line[meter.length] = byte;
        meter.length = clvet_min(meter.length + 1, sizeof meter.line - 1);
        return;
    }
    meter.line[meter.length] = '\0';
    meter.length = 0;
    if (!take_line(meter.line))
        memcpy(meter.refused_line, meter.line, sizeof meter.line);
}

/* Takes what has been printed, without waiting. */
static void listen_to_meter(void)
{
    if (!meter.output && seconds_used() >= meter.started_at + RESTART_SECONDS) {
        meter.started_at = seconds_used();
        meter.output = popen(meter.command, "r"); /* NOLINT(cert-env33-c): the user's command */
        if (meter.output)
            fcntl(fileno(meter.output), F_SETFL, O_NONBLOCK);
    }
    char bytes[1 << 16];
    ssize_t count = meter.output ? read(fileno(meter.output), bytes, sizeof bytes) : -1;
    for (ssize_t i = 0; i < count; i++)
        take_byte(bytes[i]);
    if (count != 0)
        return;
    take_byte('\n');
    pclose(meter.output);
    meter.output = NULL;
}

static double read_meter(struct sensor *sensor)
{
    listen_to_meter();
    const struct reading *latest = sensor->state;
    sensor->period_seconds = fmax(latest->gap, RESTART_SECONDS);
    return latest->at && seconds_used() - latest->at < STALE_SECONDS ? latest->value : NAN;
}

static void start_meter(const char *command)
{
    meter.command = clvet_format("exec </dev/null\n%s", command);
    meter.started_at = -INFINITY;
    double start = seconds_used();
    while (!meter.latest[ENERGY].at && !meter.latest[POWER].at && !meter.latest[TEMPERATURE].at) {
        bool has_ended = isfinite(meter.started_at) && !meter.output;
        if (has_ended || seconds_used() > start + FIRST_READING_SECONDS)
            clvet_fail("--meter %s with no reading such as '12.5' or '12.5 W 61 C'%s%s",
                       has_ended ? "ended" : "has run for 10 s",
                       *meter.refused_line ? "; it printed: " : "", meter.refused_line);
        listen_to_meter();
        poll(NULL, 0, 5);
    }
}

void offer_meter(struct sensors *sensors, const char *command)
{
    if (!meter.command)
        start_meter(command);
    for (enum measure measure = 0; measure < CLVET_COUNT(meter.latest); measure++)
        offer_sensor(sensors, measure,
                     (struct sensor){read_meter, &meter.latest[measure],
                                     clvet_format("%s", command), "meter"});
}
