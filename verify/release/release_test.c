/* A step's status must be the same. Of its output, `text` and `values` hold numbers that must still
 * be right, and `keys` holds JSON whose keys must still be there, with the same types. */
#include "base/json.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

static bool is_close(double then, double now, double tolerance) {
    return then == now || fabs(now - then) <= tolerance * fabs(then);
}

/* Scenes are integrated to a tolerance, and these figures have 4 to 6 digits. */
static void expect_text(const char *then, const char *now, const char *command) {
    while (*then != '\0') {
        char *then_end = NULL;
        char *now_end = NULL;
        const double old_number = strtod(then, &then_end);
        const double new_number = strtod(now, &now_end);
        const bool is_number = then_end != then;
        cr_assert(is_number ? is_close(old_number, new_number, 1e-3) : *then == *now,
                  "%s gives '%s' for '%s'", command, now, then);
        then = is_number ? then_end : then + 1;
        now = is_number ? now_end : now + 1;
    }
}

/* A number that is not finite is a string. */
static json_type kind_of(const json_t *value) {
    const bool is_word = json_is_string(value) && !isfinite(strtod(json_string_value(value), NULL));
    return json_is_number(value) || is_word ? JSON_REAL
           : json_is_boolean(value)         ? JSON_TRUE
                                            : json_typeof(value);
}

static void expect_json(json_t *then, const json_t *now, bool with_values, const char *key,
                        const char *command) {
    cr_assert_not_null(now, "%s has lost '%s'", command, key);
    cr_assert(json_is_null(then) || kind_of(then) == kind_of(now), "%s: '%s' has another type",
              command, key);
    cr_assert(!with_values || is_close(json_number_value(then), json_number_value(now), 2e-6),
              "%s: '%s' has another value", command, key);
    const char *name = NULL;
    size_t index = 0;
    json_t *member = NULL;
    json_object_foreach(then, name, member) {
        expect_json(member, json_object_get(now, name), with_values, name, command);
    }
    json_array_foreach(then, index, member) {
        expect_json(member, json_array_get(now, index), with_values, key, command);
    }
}

Test(release, all_that_worked_with_1_0_0_still_works) {
    io_error error;
    json_t *file = io_json_read("verify/release/1.0.0/steps.json", &error);
    cr_assert_not_null(file, "%s", error.text);
    run_ok("cp \"$ROOT\"/verify/release/1.0.0/*/* .");
    size_t index = 0;
    json_t *step = NULL;
    json_array_foreach(json_object_get(file, "steps"), index, step) {
        const char *command = json_string_value(json_object_get(step, "command"));
        const run_result result = run_shell("%s", command);
        cr_assert_eq(result.status, run_number(step, "status"), "%s: %s%s", command, result.out,
                     result.err);
        json_t *values = json_object_get(step, "values");
        json_t *object = values != NULL ? values : json_object_get(step, "keys");
        if (object != NULL) {
            expect_json(object, run_json(result), values != NULL, "", command);
        } else if (json_object_get(step, "text") != NULL) {
            expect_text(json_string_value(json_object_get(step, "text")), result.out, command);
        }
    }
    cr_assert_gt(index, 50);
    json_decref(file);
}
