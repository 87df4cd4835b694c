/* The published page keeps up with the table. */
#include "accuracy/row.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The number in the fourth cell of a line of a table. */
static double bound_on(const char *line) {
    for (int32_t bars = 0; bars < 4 && line != NULL; bars++) {
        line = strchr(line + 1, '|');
    }
    return line != NULL ? strtod(line + 1, NULL) : 0;
}

Test(accuracy, page_states_every_bound) {
    const char *line = run_ok("cat \"$ROOT/docs/accuracy.md\"").out;
    for (size_t i = 0; i < accuracy_row_count(); i++) {
        const accuracy_row *const row = accuracy_row_at(i);
        char first_cell[256];
        snprintf(first_cell, sizeof first_cell, "\n| %s | ", row->quantity);
        line = strstr(line, first_cell);
        for (size_t form = 0; form < ACCURACY_FORMS; form++) {
            if (row->bounds[form] > 0) {
                cr_assert(line != NULL && fabs(bound_on(line) / row->bounds[form] - 1) < 1e-5,
                          "docs/accuracy.md is out of date for %s; run `make accuracy`", row->name);
                line = strchr(line + 1, '\n');
            }
        }
    }
}
