#include "gate/run_digest.h"

static const struct field run_fields[] = {{"name", "case"},
                                          {"device", "device"},
                                          {"memory"},
                                          {"threads", NULL, AS_NUMBER},
                                          {"status"},
                                          {"judgement", "result"},
                                          {"build_ns", NULL, AS_DURATION},
                                          {"upload_ns", "upload", AS_DURATION},
                                          {"kernel_ns", "kernel", AS_DURATION},
                                          {"download_ns", "download", AS_DURATION},
                                          {"clock"},
                                          {"spread", NULL, AS_NUMBER},
                                          {"gflops", "GFLOP/s", AS_NUMBER},
                                          {"gb_per_s", "GB/s", AS_NUMBER},
                                          {"roofline_share", NULL, AS_NUMBER},
                                          {"bound_used", NULL, AS_NUMBER},
                                          {"device_name"},
                                          {"driver"},
                                          {"reason"},
                                          {"machine"},
                                          {"watts", NULL, AS_NUMBER},
                                          {"joules_per_launch", NULL, AS_NUMBER},
                                          {"launches", NULL, AS_NUMBER},
                                          {"errors", NULL, AS_NUMBER},
                                          {NULL}};

static const char *const judgement_names[JUDGEMENT_COUNT] = {[FAILED] = "failed",
                                                             [UNEXPECTED_PASS] = "unexpected pass",
                                                             [EXPECTED_FAILURE] =
                                                                 "expected failure",
                                                             [KNOWN_DEFECT] = "known defect",
                                                             [KNOWN_FLAKE] = "known flake",
                                                             [PASSED] = "passed",
                                                             [SKIPPED] = "skipped"};

static const char *const by_weight[] = {
    "failed",      "unexpected pass", "expected failure", "known defect",
    "known flake", "passed",          "skipped",          NULL};

static const struct digest_layout run_layout = {"clvet",  run_fields,  "judgement",
                                                "status", "kernel_ns", by_weight};

static void add_measurements(json_t *row, const json_t *record)
{
    const json_t *time = json_object_get(record, "time"), *work = json_object_get(record, "work");
    copy_members(row, time,
                 (const char *[]){"build_ns", "upload_ns", "download_ns", "clock", "spread",
                                  "contended", NULL});
    copy_members(row, json_object_get(record, "energy"),
                 (const char *[]){"watts", "joules_per_launch", NULL});
    copy_member(row, "kernel_ns", time, "median_ns");
    double median = number_of(time, "median_ns");
    if (work && median > 0) {
        json_object_set_new(row, "gflops", json_real(number_of(work, "operations") / median));
        json_object_set_new(row, "gb_per_s", json_real(number_of(work, "bytes") / median));
    }
}

struct digest digest_run(const struct gate *gate)
{
    json_t *devices = gate->run.devices;
    struct digest digest = start_digest(&run_layout, devices, gate->run.warnings);
    digest.status = gate->status;
    size_t i;
    const json_t *record;
    json_array_foreach(gate->run.records, i, record) {
        enum judgement judgement = gate->cases[i].judgement;
        json_t *row = start_row(&digest, record, judgement_names[judgement], is_red(judgement));
        copy_members(row, record,
                     (const char *[]){"status", "reason", "replay", "roofline_share", "bound_used",
                                      "launches", "errors", "crashes", "hangs", "soak", NULL});
        if (judgement == UNEXPECTED_PASS)
            json_object_set_new(row, "reason", json_string("the baseline expects it to fail"));
        copy_member(row, "device_name", device_of(devices, record), "name");
        copy_member(row, "driver", device_of(devices, record), "driver");
        if (*machine_of(device_of(devices, record)))
            json_object_set_new(row, "machine",
                                json_string(machine_of(device_of(devices, record))));
        if (json_object_get(record, "soak"))
            copy_members(row, record, (const char *[]){"work", "energy", "libraries", NULL});
        add_measurements(row, record);
    }
    json_array_foreach(gate->run.incidents, i, record) {
        add_problem(&digest, record);
    }
    return digest;
}
