/* docs/accuracy.csv: the worst input found for each form of each row. The page is written from it,
 * and every search starts from it. */
#ifndef FOGMATH_VERIFY_ACCURACY_RECORDS_H
#define FOGMATH_VERIFY_ACCURACY_RECORDS_H

#include "accuracy/target.h"

typedef struct {
    char text[2048];
} input_text;

/* "density=0.5 falloff=2 ...", with digits enough to read back. */
input_text input_text_of(const accuracy_domain *domain, const double *input, bool is_double);

typedef struct {
    uint64_t tried; /* on each target; 0 if this form was never measured */
    double error;
    double fast_math_error; /* NaN where there is no such build */
    target_name where;
    input_text input;
} accuracy_record;

/* The record of the table's row of this name. It may be changed, and then saved. */
accuracy_record *record_of(const accuracy_row *row, accuracy_form form);
void records_save(void);

/* False if there is no record, or if the row's domain has changed and no longer takes its input. */
bool record_input(double *input, const accuracy_row *row, accuracy_form form);

/* Three digits, rounded up, so that a published figure is never better than what was measured. */
double record_rounded_up(double error);

#endif
