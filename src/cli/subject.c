#include "cli/subject.h"

#include "cli/frame_flags.h"

#include <string.h>

/* The languages come first, in the order of check_language. */
const cli_flag cli_subject_flags[] = {
    {"c", "FILE",
     "C or C++ that defines float transmittance(fog_probe p), or any with --call; it is run, with "
     "no sandbox",
     0},
    {"glsl", "FILE", "the same in GLSL", 0},
    {"hlsl", "FILE", "the same in HLSL", 0},
    {"wgsl", "FILE", "the same in WGSL", 0},
    {"gdshader", "FILE", "the same in Godot's shading language", 0},
    {"samples", "FILE.csv", "answers from any engine or language; - is standard input", 0},
    {"frame", "FOGGED", "a captured frame with fog", 0},
    {"clear", "COLOR", "the same frame without fog", 0},
    {"range", "NAME=LO:HI",
     "bound density, falloff, base, start, end, height, slope, length, angle (degrees off the view "
     "axis) or an engine's setting",
     0},
    {"call", "EXPRESSION", "how to call the code's own function: 'applyFog(color, position)'", 0},
    {"uniform", "NAME=EXPRESSION",
     "bind a uniform, an input or a texture, or declare one: uDensity=density", 0},
    {"prelude", "FILE", "code to go before the file, for whatever else its engine would supply", 0},
    {"precision", "highp|mediump", "the shader's default float precision", 0},
    {"include", "FOLDER", "search here for the code's #include files", 'I'},
    {"define", "NAME[=VALUE]", "define a macro for the code", 'D'},
    {"timeout", "SECONDS", "when code that has not answered counts as hung (default 10)", 0},
    {0},
};

static bool collect(const cli_arguments *arguments, const char *name, const char **items,
                    check_words *words, io_error *error) {
    *words = (check_words){items, 0};
    for (const char *value; (value = cli_value_at(arguments, name, words->count)) != NULL;) {
        if (words->count == CHECK_MAX_WORDS) {
            return io_fail(error, "--%s may be given at most %d times", name, CHECK_MAX_WORDS);
        }
        items[words->count++] = value;
    }
    return true;
}

static bool read_lens(const io_scene *scene, check_lens *lens, io_error *error) {
    lens->near_plane =
        scene->given[SCENE_NEAR] && scene->near_plane > 0 ? scene->near_plane : lens->near_plane;
    lens->far_plane = scene->given[SCENE_FAR] ? scene->far_plane : lens->far_plane;
    if (scene->given[SCENE_DEPTH_ENCODING]) {
        lens->is_reversed = scene->depth_encoding == FOG_DEPTH_ENCODING_REVERSED;
    }
    lens->is_symmetric = scene->given[SCENE_CLIP] ? scene->clip == FOG_CLIP_OPENGL
                                                  : lens->is_symmetric && !lens->is_reversed;
    return lens->near_plane < lens->far_plane ||
           io_fail(error, "--far must be beyond --near, which is %g", lens->near_plane);
}

static bool read_code(const cli_arguments *arguments, check_request *request, check_code *code,
                      io_error *error) {
    if (cli_value_at(arguments, "prelude", 1) != NULL) {
        return io_fail(error, "--prelude is given twice; let one file #include the other");
    }
    int32_t precision = -1;
    code->call = cli_value(arguments, "call");
    code->prelude = cli_value(arguments, "prelude");
    code->command_line =
        (check_words){(const char *const *)arguments->words, arguments->word_count};
    const bool read =
        collect(arguments, "include", request->words[0], &code->include_folders, error) &&
        collect(arguments, "define", request->words[1], &code->definitions, error) &&
        collect(arguments, "uniform", request->words[2], &code->uniforms, error) &&
        cli_number(arguments, "timeout", 0.01, 86400, &code->timeout, error) &&
        cli_choice(arguments, "precision", &precision, error) &&
        read_lens(request->scene, &code->lens, error);
    code->precision = code->language == CHECK_LANGUAGE_GLSL
                          ? (check_precision)(CHECK_PRECISION_HIGHP + precision)
                          : CHECK_PRECISION_AS_WRITTEN;
    return read;
}

