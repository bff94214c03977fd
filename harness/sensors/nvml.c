/* NVIDIA's management library, loaded at run time. It is only ever asked, never told. */
#include "sensors/sensor.h"

#include <clvet/cuda_hip.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GPU_DIE = 0, SM_CLOCK = 1, DRAM_CLOCK = 2, CORRECTED = 0, UNCORRECTED = 1, SINCE_LOAD = 0 };

/* The other reasons are idleness and the user's own settings. */
enum {
    POWER_CAP = 0x4,
    HARDWARE_SLOWDOWN = 0x8,
    SOFTWARE_THERMAL = 0x20,
    HARDWARE_THERMAL = 0x40,
    POWER_BRAKE = 0x80
};

static const struct query {
    const char *symbol, *covers;
    enum { NARROW, WIDE, NARROW_OF_A_KIND, ERROR_COUNT } form;
    int kind;
    double scale;
} queries[MEASURE_COUNT] = {
    [ENERGY] = {"nvmlDeviceGetTotalEnergyConsumption", "board", WIDE, .scale = 1e-3},
    [POWER] = {"nvmlDeviceGetPowerUsage", "board", NARROW, .scale = 1e-3},
    [TEMPERATURE] = {"nvmlDeviceGetTemperature", "chip", NARROW_OF_A_KIND, GPU_DIE, 1},
    [CLOCK] = {"nvmlDeviceGetClockInfo", "chip", NARROW_OF_A_KIND, SM_CLOCK, 1},
    [MEMORY_CLOCK] = {"nvmlDeviceGetClockInfo", "board", NARROW_OF_A_KIND, DRAM_CLOCK, 1},
    [THROTTLING] = {"nvmlDeviceGetCurrentClocksThrottleReasons", "chip", WIDE, .scale = 1},
    [ECC_CORRECTED] = {"nvmlDeviceGetTotalEccErrors", "board", ERROR_COUNT, CORRECTED, 1},
    [ECC_UNCORRECTED] = {"nvmlDeviceGetTotalEccErrors", "board", ERROR_COUNT, UNCORRECTED, 1},
};

struct reader {
    enum measure measure;
    void *card;
    union {
        int (*narrow)(void *, unsigned *);
        int (*wide)(void *, unsigned long long *);
        int (*narrow_of_a_kind)(void *, int, unsigned *);
        int (*error_count)(void *, int, int, unsigned long long *);
    } call;
};

static double translate_reasons(unsigned long long reasons)
{
    return (reasons & (POWER_CAP | POWER_BRAKE) ? BY_POWER : 0) |
           (reasons & (SOFTWARE_THERMAL | HARDWARE_THERMAL) ? BY_HEAT : 0) |
           (reasons & HARDWARE_SLOWDOWN ? BY_HARDWARE : 0);
}

static double read_nvml(struct sensor *sensor)
{
    const struct reader *reader = sensor->state;
    const struct query *query = &queries[reader->measure];
    unsigned narrow = 0;
    unsigned long long wide = 0;
    int error = query->form == NARROW ? reader->call.narrow(reader->card, &narrow)
                : query->form == WIDE ? reader->call.wide(reader->card, &wide)
                : query->form == NARROW_OF_A_KIND
                    ? reader->call.narrow_of_a_kind(reader->card, query->kind, &narrow)
                    : reader->call.error_count(reader->card, query->kind, SINCE_LOAD, &wide);
    if (error != 0)
        return NAN;
    return reader->measure == THROTTLING ? translate_reasons(wide)
                                         : (double)(narrow + wide) * query->scale;
}

/* A part of a divided card has a UUID of its own, but the card's PCI id. */
static void *find_card(void *library, const struct device *device)
{
    int (*start)(void), (*by_uuid)(const char *, void **), (*by_pci_id)(const char *, void **);
    if (!clvet_find_function(library, "nvmlInit_v2", &start) ||
        !clvet_find_function(library, "nvmlDeviceGetHandleByUUID", &by_uuid) ||
        !clvet_find_function(library, "nvmlDeviceGetHandleByPciBusId_v2", &by_pci_id) ||
        start() != 0)
        return NULL;
    char *uuid = clvet_format("GPU-%s", text_of(device->details, "uuid"));
    void *card = NULL;
    bool found =
        by_uuid(uuid, &card) == 0 || by_pci_id(text_of(device->details, "pci_bus_id"), &card) == 0;
    free(uuid);
    return found ? card : NULL;
}

void offer_nvml(struct sensors *sensors, const struct device *device)
{
    if (!strstr(device->vendor, "NVIDIA"))
        return;
    void *library = clvet_open_first_library((const char *[]){"libnvidia-ml.so.1", NULL});
    void *card = library ? find_card(library, device) : NULL;
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const struct query *query = &queries[measure];
        struct reader *reader = clvet_allocate(1, sizeof *reader);
        *reader = (struct reader){measure, card};
        if (card && clvet_find_function(library, query->symbol, &reader->call))
            offer_sensor(sensors, measure,
                         (struct sensor){read_nvml, reader, clvet_format("NVML"), query->covers,
                                         .period_seconds = 0.5});
        if (sensors->of[measure].state != reader)
            free(reader);
        explain_absence(sensors, measure, "%s",
                        card      ? "NVML does not give it for this device"
                        : library ? "NVML does not find this device"
                                  : "NVML (libnvidia-ml.so.1) cannot be loaded");
    }
}
