/* Every row of the accuracy table holds on every target. */
#include "accuracy/measure.h"
#include "accuracy/rays.h"
#include "accuracy/records.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <stdio.h>
#include <string.h>

static void expect_within_bound(const accuracy_row *row, const accuracy_target *where,
                                const measure_case *worst) {
    const input_text input =
        input_text_of(row->domain, worst->input, where->form == ACCURACY_DOUBLE);
    cr_expect_leq(worst->error, measure_bound(row, where),
                  "%s on %s: error %g, bound %g, at %s, which gave %.17g", row->name,
                  target_name_of(where).text, worst->error, measure_bound(row, where), input.text,
                  worst->result);
}

static void free_indices(struct criterion_test_params *indices) {
    cr_free(indices->params);
}

ParameterizedTestParameters(accuracy, row_holds_its_bounds) {
    size_t *const indices = cr_calloc(accuracy_row_count(), sizeof *indices);
    for (size_t i = 0; i < accuracy_row_count(); i++) {
        indices[i] = i;
    }
    return cr_make_param_array(size_t, indices, accuracy_row_count(), free_indices);
}

ParameterizedTest(const size_t *index, accuracy, row_holds_its_bounds) {
    const accuracy_row *const row = accuracy_row_at(*index);
    cr_assert_eq(accuracy_row_named(row->name), row, "two rows are named %s", row->name);
    measurement results[TARGET_COUNT];
    measure_row(results, row, 1);
    size_t measured = 0;
    for (size_t i = 0; i < TARGET_COUNT; i++) {
        if (results[i].count > 0) {
            expect_within_bound(row, &targets[i], &results[i].worst);
            measured++;
        }
    }
    if (measured == 0) {
        cr_skip_test("%s cannot run here", row->name);
    }
}

/* One test for each vector back end, so that a back end that nothing here can run shows as skipped.
 */
static void expect_measured(const char *backend) {
    const double no_depth = 0;
    for (size_t i = 0; i < TARGET_COUNT; i++) {
        double result;
        if (strcmp(targets[i].backend, backend) == 0 &&
            target_evaluate(&targets[i], "transmittance", &result, &no_depth, 1, 1)) {
            cr_assert_eq(result, 1);
            return;
        }
    }
    /* Criterion hides skips by default, and one of its warnings would fail the whole run. */
    fprintf(stderr, "this processor lacks %s: make test-elsewhere emulates it\n", backend);
    cr_skip_test("this processor lacks %s", backend);
}

Test(accuracy, avx2_is_measured) {
    expect_measured("avx2");
}

Test(accuracy, avx512_is_measured) {
    expect_measured("avx512");
}

Test(accuracy, neon_is_measured) {
    expect_measured("neon");
}

/* The suite can fail. Each of these is the exponential layer in float, better than the one before.
 */
typedef float height_fog(float density, float falloff, float rise, float slope, float ray_length);

static float textbook(float density, float falloff, float rise, float slope, float ray_length) {
    return density * expf(-falloff * rise) * (1 - expf(-falloff * slope * ray_length)) /
           (falloff * slope);
}

static float with_series(float density, float falloff, float rise, float slope, float ray_length) {
    const float decay = falloff * slope == 0 ? 0 : falloff * slope * ray_length;
    return fabsf(decay) > 0.01F ? textbook(density, falloff, rise, slope, ray_length)
                                : density * expf(-falloff * rise) * ray_length * (1 - decay / 2);
}

static float from_dense_end(float density, float falloff, float rise, float slope,
                            float ray_length) {
    const float rate = fabsf(falloff * slope);
    const float peak = expf(-falloff * (falloff * slope < 0 ? rise + slope * ray_length : rise));
    const float depth =
        density * peak *
        (rate * ray_length > 1e-20F ? -expm1f(-rate * ray_length) / rate : ray_length);
    return isnan(depth) ? (density > 0 ? INFINITY : 0) : depth;
}

static height_fog *impostor;

static bool evaluate_impostor(double *results, const double *inputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double *const ray = inputs + i * RAY_WIDTH;
        results[i] = expf(-impostor((float)ray[RAY_DENSITY], (float)ray[RAY_FALLOFF],
                                    (float)(ray[RAY_HEIGHT] - ray[RAY_BASE]), (float)ray[RAY_SLOPE],
                                    (float)ray[RAY_LENGTH]));
    }
    return true;
}

/* Its error as a multiple of the loosest bound that the header's own transmittance has. */
static double excess_of(height_fog *formula) {
    accuracy_row row = *accuracy_row_named("ray-transmittance-exponential");
    row.call = NULL;
    row.evaluate = evaluate_impostor;
    impostor = formula;
    measurement results[TARGET_COUNT];
    measure_row(results, &row, 0.1);
    return results[0].worst.error / row.bounds[ACCURACY_VECTOR];
}

Test(accuracy, textbook_formula_is_rejected) {
    cr_assert_eq(excess_of(textbook), INFINITY);
}

Test(accuracy, textbook_formula_with_a_series_is_rejected) {
    cr_assert_eq(excess_of(with_series), INFINITY);
}

Test(accuracy, stable_form_without_a_compensated_exponent_is_rejected) {
    const double excess = excess_of(from_dense_end);
    cr_assert(excess > 100 && isfinite(excess), "%g", excess);
}
