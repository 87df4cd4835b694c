/* fogmath convert: one engine's settings as another's, or as physical units. */
#include "cli/convert.h"
#include "base/number.h"
#include "cli/cli.h"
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

static bool read_target(const cli_arguments *arguments, convert_report *report, io_error *error) {
    engine_conversion *conversion = &report->conversion;
    /* A real medium follows the exp law, but a visibility may belong to any. */
    const bool keeps_law =
        arguments->scene.given[SCENE_LAW] || engine_name_among(report->to, "visibility");
    if (!(is_physical(report->to) ? engine_convert_to_physical(conversion, keeps_law, error)
                                  : engine_setup_init(&conversion->to, report->to, error))) {
        return io_fail(error, "--to: %s, physical, visibility", error->text);
    }
    report->to = conversion->to_physical ? report->to : conversion->to.engine->name;
    const char *assignment;
    for (size_t i = 0; (assignment = cli_value_at(arguments, "to-set", i)) != NULL; i++) {
        if (!engine_setup_set(&conversion->to, assignment, error)) {
            return io_fail(error, "--to-set %s", error->text);
        }
    }
    return true;
}

static bool read_engine_source(const io_scene *given, convert_report *report, io_error *error) {
    engine_setup *from = &report->conversion.from;
    if (!engine_setup_init(from, report->from, error)) {
        return io_fail(error, "--from: %s, physical, visibility", error->text);
    }
    report->from = from->engine->name;
    io_scene scene = *given;
    scene.setting_count = 0;
    for (size_t i = 0; i < given->setting_count; i++) {
        const char *name = given->settings[i].name;
        const bool is_unmodelled = engine_setting_among(name, from->engine->unmodelled);
        if (is_unmodelled || engine_setting_among(name, from->engine->sky_setting)) {
            report->dropped[report->dropped_count++] = name;
        }
        if (!is_unmodelled) {
            scene.settings[scene.setting_count++] = given->settings[i];
        }
    }
    io_error warning;
    if (!engine_setup_set_all(from, &scene, error) ||
        !engine_setup_follow(from, &scene, &warning, error)) {
        return false;
    }
    if (warning.text[0] != '\0') {
        cli_warn("%s", warning.text);
    }
    return true;
}

static bool read_source(const cli_arguments *arguments, convert_report *report, io_error *error) {
    double visibility = NAN;
    if (!cli_number(arguments, "visibility", 1e-6, 1e9, &visibility, error)) {
        return false;
    }
    if (report->from == NULL) {
        report->from = isnan(visibility) ? "physical" : "visibility";
    }
    if (!is_physical(report->from)) {
        return isnan(visibility)
                   ? read_engine_source(&arguments->scene, report, error)
                   : io_fail(error, "--visibility is a source of its own; leave out --from");
    }
    if (arguments->scene.setting_count > 0) {
        return io_fail(error, "--set needs --from ENGINE; --to-set fixes a setting of the target");
    }
    if (isnan(visibility) && engine_name_among(report->from, "visibility")) {
        return io_fail(error, "--visibility is required by --from visibility");
    }
    return engine_convert_from_physical(&report->conversion, &arguments->scene, visibility, error);
}

static cli_status run(const cli_arguments *arguments, io_error *error) {
    const io_scene *scene = &arguments->scene;
    convert_report report = {
        .conversion = {.contrast = 0.05,
                       .height = scene->given[SCENE_HEIGHT] ? scene->height : NAN},
        .from = cli_value(arguments, "from"),
        .to = cli_value(arguments, "to")};
    if (report.to == NULL) {
        io_fail(error, "--to is required: an engine, physical or visibility");
        return CLI_BAD_INPUT;
    }
    if (scene_has_volumes(scene)) {
        cli_warn("the scene's volumes and lights are not converted");
    }
    engine_conversion *conversion = &report.conversion;
    if (!cli_number(arguments, "contrast", 1e-9, 1 - 1e-6, &conversion->contrast, error) ||
        !read_range(arguments, &conversion->range, error) ||
        !read_target(arguments, &report, error) || !read_source(arguments, &report, error) ||
        !engine_convert(conversion, error)) {
        return CLI_BAD_INPUT;
    }
    if (cli_has(arguments, "json")) {
        convert_print_json(&report);
    } else {
        convert_print_text(&report);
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
