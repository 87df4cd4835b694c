#include "accuracy/page.h"

#include "accuracy/records.h"

#include <err.h>
#include <string.h>

json_t *accuracy_load_sweeps(void) {
    json_error_t problem;
    json_t *const sweeps = json_load_file(ACCURACY_SWEEPS, 0, &problem);
    if (sweeps == NULL) {
        errx(2, ACCURACY_SWEEPS ": %s", problem.text);
    }
    return sweeps;
}

static size_t first_with_domain(const accuracy_group *group, size_t index) {
    size_t first = 0;
    while (strcmp(group->rows[first].domain->text, group->rows[index].domain->text) != 0) {
        first++;
    }
    return first;
}

/* A group's domains are lettered in the order in which its rows first use them. */
static char domain_letter(const accuracy_group *group, size_t index) {
    char letter = 'a';
    for (size_t i = 0; i < first_with_domain(group, index); i++) {
        letter = (char)(letter + (first_with_domain(group, i) == i));
    }
    return letter;
}

static bool has_form(const accuracy_group *group, accuracy_form form) {
    bool found = false;
    for (size_t i = 0; i < group->count; i++) {
        found = found || group->rows[i].bounds[form] > 0;
    }
    return found;
}

static void write_cell(FILE *page, const accuracy_row *row, accuracy_form form,
                       const json_t *sweeps) {
    const accuracy_record *const record = record_of(row, form);
    const json_t *const swept = form != ACCURACY_DOUBLE ? json_object_get(sweeps, row->name) : NULL;
    double error = record->error;
    for (size_t i = 0; i < json_array_size(swept); i++) {
        const json_t *const worst = json_array_get(swept, i);
        const char *const backend = json_string_value(json_object_get(worst, "backend"));
        if ((strcmp(backend, "scalar") == 0) == (form == ACCURACY_SCALAR)) {
            error = fmax(error, json_number_value(json_object_get(worst, "error")));
        }
    }
    if (row->bounds[form] == 0) {
        fprintf(page, " |");
    } else if (record->tried == 0) {
        fprintf(page, " %g (not measured) |", row->bounds[form]);
    } else {
        fprintf(page, swept != NULL ? " %g (**%g**) |" : " %g (%g) |", row->bounds[form],
                record_rounded_up(error));
    }
}

static void write_group(FILE *page, const accuracy_group *group, const json_t *sweeps) {
    const char *const headings[] = {group->subject != NULL ? group->subject : "Scalar", "Vector",
                                    "Double"};
    const char *const units[] = {"ULP", "absolute", "relative"};
    fprintf(page, "\n## %s\n\n", group->title);
    if (group->note != NULL) {
        fprintf(page, "%s\n\n", group->note);
    }
    fprintf(page, "| Quantity | Domain | Error |");
    size_t columns = 3;
    for (accuracy_form form = 0; form < ACCURACY_FORMS; form++) {
        if (has_form(group, form)) {
            fprintf(page, " %s |", headings[form]);
            columns++;
        }
    }
    for (size_t i = 0; i < columns; i++) {
        fprintf(page, i == 0 ? "\n| --- |" : " --- |");
    }
    for (size_t i = 0; i < group->count; i++) {
        const accuracy_row *const row = &group->rows[i];
        fprintf(page, "\n| %s | %c | %s |", row->quantity, domain_letter(group, i),
                units[row->unit]);
        for (accuracy_form form = 0; form < ACCURACY_FORMS; form++) {
            if (has_form(group, form)) {
                write_cell(page, row, form, sweeps);
            }
        }
    }
    fprintf(page, "\n\n");
    for (size_t i = 0; i < group->count; i++) {
        if (first_with_domain(group, i) == i) {
            fprintf(page, "- Domain %c: %s.\n", domain_letter(group, i),
                    group->rows[i].domain->text);
        }
    }
}

void accuracy_write_tables(FILE *page) {
    json_t *const sweeps = accuracy_load_sweeps();
    for (const accuracy_group *const *group = accuracy_groups; *group != NULL; group++) {
        write_group(page, *group, sweeps);
    }
    json_decref(sweeps);
}
