#include "unit.h"

#include "base/poisson.h"
#include "records/speed_history.h"
#include "upsets/host_kernels.h"

/* Half the quantiles of chi-squared, as tables give them. */
UNIT_TEST(a_rate_has_garwood_s_interval)
{
    const struct {
        double count, least, most;
    } rows[] = {{0, 0, 3.689},
                {1, 0.0253, 5.572},
                {10, 4.795, 18.390},
                {100, 81.364, 121.627},
                {1000, 938.973, 1063.952}};
    for (size_t i = 0; i < CLVET_COUNT(rows); i++) {
        struct estimate rate = estimate_rate(rows[i].count, 0.5);
        assert_float_equal(rate.value, 2 * rows[i].count, 0);
        assert_float_equal(rate.least / 2, rows[i].least, 1e-3);
        assert_float_equal(rate.most / 2, rows[i].most, 1e-3);
    }
}

/* An interval a second, with one slow one in 37. */
static json_t *describe_run(size_t seconds, size_t hot_from)
{
    struct speed_history history = {0};
    for (size_t at = 0; at < seconds; at++)
        add_speed(&history, (double)at, (at >= hot_from ? 1250 : 1000) * (at % 37 == 1 ? 1.5 : 1));
    json_t *summary = json_object();
    describe_speeds(&history, summary);
    return summary;
}

UNIT_TEST(a_slow_down_is_placed_in_a_run_of_any_length)
{
    for (size_t seconds = 20; seconds < 1000000; seconds *= 7) {
        size_t hot_from = seconds / 3;
        json_t *hot = describe_run(seconds, hot_from), *steady = describe_run(seconds, seconds);
        assert_float_equal(number_of(hot, "start_ns"), 1000, 0);
        assert_float_equal(number_of(hot, "slowdown"), 0.2, 0.015);
        assert_float_equal(number_of(hot, "slowed_at_seconds") / (double)seconds,
                           (double)hot_from / (double)seconds, 0.01);
        assert_null(json_object_get(steady, "slowed_at_seconds"));
        json_decref(hot);
        json_decref(steady);
    }
}

UNIT_TEST(every_bit_of_every_width_is_found_up_to_the_last_byte)
{
    _Alignas(CHUNK_BYTES) unsigned char answer[48] = {0}, found[48] = {0};
    for (size_t width = 1; width <= CHUNK_BYTES; width *= 2) {
        size_t bytes = 2 * CHUNK_BYTES + width;
        for (size_t bit = 0; bit < 8 * bytes; bit++) {
            found[bit / 8] ^= (unsigned char)(1 << bit % 8);
            struct finding finding = compare_on_host(found, answer, bytes, width);
            found[bit / 8] = 0;
            size_t own = bit % (8 * width);
            assert_int_equal(finding.count, 1);
            assert_int_equal(~finding.not_first, bit / 8 / width);
            assert_int_equal(finding.last, bit / 8 / width);
            assert_int_equal(finding.bits[own / 32], 1U << own % 32);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rate_has_garwood_s_interval),
        cmocka_unit_test(a_slow_down_is_placed_in_a_run_of_any_length),
        cmocka_unit_test(every_bit_of_every_width_is_found_up_to_the_last_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
