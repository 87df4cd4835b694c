#include "fit/findings.h"

static void add(check_findings *findings, const char *id, const char *cause, const char *fix) {
    check_finding *finding = &findings->items[findings->count++];
    *finding = (check_finding){.id = id, .fix = fix};
    snprintf(finding->cause, sizeof finding->cause, "%s", cause);
}

void check_findings_add_nan(check_findings *findings, const char *cause) {
    add(findings, "nan", cause,
        "Guard each 0/0, and start the integral from the ray's denser end so that "
        "no exp overflows, as fog_optical_depth does.");
}

void check_findings_add_mistakes(check_findings *findings, const check_hypothesis *hypothesis) {
    for (check_form form = 0; form < CHECK_FORM_COUNT; form++) {
        if (!check_assumes(hypothesis, form)) {
            continue;
        }
        const check_mistake mistake = check_mistake_of(form);
        check_finding *finding = &findings->items[findings->count];
        add(findings, mistake.id, mistake.cause, mistake.fix);
        if (form == CHECK_FORM_SCALE) {
            finding->factor = hypothesis->scale;
            snprintf(finding->cause, sizeof finding->cause,
                     "The fog has the right shape, at %.4g times the density.", hypothesis->scale);
        } else if (form >= CHECK_FORM_ENCODING && form < CHECK_FORM_SCALE) {
            snprintf(
                finding->cause, sizeof finding->cause, "The fog fits if depth is read as '%s'.",
                scene_choice_name(SCENE_DEPTH_ENCODING, (int32_t)form - CHECK_FORM_ENCODING).text);
        } else if (form >= CHECK_FORM_OTHER_FALLOFF) {
            snprintf(finding->cause, sizeof finding->cause, "%s %.3g.", mistake.cause,
                     hypothesis->setting);
        }
    }
}

void check_findings_add_unexplained(check_findings *findings, const check_hypothesis *partial,
                                    check_advice advice) {
    if (check_assumes_other_fog(partial)) {
        return; /* The other fog has that id already, and its flag is the next thing to try. */
    }
    add(findings, "unexplained",
        advice.cause != NULL  ? advice.cause
        : partial->forms != 0 ? "Some error remains that fits no known mistake."
                              : "The error fits no known mistake.",
        advice.fix);
}

void check_findings_print_verdict(FILE *out, const char *subject, bool passes,
                                  const check_findings *findings) {
    fprintf(out, "%s: %s", subject, passes ? "PASS" : "FAIL (");
    for (size_t i = 0; i < findings->count; i++) {
        fprintf(out, "%s%s", i > 0 ? ", " : "", findings->items[i].id);
    }
    fputs(passes ? "\n" : findings->count > 0 ? ")\n" : "from rounding alone)\n", out);
}

void check_findings_print(FILE *out, const check_findings *findings) {
    fputs(findings->count > 0 ? "\nFindings\n" : "", out);
    for (size_t i = 0; i < findings->count; i++) {
        const check_finding *finding = &findings->items[i];
        fprintf(out, "  %s\n    %s\n    Fix: %s\n", finding->id, finding->cause, finding->fix);
    }
}

json_t *check_findings_json(const check_findings *findings) {
    json_t *list = json_array();
    for (size_t i = 0; i < findings->count; i++) {
        const check_finding *finding = &findings->items[i];
        json_t *item = json_pack("{s:s, s:s, s:s}", "id", finding->id, "cause", finding->cause,
                                 "fix", finding->fix);
        if (finding->factor > 0) {
            json_object_set_new(item, "factor", json_real(finding->factor));
        }
        json_array_append_new(list, item);
    }
    return list;
}
