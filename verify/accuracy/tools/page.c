/* Measures every row and prints the tables of docs/accuracy.md. Fails if a bound is broken. */
#include "accuracy/draw.h"
#include "accuracy/measure.h"
#include "base/number.h"
#include "base/progress.h"

#include <err.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* The worst that one form of one row did, on any target. */
typedef struct {
    const accuracy_target *where; /* NULL if it was not measured */
    measure_case worst;
    uint64_t fewest_samples;
    bool is_swept;
} finding;

typedef struct {
    finding plain[ACCURACY_FORMS], fast_math[ACCURACY_FORMS];
} row_findings;

static const char *const FORM_NAMES[ACCURACY_FORMS] = {"scalar", "vector", "double"};

static const char *unit_of(const accuracy_row *row) {
    return row->unit == ACCURACY_ULP ? " ULP" : row->unit == ACCURACY_RELATIVE ? " relative" : "";
}

/* Three digits, rounded up, so that a figure on the page is never better than what was measured. */
static double rounded_up(double error) {
    const double step = error > 0 && isfinite(error) ? pow(10, floor(log10(error)) - 2) : 1;
    return ceil(error / step - 1e-9) * step;
}

static void keep_worse(finding *held, const accuracy_target *where, const measure_case *found) {
    if (held->where == NULL || found->error > held->worst.error) {
        held->where = where;
        held->worst = *found;
    }
}

/* Adds a stored sweep's worst case. Returns false if this build cannot reproduce it. */
static bool add_sweep(row_findings *findings, const accuracy_row *row, const json_t *stored) {
    const char *const backend = json_string_value(json_object_get(stored, "backend"));
    const size_t width = draw_width(row->domain);
    measure_case found = {0};
    for (size_t i = 0; i < width; i++) {
        const char *const text =
            json_string_value(json_array_get(json_object_get(stored, "worst"), i));
        if (text == NULL || backend == NULL) {
            errx(2, "the stored sweep of %s is damaged", row->name);
        }
        found.input[i] = strtof(text, NULL);
    }
    for (const accuracy_target *where = targets; where->build->name == NULL; where++) {
        if (strcmp(where->backend, backend) == 0 &&
            target_evaluate(where, row->call, &found.result, found.input, width, 1)) {
            found.error = measure_error(row, found.input, found.result, false);
            keep_worse(&findings->plain[where->form], where, &found);
            findings->plain[where->form].is_swept = true;
            return fabs(found.error - json_number_value(json_object_get(stored, "error"))) < 1e-9;
        }
    }
    return false;
}

/* A row whose sweeps are out of date is dropped from `swept`, and counts as sampled. */
static row_findings find(const accuracy_row *row, double effort, json_t *swept, bool *was_run) {
    measurement results[TARGET_COUNT];
    measure_row(results, row, effort);
    row_findings findings = {0};
    for (size_t i = 0; i < TARGET_COUNT; i++) {
        if (results[i].count > 0) {
            finding *const held =
                (targets[i].build->has_fast_math ? findings.fast_math : findings.plain) +
                targets[i].form;
            held->fewest_samples = held->where == NULL || results[i].count < held->fewest_samples
                                       ? results[i].count
                                       : held->fewest_samples;
            keep_worse(held, &targets[i], &results[i].worst);
            was_run[i] = true;
        }
    }
    const json_t *const stored = json_object_get(swept, row->name);
    for (size_t i = 0; i < json_array_size(stored); i++) {
        if (!add_sweep(&findings, row, json_array_get(stored, i))) {
            warnx("this build does not reproduce the sweep of %s, so it is shown as sampled; run "
                  "`make exhaustive`",
                  row->name);
            findings.plain[ACCURACY_SCALAR].is_swept = findings.plain[ACCURACY_VECTOR].is_swept =
                false;
            json_object_del(swept, row->name);
            break;
        }
    }
    return findings;
}

