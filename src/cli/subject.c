#include "cli/subject.h"

#include "check/engine.h"
#include "runners/code.h"

#include <unistd.h>

enum { MOST_WORDS = 256 };

const cli_flag cli_subject_flags[] = {
    {"c", "FILE", "C that defines float transmittance(fog_probe p); it is run, with no sandbox", 0},
    {"glsl", "FILE", "the same in GLSL, or any shader with --call; it is run too", 0},
    {"samples", "FILE.csv", "answers from any engine or language; - is standard input", 0},
    {"range", "NAME=LO:HI",
     "bound density, falloff, base, start, end, height, slope, length, angle (degrees off the view "
     "axis) or an engine's setting",
     0},
    {"call", "EXPRESSION", "how to call a shader's own function: 'applyFog(color, position)'", 0},
    {"uniform", "NAME=EXPRESSION", "bind a shader's uniform: uDensity=density", 0},
    {"precision", "highp|mediump", "the shader's default float precision", 0},
    {"include", "FOLDER", "search here for the code's #include files", 'I'},
    {"define", "NAME[=VALUE]", "define a macro for the code", 'D'},
    {"timeout", "SECONDS", "when code that has not answered counts as hung (default 10)", 0},
    {0},
};

static bool collect(const cli_arguments *arguments, const char *name, const char **items,
                    check_words *words, io_error *error) {
    *words = (check_words){items, 0};
    while (cli_value_at(arguments, name, words->count) != NULL) {
        if (words->count == MOST_WORDS) {
            return io_fail(error, "--%s may be given at most %d times", name, MOST_WORDS);
        }
        items[words->count] = cli_value_at(arguments, name, words->count);
        words->count++;
    }
    return true;
}

static cli_status open_code(const cli_arguments *arguments, cli_subject_kind kind, const char *path,
                            check_subject *subject, io_error *error) {
    const char *folders[MOST_WORDS];
    const char *definitions[MOST_WORDS];
    const char *uniforms[MOST_WORDS];
    int32_t precision = -1;
    check_code code = {
        .path = path, .timeout = CHECK_DEFAULT_TIMEOUT, .call = cli_value(arguments, "call")};
    if (!collect(arguments, "include", folders, &code.include_folders, error) ||
        !collect(arguments, "define", definitions, &code.definitions, error) ||
        !collect(arguments, "uniform", uniforms, &code.uniforms, error) ||
        !cli_number(arguments, "timeout", 0.01, 86400, &code.timeout, error) ||
        !cli_choice(arguments, "precision", &precision, error)) {
        return CLI_BAD_INPUT;
    }
    code.precision = (check_precision)(CHECK_PRECISION_HIGHP + precision);
    return (cli_status)(kind == CLI_SUBJECT_C ? check_open_c(&code, subject, error)
                                              : check_open_glsl(&code, subject, error));
}

cli_status cli_open_target(const cli_arguments *arguments, cli_subject_kind kind, const char *name,
                           check_target *target, io_error *error) {
    if (kind == CLI_SUBJECT_ENGINE && engine_named(name) == NULL && access(name, F_OK) == 0) {
        *target = (check_target){0};
        io_fail(error, "'%s' is not an engine; give a file with --c, --glsl, --samples or --frame",
                name);
        return CLI_BAD_INPUT;
    }
    bool ready = kind == CLI_SUBJECT_ENGINE
                     ? check_target_of_engine(target, name, &arguments->scene, error)
                     : check_target_of_flags(target, &arguments->scene, error);
    for (size_t i = 0; ready && cli_value_at(arguments, "range", i) != NULL; i++) {
        ready = check_target_range(target, cli_value_at(arguments, "range", i), error);
    }
    if (!ready) {
        return CLI_BAD_INPUT;
    }
    if (kind == CLI_SUBJECT_NONE) {
        return CLI_DONE;
    }
    if (!check_target_validate(target, error)) {
        return CLI_BAD_INPUT;
    }
    if (kind != CLI_SUBJECT_ENGINE) {
        return open_code(arguments, kind, name, &target->subject, error);
    }
    io_error note;
    if (check_engine_lacks_setting(target, &note)) {
        cli_warn("%s", note.text);
    }
    return CLI_DONE;
}

bool cli_refuse_stray_flags(const cli_arguments *arguments, io_error *error) {
    static const struct {
        const char *flag, *needs, *or_needs;
    } rules[] = {
        {"call", "glsl", NULL},           {"uniform", "glsl", NULL}, {"precision", "glsl", NULL},
        {"include", "c", "glsl"},         {"define", "c", "glsl"},   {"timeout", "c", "glsl"},
        {"clear", "frame", NULL},         {"depth", "frame", NULL},  {"color-layer", "frame", NULL},
        {"depth-channel", "frame", NULL},
    };
    for (size_t i = 0; i < sizeof rules / sizeof rules[0]; i++) {
        const char *other = rules[i].or_needs;
        if (cli_has(arguments, rules[i].flag) && !cli_has(arguments, rules[i].needs) &&
            (other == NULL || !cli_has(arguments, other))) {
            return io_fail(error, "--%s needs --%s%s%s", rules[i].flag, rules[i].needs,
                           other != NULL ? " or --" : "", other != NULL ? other : "");
        }
    }
    return true;
}
