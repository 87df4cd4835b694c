/* Far outside their domains, the functions still give numbers in range, on every target, and
 * vectors still agree with scalar code. */
#include "accuracy/draw.h"
#include "accuracy/measure.h"
#include "accuracy/records.h"

#include <criterion/criterion.h>
#include <float.h>
#include <string.h>

enum { SAMPLES = 3000 };

static bool is_one_of(const char *name, const char *const *list) {
    while (*list != NULL &&
           (strncmp(name, *list, strlen(*list)) != 0 || name[strlen(*list)] > ' ')) {
        list++;
    }
    return *list != NULL;
}

static double wild_number(accuracy_draw *d, bool may_be_infinite) {
    const double most = d->is_double ? DBL_MAX : FLT_MAX;
    const double edges[] = {0,
                            1,
                            d->is_double ? DBL_TRUE_MIN : FLT_TRUE_MIN,
                            d->is_double ? DBL_MIN : FLT_MIN,
                            most,
                            may_be_infinite ? INFINITY : most};
    const double size = draw_chance(d, 0.5) ? draw_bits(d, 0, most) : edges[draw_choice(d, 6)];
    return draw_chance(d, 0.3) ? -size : size;
}

/* An input from the domain, with some or all of its numbers replaced, and perhaps an unknown
 * choice. */
static void draw_wild(accuracy_draw *d, const accuracy_domain *domain, double *input) {
    static const char *const lengths[] = {
        "ray_length", "far_plane", "optical_depth", "view_depth", "stored", "value", NULL};
    static const char *const choices[] = {"#profile", "#law", "#encoding", "#surface", NULL};
    draw_input(d, domain, input);
    const double share = draw_uniform(d, 0.1, 1);
    const char *name = domain->inputs;
    for (double *number = input; *name != '\0'; number++) {
        if (name[0] != '#' && draw_chance(d, share)) {
            *number = wild_number(d, is_one_of(name, lengths));
        } else if (is_one_of(name, choices) && draw_chance(d, 0.03)) {
            *number = draw_chance(d, 0.5) ? -1 : 99;
        }
        name += strcspn(name, " ");
        name += *name == ' ';
    }
}

static bool is_in_range(const char *call, double result) {
    static const char *const fractions[] = {"opacity", "fade_opacity", "srgb_encode", "srgb_decode",
                                            NULL};
    static const char *const signed_results[] = {
        "view_depth",    "stored_depth",     "look_at_length",
        "look_at_slope", "matrix_length",    "horizontal_distance",
        "blend",         "segment_compose",  "segment_from_color",
        "pass_pixel",    "froxel_integrate", NULL};
    if (strstr(call, "transmittance") != NULL || is_one_of(call, fractions)) {
        return result >= 0 && result <= 1;
    }
    return is_one_of(call, signed_results) ? !isnan(result) : result >= 0;
}

/* Returns whether the target ran. */
static bool expect_in_range(const accuracy_row *row, const accuracy_target *where,
                            const double *inputs) {
    static double results[SAMPLES];
    const size_t width = draw_width(row->domain), count = row->slowness > 4 ? SAMPLES / 4 : SAMPLES;
    const bool ran = target_evaluate(where, row->call, results, inputs, width, count);
    for (size_t i = 0; ran && i < count; i++) {
        if (!is_in_range(row->call, results[i])) {
            const input_text text =
                input_text_of(row->domain, inputs + i * width, where->form == ACCURACY_DOUBLE);
            cr_expect_fail("%s on %s gives %g for %s", row->name, target_name_of(where).text,
                           results[i], text.text);
            break;
        }
    }
    return ran;
}

static void expect_total(bool is_double, bool has_fast_math) {
    static double inputs[SAMPLES * ACCURACY_MOST_INPUTS];
    size_t ran = 0;
    for (size_t r = 0; r < accuracy_row_count(); r++) {
        const accuracy_row *const row = accuracy_row_at(r);
        if (row->call == NULL || (is_double && row->bounds[ACCURACY_DOUBLE] == 0)) {
            continue;
        }
        accuracy_draw draw = {.random = {9}, .is_double = is_double, .variant = row->variant};
        const size_t width = draw_width(row->domain);
        for (double *input = inputs; input < inputs + SAMPLES * width; input += width) {
            draw_wild(&draw, row->domain, input);
            for (size_t i = 0; has_fast_math && i < width; i++) {
                input[i] = isinf(input[i]) ? copysign(FLT_MAX, input[i]) : input[i];
            }
        }
        for (const accuracy_target *where = targets; where < targets + TARGET_COUNT; where++) {
            if (measure_bound(row, where) > 0 && (where->form == ACCURACY_DOUBLE) == is_double &&
                where->build->has_fast_math == has_fast_math) {
                ran += expect_in_range(row, where, inputs);
            }
        }
    }
    if (ran == 0) {
        cr_skip_test("make test-builds runs these builds");
    }
}

Test(totality, any_floats_give_a_result_in_range) {
    expect_total(false, false);
}

Test(totality, any_doubles_give_a_result_in_range) {
    expect_total(true, false);
}

Test(totality, finite_floats_give_a_result_in_range_under_fast_math) {
    expect_total(false, true);
}

Test(totality, finite_doubles_give_a_result_in_range_under_fast_math) {
    expect_total(true, true);
}

static const accuracy_row *compared;

static bool is_all_finite(const double *input) {
    bool is_finite = true;
    for (size_t i = 0; i < draw_width(compared->domain); i++) {
        is_finite = is_finite && isfinite(input[i]);
    }
    return is_finite;
}

static void draw_compared(accuracy_draw *d, double *input) {
    draw_wild(d, compared->domain, input);
}

static long double scalar_result(const double *input) {
    double result;
    target_evaluate(&targets[0], compared->call, &result, input, draw_width(compared->domain), 1);
    return result;
}

/* The accuracy suite's search, with scalar code for its reference and no limit on its domain. */
Test(totality, vectors_agree_with_scalar_code_on_any_finite_input) {
    for (size_t r = 0; r < accuracy_row_count(); r++) {
        compared = accuracy_row_at(r);
        const double scalar = compared->bounds[ACCURACY_SCALAR],
                     vector = compared->bounds[ACCURACY_VECTOR];
        const bool is_seeded = strstr(compared->domain->inputs, "#seed") != NULL;
        if (is_seeded || compared->exact == NULL || scalar == 0 || vector == 0) {
            continue;
        }
        const accuracy_domain anything = {"", compared->domain->inputs, draw_compared,
                                          is_all_finite};
        accuracy_row row = *compared;
        row.domain = &anything;
        row.exact = scalar_result;
        row.bounds[ACCURACY_SCALAR] = row.bounds[ACCURACY_DOUBLE] = 0;
        measurement results[TARGET_COUNT];
        measure_row(results, &row, 0.25);
        for (size_t i = 0; i < TARGET_COUNT; i++) {
            const measure_case *const worst = &results[i].worst;
            cr_expect(targets[i].build->has_fast_math || worst->error <= scalar + vector,
                      "%s on %s is %g from scalar code at %s", row.name,
                      target_name_of(&targets[i]).text, worst->error,
                      input_text_of(&anything, worst->input, false).text);
        }
    }
}
