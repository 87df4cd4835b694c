/* fogmath eval: the exact fog on one ray. */
#include "cli/cli.h"

#include "check/typed_ray.h"

enum { DEFAULT_DIGITS = 17, MOST_DIGITS = 10000 };

static const cli_flag flags[] = {
    {"digits", "N", "significant digits, from 1 to 10000 (default 17)", 0},
    {"json", NULL, "print one JSON object", 0},
    {0},
};

/* Jansson holds only doubles, and these numbers may have many more digits. */
static void print_member(const char *key, mpfr_srcptr value, int digits, const char *ending) {
    const char *quote = mpfr_inf_p(value) ? "\"" : "";
    mpfr_printf("  \"%s\": %s%.*Rg%s%s\n", key, quote, digits, value, quote, ending);
}

static void print_fog(const typed_ray_fog *fog, int digits, bool as_json) {
    if (as_json) {
        puts("{");
        print_member("optical_depth", fog->optical_depth, digits, ",");
        print_member("transmittance", fog->transmittance, digits, ",");
        print_member("opacity", fog->opacity, digits, "");
        puts("}");
    } else {
        mpfr_printf("optical depth  %.*Rg\ntransmittance  %.*Rg\nopacity        %.*Rg\n", digits,
                    fog->optical_depth, digits, fog->transmittance, digits, fog->opacity);
    }
}

static cli_status run(const cli_arguments *arguments, io_error *error) {
    const io_scene *scene = &arguments->scene;
    int64_t digits = DEFAULT_DIGITS;
    scene_fog fog;
    if (!cli_integer(arguments, "digits", 1, MOST_DIGITS, &digits, error) ||
        !scene_get_fog(scene, &fog, error) || !typed_ray_validate(scene, error)) {
        return CLI_BAD_INPUT;
    }
    typed_ray_fog result;
    typed_ray_evaluate(scene, &fog, (int32_t)digits, &result);
    print_fog(&result, (int)digits, cli_has(arguments, "json"));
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
