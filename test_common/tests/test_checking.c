/* Shapes, inputs, bounds and the comparison. */
#include "unit.h"

#include <clvet/compare.h>
#include <clvet/workload.h>

#include <float.h>
#include <math.h>

enum { X, Y, LENGTH = 100003 };

static const char *broken_rule(const size_t *dim)
{
    return dim[0] == 13 ? "R must not be 13" : NULL;
}

static size_t twice(const size_t *dim)
{
    return 2 * dim[1];
}

static const struct clvet_workload workload = {
    .name = "sample",
    .dimensions = {"R", "C"},
    .derived = {{"2C", twice}},
    .buffers = {{"x", CLVET_INPUT, {"R", "2C", "3"}}, {"y", CLVET_OUTPUT, {"R", "C"}}},
    .shapes = {.smoke = {"2x3"}},
    .broken_rule = broken_rule,
};

static double expected[6 * LENGTH], bounds[LENGTH];
static float actual[LENGTH];

static struct clvet_data sample_data(enum clvet_type type)
{
    struct clvet_data data = {
        {&workload, type}, .seed = 1, .values = {expected, expected}, .bounds = {NULL, bounds}};
    assert_null(clvet_set_shape(&data.problem, (size_t[]){1, LENGTH}));
    for (size_t i = 0; i < LENGTH; i++) {
        expected[i] = actual[i] = (float)i;
        bounds[i] = 0.5;
    }
    return data;
}

UNIT_TEST(lays_out_buffers_from_a_shape)
{
    struct clvet_problem problem = {&workload, CLVET_CF32};
    assert_null(clvet_parse_shape(&problem, "05X7"));
    assert_text(clvet_shape_text(&problem), "5x7");
    assert_int_equal(clvet_element_count(&problem, X), 5 * 14 * 3);
    assert_int_equal(clvet_value_count(&problem, Y), 2 * 5 * 7);
    assert_text(clvet_value_name(&problem, Y, 2 * (3 * 7 + 4) + 1), "y[3,4].im");
}

UNIT_TEST(refuses_bad_shapes_with_the_cause)
{
    struct clvet_problem problem = {&workload, CLVET_F32};
    const char *malformed[] = {"",     "5",    "5x",    "x5",  "5x7x1",
                               "5x-7", "5x7 ", "5.0x7", "5,7", "+5x7"};
    for (size_t i = 0; i < CLVET_COUNT(malformed); i++)
        assert_mentions(clvet_parse_shape(&problem, malformed[i]), "form RxC");
    assert_mentions(clvet_parse_shape(&problem, "0x7"), "R must be from 1");
    assert_mentions(clvet_parse_shape(&problem, "1x18446744073709551617"), "C must be from 1");
    assert_mentions(clvet_parse_shape(&problem, "13x7"), "R must not be 13");
    assert_mentions(clvet_parse_shape(&problem, "2147483647x1000000000"), "too large");
}

UNIT_TEST(inputs_depend_on_seed_type_shape_and_stream)
{
    struct clvet_data data = sample_data(CLVET_F32), other = data;
    uint64_t key = clvet_stream(&data, X);
    other.arithmetic.flushes_denormals = true;
    assert_true(clvet_stream(&other, X) == key);
    assert_true(clvet_stream(&data, Y) != key);
    other.seed = 2;
    assert_true(clvet_stream(&other, X) != key);
    other = data;
    other.problem.type = CLVET_F64;
    assert_true(clvet_stream(&other, X) != key);
    other = data;
    other.problem.dim[1]++;
    assert_true(clvet_stream(&other, X) != key);
}

UNIT_TEST(signed_inputs_keep_away_from_zero)
{
    struct clvet_data data = sample_data(CLVET_F32);
    for (int quarters = 1; quarters <= 4; quarters += 3) {
        double least = quarters / 4.0;
        clvet_fill_signed(&data, X, least, 1);
        size_t negative = 0, count = CLVET_COUNT(expected);
        for (size_t i = 0; i < count; i++) {
            assert_true(fabs(expected[i]) >= least && fabs(expected[i]) <= 1);
            negative += expected[i] < 0;
        }
        assert_in_range(negative, count * 49 / 100, count * 51 / 100);
    }
}

UNIT_TEST(two_signed_inputs_have_both_signs)
{
    struct clvet_data data = sample_data(CLVET_F32);
    assert_null(clvet_set_shape(&data.problem, (size_t[]){1, 2}));
    for (data.seed = 0; data.seed < 32; data.seed++) {
        clvet_fill_signed(&data, Y, 1, 2);
        assert_true(expected[0] * expected[1] < 0);
    }
}

