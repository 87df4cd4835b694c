/* fogmath eval: the exact fog on one ray. */
#include "cli/cli.h"
#include "cli/volumes.h"

#include "exact/typed_ray.h"
#include "exact/typed_volumes.h"

enum { DEFAULT_DIGITS = 17, MOST_DIGITS = 10000, MOST_DIGITS_WITH_VOLUMES = 100 };

static const cli_flag flags[] = {
    {"digits", "N", "significant digits, to 10000, or 100 with volumes (default 17)", 0},
    {"json", NULL, "print one JSON object", 0},
    {0},
};

typedef struct {
    int digits;
    bool as_json;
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

/* `colors` is NULL for fog that has no colour. */
static void print_fog(style how, const typed_ray_fog *fog, const typed_volumes_colors *colors) {
    const real grey[] = {fog->optical_depth, fog->transmittance, fog->opacity};
    fputs(how.as_json ? "{\n" : "", stdout);
    print_line(how, "optical_depth", "optical depth", &grey[0], 1, false);
    print_line(how, "transmittance", "transmittance", &grey[1], 1, false);
    if (colors != NULL && (how.as_json || !colors->is_grey)) {
        print_line(how, "transmittance_rgb", "  by channel", colors->transmittance.at, 3, false);
    }
    print_line(how, "opacity", "opacity", &grey[2], 1, colors == NULL);
    if (colors != NULL) {
        print_line(how, "in_scatter", "in-scatter", colors->in_scatter.at, 3, true);
    }
    fputs(how.as_json ? "}\n" : "", stdout);
}

static bool print_volumes(style how, const io_scene *scene, const scene_fog *fog, io_error *error) {
    io_volumes volumes;
    typed_volumes_fog result;
    const bool done = cli_read_volumes(scene, &volumes, error) &&
                      typed_volumes_evaluate(scene, fog, &volumes, how.digits, &result, error);
    if (done) {
        print_fog(how, &result.grey, &result.colors);
        typed_volumes_free(&result);
    }
    volumes_free(&volumes);
    return done;
}

static cli_status run(const cli_arguments *arguments, io_error *error) {
    const io_scene *scene = &arguments->scene;
    int64_t digits = DEFAULT_DIGITS;
    scene_fog fog;
    const bool has_color = scene_has_volumes(scene) || scene->flagged[SCENE_COLOR] ||
                           scene->flagged[SCENE_COLOR_LINEAR];
    if (!cli_integer(arguments, "digits", 1, has_color ? MOST_DIGITS_WITH_VOLUMES : MOST_DIGITS,
                     &digits, error) ||
        !scene_get_fog(scene, &fog, error) || !typed_ray_validate(scene, error)) {
        return CLI_BAD_INPUT;
    }
    const style how = {(int)digits, cli_has(arguments, "json")};
    if (has_color) {
        return print_volumes(how, scene, &fog, error) ? CLI_DONE : CLI_BAD_INPUT;
    }
    typed_ray_fog result;
    typed_ray_evaluate(scene, &fog, (int32_t)digits, &result);
    print_fog(how, &result, NULL);
    typed_ray_free(&result);
    return CLI_DONE;
}

const cli_command cli_eval_command = {
    .name = "eval",
    .summary = "the fog on one ray, exactly",
    .usage = "fogmath eval FOG --height N --slope N --length N|inf\n"
             "fogmath eval FOG --eye X,Y,Z --target X,Y,Z",
    .example = "fogmath eval --density 0.02 --falloff 0.1 --height 2 --slope 0.1 --length inf",
    .flags = {flags},
    .groups = SCENE_GROUP_FOG | SCENE_GROUP_RAY | SCENE_GROUP_PLACE,
    .run = run,
};
