/* Which of Linux's hwmon, thermal, devfreq and powercap files belong to a device. A card is known
 * by its PCI id. A processor, and a GPU on the same chip, are known by the names that their drivers
 * give to zones and rails. */
#include "sensors/sysfs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* hwmon counts in microjoules, microwatts, millivolts, milliamperes, millidegrees and hertz. */
#define MICRO 1e-6
#define MILLI 1e-3

/* For a chip that has no update_interval. */
#define USUAL_PERIOD_SECONDS 0.1

enum { MOST_CHANNELS = 8, INTEL = 0x8086 };

static const char board_rails[] = "VDD_IN POM_5V_IN";

static const struct names {
    const char *zones, *coolers, *rails;
} of_a_gpu = {"*gpu* g3d* mali*", "*gpu* *devfreq* *mali*", "*gpu*"},
  of_a_processor = {"x86_pkg_temp *cpu*", "*cpufreq* cpu-* processor intel_powerclamp", "*cpu*"};

static void offer_file(struct sensors *sensors, enum measure measure, const char *folder,
                       const char *name, struct sensor_files files)
{
    double interval = read_number(folder, "update_interval") * MILLI;
    files.period_seconds = fmin(fmax(interval, USUAL_PERIOD_SECONDS), 2);
    add_sensor_file(&files, folder, name, NAN);
    offer_files(sensors, measure, files);
}

/* Offers one file of each entry of a folder whose attribute `key` matches. Without a key, the
 * entry's own name must. */
struct search {
    const char *folder, *entries, *key, *globs, *file;
};

static void offer_matches(struct sensors *sensors, enum measure measure, struct search search,
                          struct sensor_files files)
{
    struct words entries = list_sysfs(search.folder, search.entries);
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i];
        if (search.key ? matches_any(read_attribute(entry, search.key).text, search.globs)
                       : matches_any(strrchr(entry, '/') + 1, search.globs))
            add_sensor_file(&files, entry, search.file, read_number(entry, "max_energy_range_uj"));
    }
    free_words(&entries);
    offer_files(sensors, measure, files);
}

static bool is_at(const char *hwmon, const char *pci_id)
{
    char *link = clvet_format("%s/device", hwmon), *target = realpath(link, NULL);
    bool matches = target && strcasecmp(strrchr(target, '/') + 1, pci_id) == 0;
    free(target);
    free(link);
    return matches;
}

