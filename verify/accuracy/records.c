#include "accuracy/records.h"

#include "accuracy/draw.h"
#include "base/number.h"
#include "base/output.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char PATH[] = "docs/accuracy.csv";
static const char *const FORM_NAMES[ACCURACY_FORMS] = {"scalar", "vector", "double"};
enum { ROW, FORM, ERROR, FAST_MATH_ERROR, TRIED, WHERE, INPUT, COLUMNS };

input_text input_text_of(const accuracy_domain *domain, const double *input, bool is_double) {
    input_text line = {""};
    const char *name = domain->inputs;
    for (size_t i = 0; *name != '\0'; i++) {
        name += strspn(name, " #");
        const int length = (int)strcspn(name, " ");
        const number_text value =
            is_double ? number_format(input[i]) : number_format_float((float)input[i]);
        const size_t used = strlen(line.text);
        snprintf(line.text + used, sizeof line.text - used, "%s%.*s=%s", i > 0 ? " " : "", length,
                 name, value.text);
        name += length;
    }
    return line;
}

/* The heading, and the lines of rows that the table no longer has, match nothing. */
static void read_line(char *line) {
    const char *cells[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) {
        cells[i] = strsep(&line, ",\r\n");
    }
    const accuracy_row *const row = cells[INPUT] != NULL ? accuracy_row_named(cells[ROW]) : NULL;
    for (accuracy_form form = 0; row != NULL && form < ACCURACY_FORMS; form++) {
        if (strcmp(cells[FORM], FORM_NAMES[form]) == 0) {
            accuracy_record *const record = record_of(row, form);
            record->tried = strtoull(cells[TRIED], NULL, 10);
            record->error = strtod(cells[ERROR], NULL);
            record->fast_math_error =
                *cells[FAST_MATH_ERROR] != '\0' ? strtod(cells[FAST_MATH_ERROR], NULL) : NAN;
            snprintf(record->where.text, sizeof record->where.text, "%s", cells[WHERE]);
            snprintf(record->input.text, sizeof record->input.text, "%s", cells[INPUT]);
        }
    }
}

accuracy_record *record_of(const accuracy_row *row, accuracy_form form) {
    static accuracy_record *records;
    if (records == NULL) {
        records = calloc(accuracy_row_count() * ACCURACY_FORMS, sizeof *records);
        FILE *const file = fopen(PATH, "r");
        if (records == NULL || file == NULL) {
            err(2, "%s", PATH);
        }
        for (char line[2 * sizeof(input_text)]; fgets(line, sizeof line, file) != NULL;) {
            read_line(line);
        }
        fclose(file);
    }
    size_t index = 0;
    while (strcmp(accuracy_row_at(index)->name, row->name) != 0) {
        index++;
    }
    return &records[index * ACCURACY_FORMS + form];
}

void records_save(void) {
    output_file file;
    io_error error;
    if (!output_open(&file, PATH, &error)) {
        errx(2, "%s", error.text);
    }
    fputs("row,form,error,error with -ffast-math,inputs tried,worst on,worst input\n", file.stream);
    for (size_t i = 0; i < accuracy_row_count() * ACCURACY_FORMS; i++) {
        const accuracy_row *const row = accuracy_row_at(i / ACCURACY_FORMS);
        const accuracy_form form = (accuracy_form)(i % ACCURACY_FORMS);
        const accuracy_record *const record = record_of(row, form);
        if (record->tried > 0 && row->bounds[form] > 0) {
            fprintf(file.stream, "%s,%s,%g,", row->name, FORM_NAMES[form], record->error);
            if (!isnan(record->fast_math_error)) {
                fprintf(file.stream, "%g", record->fast_math_error);
            }
            fprintf(file.stream, ",%" PRIu64 ",%s,%s\n", record->tried, record->where.text,
                    record->input.text);
        }
    }
    if (!output_commit(&file, &error)) {
        errx(2, "%s", error.text);
    }
}

bool record_input(double *input, const accuracy_row *row, accuracy_form form) {
    const bool is_double = form == ACCURACY_DOUBLE;
    const char *const text = record_of(row, form)->input.text, *equals = text;
    for (size_t i = 0; i < draw_width(row->domain); i++) {
        equals = strchr(equals, '=');
        if (equals == NULL) {
            return false;
        }
        equals++;
        input[i] = is_double ? strtod(equals, NULL) : strtof(equals, NULL);
    }
    return strcmp(input_text_of(row->domain, input, is_double).text, text) == 0 &&
           row->domain->contains(input);
}

double record_rounded_up(double error) {
    const double step = error > 0 && isfinite(error) ? pow(10, floor(log10(error)) - 2) : 1;
    return fabs(ceil(error / step - 1e-9) * step);
}
