/* The input is a tuning database. */
#include "attempt.h"

#include "backends/backend.h"
#include "schedule/catalog.h"
#include "settings/lookup.h"

static const struct device device = {.name = "Abacus",
                                     .vendor = "Intel",
                                     .driver = "1",
                                     .type = "cpu",
                                     .limits = {.is_cpu = true,
                                                .compute_units = 2,
                                                .vector_bytes = 32,
                                                .group_size = 1024,
                                                .group_extents = {1024, 1024, 64},
                                                .local_bytes = 32768,
                                                .buffer_bytes = 1 << 30}};

static void load(void *databases)
{
    *(struct databases *)databases = load_databases("db.json", false);
}

/* Whatever else the file holds, it can be written again, and then still serves the case. */
static void check_look_up(struct databases *databases, const struct test *test, const char *shape)
{
    struct device opencl_device = device;
    opencl_device.backend = backends[0];
    struct job job = {.settings = &(struct job_settings){0},
                      .device = &opencl_device,
                      .variant = test->variant,
                      .problem = {test->workload, test->type}};
    MUST_HOLD(!clvet_parse_shape(&job.problem, shape));
    json_decref(look_up_setting(databases, &job));
    struct setting found = job.setting;
    if (!found.family)
        return;
    store_entry(databases, make_entry(&job, found, "fuzzing"));
    free_databases(databases);
    load(databases);
    job.setting = (struct setting){0};
    json_t *tuning = look_up_setting(databases, &job);
    MUST_HOLD(job.setting.family && has_text(tuning, "source", "db.json"));
    json_decref(tuning);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct catalog catalog;
    if (!catalog.tests)
        catalog = load_catalog(&(struct words){0});
    save_bytes("db.json", data, size);
    struct databases databases;
    if (!attempt(load, &databases, "db.json"))
        return 0;
    check_look_up(&databases, find_test(&catalog, "relu/opt/f32"), "64x256");
    check_look_up(&databases, find_test(&catalog, "matmul/opt/f32"), "64x64x64");
    free_databases(&databases);
    return 0;
}
