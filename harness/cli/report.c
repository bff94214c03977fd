#include "cli/commands.h"

#include "base/options.h"
#include "report/collection.h"
#include "report/expectations.h"
#include "report/exports.h"
#include "report/results.h"
#include "schedule/shard.h"

#include <stdio.h>

static void announce(json_t *devices)
{
    const char *id;
    json_t *device;
    json_object_foreach(devices, id, device) {
        printf("Device %s: %s (driver %s)\n", id, text_of(device, "name"),
               text_of(device, "driver"));
    }
}

enum exit_status report_command(void)
{
    load_expectations();
    check_exports();
    struct collection collection = collect_results(options.files.items, options.files.count, NULL);

    /* From here on it is as if the records came from a run of this process. */
    json_array_extend(incident_records(), collection.incidents);
    check_shards(collection.parts);
    json_array_clear(collection.incidents);
    json_array_extend(collection.incidents, incident_records());
    json_t *records = json_array(), *record;
    const char *identity;
    json_object_foreach(collection.cases, identity, record) {
        add_record(json_incref(record));
        json_array_append(records, record);
    }

    if (options.results)
        write_collection(options.results, &collection);
    if (!options.json)
        announce(collection.devices);
    enum exit_status status = present_cases(records, collection.devices, collection.warnings);
    json_decref(records);
    free_collection(&collection);
    return status;
}
