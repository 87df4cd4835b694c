/* fogmath eval: the exact fog on one ray. */
#include "cli/cli.h"

#include "exact/typed_ray.h"

#include <math.h>

enum { DEFAULT_DIGITS = 17, SLOW_DIGITS = 7, MOST_DIGITS = 10000, MOST_DIGITS_WITH_VOLUMES = 100 };

static const cli_flag flags[] = {
    {"digits", "N", "significant digits (default 17, or 7 with soft shadows)", 0},
    {"json", NULL, "print one JSON object", 0},
    {0},
};

typedef struct {
    int digits;
    bool as_json, in_color;
} style;

/* One line of one or three numbers. Jansson holds only doubles, and these may have more digits. */
static void print_line(style how, const char *key, const char *label, const real *values,
                       size_t count, bool is_last) {
    if (how.as_json) {
        printf("  \"%s\": %s", key, count > 1 ? "[" : "");
    } else {
        printf("%-15s", label);
    }
    for (size_t i = 0; i < count; i++) {
        const char *quote = how.as_json && mpfr_inf_p(values[i]) ? "\"" : "";
        mpfr_printf("%s%s%.*Rg%s", i > 0 ? ", " : "", quote, how.digits, values[i], quote);
    }
    printf("%s%s\n", how.as_json && count > 1 ? "]" : "", how.as_json && !is_last ? "," : "");
}

static void print_fog(style how, const typed_ray_fog *fog) {
    fputs(how.as_json ? "{\n" : "", stdout);
    print_line(how, "optical_depth", "optical depth", &fog->optical_depth, 1, false);
    print_line(how, "transmittance", "transmittance", &fog->transmittance, 1, false);
    if (how.in_color && (how.as_json || !fog->is_grey)) {
        print_line(how, "transmittance_rgb", "  by channel", fog->transmittance_rgb.at, 3, false);
    }
    print_line(how, "opacity", "opacity", &fog->opacity, 1, !how.in_color);
    if (how.in_color) {
        print_line(how, "in_scatter", "in-scatter", fog->in_scatter.at, 3, true);
    }
    fputs(how.as_json ? "}\n" : "", stdout);
}

static cli_status run(const cli_arguments *arguments, io_error *error) {
    const io_scene *scene = &arguments->scene;
    int64_t digits = typed_ray_is_slow(scene) ? SLOW_DIGITS : DEFAULT_DIGITS;
    const bool in_color = scene_has_volumes(scene) || scene->flagged[SCENE_COLOR] ||
                          scene->flagged[SCENE_COLOR_LINEAR];
    const bool is_integrated = in_color || isfinite(scene->planet_radius);
    if (!cli_integer(arguments, "digits", 1, is_integrated ? MOST_DIGITS_WITH_VOLUMES : MOST_DIGITS,
                     &digits, error)) {
        return CLI_BAD_INPUT;
    }
    typed_ray_fog fog;
    const bool done = typed_ray_evaluate(scene, (int32_t)digits, in_color, &fog, error);
    if (done) {
        print_fog((style){(int)digits, cli_has(arguments, "json"), in_color}, &fog);
    }
    real_close(&fog.pool);
    return done ? CLI_DONE : CLI_BAD_INPUT;
}

const cli_command cli_eval_command = {
    .name = "eval",
    .summary = "the fog on one ray, exactly",
    .usage = "fogmath eval FOG --height N --slope N --length N|inf\n"
             "fogmath eval FOG --eye X,Y,Z --target X,Y,Z",
    .example = "fogmath eval --density 0.02 --falloff 0.1 --height 2 --slope 0.1 --length inf",
    .flags = {flags},
    .groups = SCENE_GROUP_FOG | SCENE_GROUP_PLANET | SCENE_GROUP_RAY | SCENE_GROUP_PLACE |
              SCENE_GROUP_FILE,
    .run = run,
};
