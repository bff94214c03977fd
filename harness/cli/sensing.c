#include "cli/sensing.h"

#include <math.h>

static void require_sensor(const struct monitor *monitor, const char *measure, const char *purpose)
{
    for (size_t i = 0; i < monitor->devices->count; i++)
        if (!find_sensor(monitor, i, measure))
            quit(WRONG_CALL, "%s needs the %s of %s, which is missing: %s. --meter can stand in.",
                 purpose, measure, monitor->devices->items[i]->id,
                 explain_missing_sensor(monitor, i, measure));
}

void begin_sensing(struct campaign_parts *parts, const struct options *options)
{
    const struct campaign_settings *settings = &options->campaign;
    if (options->command != SOAK && !settings->measures_energy)
        return;
    parts->monitor = open_monitor(&parts->devices, settings->meter);
    parts->campaign.monitor = &parts->monitor;
    if (options->command == TUNE)
        require_sensor(&parts->monitor, "energy", "tune --energy");
    if (options->command == SOAK && !isnan(options->soak.most_celsius))
        require_sensor(&parts->monitor, "temperature", "--max-temperature");
    if (options->command == SOAK)
        return;
    parts->energy = open_energy_meter(&parts->monitor, options->command == TUNE);
    parts->campaign.energy = &parts->energy;
}

void end_sensing(struct campaign_parts *parts)
{
    close_energy_meter(&parts->energy);
    close_monitor(&parts->monitor);
}