static bool choose(check_request *request, check_choice choice, io_error *error) {
    if (request->choice_count == CHECK_MAX_CHOICES) {
        return io_fail(error, "at most %d subjects can be given", CHECK_MAX_CHOICES);
    }
    request->choices[request->choice_count++] = choice;
    return true;
}

/* Takes the operand or the flag whose value lies in this word of the command line, if there is one.
 */
static bool read_choice(const cli_arguments *arguments, const char *word, check_request *request,
                        io_error *error) {
    for (size_t i = 0; i < arguments->operand_count; i++) {
        if (arguments->operands[i] == word) {
            return choose(request, (check_choice){CHECK_OF_ENGINE, .name = word}, error);
        }
    }
    for (size_t i = 0; i < arguments->use_count; i++) {
        const char *path = arguments->uses[i].value;
        const bool is_here =
            path == word || path == word + strcspn(word, "=") + (strchr(word, '=') != NULL);
        for (check_language flag = 0; is_here && flag <= CHECK_LANGUAGE_COUNT; flag++) {
            if (strcmp(arguments->uses[i].flag.name, cli_subject_flags[flag].name) == 0) {
                check_choice choice = {flag < CHECK_LANGUAGE_COUNT ? CHECK_OF_CODE
                                                                   : CHECK_OF_SAMPLES,
                                       path, check_code_defaults(flag, path)};
                return (choice.kind != CHECK_OF_CODE ||
                        read_code(arguments, request, &choice.code, error)) &&
                       choose(request, choice, error);
            }
        }
    }
    return true;
}

/* They keep the order in which they were typed. */
static bool read_choices(const cli_arguments *arguments, check_request *request, io_error *error) {
    bool read = true;
    for (size_t i = 0; read && i < arguments->word_count; i++) {
        read = read_choice(arguments, arguments->words[i], request, error);
    }
    return read;
}

static bool refuse_stray_flags(const cli_arguments *arguments, io_error *error) {
    static const char code[] = "c, --glsl, --hlsl, --wgsl or --gdshader";
    static const char *const rules[][2] = {
        {"call", code},           {"uniform", code},          {"prelude", code},
        {"include", code},        {"define", code},           {"timeout", code},
        {"precision", "glsl"},    {"clear", "frame"},         {"depth", "frame"},
        {"color-layer", "frame"}, {"depth-channel", "frame"}, {"frame", "clear"}};
    bool has_code = false;
    for (int32_t i = 0; i < CHECK_LANGUAGE_COUNT; i++) {
        has_code |= cli_has(arguments, cli_subject_flags[i].name);
    }
    for (size_t i = 0; i < sizeof rules / sizeof rules[0]; i++) {
        if (cli_has(arguments, rules[i][0]) &&
            !(rules[i][1] == code ? has_code : cli_has(arguments, rules[i][1]))) {
            return io_fail(error, "--%s needs --%s", rules[i][0], rules[i][1]);
        }
    }
    return true;
}

bool cli_read_request(const cli_arguments *arguments, check_request *request, io_error *error) {
    *request = (check_request){.scene = &arguments->scene,
                               .fogged = cli_value(arguments, "frame"),
                               .clear = cli_frame_source(arguments, cli_value(arguments, "clear")),
                               .tolerance = 1.0 / 255,
                               .rays = cli_has(arguments, "emit-samples") ? 2000 : 100000,
                               .seed = 1,
                               .output = cli_value(arguments, "output")};
    return refuse_stray_flags(arguments, error) &&
           cli_number(arguments, "tolerance", 0, HUGE_VAL, &request->tolerance, error) &&
           cli_integer(arguments, "rays", 1, INT64_C(1) << 40, &request->rays, error) &&
           cli_integer(arguments, "seed", 0, INT64_C(1) << 53, &request->seed, error) &&
           collect(arguments, "range", request->words[3], &request->ranges, error) &&
           read_choices(arguments, request, error);
}

bool cli_read_to_set(const cli_arguments *arguments, engine_setup *target, io_error *error) {
    const char *assignment;
    for (size_t i = 0; (assignment = cli_value_at(arguments, "to-set", i)) != NULL; i++) {
        if (!engine_setup_set(target, assignment, error)) {
            return io_fail(error, "--to-set %s", error->text);
        }
    }
    return true;
}
