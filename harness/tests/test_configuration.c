#include "unit.h"

#include "settings/configuration.h"
#include "settings/revisions.h"
#include "settings/space.h"
#include "worker/canary.h"

#include <math.h>
#include <stdlib.h>

enum { WIDE, HIGH };

static struct job_settings settings;

static bool valid(const struct clvet_plan *plan)
{
    return plan->parameter[WIDE] != 8;
}

static bool builds_slowly(const struct clvet_plan *plan)
{
    return plan->parameter[WIDE] == 32;
}

static void plan(struct clvet_plan *target)
{
    const size_t *p = target->parameter;
    clvet_launch(target, (struct clvet_step){"k", .group = {p[WIDE], p[HIGH]},
                                             .local_bytes = 100 * p[WIDE]});
}

static const struct clvet_family family = {
    "family",
    .parameters = {{"WIDE", {1, 4, 8, 16, 32}, .preset = 16, .cpu_preset = 4},
                   {"HIGH", {1, 2, 16}, .preset = 16}},
    .valid = valid,
    .plan = plan,
    .builds_slowly = builds_slowly,
};

static const struct clvet_workload workload = {
    "sample", {"N"}, .buffers = {{"y", CLVET_OUTPUT, {"N"}}}};

static const struct clvet_limits roomy = {.group_size = 1024,
                                          .group_extents = {1024, 1024, 64},
                                          .local_bytes = 32768,
                                          .buffer_bytes = 1 << 30};

static char *chosen(struct clvet_limits limits)
{
    struct job job = {.settings = &settings, .problem = {&workload, CLVET_F32, {1000}}};
    struct clvet_plan result;
    if (!configure(&result, &job, &family, limits))
        return clvet_format("none");
    clvet_free_plan(&result);
    return clvet_format("%zux%zu", result.parameter[WIDE], result.parameter[HIGH]);
}

UNIT_TEST(takes_the_nearest_configuration_that_fits)
{
    struct clvet_limits limits = roomy;
    assert_text(chosen(limits), "16x16");
    limits.is_cpu = true;
    assert_text(chosen(limits), "4x16");
    limits = roomy;
    limits.group_size = 128;
    assert_text(chosen(limits), "16x2");
    limits.group_extents[1] = 1;
    assert_text(chosen(limits), "16x1");
    limits.local_bytes = 1000;
    assert_text(chosen(limits), "4x1");
    limits.group_size = 1;
    assert_text(chosen(limits), "1x1");
    limits.buffer_bytes = 4000;
    assert_text(chosen(limits), "none");
}

UNIT_TEST(keeps_a_parameter_that_was_set)
{
    add_word(&settings.assignments, "WIDE=32");
    struct clvet_limits limits = roomy;
    limits.group_size = 64;
    assert_text(chosen(limits), "32x2");
    limits.group_size = 16;
    assert_text(chosen(limits), "none");
    free_words(&settings.assignments);
}

static bool is_short(const struct clvet_problem *problem, const struct clvet_limits *device)
{
    return problem->dim[0] < device->group_size;
}

static void narrow_to_fit(struct clvet_plan *target)
{
    target->parameter[WIDE] = target->problem.dim[0] < 16 ? 4 : 32;
}

static const struct clvet_family for_short = {
    "for_short",
    .parameters = {{"ACROSS", {1, 4, 16, 32}, .preset = 16}, {"DOWN", {1, 2}, .preset = 2}},
    .plan = plan, .suits = is_short, .choose = narrow_to_fit};

static const struct backend opencl = {.name = "opencl"}, cuda = {.name = "cuda"};

static char *listed(size_t (*list)(const struct job *, const struct clvet_family **), size_t length)
{
    static const struct clvet_variant variant = {"opt", {&for_short, &family}};
    struct device device = {&opencl, .limits = roomy};
    struct job job = {.settings = &settings,
                      .device = &device,
                      .variant = &variant,
                      .problem = {&workload, CLVET_F32, {length}}};
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    char *names = NULL;
    for (size_t count = list(&job, families), i = 0; i < count; i++)
        clvet_append(&names, "%s%s", i ? " " : "", families[i]->name);
    return names;
}

