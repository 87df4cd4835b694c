#include "support/run.h"

#include <criterion/criterion.h>

Test(engines, the_manuals_tables_are_current) {
    const char *written =
        run_ok(
            "sed -n '/^<!-- make engine-table/,/^<!-- end/{/^<!--/!p}' \"$ROOT/docs/engines.md\"")
            .out;
    cr_expect_str_eq(written, run_ok("\"$FOGMATH_BUILD/engine_table\"").out,
                     "run make engine-table");
}
