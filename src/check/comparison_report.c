/* The result of a check on a frame, for people and for programs. */
#include "base/json.h"
#include "check/comparison.h"
#include "check/report.h"

static double share_of(const check_comparison *comparison, size_t count) {
    return (double)count / (double)comparison->count;
}

static check_pixel worst_of(const check_comparison *comparison) {
    return check_comparison_pixel(comparison->capture, &CHECK_NO_MISTAKE, comparison->worst);
}

static check_command command_of(const check_comparison *comparison) {
    const check_capture *capture = comparison->capture;
    const check_pixel worst = worst_of(comparison);
    if (capture->on_black == NULL || capture->engine != NULL) {
        return check_medium_command(&worst.medium, worst.ray);
    }
    const size_t width = (size_t)capture->clear->width;
    fog_ray ray = fog_pass_ray(&capture->pass, comparison->worst % width, comparison->worst / width,
                               capture->depth->pixels[comparison->worst]);
    const double *anchor = capture->scene->anchor;
    ray.origin = (fog_vec3){(float)(ray.origin.x + anchor[0]), (float)(ray.origin.y + anchor[1]),
                            (float)(ray.origin.z + anchor[2])};
    return check_scene_command(capture->scene, ray);
}

void check_comparison_print(FILE *out, const char *subject, const check_comparison *comparison,
                            const check_findings *findings) {
    const check_capture *capture = comparison->capture;
    const size_t width = (size_t)capture->clear->width;
    check_findings_print_verdict(out, subject, check_comparison_passes(comparison), findings);
    check_findings_print(out, findings);

    fprintf(out, "\n%-24s%-15s%s\n", "Error", "linear colour", "8-bit codes");
    fprintf(out, "  %-22s%-15.3g%.1f\n", "maximum", comparison->max_error,
            comparison->max_code_error);
    fprintf(out, "  %-22s%-15.3g%.1f\n", "typical (mean)", comparison->mean_error,
            comparison->mean_code_error);
    fprintf(out, "\nShare of pixels\n  off by over %-10.2g%.3g%%\n", capture->tolerance,
            100 * share_of(comparison, comparison->wrong_count));
    fprintf(out, "  %-22s%.3g%%\n", "NaN", 100 * share_of(comparison, comparison->nan_count));
    fprintf(out, "  %-22s%.3g%% (not counted above)\n", "silhouettes",
            100 * share_of(comparison, comparison->excused_count));

    const check_pixel worst = worst_of(comparison);
    fprintf(out, "\nWorst pixel: column %zu, row %zu from the top, is %.4g,%.4g,%.4g",
            comparison->worst % width, comparison->worst / width, worst.observed[0],
            worst.observed[1], worst.observed[2]);
    fprintf(out, " and should be %.4g,%.4g,%.4g\n  %s\n", worst.expected[0], worst.expected[1],
            worst.expected[2], command_of(comparison).text);

    fprintf(out, "\nChecked\n  Reference  %s%s%s\n", capture->reference,
            check_distance_words(capture->medium.distance),
            capture->engine != NULL                 ? ""
            : capture->look == FOG_BLEND_SPACE_SRGB ? ", blended in sRGB"
                                                    : ", blended in linear light");
    if (capture->has_open_color) {
        fprintf(out, "  Colour     %.3g,%.3g,%.3g, as measured\n", capture->color.c[0],
                capture->color.c[1], capture->color.c[2]);
    }
    fprintf(out, "  Pixels     %zu x %d\n", width, capture->clear->height);
    if (!comparison->excuses_edges) {
        fputs("  Note       Nearly every pixel is on a silhouette, so all of them are counted.\n",
              out);
    }
}

static json_t *color_json(const double color[3]) {
    return json_pack("[ooo]", io_json_number(color[0]), io_json_number(color[1]),
                     io_json_number(color[2]));
}

static json_t *worst_json(const check_comparison *comparison) {
    const size_t width = (size_t)comparison->capture->clear->width;
    const check_pixel worst = worst_of(comparison);
    const check_sample sample = {.ray = worst.ray, .medium = worst.medium};
    json_t *object = check_sample_json(&sample);
    json_object_set_new(object, "command", io_json_text(command_of(comparison).text));
    json_object_set_new(object, "x", json_integer((json_int_t)(comparison->worst % width)));
    json_object_set_new(object, "y", json_integer((json_int_t)(comparison->worst / width)));
    json_object_set_new(object, "color", color_json(worst.observed));
    json_object_set_new(object, "exact_color", color_json(worst.expected));
    return object;
}

json_t *check_comparison_json(const char *subject, const check_comparison *comparison,
                              const check_findings *findings) {
    return json_pack("{s:o, s:s+, s:b, s:I, s:o, s:o, s:o, s:f, s:f, s:f, s:f, s:f, s:I, s:o, s:o}",
                     "subject", io_json_text(subject), "reference", comparison->capture->reference,
                     check_distance_words(comparison->capture->medium.distance), "passed",
                     check_comparison_passes(comparison), "count", (json_int_t)comparison->count,
                     "tolerance", io_json_number(comparison->capture->tolerance), "max_error",
                     io_json_number(comparison->max_error), "mean_error",
                     io_json_number(comparison->mean_error), "max_error_codes",
                     comparison->max_code_error, "mean_error_codes", comparison->mean_code_error,
                     "wrong_share", share_of(comparison, comparison->wrong_count), "nan_share",
                     share_of(comparison, comparison->nan_count), "silhouette_share",
                     share_of(comparison, comparison->excused_count), "nan_count",
                     (json_int_t)comparison->nan_count, "worst", worst_json(comparison), "findings",
                     check_findings_json(findings));
}