UNIT_TEST(finds_the_worst_element_anywhere)
{
    struct clvet_data data = sample_data(CLVET_F32);
    actual[7] += 0.25F;
    struct clvet_comparison result = clvet_compare(&data, Y, actual);
    assert_true(result.passed && result.bound_used == 0.5);
    assert_int_equal(result.compared, LENGTH);

    actual[5000] += 1;
    actual[LENGTH - 1] -= 2;
    result = clvet_compare(&data, Y, actual);
    assert_false(result.passed);
    assert_int_equal(result.wrong, 2);
    assert_int_equal(result.worst, LENGTH - 1);
    assert_true(result.expected == LENGTH - 1 && result.actual == LENGTH - 3 &&
                result.bound == 0.5);
}

UNIT_TEST(nothing_passes_by_being_nan_or_unbounded)
{
    const struct {
        float actual;
        double expected, bound;
    } spoilt[] = {{NAN, 9, 1}, {9, NAN, 1},      {NAN, NAN, 1},
                  {9, 9, NAN}, {9, 9, INFINITY}, {INFINITY, INFINITY, 1},
                  {10, 9, -1}, {9.000001F, 9, 0}};
    for (size_t i = 0; i < CLVET_COUNT(spoilt); i++) {
        struct clvet_data data = sample_data(CLVET_F32);
        actual[9] = spoilt[i].actual;
        expected[9] = spoilt[i].expected;
        bounds[9] = spoilt[i].bound;
        assert_false(clvet_compare(&data, Y, actual).passed);
    }
}

UNIT_TEST(comparing_nothing_fails)
{
    struct clvet_data data = sample_data(CLVET_F32);
    data.problem.dim[0] = 0;
    assert_false(clvet_compare(&data, Y, actual).passed);
}

UNIT_TEST(bounds_follow_the_type_and_the_device)
{
    struct clvet_data data = sample_data(CLVET_I32);
    assert_true(clvet_sum_bound(clvet_rounding(&data), 1000, 1e9) == 0);

    data.problem.type = CLVET_F32;
    double nearest = clvet_sum_bound(clvet_rounding(&data), 10000, 1);
    assert_float_equal(nearest / (FLT_EPSILON / 2), 400, 0.01);
    assert_true(clvet_sum_bound(clvet_rounding(&data), 1, 0) < FLT_MIN / 2);
    data.arithmetic.flushes_denormals = true;
    assert_true(clvet_sum_bound(clvet_rounding(&data), 1, 0) >= FLT_MIN);
    data.arithmetic.rounds_to_zero = true;
    assert_true(clvet_sum_bound(clvet_rounding(&data), 10000, 1) >= 10000 * FLT_EPSILON);
}

UNIT_TEST(supplied_inputs_get_a_bound_that_constant_terms_keep)
{
    enum { TERMS = 10000 };
    float sum = 0, term = 0.1F;
    for (size_t i = 0; i < TERMS; i++)
        sum += term;
    double exact = TERMS * (double)term, error = fabs(sum - exact);

    struct clvet_data data = sample_data(CLVET_F32);
    assert_true(error > clvet_sum_bound(clvet_rounding(&data), TERMS, exact));
    data.supplied = true;
    double bound = clvet_sum_bound(clvet_rounding(&data), TERMS, exact);
    assert_true(error <= bound);
    assert_float_equal(bound / exact / (FLT_EPSILON / 2), TERMS, 0.01);
}

UNIT_TEST(halves_round_to_nearest_even)
{
    double values[] = {2049, 2051, 0x1p-24, -65504};
    uint16_t halves[4];
    clvet_encode(CLVET_F16, values, halves, 4);
    clvet_decode(CLVET_F16, halves, values, 4);
    assert_memory_equal(values, ((double[]){2048, 2052, 0x1p-24, -65504}), sizeof values);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lays_out_buffers_from_a_shape),
        cmocka_unit_test(refuses_bad_shapes_with_the_cause),
        cmocka_unit_test(inputs_depend_on_seed_type_shape_and_stream),
        cmocka_unit_test(signed_inputs_keep_away_from_zero),
        cmocka_unit_test(two_signed_inputs_have_both_signs),
        cmocka_unit_test(finds_the_worst_element_anywhere),
        cmocka_unit_test(nothing_passes_by_being_nan_or_unbounded),
        cmocka_unit_test(comparing_nothing_fails),
        cmocka_unit_test(bounds_follow_the_type_and_the_device),
        cmocka_unit_test(supplied_inputs_get_a_bound_that_constant_terms_keep),
        cmocka_unit_test(halves_round_to_nearest_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