UNIT_TEST(a_family_is_left_out_at_other_shapes_unless_it_is_asked_for)
{
    assert_text(listed(list_families, 10), "for_short family");
    assert_text(listed(list_families, 5000), "family");
    assert_text(listed(list_families_of_any_shape, 5000), "family for_short");
    settings.family = "for_short";
    assert_text(listed(list_families, 5000), "for_short");
    settings.family = NULL;
    add_word(&settings.assignments, "WIDE=4");
    assert_text(listed(list_families, 10), "family for_short");
    free_words(&settings.assignments);
}

static size_t width_for(size_t length, size_t group_size)
{
    struct job job = {.settings = &settings, .problem = {&workload, CLVET_F32, {length}}};
    struct clvet_limits limits = roomy;
    limits.group_size = group_size;
    struct clvet_plan result;
    assert_true(configure(&result, &job, &for_short, limits));
    clvet_free_plan(&result);
    return result.parameter[WIDE];
}

UNIT_TEST(starts_from_the_choice_of_the_family)
{
    assert_int_equal(width_for(10, 1024), 4);
    assert_int_equal(width_for(100, 1024), 32);
    assert_int_equal(width_for(100, 32), 16);
}

static void plan_twice(struct clvet_plan *target)
{
    plan(target);
    plan(target);
}

UNIT_TEST(a_revision_follows_the_plan_and_the_prelude_but_not_the_device)
{
    struct clvet_problem problem = {&workload, CLVET_F32, {1000}};
    struct clvet_family changed = family;
    changed.plan = plan_twice;
    struct setting setting = {&family, {16, 2}};
    char *revision = plan_revision(&(struct device){&opencl}, problem, setting);
    assert_text(plan_revision(&(struct device){&opencl, .limits = roomy}, problem, setting),
                revision);
    char *others[] = {
        plan_revision(&(struct device){&cuda}, problem, setting),
        plan_revision(&(struct device){&opencl}, problem, (struct setting){&changed, {16, 2}})};
    for (size_t i = 0; i < CLVET_COUNT(others); i++) {
        assert_string_not_equal(others[i], revision);
        free(others[i]);
    }
    free(revision);
}

UNIT_TEST(canaries_are_nan_and_differ_between_buffers)
{
    enum { COUNT = 4096 };
    static double contents[COUNT], values[COUNT];
    for (enum clvet_type type = CLVET_F16; type <= CLVET_F64; type++) {
        fill_canary((struct canary){type, 0, BACK_GUARD}, contents,
                    COUNT * clvet_type_info(type)->size);
        clvet_decode(type, contents, values, COUNT);
        for (size_t i = 0; i < COUNT; i++) {
            assert_true(isnan(values[i]));
            assert_true(is_canary((struct canary){type, 0, BACK_GUARD}, contents, i));
            assert_false(is_canary((struct canary){type, 1, BACK_GUARD}, contents, i));
            assert_false(is_canary((struct canary){type, 0, BODY}, contents, i));
        }
    }
}

UNIT_TEST(a_slow_build_is_not_searched_but_may_be_asked_for)
{
    struct device device = {.limits = roomy};
    struct job job = {
        .settings = &settings, .device = &device, .problem = {&workload, CLVET_F32, {1000}}};
    struct setting quick = {&family, {16, 2}}, slow = {&family, {32, 2}};
    assert_true(is_candidate(&job, quick));
    assert_false(is_candidate(&job, slow));
    assert_true(setting_fits(&job, slow));
    add_word(&settings.assignments, "WIDE=32");
    assert_true(is_candidate(&job, slow));
    free_words(&settings.assignments);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_the_nearest_configuration_that_fits),
        cmocka_unit_test(keeps_a_parameter_that_was_set),
        cmocka_unit_test(a_family_is_left_out_at_other_shapes_unless_it_is_asked_for),
        cmocka_unit_test(starts_from_the_choice_of_the_family),
        cmocka_unit_test(a_revision_follows_the_plan_and_the_prelude_but_not_the_device),
        cmocka_unit_test(a_slow_build_is_not_searched_but_may_be_asked_for),
        cmocka_unit_test(canaries_are_nan_and_differ_between_buffers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
