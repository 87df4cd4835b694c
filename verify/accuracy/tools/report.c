/* Prints what the rows that match a pattern measure on every target: for work on the kernels. */
#include "accuracy/measure.h"
#include "base/number.h"

#include <err.h>
#include <fnmatch.h>
#include <stdio.h>

/* Only the worst target of each form and kind of build gets a line, unless another is over. */
static bool is_worst_of_its_kind(const measurement *results, size_t i) {
    for (size_t j = 0; j < TARGET_COUNT; j++) {
        const bool alike = results[j].count > 0 && targets[j].form == targets[i].form &&
                           targets[j].build->has_fast_math == targets[i].build->has_fast_math;
        if (alike && (results[j].worst.error > results[i].worst.error ||
                      (j < i && results[j].worst.error == results[i].worst.error))) {
            return false;
        }
    }
    return true;
}

static bool report_row(const accuracy_row *row, double effort) {
    measurement results[TARGET_COUNT];
    measure_row(results, row, effort);
    bool holds = true;
    for (size_t i = 0; i < TARGET_COUNT; i++) {
        const measure_case *const worst = &results[i].worst;
        const double bound = measure_bound(row, &targets[i]);
        const bool is_over = worst->error > bound;
        if (results[i].count > 0 && (is_over || is_worst_of_its_kind(results, i))) {
            printf("%s %-28s %-22s %9.3g of %-7g ", is_over ? "OVER" : "ok  ", row->name,
                   target_name_of(&targets[i]).text, worst->error, bound);
            fputs(measure_input_text(row->domain, worst->input, targets[i].form == ACCURACY_DOUBLE)
                      .text,
                  stdout);
            printf(" -> %s\n", number_format(worst->result).text);
        }
        holds = holds && !is_over;
    }
    fflush(stdout);
    return holds;
}

int main(int argc, char **argv) {
    double effort;
    io_error error;
    if (argc != 3 || !number_parse(argv[2], &effort, &error) || effort <= 0 || effort > 1000) {
        errx(2, "usage: report ROW-PATTERN EFFORT, where the effort is above 0 and at most 1000");
    }
    size_t matched = 0, broken = 0;
    for (size_t i = 0; i < accuracy_row_count(); i++) {
        if (fnmatch(argv[1], accuracy_row_at(i)->name, FNM_EXTMATCH) == 0) {
            matched++;
            broken += !report_row(accuracy_row_at(i), effort);
        }
    }
    if (matched == 0) {
        errx(2, "no row's name matches %s", argv[1]);
    }
    return broken > 0;
}
