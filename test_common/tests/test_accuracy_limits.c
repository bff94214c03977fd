#include "unit.h"

#include <clvet/accuracy_limits.h>

#include <math.h>

UNIT_TEST(limits_depend_on_type_and_profile)
{
    assert_true(clvet_ulp_limit("sqrt", CLVET_F32, false, 1) == 3);
    assert_true(clvet_ulp_limit("sqrt", CLVET_F32, true, 1) == 4);
    assert_true(clvet_ulp_limit("sqrt", CLVET_F64, true, 1) == CLVET_CORRECTLY_ROUNDED);
    assert_true(clvet_ulp_limit("pow", CLVET_F16, false, 16) == 4);
    assert_true(clvet_ulp_limit("pow", CLVET_F16, true, 16) == 5);
    assert_true(clvet_ulp_limit("half_exp", CLVET_F32, false, 1) == 8192);
    assert_true(isinf(clvet_ulp_limit("native_exp", CLVET_F32, false, 1)));
}

UNIT_TEST(geometric_limits_grow_with_the_width)
{
    assert_true(clvet_ulp_limit("length", CLVET_F32, false, 4) == 4.75);
    assert_true(isinf(clvet_ulp_limit("length", CLVET_F32, true, 4)));
    assert_true(clvet_absolute_limit("dot", CLVET_F32, false, 3) == 5 * 0x1p-23);
    assert_true(isinf(clvet_absolute_limit("sin", CLVET_F32, false, 3)));
}

static struct clvet_tolerance relaxed(const char *function, double x)
{
    return clvet_relaxed_tolerance(clvet_relaxed_limit(function), false, x, 1);
}

UNIT_TEST(relaxed_limits_depend_on_the_operand)
{
    assert_true(relaxed("exp", -10.3).ulps == 23);
    assert_true(relaxed("log", 1.5).absolute == 0x1p-21 && isinf(relaxed("log", 1.5).ulps));
    assert_true(relaxed("log", 3).ulps == 3 && isinf(relaxed("log", 3).absolute));
    assert_true(relaxed("sin", -3).absolute == 0x1p-11);
    assert_true(isinf(relaxed("sin", 4).absolute) && isinf(relaxed("sin", 4).ulps));
    assert_null(clvet_relaxed_limit("floor"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limits_depend_on_type_and_profile),
        cmocka_unit_test(geometric_limits_grow_with_the_width),
        cmocka_unit_test(relaxed_limits_depend_on_the_operand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
