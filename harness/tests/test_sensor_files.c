/* Folders as the kernel's documentation and its drivers lay them out. */
#include "unit.h"

#include "base/folders.h"
#include "sensors/sensor.h"

#include <stdlib.h>
#include <unistd.h>

static char root[] = "/tmp/clvet-sysfs-XXXXXX";
static struct words made;
static struct sensors found[16]; /* sensors last as long as their process */
static size_t found_count;

static char *make_path(const char *folder, const char *name)
{
    char *path = clvet_format("%s/%zu/%s/%s", root, found_count, folder, name);
    for (char *slash = path + sizeof root; (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        create_folder("the test", path);
        add_word(&made, path);
        *slash = '/';
    }
    add_word(&made, path);
    return path;
}

/* Takes NAME=VALUE words. */
static void put(const char *folder, const char *attributes)
{
    struct words each = {0};
    split_words(&each, attributes);
    for (size_t i = 0; i < each.count; i++) {
        char *value = each.items[i], *path = make_path(folder, strsep(&value, "="));
        FILE *file = fopen(path, "w");
        fprintf(file, "%s\n", value);
        fclose(file);
        free(path);
    }
    free_words(&each);
}

static void put_card(const char *hwmon, const char *pci_id, const char *vendor,
                     const char *attributes)
{
    char *card = clvet_format("devices/pci0000:00/%s", pci_id), *link = make_path(hwmon, "device");
    char *target = clvet_format("../../../%s", card);
    put(card, "class=0x030000");
    put(card, vendor);
    put(hwmon, attributes);
    assert_int_equal(symlink(target, link), 0);
    free(target);
    free(link);
    free(card);
}

enum kind { PROCESSOR, CARD, INTEGRATED };

/* "<measure> <reading> <covers>" for each sensor that is found in what has been put. */
static char *look(enum kind kind, const char *pci_id, int vendor)
{
    char *folder = clvet_format("%s/%zu", root, found_count), *text = clvet_format("%s", "");
    setenv("CLVET_SYSFS", folder, 1);
    struct device device = {.vendor = (char[]){""},
                            .limits.is_cpu = kind == PROCESSOR,
                            .shares_host_memory = kind != CARD,
                            .details =
                                json_pack("{ss si}", "pci_bus_id", pci_id, "vendor_id", vendor)};
    struct sensors *sensors = &found[found_count++];
    *sensors = find_sensors(&device, NULL);
    for (struct sensor *one = sensors->of; one < sensors->of + MEASURE_COUNT; one++)
        if (one->read)
            clvet_append(&text, "%s%s %g %s", *text ? ", " : "", measure_names[one - sensors->of],
                         one->read(one), one->covers);
    json_decref(device.details);
    free(folder);
    return text;
}

static void put_a_desktop(void)
{
    put("class/hwmon/hwmon0", "name=nvme temp1_input=38000");
    put("class/hwmon/hwmon1", "name=coretemp temp1_input=55000 temp2_input=99000");
    put_card("class/hwmon/hwmon2", "0000:03:00.0", "vendor=0x1002",
             "name=amdgpu power1_average=30000000 temp1_input=41000");
    put_card("class/hwmon/hwmon3", "0000:0a:00.0", "vendor=0x1002",
             "name=amdgpu power1_average=212500000 temp1_input=77000 freq1_input=2100000000 "
             "freq2_input=875000000");
    put_card("class/hwmon/hwmon4", "0000:0c:00.0", "vendor=0x8086",
             "name=i915 energy1_input=5000000 power1_max=190000000");
    put("class/powercap/intel-rapl", "enabled=1");
    put("class/powercap/intel-rapl:0", "name=package-0 energy_uj=2000000");
    put("class/powercap/intel-rapl:0:1", "name=uncore energy_uj=250000");
    put("class/powercap/intel-rapl:1", "name=package-1 energy_uj=1000000");
    put("class/powercap/intel-rapl:2", "name=psys energy_uj=9000000");
    put("class/powercap/intel-rapl-mmio:0", "name=package-0 energy_uj=2000000");
    put("devices/system/cpu/cpufreq/policy0", "scaling_cur_freq=3400000");
}

UNIT_TEST(each_device_of_a_desktop_gets_its_own_sensors)
{
    const struct {
        enum kind kind;
        const char *pci_id;
        int vendor;
        const char *expected;
    } rows[] = {
        {PROCESSOR, "", 0x8086, "energy 3 package, temperature 55 package, clock 3400 chip"},
        {CARD, "0000:0A:00.0", 0x1002,
         "power 212.5 chip, temperature 77 chip, clock 2100 chip, memory_clock 875 board"},
        {CARD, "", 0x8086, "energy 5 board"},
        {CARD, "", 0x1002, ""},
        {CARD, "0000:65:00.0", 0x1002, ""},
        {INTEGRATED, "0000:00:02.0", 0x8086, "energy 0.25 chip, temperature 55 package"},
        {INTEGRATED, "0000:03:00.0", 0x1002,
         "energy 3 package, power 30 package, temperature 41 chip"},
    };
    for (size_t i = 0; i < CLVET_COUNT(rows); i++) {
        put_a_desktop();
        assert_text(look(rows[i].kind, rows[i].pci_id, rows[i].vendor), rows[i].expected);
    }
}

static void put_a_jetson(const char *rails)
{
    put("class/hwmon/hwmon1", "name=ina3221 in1_input=5000 curr1_input=1500 in2_input=5000 "
                              "curr2_input=400 in4_input=7500");
    put("class/hwmon/hwmon1", rails);
    put("class/thermal/thermal_zone0", "type=CPU-therm temp=52000");
    put("class/thermal/thermal_zone1", "type=GPU-therm temp=-12500");
    put("class/thermal/cooling_device0", "type=pwm-fan cur_state=3");
    put("class/thermal/cooling_device1", "type=devfreq-17000000.gpu cur_state=0");
    put("class/devfreq/15340000.vic", "cur_freq=115200000");
    put("class/devfreq/17000000.ga10b", "cur_freq=624750000");
}

UNIT_TEST(a_jetson_s_power_is_its_input_s_or_else_its_gpu_s_rail_s)
{
    put_a_jetson("in1_label=VDD_IN in2_label=VDD_CPU_GPU_CV");
    assert_text(look(INTEGRATED, "0000:00:00.0", 0),
                "power 7.5 board, temperature -12.5 chip, clock 624.75 chip, throttling 0 chip");
    put_a_jetson("in1_label=VDD_CPU_CV in2_label=VDD_GPU_SOC");
    assert_text(look(INTEGRATED, "", 0),
                "power 2 rail, temperature -12.5 chip, clock 624.75 chip, throttling 0 chip");
}

UNIT_TEST(a_phone_s_hottest_gpu_zone_counts)
{
    put("class/thermal/thermal_zone0", "type=battery temp=90000");
    put("class/thermal/thermal_zone1", "type=gpuss-0 temp=61000");
    put("class/thermal/thermal_zone10", "type=gpuss-1 temp=64000");
    put("class/thermal/thermal_zone11", "type=gpuss-2 temp=");
    put("class/thermal/cooling_device4", "type=thermal-devfreq-0 cur_state=1");
    put("class/devfreq/soc:qcom,gpubw", "cur_freq=7980");
    put("class/devfreq/3d00000.qcom,kgsl-3d0", "cur_freq=587000000");
    assert_text(look(INTEGRATED, "", 0x5143),
                "temperature 64 chip, clock 587 chip, throttling 2 chip");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_device_of_a_desktop_gets_its_own_sensors),
        cmocka_unit_test(a_jetson_s_power_is_its_input_s_or_else_its_gpu_s_rail_s),
        cmocka_unit_test(a_phone_s_hottest_gpu_zone_counts),
    };
    if (!mkdtemp(root))
        return EXIT_FAILURE;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    for (size_t i = made.count; i-- > 0;)
        remove(made.items[i]);
    remove(root);
    free_words(&made);
    return failures;
}
