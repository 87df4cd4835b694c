/* fogmath check: how wrong some fog is, where, and why. */
#include "base/json.h"
#include "check/recording.h"
#include "check/run.h"
#include "cli/check_volumetric.h"
#include "cli/frame_flags.h"
#include "cli/subject.h"
#include "engines/list.h"

#include <stdlib.h>

static const cli_flag check_flags[] = {
    {"tolerance", "ERROR", "the largest error that passes (default 1/255)", 0},
    {"rays", "COUNT", "how many rays to sweep (default 100000) or to emit (default 2000)", 0},
    {"seed", "N", "choose other rays (default 1)", 0},
    {"list", NULL, "show the known engines, or the one named, with their settings", 0},
    {"emit-samples", NULL, "write rays for you to answer, as the CSV that --samples reads", 0},
    {"output", "FILE", "where emitted samples (default: standard output) or a heat map go", 'o'},
    {"json", NULL, "print one JSON object", 0},
    {0},
};

static bool refuse_two_tasks(const cli_arguments *arguments, io_error *error) {
    static const char *const tasks[] = {"c",       "glsl",  "hlsl",         "wgsl", "gdshader",
                                        "samples", "frame", "emit-samples", "list"};
    const char *first = NULL;
    for (size_t i = 0; i < sizeof tasks / sizeof tasks[0]; i++) {
        if (cli_value_at(arguments, tasks[i], 1) != NULL) {
            return io_fail(error, "--%s is given twice; check one thing at a time", tasks[i]);
        }
        if (cli_has(arguments, tasks[i]) && first != NULL) {
            return io_fail(error, "--%s and --%s cannot be used together", first, tasks[i]);
        }
        first = cli_has(arguments, tasks[i]) ? tasks[i] : first;
    }
    if (first != NULL && arguments->operand_count > 0 && !cli_has(arguments, "list") &&
        !cli_has(arguments, "frame")) {
        return io_fail(error, "'%s' and --%s cannot be used together%s", arguments->operands[0],
                       first, cli_has(arguments, "emit-samples") ? "; name the file with -o" : "");
    }
    if (cli_has(arguments, "output") && !cli_has(arguments, "frame") &&
        !cli_has(arguments, "emit-samples")) {
        return io_fail(error, "--output needs --frame or --emit-samples");
    }
    return first != NULL || arguments->operand_count > 0 ||
           io_fail(error, "nothing to check: name an engine (see --list), or give --c, --glsl, "
                          "--hlsl, --wgsl, --gdshader, --samples or --frame");
}

/* Rays have no pixels, and a frame's rays come from its camera. Code may be shown a projection. */
static void warn_of_idle_flags(const check_request *request) {
    const bool has_frame = request->fogged != NULL;
    const bool has_code = request->choice_count > 0 && request->choices[0].kind == CHECK_OF_CODE;
    for (scene_key key = 0; key < SCENE_KEY_COUNT; key++) {
        const bool is_for_frames = key == SCENE_SKY || key == SCENE_BLEND || key == SCENE_TARGET ||
                                   (key >= SCENE_VIEW && key <= SCENE_DEPTH_SCALE);
        const bool is_for_code =
            key == SCENE_BLEND || key == SCENE_CLIP || key == SCENE_DEPTH_ENCODING;
        const bool is_for_rays = scene_words[key].group == SCENE_GROUP_RAY;
        if (request->scene->flagged[key] &&
            (has_frame ? is_for_rays : is_for_frames && !(has_code && is_for_code))) {
            io_warn("--%s has no effect %s --frame", scene_words[key].name,
                    has_frame ? "with" : "without");
        }
    }
}

static cli_status list_engines(const cli_arguments *arguments, io_error *error) {
    engine_setup only = {0};
    if (arguments->operand_count > 0 && !engine_setup_init(&only, arguments->operands[0], error)) {
        return CLI_BAD_INPUT;
    }
    if (cli_has(arguments, "json")) {
        io_json_print(stdout, engine_list_json(only.engine));
    } else {
        engine_list_print(stdout, only.engine);
    }
    return CLI_DONE;
}

static cli_status emit_samples(const check_request *request, io_error *error) {
    check_target target;
    const bool is_done =
        check_request_open(request, &(check_choice){.kind = CHECK_OF_SAMPLES}, request->scene,
                           &target, error) == CHECK_STATUS_OK &&
        check_recording_emit(&target, (uint64_t)request->rays, (uint64_t)request->seed,
                             request->output != NULL ? request->output : "-", error);
    check_target_close(&target);
    return is_done ? CLI_DONE : CLI_BAD_INPUT;
}

static cli_status run_check(const cli_arguments *arguments, io_error *error) {
    check_request request;
    if (!refuse_two_tasks(arguments, error) || !cli_read_request(arguments, &request, error)) {
        return CLI_BAD_INPUT;
    }
    if (cli_names_volumetric(arguments)) {
        return cli_check_volumetric(arguments, request.tolerance, error);
    }
    warn_of_idle_flags(&request);
    if (cli_has(arguments, "list")) {
        return list_engines(arguments, error);
    }
    if (cli_has(arguments, "emit-samples")) {
        return emit_samples(&request, error);
    }
    check_result result;
    const check_status status = check_run(&request, &result, error);
    if (cli_has(arguments, "json") && result.json != NULL) {
        io_json_print(stdout, json_incref(result.json));
    } else {
        fputs(result.text, stdout);
    }
    free(result.text);
    json_decref(result.json);
    if (status != CHECK_STATUS_OK) {
        return (cli_status)status;
    }
    error->text[0] = '\0';
    return result.passes ? CLI_DONE : CLI_FOG_IS_WRONG;
}

const cli_command cli_check_command = {
    .name = "check",
    .summary = "how wrong an engine's fog is, or your own, where, and why",
    .usage = "fogmath check ENGINE [--set NAME=VALUE]...\n"
             "fogmath check --c|--glsl|--hlsl|--wgsl|--gdshader FILE [--call EXPRESSION]\n"
             "fogmath check --samples FILE.csv\n"
             "fogmath check [ENGINE] --frame FOGGED --clear COLOR [--depth FILE] [-o HEAT_MAP]\n"
             "fogmath check godot-volumetric [--scene FILE.json] [--set NAME=VALUE]...\n"
             "fogmath check --list [ENGINE] | --emit-samples [-o FILE.csv]",
    .example = "fogmath check textbook\n"
               "fogmath check --c fog.c --density 0.02 --range height=0:50",
    .flags = {cli_subject_flags, check_flags, cli_frame_flags},
    .groups = SCENE_GROUP_FOG | SCENE_GROUP_PLANET | SCENE_GROUP_LOOK | SCENE_GROUP_RAY |
              SCENE_GROUP_PLACE | SCENE_GROUP_LENS | SCENE_GROUP_DEPTH | SCENE_GROUP_ENGINE,
    .most_operands = 1,
    .run = run_check,
};
