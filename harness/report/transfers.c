#include "report/transfers.h"

#include "base/terminal.h"

static void add_rate(struct table *table, double bytes_per_second)
{
    add_cell(table, PLAIN, "%s",
             bytes_per_second > 0 ? format_figure(bytes_per_second * 1e-9, " GB/s").text : "-");
}

static void add_row(struct table *table, const json_t *record, const json_t *transfers)
{
    const json_t *avoided = json_object_get(transfers, "avoided_copy");
    const json_t *time = json_object_get(record, "time");
    add_cell(table, PLAIN, "%s", text_of(record, "name"));
    add_cell(table, PLAIN, "%s", text_of(record, "device"));
    add_cell(table, PLAIN, "%s", text_of(record, "memory"));
    add_rate(table, number_of(transfers, "upload_bytes_per_second"));
    add_rate(table, number_of(json_object_get(record, "work"), "bytes") /
                        number_of(time, "median_ns") * 1e9);
    add_rate(table, number_of(transfers, "download_bytes_per_second"));
    add_cell(table, PLAIN, "%s",
             !json_object_get(time, "host_copy_ns") ? ""
             : !avoided                             ? "too small to tell"
             : json_is_true(avoided)                ? "yes"
                                                    : "no");
}

void print_transfers(const json_t *records)
{
    static const struct column columns[] = {
        {"transfers of", false}, {"device", false},  {"memory", false},      {"upload", true},
        {"on the device", true}, {"download", true}, {"copy avoided", false}};
    struct table table = {.columns = columns, .column_count = CLVET_COUNT(columns)};
    size_t i;
    const json_t *record;
    json_array_foreach(records, i, record) {
        if (json_object_get(record, "transfers"))
            add_row(&table, record, json_object_get(record, "transfers"));
    }
    if (table.cell_count == 0)
        return;
    putchar('\n');
    print_table(&table);
}
