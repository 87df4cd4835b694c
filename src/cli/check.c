/* fogmath check: how wrong some fog is, where, and why. */
#include "base/json.h"
#include "check/recording.h"
#include "check/report.h"
#include "check/sweep.h"
#include "cli/check_frame.h"
#include "cli/check_volumetric.h"
#include "cli/frame_flags.h"
#include "cli/subject.h"
#include "engines/list.h"

#include <stdlib.h>

static const cli_flag check_flags[] = {
    {"frame", "FOGGED", "a captured frame with fog", 0},
    {"clear", "COLOR", "the same frame without fog", 0},
    {"tolerance", "ERROR", "the largest error that passes (default 1/255)", 0},
    {"rays", "COUNT", "how many rays to sweep (default 100000) or to emit (default 2000)", 0},
    {"seed", "N", "choose other rays (default 1)", 0},
    {"list", NULL, "show the known engines, or the one named, with their settings", 0},
    {"emit-samples", NULL, "write rays for you to answer, as the CSV that --samples reads", 0},
    {"output", "FILE", "where emitted samples (default: standard output) or a heat map go", 'o'},
    {"json", NULL, "print one JSON object", 0},
    {0},
};

typedef struct {
    double tolerance;
    int64_t rays, seed;
} options;

static bool read_options(const cli_arguments *arguments, options *chosen, io_error *error) {
    *chosen = (options){1.0 / 255, cli_has(arguments, "emit-samples") ? 2000 : 100000, 1};
    return cli_number(arguments, "tolerance", 0, HUGE_VAL, &chosen->tolerance, error) &&
           cli_integer(arguments, "rays", 1, INT64_C(1) << 40, &chosen->rays, error) &&
           cli_integer(arguments, "seed", 0, INT64_C(1) << 53, &chosen->seed, error);
}

static bool refuse_two_tasks(const cli_arguments *arguments, io_error *error) {
    static const char *const tasks[] = {"c", "glsl", "samples", "frame", "emit-samples", "list"};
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
    if (first != NULL && arguments->operand_count > 0 && !cli_has(arguments, "list")) {
        return io_fail(error, "'%s' and --%s cannot be used together%s", arguments->operands[0],
                       first, cli_has(arguments, "emit-samples") ? "; name the file with -o" : "");
    }
    return first != NULL || arguments->operand_count > 0 ||
           io_fail(error, "nothing to check: name an engine (see --list), or give --c, --glsl, "
                          "--samples or --frame");
}

static bool refuse_stray_flags(const cli_arguments *arguments, io_error *error) {
    if (cli_has(arguments, "output") && !cli_has(arguments, "frame") &&
        !cli_has(arguments, "emit-samples")) {
        return io_fail(error, "--output needs --frame or --emit-samples");
    }
    return cli_refuse_stray_flags(arguments, error);
}

