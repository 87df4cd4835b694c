#include "fit/findings.h"

#include <stdarg.h>
#include <string.h>

check_finding check_finding_of(const char *id, const char *fix, const char *cause, ...) {
    check_finding finding = {.id = id};
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(finding.cause, sizeof finding.cause, cause, arguments);
    va_end(arguments);
    snprintf(finding.fix, sizeof finding.fix, "%s", fix);
    return finding;
}

check_finding check_finding_nan(const char *cause) {
    return check_finding_of(
        "nan",
        "Guard each 0/0, and start the integral from the ray's denser end so that "
        "no exp overflows, as fog_optical_depth does.",
        "%s", cause);
}

check_finding check_finding_out_of_range(void) {
    return check_finding_of(
        "out-of-range",
        "Clamp density at 0, and multiply each step's exp(-optical depth) into the transmittance.",
        "Transmittance leaves 0 to 1, as it does from negative density or from a sum of steps.");
}

static void print_number(FILE *out, const check_hypothesis *hypothesis, check_form form,
                         double number) {
    if (form == CHECK_FORM_ENCODING) {
        fputs(scene_choice_name(SCENE_DEPTH_ENCODING, (int32_t)number).text, out);
    } else if (form == CHECK_FORM_TONE) {
        fputs(fit_look_curves(fit_look_at((int32_t)number)).text, out);
    } else if (form == CHECK_FORM_COLOR) {
        const double *c = hypothesis->color.c;
        fprintf(out, "#%02x%02x%02x, or %.3g,%.3g,%.3g in linear light",
                fog_srgb8_encode((float)c[0]), fog_srgb8_encode((float)c[1]),
                fog_srgb8_encode((float)c[2]), c[0], c[1], c[2]);
    } else {
        fprintf(out, "%.*g", form == CHECK_FORM_SCALE || fabs(number) >= 999 ? 4 : 3, number);
    }
}

static void fill_in(char *text, size_t size, const char *pattern,
                    const check_hypothesis *hypothesis, const check_term *term) {
    FILE *out = fmemopen(text, size, "w");
    for (const double *number = term->numbers; *pattern != '\0'; pattern++) {
        if (*pattern == '#') {
            print_number(out, hypothesis, term->form, *number++);
        } else {
            fputc(*pattern, out);
        }
    }
    fclose(out);
}

check_finding check_finding_of_term(const check_hypothesis *hypothesis, int32_t index) {
    const check_term *term = &hypothesis->terms[index];
    const check_mistake *mistake = &check_mistakes[term->form];
    check_finding finding = {.id = mistake->id,
                             .factor = term->form == CHECK_FORM_SCALE ? term->numbers[0] : 0};
    fill_in(finding.cause, sizeof finding.cause, mistake->cause, hypothesis, term);
    fill_in(finding.fix, sizeof finding.fix, mistake->fix, hypothesis, term);
    return finding;
}

void check_findings_add(check_findings *findings, check_finding finding) {
    for (size_t i = 0; i < findings->count; i++) {
        if (strcmp(findings->items[i].id, finding.id) == 0) {
            return;
        }
    }
    if (findings->count < sizeof findings->items / sizeof findings->items[0]) {
        findings->items[findings->count++] = finding;
    }
}

static const char *id_at(const check_hypothesis *hypothesis, int32_t index) {
    return check_mistakes[hypothesis->terms[index].form].id;
}

/* Another mistake of a rival that the best hypothesis does not have. */
static const char *partner_of(const check_hypothesis *rival, int32_t index,
                              const check_hypothesis *best) {
    for (int32_t i = 0; i < rival->count; i++) {
        if (i != index && !check_assumes(best, rival->terms[i].form)) {
            return id_at(rival, i);
        }
    }
    return NULL;
}

/* The first mistake of the best hypothesis that a rival does without, or else its last. */
static int32_t replaced_by(const check_hypothesis *rival, const check_hypothesis *best) {
    int32_t replaced = 0;
    while (replaced + 1 < best->count && check_names(rival, id_at(best, replaced))) {
        replaced++;
    }
    return replaced;
}

static void add_rival(check_findings *findings, const check_evidence *evidence,
                      const check_hypothesis *best, const check_hypothesis *rival) {
    const check_input input = check_input_that_tells(evidence, best, rival);
    for (int32_t i = 0; i < rival->count; i++) {
        check_finding finding = check_finding_of_term(rival, i);
        finding.with = partner_of(rival, i, best);
        finding.instead_of = id_at(best, replaced_by(rival, best));
        snprintf(finding.test, sizeof finding.test, "Check again with another %s.",
                 input < CHECK_INPUT_COUNT ? number_format_choice(CHECK_INPUTS, (int32_t)input).text
                                           : "law, or with other planes");
        if (!check_names(best, finding.id)) {
            check_findings_add(findings, finding);
        }
    }
}

/* Each rival follows the mistake that it would replace. */
void check_findings_add_explanation(check_findings *findings, const check_evidence *evidence,
                                    const check_explanation *explanation) {
    const check_hypothesis *best = &explanation->best;
    for (int32_t i = 0; i < best->count; i++) {
        check_findings_add(findings, check_finding_of_term(best, i));
        for (size_t j = 0; j < explanation->rival_count; j++) {
            if (replaced_by(&explanation->rivals[j], best) == i) {
                add_rival(findings, evidence, best, &explanation->rivals[j]);
            }
        }
    }
}

void check_findings_print_verdict(FILE *out, const char *subject, bool passes,
                                  const check_findings *findings) {
    fprintf(out, "%s: %s", subject,
            !passes               ? "FAIL ("
            : findings->count > 0 ? "PASS (warning: "
                                  : "PASS");
    for (size_t i = 0; i < findings->count; i++) {
        const char *const with = findings->items[i].with;
        fprintf(out, "%s%s",
                i == 0                                                         ? ""
                : with != NULL && strcmp(with, findings->items[i - 1].id) == 0 ? " with "
                : findings->items[i].instead_of != NULL                        ? " or "
                                                                               : ", ",
                findings->items[i].id);
    }
    fputs(findings->count > 0 ? ")\n" : passes ? "\n" : "from rounding alone)\n", out);
}

void check_findings_print(FILE *out, const check_findings *findings) {
    for (size_t i = 0; i < findings->count; i++) {
        const check_finding *finding = &findings->items[i];
        fprintf(out, "\n  %s%s", finding->id, finding->is_warning ? " (a warning)" : "");
        if (finding->instead_of != NULL) {
            fprintf(out, ", which%s%s gives the same answers as %s",
                    finding->with != NULL ? " with " : "",
                    finding->with != NULL ? finding->with : "", finding->instead_of);
        }
        fprintf(out, "\n    %s\n    Fix: %s\n", finding->cause, finding->fix);
        if (finding->instead_of != NULL) {
            fprintf(out, "    To tell them apart: %s\n", finding->test);
        }
    }
}

json_t *check_findings_json(const check_findings *findings) {
    json_t *list = json_array();
    for (size_t i = 0; i < findings->count; i++) {
        const check_finding *finding = &findings->items[i];
        json_t *item = json_pack("{s:s, s:s, s:s, s:s*, s:s*, s:s*, s:o*}", "id", finding->id,
                                 "cause", finding->cause, "fix", finding->fix, "instead_of",
                                 finding->instead_of, "with", finding->with, "test",
                                 finding->instead_of != NULL ? finding->test : NULL, "warning",
                                 finding->is_warning ? json_true() : NULL);
        if (finding->factor > 0) {
            json_object_set_new(item, "factor", json_real(finding->factor));
        }
        json_array_append_new(list, item);
    }
    return list;
}
