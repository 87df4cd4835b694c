/* Searches the rows that match a pattern and prints their worst inputs. Fails if a bound is broken.
 * With --record, the rows that hold replace their lines of docs/accuracy.csv. */
#include "accuracy/measure.h"
#include "accuracy/records.h"
#include "base/number.h"

#include <err.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

/* The worst target of a form, among the builds with or without -ffast-math, or -1. */
static int32_t worst_target(const measurement *results, accuracy_form form, bool has_fast_math) {
    int32_t worst = -1;
    for (int32_t i = 0; i < TARGET_COUNT; i++) {
        if (results[i].count > 0 && targets[i].form == form &&
            targets[i].build->has_fast_math == has_fast_math &&
            (worst < 0 || results[i].worst.error > results[worst].worst.error)) {
            worst = i;
        }
    }
    return worst;
}

static bool report(const accuracy_row *row, const measurement *results, int32_t i) {
    if (i < 0) {
        return true;
    }
    const measure_case *const worst = &results[i].worst;
    const double bound = measure_bound(row, &targets[i]);
    const input_text input =
        input_text_of(row->domain, worst->input, targets[i].form == ACCURACY_DOUBLE);
    printf("%s %-28s %-22s %9.3g of %-7g %s -> %s\n", worst->error > bound ? "OVER" : "ok  ",
           row->name, target_name_of(&targets[i]).text, worst->error, bound, input.text,
           number_format(worst->result).text);
    return worst->error <= bound;
}

static bool report_form(const accuracy_row *row, const measurement *results, accuracy_form form) {
    const int32_t plain = worst_target(results, form, false);
    const int32_t fast = worst_target(results, form, true);
    const bool plain_holds = report(row, results, plain), fast_holds = report(row, results, fast);
    if (plain >= 0 && plain_holds && fast_holds) {
        const measure_case *const worst = &results[plain].worst;
        *record_of(row, form) = (accuracy_record){
            .tried = results[plain].count,
            .error = record_rounded_up(worst->error),
            .fast_math_error = fast >= 0 ? record_rounded_up(results[fast].worst.error) : NAN,
            .where = target_name_of(&targets[plain]),
            .input = input_text_of(row->domain, worst->input, form == ACCURACY_DOUBLE)};
    }
    return plain_holds && fast_holds;
}

int main(int argc, char **argv) {
    const bool records = argc == 4 && strcmp(argv[3], "--record") == 0;
    double effort;
    io_error error;
    if (argc != 3 + records || !number_parse(argv[2], &effort, &error) || effort <= 0 ||
        effort > 1000) {
        errx(2, "usage: report ROW-PATTERN EFFORT [--record], with an effort above 0 and to 1000");
    }
    size_t matched = 0, broken = 0;
    for (size_t i = 0; i < accuracy_row_count(); i++) {
        const accuracy_row *const row = accuracy_row_at(i);
        if (fnmatch(argv[1], row->name, FNM_EXTMATCH) == 0) {
            measurement results[TARGET_COUNT];
            measure_row(results, row, effort);
            for (accuracy_form form = 0; form < ACCURACY_FORMS; form++) {
                broken += !report_form(row, results, form);
            }
            fflush(stdout);
            matched++;
            if (records) {
                records_save();
            }
        }
    }
    if (matched == 0) {
        errx(2, "no row's name matches %s", argv[1]);
    }
    return broken > 0;
}
