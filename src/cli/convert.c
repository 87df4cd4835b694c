/* fogmath convert: one engine's settings as another's, or as physical units. */
#include "convert/convert.h"
#include "base/json.h"
#include "cli/cli.h"
#include "cli/subject.h"
#include "engines/names.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const cli_flag flags[] = {
    {"from", "ENGINE|physical|visibility", "what the settings are for (default: physical)", 0},
    {"to", "ENGINE|physical|visibility", "what to express them as", 0},
    {"to-set", "NAME=VALUE", "fix one of the target's settings", 0},
    {"visibility", "METRES", "the distance at which a level view falls to --contrast", 0},
    {"contrast", "N", "the contrast that visibility is stated at (default: 0.05)", 0},
    {"range", "NAME=LO:HI", "the height or length, in metres, to fit and compare over", 0},
    {"json", NULL, "print one JSON object", 0},
    {0},
};

static bool is_physical(const char *name) {
    return engine_name_among(name, "physical visibility");
}

static bool read_bounds(const char *text, double *low, double *high, io_error *error) {
    return number_parse_range(text, low, high, error) &&
           ((*low <= *high && fmax(-*low, *high) <= 1e9) ||
            io_fail(error, "'%s' must run upward, within 1e9 of 0", text));
}

static bool read_range(const cli_arguments *arguments, engine_range *range, io_error *error) {
    *range = (engine_range){NAN, NAN, NAN, NAN};
    const char *text;
    for (size_t i = 0; (text = cli_value_at(arguments, "range", i)) != NULL; i++) {
        const bool is_height = engine_name_among(text, "height");
        const char *equals = strchr(text, '=');
        if (equals == NULL || (!is_height && !engine_name_among(text, "length distance"))) {
            return io_fail(error, "--range takes height=LO:HI or length=LO:HI, not '%s'", text);
        }
        if (!read_bounds(equals + 1, is_height ? &range->lowest : &range->nearest,
                         is_height ? &range->highest : &range->farthest, error)) {
            return io_fail(error, "--range: %s", error->text);
        }
    }
    return true;
}

static bool read_target(const cli_arguments *arguments, engine_conversion *conversion,
                        io_error *error) {
    /* A real medium follows the exp law, but a visibility may belong to any. */
    const bool keeps_law =
        arguments->scene.given[SCENE_LAW] || engine_name_among(conversion->to_name, "visibility");
    if (!(is_physical(conversion->to_name)
              ? engine_convert_to_physical(conversion, keeps_law, error)
              : engine_setup_init(&conversion->to, conversion->to_name, error))) {
        return io_fail(error, "--to: %s, physical, visibility", error->text);
    }
    conversion->to_name =
        conversion->to_physical ? conversion->to_name : conversion->to.engine->name;
    return cli_read_to_set(arguments, &conversion->to, error);
}

static bool read_source(const cli_arguments *arguments, engine_conversion *conversion,
                        io_error *error) {
    double visibility = NAN;
    if (!cli_number(arguments, "visibility", 1e-6, 1e9, &visibility, error)) {
        return false;
    }
    if (conversion->from_name == NULL) {
        conversion->from_name = isnan(visibility) ? "physical" : "visibility";
    }
    if (!is_physical(conversion->from_name)) {
        return isnan(visibility)
                   ? engine_convert_from_engine(conversion, &arguments->scene, error)
                   : io_fail(error, "--visibility is a source of its own; leave out --from");
    }
    if (arguments->scene.setting_count > 0) {
        return io_fail(error, "--set needs --from ENGINE; --to-set fixes a setting of the target");
    }
    if (isnan(visibility) && engine_name_among(conversion->from_name, "visibility")) {
        return io_fail(error, "--visibility is required by --from visibility");
    }
    return engine_convert_from_physical(conversion, &arguments->scene, visibility, error);
}

static cli_status run(const cli_arguments *arguments, io_error *error) {
    const io_scene *scene = &arguments->scene;
    engine_conversion conversion = {.from_name = cli_value(arguments, "from"),
                                    .to_name = cli_value(arguments, "to"),
                                    .contrast = 0.05,
                                    .height = scene->given[SCENE_HEIGHT] ? scene->height : NAN};
    if (conversion.to_name == NULL) {
        io_fail(error, "--to is required: an engine, physical or visibility");
        return CLI_BAD_INPUT;
    }
    if (!cli_number(arguments, "contrast", 1e-9, 1 - 1e-6, &conversion.contrast, error) ||
        !read_range(arguments, &conversion.range, error) ||
        !read_target(arguments, &conversion, error) ||
        !read_source(arguments, &conversion, error) || !engine_convert(&conversion, error)) {
        return CLI_BAD_INPUT;
    }
    if (cli_has(arguments, "json")) {
        io_json_print(stdout, engine_conversion_json(&conversion));
    } else {
        engine_conversion_print(&conversion);
    }
    return CLI_DONE;
}

const cli_command cli_convert_command = {
    .name = "convert",
    .summary = "carry fog settings between engines, physical units and visibility",
    .usage = "fogmath convert --from ENGINE [--set NAME=VALUE]... --to ENGINE|physical|visibility\n"
             "fogmath convert --density N [--falloff N] --to ENGINE|visibility\n"
             "fogmath convert --visibility METRES [--contrast N] --to ENGINE|physical",
    .example = "fogmath convert --from unreal --set FogDensity=0.05 --to filament\n"
               "fogmath convert --visibility 300 --to godot",
    .flags = {flags},
    .groups = SCENE_GROUP_FOG | SCENE_GROUP_LOOK | SCENE_GROUP_RAY | SCENE_GROUP_ENGINE,
    .run = run,
};
