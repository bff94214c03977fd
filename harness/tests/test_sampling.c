#include "unit.h"

#include "base/statistics.h"
#include "supervisor/sampling.h"

/* Ten batches of about a millisecond by the host, with events at `scale` times that. */
static struct samples samples_with(double scale, double jitter)
{
    struct samples samples = {.count = 10, .timer_resolution_ns = 1};
    for (size_t i = 0; i < samples.count; i++) {
        samples.host_ns[i] = 1e6 * (1 + jitter * (double)i);
        samples.event_ns[i] = samples.host_ns[i] * scale;
    }
    return samples;
}

static const char *doubt(struct samples samples)
{
    const char *reason = doubt_events(&samples);
    return reason ? reason : "none";
}

UNIT_TEST(believes_events_that_agree_even_on_a_busy_host)
{
    struct samples samples = samples_with(0.98, 0.001);
    assert_string_equal(doubt(samples), "none");
    for (size_t i = 1; i < samples.count; i++)
        samples.host_ns[i] *= 20;
    assert_string_equal(doubt(samples), "none");
}

UNIT_TEST(doubts_events_that_disagree)
{
    assert_non_null(strstr(doubt(samples_with(1e-3, 0.001)), "shorter"));
    assert_non_null(strstr(doubt(samples_with(0.5, 0.001)), "shorter"));
    assert_non_null(strstr(doubt(samples_with(1.1, 0.001)), "longer"));
    assert_non_null(strstr(doubt(samples_with(-1, 0.001)), "backwards"));
    assert_non_null(strstr(doubt(samples_with(0.98, 0)), "never vary"));
}

UNIT_TEST(summarises_per_run_by_the_trusted_clock)
{
    struct samples samples = {3, {4000, 2000, 90000}, {1, 1, 1}};
    json_t *time = json_object();
    summarise_samples(&samples, 4, time);
    assert_string_equal(text_of(time, "clock"), "host");
    assert_int_equal(number_of(time, "median_ns"), 1000);
    assert_text(json_dumps(json_object_get(time, "samples_ns"), 0), "[1000, 500, 22500]");

    samples = (struct samples){3, {4000, 2000, 90000}, {3600, 1900, 3000}};
    summarise_samples(&samples, 4, time);
    assert_string_equal(text_of(time, "clock"), "event");
    assert_int_equal(number_of(time, "median_ns"), 750);
    json_decref(time);
}

UNIT_TEST(stops_when_stable_or_out_of_time)
{
    struct effort effort = {
        .budget_ns = 1e9, .fewest = 4, .enough = 10, .most = 50, .uncertainty = 0.01};
    struct samples steady = samples_with(0.98, 0.001), noisy = samples_with(0.98, 0.05);
    assert_true(is_stable(&steady, &effort));
    assert_false(is_stable(&noisy, &effort));
    assert_true(can_sample(&noisy, &effort, 60));
    assert_false(can_sample(&noisy, &effort, 0.02));
    effort.budget_ns = 1e6;
    assert_false(can_sample(&noisy, &effort, 60));
    noisy.count = steady.count = 3;
    assert_true(can_sample(&noisy, &effort, 60));
    assert_false(is_stable(&steady, &effort));
}

UNIT_TEST(a_longer_sampling_time_takes_more_samples_before_longer_ones)
{
    const struct {
        double seconds, sample_ms;
        size_t most, enough;
    } rows[] = {{0.5, 5, 100, 14}, {5, 25, 200, 28}, {30, 100, 300, 42}};
    for (size_t i = 0; i < CLVET_COUNT(rows); i++) {
        struct effort effort = bench_effort(rows[i].seconds);
        assert_float_equal(effort.sample_ns / 1e6, rows[i].sample_ms, 1e-3);
        assert_int_equal(effort.most, rows[i].most);
        assert_int_equal(effort.enough, rows[i].enough);
    }
}

/* Batches of 1 ms, which cannot be made longer, and which never settle. */
UNIT_TEST(a_long_sampling_time_is_used_and_the_reason_to_stop_is_true)
{
    struct effort effort = bench_effort(60);
    struct samples samples = {0};
    double spent_ns = 0;
    while (can_sample(&samples, &effort, 300)) {
        double batches = (double)count_batches(&samples, &effort);
        double mean_ns = samples.count % 2 ? 0.9e6 : 1.1e6;
        samples.host_ns[samples.count++] = mean_ns;
        samples.repeated_ns += (batches - 1) * mean_ns;
        spent_ns += batches * mean_ns;
    }
    assert_float_equal(spent_ns / 60e9, 1, 0.01);
    assert_string_equal(explain_stop(&samples, &effort, 300), "budget");
    samples.repeated_ns = 0;
    assert_string_equal(explain_stop(&samples, &effort, 300), "most samples");
    assert_string_equal(explain_stop(&samples, &effort, 0.5), "timeout");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(believes_events_that_agree_even_on_a_busy_host),
        cmocka_unit_test(doubts_events_that_disagree),
        cmocka_unit_test(summarises_per_run_by_the_trusted_clock),
        cmocka_unit_test(stops_when_stable_or_out_of_time),
        cmocka_unit_test(a_longer_sampling_time_takes_more_samples_before_longer_ones),
        cmocka_unit_test(a_long_sampling_time_is_used_and_the_reason_to_stop_is_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
