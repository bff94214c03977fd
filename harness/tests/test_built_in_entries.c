/* Holds kernels/tuning.json fresh, with none of its devices at hand. */
#include "unit.h"

#include "schedule/catalog.h"
#include "settings/lookup.h"

#include <stdlib.h>
#include <string.h>

static struct device device_of(const json_t *entry, const struct backend *backend)
{
    bool is_cpu = strcmp(text_of(entry, "device_type"), "cpu") == 0;
    return (struct device){backend,
                           .name = "",
                           .vendor = "",
                           .driver = "",
                           .type = "",
                           .limits = {.is_cpu = is_cpu,
                                      .compute_units = 2,
                                      .vector_bytes = is_cpu ? 64 : 4,
                                      .group_size = 1024,
                                      .group_extents = {1024, 1024, 64},
                                      .local_bytes = 49152,
                                      .buffer_bytes = UINT64_MAX,
                                      .nvidia_capability = 90}};
}

/* An entry for any shape holds published figures. Every other was measured, and says with what. */
static bool is_fresh(const struct catalog *catalog, const json_t *entry, size_t position)
{
    char *name = clvet_format("%s/%s/%s", text_of(entry, "workload"), text_of(entry, "variant"),
                              text_of(entry, "type"));
    const struct test *test = find_test(catalog, name);
    free(name);
    assert_non_null(test);
    struct backend backend = {.name = text_of(entry, "backend")};
    struct device device = device_of(entry, &backend);
    struct job job = {.settings = &(struct job_settings){0},
                      .device = &device,
                      .variant = test->variant,
                      .problem = {test->workload, test->type}};
    bool measured = strcmp(text_of(entry, "size_class"), "any") != 0;
    assert_null(clvet_parse_shape(&job.problem, measured ? text_of(entry, "shape")
                                                         : test->workload->shapes.bench[0]));

    struct setting setting;
    const char *flaw = read_entry(&setting, entry, &job);
    if (!flaw && measured &&
        !(*text_of(entry, "kernel_revision") && *text_of(entry, "plan_revision")))
        flaw = "lacks a revision";
    if (!flaw)
        return true;
    print_error("entry %zu (%s) %s\n", position + 1, test->name, flaw);
    if (setting_from_json(&setting, job.variant, &device, entry)) {
        json_t *fresh = make_entry(&job, setting, "");
        print_error("  tune it again or remove it; the revisions are now %s and %s\n",
                    text_of(fresh, "kernel_revision"), text_of(fresh, "plan_revision"));
        json_decref(fresh);
    }
    return false;
}

UNIT_TEST(every_built_in_entry_is_fresh)
{
    json_t *root = json_loads(clvet_find_source("tuning.json")->text, 0, NULL), *entry;
    struct catalog catalog = load_catalog(&(struct words){0});
    size_t position, stale = 0;
    json_array_foreach(json_object_get(root, "entries"), position, entry) {
        stale += !is_fresh(&catalog, entry, position);
    }
    json_decref(root);
    free_catalog(&catalog);
    assert_true(position > 0);
    assert_int_equal(stale, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_built_in_entry_is_fresh)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