/* Rays have no pixels, and a frame's rays come from its camera. */
static void warn_of_idle_flags(const cli_arguments *arguments) {
    const bool has_frame = cli_has(arguments, "frame");
    for (scene_key key = 0; key < SCENE_KEY_COUNT; key++) {
        const bool is_for_frames = key == SCENE_SKY || key == SCENE_BLEND || key == SCENE_TARGET ||
                                   (key >= SCENE_VIEW && key <= SCENE_DEPTH_SCALE);
        const bool is_for_rays = scene_words[key].group == SCENE_GROUP_RAY;
        if (arguments->scene.flagged[key] && (has_frame ? is_for_rays : is_for_frames)) {
            cli_warn("--%s has no effect %s --frame", scene_words[key].name,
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
        io_json_print(engine_list_json(only.engine));
    } else {
        engine_list_print(stdout, only.engine);
    }
    return CLI_DONE;
}

static cli_status gather_answers(const options *chosen, check_report *report, check_tally *tally,
                                 io_error *error) {
    check_error_split measured = {0, 0};
    const check_status status = !report->is_recorded
                                    ? check_sweep(report->target, (uint64_t)chosen->rays,
                                                  report->seed, tally, &measured, error)
                                : check_recording_read(report->target, report->subject, tally,
                                                       &report->rows_left_out, error)
                                    ? CHECK_STATUS_OK
                                    : CHECK_STATUS_BAD_INPUT;
    if (status == CHECK_STATUS_OK) {
        const engine_model *engine = report->target->setup.engine;
        report->diagnosis =
            check_diagnose(tally, engine != NULL ? (check_advice){engine->fault, engine->remedy}
                                                 : (check_advice){0});
        report->diagnosis.split = report->split_is_measured ? measured : report->diagnosis.split;
    }
    return (cli_status)status;
}

static cli_status check_rays(const cli_arguments *arguments, const options *chosen,
                             const check_target *target, io_error *error) {
    check_tally *tally = check_tally_create(chosen->tolerance, (uint64_t)chosen->seed, error);
    if (tally == NULL) {
        return CLI_BAD_INPUT;
    }
    const char *samples = cli_value(arguments, "samples");
    check_report report = {
        .subject = samples != NULL ? samples : target->subject.name,
        .target = target,
        .tally = tally,
        .split_is_measured = target->subject.evaluate_precisely != NULL,
        .is_recorded = samples != NULL,
        .seed = (uint64_t)chosen->seed,
    };
    cli_status status = gather_answers(chosen, &report, tally, error);
    if (status == CLI_FOG_IS_WRONG && cli_has(arguments, "json")) {
        io_json_print(json_pack("{s:o, s:b, s:o, s:[]}", "subject", io_json_text(report.subject),
                                "passed", false, "error", io_json_text(error->text), "findings"));
    } else if (status == CLI_DONE) {
        if (cli_has(arguments, "json")) {
            io_json_print(check_report_json(&report));
        } else {
            check_report_print(stdout, &report);
        }
        status = check_report_passes(&report) ? CLI_DONE : CLI_FOG_IS_WRONG;
    }
    free(tally);
    return status;
}

static cli_status open_target(const cli_arguments *arguments, check_target *target,
                              io_error *error) {
    if (arguments->operand_count > 0) {
        return cli_open_target(arguments, CLI_SUBJECT_ENGINE, arguments->operands[0], target,
                               error);
    }
    if (cli_has(arguments, "c")) {
        return cli_open_target(arguments, CLI_SUBJECT_C, cli_value(arguments, "c"), target, error);
    }
    const char *shader = cli_value(arguments, "glsl");
    return cli_open_target(arguments, shader != NULL ? CLI_SUBJECT_GLSL : CLI_SUBJECT_NONE, shader,
                           target, error);
}

static cli_status emit_samples(const cli_arguments *arguments, const options *chosen,
                               const check_target *target, io_error *error) {
    const char *path = cli_value(arguments, "output");
    return check_recording_emit(target, (uint64_t)chosen->rays, (uint64_t)chosen->seed,
                                path != NULL ? path : "-", error)
               ? CLI_DONE
               : CLI_BAD_INPUT;
}

static cli_status run_check(const cli_arguments *arguments, io_error *error) {
    options chosen;
    if (!refuse_two_tasks(arguments, error) || !refuse_stray_flags(arguments, error) ||
        !read_options(arguments, &chosen, error)) {
        return CLI_BAD_INPUT;
    }
    if (cli_names_volumetric(arguments)) {
        return cli_check_volumetric(arguments, chosen.tolerance, error);
    }
    warn_of_idle_flags(arguments);
    if (cli_has(arguments, "list")) {
        return list_engines(arguments, error);
    }
    if (cli_has(arguments, "frame")) {
        return cli_check_frame(arguments, chosen.tolerance, error);
    }
    check_target target;
    cli_status status = open_target(arguments, &target, error);
    if (status == CLI_DONE) {
        status = cli_has(arguments, "emit-samples")
                     ? emit_samples(arguments, &chosen, &target, error)
                     : check_rays(arguments, &chosen, &target, error);
    }
    check_target_close(&target);
    return status;
}

const cli_command cli_check_command = {
    .name = "check",
    .summary = "how wrong an engine's fog is, or your own, where, and why",
    .usage = "fogmath check ENGINE [--set NAME=VALUE]...\n"
             "fogmath check --c FILE | --glsl FILE | --samples FILE.csv\n"
             "fogmath check --frame FOGGED --clear COLOR [--depth FILE] [-o HEAT_MAP]\n"
             "fogmath check godot-volumetric [--scene FILE.json] [--set NAME=VALUE]...\n"
             "fogmath check --list [ENGINE] | --emit-samples [-o FILE.csv]",
    .example = "fogmath check textbook\n"
               "fogmath check --c fog.c --density 0.02 --range height=0:50",
    .flags = {cli_subject_flags, check_flags, cli_frame_flags},
    .groups = SCENE_GROUP_FOG | SCENE_GROUP_LOOK | SCENE_GROUP_RAY | SCENE_GROUP_PLACE |
              SCENE_GROUP_LENS | SCENE_GROUP_DEPTH | SCENE_GROUP_ENGINE,
    .most_operands = 1,
    .run = run_check,
};
