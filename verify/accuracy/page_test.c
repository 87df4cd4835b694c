/* The published figures keep up with the table and with the header. */
#include "accuracy/draw.h"
#include "accuracy/measure.h"
#include "accuracy/page.h"
#include "accuracy/records.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

Test(accuracy, page_is_fresh) {
    char *expected;
    size_t size;
    FILE *const page = open_memstream(&expected, &size);
    fputs(run_ok("cat \"$ROOT/verify/accuracy/introduction.md\"").out, page);
    accuracy_write_tables(page);
    fclose(page);
    cr_expect(strcmp(run_ok("cat \"$ROOT/docs/accuracy.md\"").out, expected) == 0,
              "docs/accuracy.md is out of date; run `make accuracy-page`");
    free(expected);
}

Test(accuracy, every_bound_has_a_record_within_it) {
    for (size_t i = 0; i < accuracy_row_count(); i++) {
        const accuracy_row *const row = accuracy_row_at(i);
        for (accuracy_form form = 0; form < ACCURACY_FORMS; form++) {
            const accuracy_record *const record = record_of(row, form);
            cr_expect(row->bounds[form] == 0 ||
                          (record->tried > 0 && record->error <= row->bounds[form]),
                      "run `make accuracy ROWS=%s`", row->name);
        }
    }
}

static void expect_reproduced(const accuracy_row *row, const json_t *stored) {
    const char *const backend = json_string_value(json_object_get(stored, "backend"));
    const size_t width = draw_width(row->domain);
    double input[ACCURACY_MOST_INPUTS], result;
    for (size_t i = 0; i < width; i++) {
        input[i] =
            strtof(json_string_value(json_array_get(json_object_get(stored, "worst"), i)), NULL);
    }
    for (const accuracy_target *where = targets; where->build->name == NULL; where++) {
        if (strcmp(where->backend, backend) == 0 &&
            target_evaluate(where, row->call, &result, input, width, 1)) {
            cr_expect_float_eq(measure_error(row, input, result, false),
                               json_number_value(json_object_get(stored, "error")), 1e-9,
                               "%s has changed; run `make exhaustive ROWS=%s`", backend, row->name);
        }
    }
}

Test(accuracy, sweeps_still_describe_the_header) {
    json_t *const sweeps = accuracy_load_sweeps();
    for (size_t i = 0; i < accuracy_row_count(); i++) {
        const json_t *const cases = json_object_get(sweeps, accuracy_row_at(i)->name);
        for (size_t j = 0; j < json_array_size(cases); j++) {
            expect_reproduced(accuracy_row_at(i), json_array_get(cases, j));
        }
    }
    json_decref(sweeps);
}