/* A driver that tells no PCI id gets its vendor's display device, if there is just one. */
static const char *find_card(const struct words *hwmons, const struct device *device)
{
    const char *pci_id = text_of(device->details, "pci_bus_id"), *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < hwmons->count; i++) {
        const char *hwmon = hwmons->items[i];
        if (*pci_id
                ? is_at(hwmon, pci_id)
                : read_number(hwmon, "device/vendor") == number_of(device->details, "vendor_id") &&
                      matches_any(read_attribute(hwmon, "device/class").text, "0x03* 0x12*")) {
            found = hwmon;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* amdgpu's power is that of its own chip, which on an APU has the processor in it. */
static void offer_card(struct sensors *sensors, const char *hwmon, const struct device *device)
{
    const char *covers = device->shares_host_memory                                  ? "package"
                         : matches_any(read_attribute(hwmon, "name").text, "amdgpu") ? "chip"
                                                                                     : "board";
    offer_file(sensors, ENERGY, hwmon, "energy1_input",
               (struct sensor_files){COUNTER, MICRO, covers});
    offer_file(sensors, ENERGY, hwmon, "energy2_input",
               (struct sensor_files){COUNTER, MICRO, "package"});
    for (const char *const *name = (const char *[]){"power1_input", "power1_average", NULL}; *name;
         name++)
        offer_file(sensors, POWER, hwmon, *name, (struct sensor_files){HIGHEST, MICRO, covers});
    for (const char *const *name = (const char *[]){"temp1_input", "temp2_input", NULL}; *name;
         name++)
        offer_file(sensors, TEMPERATURE, hwmon, *name,
                   (struct sensor_files){HIGHEST, MILLI, "chip"});
    offer_file(sensors, CLOCK, hwmon, "freq1_input", (struct sensor_files){HIGHEST, MICRO, "chip"});
    offer_file(sensors, MEMORY_CLOCK, hwmon, "freq2_input",
               (struct sensor_files){HIGHEST, MICRO, "board"});
}

/* An INA3221, as on a Jetson, gives the voltage and the current of each labelled rail. */
static void offer_rail(struct sensors *sensors, const struct words *hwmons, const char *labels,
                       const char *covers)
{
    for (size_t i = 0; i < hwmons->count * MOST_CHANNELS; i++) {
        const char *hwmon = hwmons->items[i / MOST_CHANNELS];
        size_t channel = i % MOST_CHANNELS;
        char *label = clvet_format("in%zu_label", channel);
        char *volts = clvet_format("in%zu_input", channel);
        char *amperes = clvet_format("curr%zu_input", channel);
        if (matches_any(read_attribute(hwmon, label).text, labels) &&
            !isnan(read_number(hwmon, volts) * read_number(hwmon, amperes))) {
            struct sensor_files files = {PRODUCT, MILLI * MILLI, covers};
            add_sensor_file(&files, hwmon, volts, NAN);
            offer_file(sensors, POWER, hwmon, amperes, files);
        }
        free(amperes);
        free(volts);
        free(label);
    }
}

/* The zones of intel-rapl-mmio repeat these. AMD's processors have the same names. */
static void offer_powercap(struct sensors *sensors, const char *zones, const char *covers)
{
    offer_matches(sensors, ENERGY,
                  (struct search){"class/powercap", "intel-rapl:*", "name", zones, "energy_uj"},
                  (struct sensor_files){COUNTER, MICRO, covers});
}

static void offer_zones(struct sensors *sensors, const char *types, const char *covers)
{
    offer_matches(sensors, TEMPERATURE,
                  (struct search){"class/thermal", "thermal_zone*", "type", types, "temp"},
                  (struct sensor_files){HIGHEST, MILLI, covers});
}

static void offer_package_temperature(struct sensors *sensors)
{
    offer_matches(
        sensors, TEMPERATURE,
        (struct search){"class/hwmon", "*", "name", "coretemp k10temp zenpower", "temp1_input"},
        (struct sensor_files){HIGHEST, MILLI, "package"});
}

static void offer_system_on_chip(struct sensors *sensors, const struct words *hwmons,
                                 const struct names *names)
{
    offer_rail(sensors, hwmons, board_rails, "board");
    offer_rail(sensors, hwmons, names->rails, "rail");
    offer_zones(sensors, names->zones, "chip");
    offer_zones(sensors, "soc* cpu?thermal", "package");
    offer_matches(
        sensors, THROTTLING,
        (struct search){"class/thermal", "cooling_device*", "type", names->coolers, "cur_state"},
        (struct sensor_files){COOLING, 1, "chip"});
    for (enum measure measure = ECC_CORRECTED; measure <= ECC_UNCORRECTED; measure++)
        offer_matches(sensors, measure,
                      (struct search){"devices/system/edac/mc", "mc*", NULL, "*",
                                      measure == ECC_CORRECTED ? "ce_count" : "ue_count"},
                      (struct sensor_files){COUNTER, 1, "board"});
}

static void offer_processor(struct sensors *sensors, const struct words *hwmons)
{
    offer_powercap(sensors, "package-*", "package");
    offer_package_temperature(sensors);
    offer_matches(
        sensors, CLOCK,
        (struct search){"devices/system/cpu/cpufreq", "policy*", NULL, "*", "scaling_cur_freq"},
        (struct sensor_files){HIGHEST, MILLI, "chip"});
    offer_system_on_chip(sensors, hwmons, &of_a_processor);
}

static void offer_integrated_gpu(struct sensors *sensors, const struct words *hwmons,
                                 const struct device *device)
{
    if (number_of(device->details, "vendor_id") == INTEL)
        offer_powercap(sensors, "uncore", "chip");
    offer_powercap(sensors, "package-*", "package");
    offer_matches(sensors, CLOCK,
                  (struct search){"class/devfreq", "*", NULL,
                                  "gpu *.gpu *mali* *kgsl-3d0 *.g3d *.g[a-z]1[01]b", "cur_freq"},
                  (struct sensor_files){HIGHEST, MICRO, "chip"});
    offer_system_on_chip(sensors, hwmons, &of_a_gpu);
    offer_package_temperature(sensors);
}

void offer_linux_files(struct sensors *sensors, const struct device *device)
{
    struct words hwmons = list_sysfs("class/hwmon", "hwmon*");
    const char *card = device->limits.is_cpu ? NULL : find_card(&hwmons, device);
    if (card)
        offer_card(sensors, card, device);
    if (device->limits.is_cpu)
        offer_processor(sensors, &hwmons);
    else if (device->shares_host_memory)
        offer_integrated_gpu(sensors, &hwmons, device);
    free_words(&hwmons);
}
