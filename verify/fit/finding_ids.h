/* The findings in a `--json` report of `fogmath check`. */
#ifndef FOGMATH_VERIFY_FIT_FINDING_IDS_H
#define FOGMATH_VERIFY_FIT_FINDING_IDS_H

#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>

/* `expected` has the ids in order, with spaces between them, and no rivals. `what` names the run in
 * a failure. */
static inline void expect_finding_ids(const json_t *report, const char *expected,
                                      const char *what) {
    const json_t *findings = json_object_get(report, "findings");
    cr_assert(json_is_array(findings));
    char ids[128] = "";
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const size_t used = strlen(ids);
        if (json_object_get(json_array_get(findings, i), "instead_of") != NULL) {
            continue;
        }
        snprintf(ids + used, sizeof ids - used, "%s%s", i > 0 ? " " : "",
                 json_string_value(json_object_get(json_array_get(findings, i), "id")));
    }
    cr_expect_str_eq(ids, expected, "%s: found '%s', not '%s'", what, ids, expected);
}

#endif
