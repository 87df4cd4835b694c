/* What the back ends promise of one another and of their arrays. */
#include "accuracy/draw.h"
#include "accuracy/inputs.h"
#include "accuracy/target.h"

#include <criterion/criterion.h>
#include <float.h>
#include <string.h>

Test(backends, arrays_of_any_count_alignment_and_neighbours_agree_in_place_too) {
    for (const accuracy_target *where = targets; where < targets + TARGET_COUNT; where++) {
        const bool applies = where->form == ACCURACY_VECTOR && !where->build->has_fast_math;
        for (array_function function = 0; applies && function < ARRAY_FUNCTIONS; function++) {
            const bool has_planes = function == ARRAY_VIEW_DEPTH || function == ARRAY_STORED_DEPTH;
            for (int32_t setting = 0;
                 setting < (has_planes ? FOG_DEPTH_ENCODING_LOG_OFFSET + 1 : 4); setting++) {
                const double input[] = {function, setting};
                double count;
                if (target_evaluate(where, "first_bad_count", &count, input, 2, 1) && count != -1) {
                    cr_assert_fail("array function %d with setting %d on %s, at count %g", function,
                                   setting, target_name_of(where).text, count);
                }
            }
        }
    }
}

enum { SAMPLES = 3000 };

static bool promises_same_bits(const accuracy_target *where) {
    return where->form == ACCURACY_VECTOR && strcmp(where->backend, "portable") != 0 &&
           !where->build->is_contracted && !where->build->has_fast_math;
}

/* Returns how many back ends ran. */
static size_t compare_bits(const accuracy_row *row) {
    static double inputs[SAMPLES * ACCURACY_MOST_INPUTS], first[SAMPLES], other[SAMPLES];
    const size_t width = draw_width(row->domain);
    accuracy_draw draw = {.random = {5}, .variant = row->variant};
    for (size_t i = 0; i < SAMPLES; i++) {
        draw_input(&draw, row->domain, inputs + i * width);
    }
    size_t ran = 0;
    for (const accuracy_target *where = targets; where < targets + TARGET_COUNT; where++) {
        if (!promises_same_bits(where) ||
            !target_evaluate(where, row->call, ran == 0 ? first : other, inputs, width, SAMPLES)) {
            continue;
        }
        for (size_t i = 0; ran > 0 && i < SAMPLES; i++) {
            if (first[i] != other[i] && !(fabs(first[i]) < FLT_MIN && fabs(other[i]) < FLT_MIN)) {
                cr_expect_fail("%s, sample %zu: %a on %s, but %a before", row->name, i, other[i],
                               target_name_of(where).text, first[i]);
                break;
            }
        }
        ran++;
    }
    return ran;
}

Test(backends, avx2_avx512_and_neon_give_the_same_bits) {
    for (size_t i = 0; i < accuracy_row_count(); i++) {
        const accuracy_row *const row = accuracy_row_at(i);
        if (row->call != NULL && row->bounds[ACCURACY_VECTOR] > 0 && compare_bits(row) < 2) {
            cr_skip_test("this machine runs only one of them");
        }
    }
}
