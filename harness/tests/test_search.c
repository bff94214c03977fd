#include "settings/keys.h"
#include "tune/search.h"

#include "unit.h"

#include <math.h>

enum { AXES = 4, VALUES = 6, SPACE = VALUES * VALUES * VALUES * VALUES, TRIALS = 40, SEEDS = 50 };

static const struct clvet_family family = {"any", .parameters = {{"A", {1, 2, 3, 4, 5, 6}},
                                                                 {"B", {1, 2, 3, 4, 5, 6}},
                                                                 {"C", {1, 2, 3, 4, 5, 6}},
                                                                 {"D", {1, 2, 3, 4, 5, 6}}}};

static struct setting nth_setting(size_t index)
{
    struct setting setting = {&family};
    for (size_t axis = 0; axis < AXES; axis++, index /= VALUES)
        setting.parameter[axis] = index % VALUES + 1;
    return setting;
}

/* Like a kernel's: a valley in a place that the seed chooses, a product of two parameters that
 * matters, 10% of noise, and one setting in ten that fails. */
static double time_of(struct setting setting, uint64_t seed)
{
    struct setting best = nth_setting(clvet_random_bits(seed, 0) % SPACE);
    double time = 1, index = 0;
    for (size_t axis = 0; axis < AXES; axis++) {
        time *= 1 + 0.2 * fabs((double)setting.parameter[axis] - (double)best.parameter[axis]);
        index = index * VALUES + (double)setting.parameter[axis];
    }
    time *= 1 + 0.3 * fabs(log((double)(setting.parameter[0] * setting.parameter[1]) /
                               (double)(best.parameter[0] * best.parameter[1])));
    double luck = clvet_uniform(seed, (uint64_t)index, 0, 1);
    return luck < 0.1 ? INFINITY : time * (1 + 0.1 * luck);
}

static double best_time_found(uint64_t seed, bool at_random)
{
    struct search search = {.seed = seed, .untried_count = SPACE};
    search.untried = clvet_allocate(SPACE, sizeof *search.untried);
    for (size_t i = 0; i < SPACE; i++)
        search.untried[i] = nth_setting(i);
    struct setting next = nth_setting(0);
    for (size_t trial = 0; trial < TRIALS; trial++) {
        observe_setting(&search, next, time_of(next, seed));
        assert_int_equal(search.tried_count, trial + 1); /* nothing is proposed twice */
        if (at_random)
            next = search.untried[clvet_random_bits(~seed, trial) % search.untried_count];
        else
            assert_true(propose_setting(&search, &next));
    }
    double best = best_setting(&search, &next);
    free_search(&search);
    return best;
}

UNIT_TEST(the_search_beats_random_sampling)
{
    double searched = 0, sampled = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        searched += best_time_found(seed, false) / SEEDS;
        sampled += best_time_found(seed, true) / SEEDS;
    }
    print_message("mean best time: %.2f searched, %.2f sampled\n", searched, sampled);
    assert_true(searched < 0.85 * sampled);
}

UNIT_TEST(spellings_of_vendors_and_devices_match)
{
    assert_true(same_key(vendor_key, "NVIDIA Corporation", "nvidia"));
    assert_true(same_key(vendor_key, "Advanced Micro Devices, Inc.", "AuthenticAMD"));
    assert_true(same_key(vendor_key, "Intel(R) Corporation", "GenuineIntel"));
    assert_false(same_key(vendor_key, "ARM", "AMD"));
    assert_true(same_key(device_key, "  Mali-T628 r0p1 ", "Mali-T628"));
    assert_true(same_key(device_key, "Intel(R) Core(TM) i7   CPU", "intel core i7 cpu"));
    assert_false(same_key(device_key, "Mali-T628", "Mali-T760"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_beats_random_sampling),
        cmocka_unit_test(spellings_of_vendors_and_devices_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
