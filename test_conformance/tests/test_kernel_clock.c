#include "unit.h"

#include "extensions/kernel_clock_rules.h"

static const char *judge(uint64_t before, uint64_t halves, uint64_t after, uint64_t after_work)
{
    const struct clock_readings readings = {before, halves, after, after_work};
    const char *rule = judge_direction(readings);
    rule = rule ? rule : judge_halves(readings);
    rule = rule ? rule : judge_advance(readings);
    return rule ? rule : "sound";
}

UNIT_TEST(accepts_fine_coarse_and_wrapping_clocks)
{
    assert_string_equal(judge(10, 20, 30, 5000), "sound");
    assert_string_equal(judge(10, 10, 10, 11), "sound");
    assert_string_equal(judge(UINT64_MAX - 5, 3, 9, 5000), "sound");
    assert_string_equal(judge(UINT32_MAX - 5, UINT32_MAX, 9, 5000), "sound");
    assert_string_equal(judge(UINT32_MAX - 9, UINT32_MAX - 5, UINT32_MAX, 5000), "sound");
    assert_string_equal(judge(0xFFFFFFFFF0, 0xFFFFFFFFF1, 0xFFFFFFFFF2, 7), "sound");
}

UNIT_TEST(rejects_a_clock_that_stands_or_runs_backwards)
{
    assert_non_null(strstr(judge(0, 0, 0, 0), "did not advance"));
    assert_non_null(strstr(judge(7, 8, 9, 9), "did not advance"));
    assert_non_null(strstr(judge(30, 20, 10, 5000), "backwards between"));
    assert_non_null(strstr(judge(1000, 1010, 1020, 500), "backwards across"));
}

UNIT_TEST(rejects_halves_that_disagree)
{
    const uint64_t now = 0x1234567800000100;
    assert_non_null(strstr(judge(now, now << 32 | now >> 32, now + 9, now + 5000), "hi/lo"));
    assert_non_null(strstr(judge(now, (uint32_t)now + 1, now + 9, now + 5000), "hi/lo"));
    assert_non_null(strstr(judge(now, now - 1, now + 9, now + 5000), "hi/lo"));
    assert_non_null(strstr(judge(UINT32_MAX - 5, 0, UINT32_MAX - 1, UINT32_MAX), "hi/lo"));
    assert_non_null(strstr(judge(0xFFFFFFFE, 1, 0x100000005, 0x100009000), "hi/lo"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepts_fine_coarse_and_wrapping_clocks),
        cmocka_unit_test(rejects_a_clock_that_stands_or_runs_backwards),
        cmocka_unit_test(rejects_halves_that_disagree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