static size_t count_broken(const accuracy_row *row, const finding *forms) {
    size_t broken = 0;
    for (const finding *f = forms; f < forms + ACCURACY_FORMS; f++) {
        if (f->where != NULL && f->worst.error > measure_bound(row, f->where)) {
            warnx("%s breaks its bound on %s; see `make accuracy-report`", row->name,
                  target_name_of(f->where).text);
            broken++;
        }
    }
    return broken;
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

static void print_bounds(const accuracy_group *group, const accuracy_row *row,
                         const row_findings *findings) {
    bool is_first = true;
    for (size_t form = 0; form < ACCURACY_FORMS; form++) {
        const finding *const f = &findings->plain[form], *const fast = &findings->fast_math[form];
        if (row->bounds[form] == 0) {
            continue;
        }
        printf(is_first ? "| %s | %c " : "| | ", row->quantity,
               domain_letter(group, (size_t)(row - group->rows)));
        printf("| %s | %g%s | ", row->call != NULL ? FORM_NAMES[form] : group->subject,
               row->bounds[form], unit_of(row));
        is_first = false;
        if (f->where == NULL) {
            printf("| skipped | |\n");
            continue;
        }
        printf("%g | ", rounded_up(f->worst.error));
        printf(f->is_swept ? "[exhaustive](#exhaustive-sweeps) | " : "%" PRIu64 " sampled | ",
               f->fewest_samples);
        printf(fast->where != NULL ? "%g |\n" : "|\n", rounded_up(fast->worst.error));
    }
}

static void print_worst_inputs(const accuracy_group *group, const accuracy_row *row,
                               const row_findings *findings) {
    for (const finding *f = findings->plain; f < findings->plain + ACCURACY_FORMS; f++) {
        if (f->where != NULL) {
            printf("| %s | %s | `", row->quantity,
                   row->call != NULL ? target_name_of(f->where).text : group->subject);
            fputs(measure_input_text(row->domain, f->worst.input, f->where->form == ACCURACY_DOUBLE)
                      .text,
                  stdout);
            printf("` |\n");
        }
    }
}

static void print_group(const accuracy_group *group, const row_findings *findings) {
    printf("\n## %s\n\n", group->title);
    if (group->note != NULL) {
        printf("%s\n\n", group->note);
    }
    printf("| Quantity | Domain | Form | Bound | Measured | Inputs | With `-ffast-math` |\n| --- | "
           "--- | --- | --- | --- | --- | --- |\n");
    for (size_t i = 0; i < group->count; i++) {
        print_bounds(group, &group->rows[i], &findings[i]);
    }
    printf("\n");
    for (size_t i = 0; i < group->count; i++) {
        if (first_with_domain(group, i) == i) {
            printf("- Domain %c: %s.\n", domain_letter(group, i), group->rows[i].domain->text);
        }
    }
    printf("\n<details><summary>Worst inputs</summary>\n\n| Quantity | On | Input |\n| --- | --- | "
           "--- |\n");
    for (size_t i = 0; i < group->count; i++) {
        print_worst_inputs(group, &group->rows[i], &findings[i]);
    }
    printf("\n</details>\n");
}

/* A sweep's back ends are stored one after another, the scalar one first. */
static void print_sweeps(const json_t *swept) {
    printf("\n## Exhaustive sweeps\n\n| Quantity | Inputs | Largest error |\n| --- | --- | --- |");
    for (size_t r = 0; r < accuracy_row_count(); r++) {
        const accuracy_row *const row = accuracy_row_at(r);
        const json_t *const cases = json_object_get(swept, row->name);
        for (size_t i = 0; i < json_array_size(cases); i++) {
            const json_t *const stored = json_array_get(cases, i);
            const char *const backend = json_string_value(json_object_get(stored, "backend"));
            if (strcmp(backend, "scalar") == 0) {
                printf("\n| %s | %s | ", row->quantity,
                       json_string_value(json_object_get(stored, "inputs")));
            } else {
                printf(", ");
            }
            printf("%s %g", backend,
                   rounded_up(json_number_value(json_object_get(stored, "error"))));
        }
    }
    printf("\n");
}

static void print_builds(const bool *was_run, double effort) {
    printf("\n## Builds measured\n\n| Name | Build | Back ends |\n| --- | --- | --- |");
    for (size_t i = 0; i < TARGET_COUNT; i++) {
        const target_build *const build = targets[i].build;
        if (i == 0 || build != targets[i - 1].build) {
            printf("\n| %s | %s | ", build->name != NULL ? build->name : "plain", build->text);
        } else {
            printf(", ");
        }
        printf(was_run[i] ? "%s" : "%s skipped (not on this processor)", targets[i].backend);
    }
    printf(
        "\n\nMeasured by `make accuracy EFFORT=%g`; the first build's compiler was version %s.\n",
        effort, __VERSION__);
}

int main(int argc, char **argv) {
    double effort;
    io_error error;
    if (argc != 3 || !number_parse(argv[1], &effort, &error) || effort < 1 || effort > 1000) {
        errx(2, "usage: page EFFORT SWEEPS.json, where the effort is 1 to 1000");
    }
    json_error_t problem;
    json_t *const swept = json_load_file(argv[2], 0, &problem);
    if (swept == NULL) {
        errx(2, "%s: %s", argv[2], problem.text);
    }
    row_findings *const findings = calloc(accuracy_row_count(), sizeof *findings);
    if (findings == NULL) {
        errx(2, "out of memory");
    }
    bool was_run[TARGET_COUNT] = {false};
    size_t broken = 0;
    progress meter = progress_start("measuring");
    for (size_t i = 0; i < accuracy_row_count(); i++) {
        const accuracy_row *const row = accuracy_row_at(i);
        findings[i] = find(row, effort, swept, was_run);
        broken += count_broken(row, findings[i].plain) + count_broken(row, findings[i].fast_math);
        progress_update(&meter, (double)(i + 1) / (double)accuracy_row_count());
    }
    progress_finish(&meter);

    size_t first = 0;
    for (const accuracy_group *const *group = accuracy_groups; *group != NULL; group++) {
        print_group(*group, findings + first);
        first += (*group)->count;
    }
    print_sweeps(swept);
    print_builds(was_run, effort);
    free(findings);
    json_decref(swept);
    return broken > 0;
}
