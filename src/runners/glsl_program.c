#include "runners/glsl_program.h"

#include "runners/glsl_rewrite.h"

#include <stdlib.h>
#include <string.h>

static bool mentions(const char *text, const char *words) {
    return check_token_find(check_token_first(text), words).size > 0;
}

static bool is_es(const char *version) {
    return mentions(version, "es 100");
}

/* Desktop GLSL ignores precision, so a shader that is to run at mediump is compiled as ES. */
static const char *choose_version(const check_code *code, const check_glsl_source *source) {
    const bool has_version = source->version[0] != '\0';
    const bool wants_es = code->precision == CHECK_PRECISION_MEDIUMP ||
                          (!has_version && mentions(source->text, "mediump lowp"));
    if (has_version && (!wants_es || is_es(source->version))) {
        return source->version;
    }
    if (!wants_es) {
        return "450 compatibility";
    }
    return mentions(source->text, "texture2D textureCube") ? "100" : "320 es";
}

static const char *choose_precision(const check_code *code, const check_glsl_source *source) {
    const check_token own = check_glsl_default_precision(check_token_first(source->text));
    const bool is_mediump = code->precision == CHECK_PRECISION_AS_WRITTEN
                                ? check_token_is(own, "mediump lowp")
                                : code->precision == CHECK_PRECISION_MEDIUMP;
    return is_mediump ? "mediump" : "highp";
}

static bool open_context(const char *version, io_error *error) {
    /* Mesa's settings: the harness's declarations precede the user's #extension lines, and its
     * software driver compiles GLSL 4.60 though it claims only 4.50. */
    setenv("allow_glsl_extension_directive_midshader", "true", 0);
    setenv("MESA_GLSL_VERSION_OVERRIDE", "460", 0);
    setenv("MESA_GL_VERSION_OVERRIDE", "4.6COMPAT", 0);
    setenv("MESA_DEBUG", "silent", 0);
    return check_gl_open(is_es(version) ? CHECK_GL_ES : CHECK_GL_DESKTOP, error);
}

/* The language lets mediump be any width from 16 bits up, whatever the driver claims. In 16 bits,
 * the square of 300 overflows. */
static bool mediump_is_half(void) {
    char *log = NULL;
    const GLuint program =
        check_gl_program(NULL,
                         "#version 300 es\nprecision mediump float;\nout highp vec4 result;\n"
                         "void main() { vec3 v = 600.0 * gl_FragCoord.xyz;\n"
                         "result = vec4(exp(-0.002 * length(v))); }\n",
                         &log);
    free(log);
    float pixel[4];
    io_error ignored;
    return program != 0 && check_gl_draw(program, 1, 1, pixel, &ignored) && pixel[0] == 0;
}

static bool confirm_mediump(const check_code *code, io_error *error) {
    if (mediump_is_half()) {
        return true;
    }
    io_fail(error,
            "this driver (%s) computes mediump in more than 16 bits, so it cannot show what "
            "a phone would",
            glGetString(GL_RENDERER));
    if (code->precision == CHECK_PRECISION_AS_WRITTEN) {
        fprintf(stderr, "fogmath: warning: %s\n", error->text);
    }
    return code->precision == CHECK_PRECISION_AS_WRITTEN;
}

static GLuint compile(const check_glsl_harness *harness, bool prints_log) {
    size_t lines_before;
    char *shader = check_glsl_harness_write(harness, &lines_before), *log = NULL;
    const GLuint program = check_gl_program(NULL, shader, &log);
    if (log != NULL && prints_log) {
        check_glsl_source_print_log(harness->source, shader, lines_before, log);
    }
    free(log);
    free(shader);
    return program;
}

static bool fail_to_compile(const check_glsl_harness *harness, io_error *error) {
    const check_code *code = harness->code;
    if (code->call == NULL && !mentions(harness->source->text, "transmittance")) {
        return io_fail(error,
                       "%s does not define float transmittance(fog_probe p); for another "
                       "function, use --call",
                       code->path);
    }
    compile(harness, true);
    return io_fail(error, "%s did not compile as #version %s", code->path, harness->version);
}

/* Finds the form of `color` that the call takes: a vec3 or a vec4, returned or changed in place. */
static GLuint compile_any_form(check_glsl_harness *harness) {
    const char *call = harness->code->call;
    const int forms = call != NULL && mentions(call, "color") ? 4 : 1;
    for (int form = 0; form < forms; form++) {
        check_glsl_harness attempt = *harness;
        attempt.color_has_alpha = form % 2 == 1;
        attempt.result_in_color = form >= 2;
        const GLuint program = compile(&attempt, false);
        if (program != 0) {
            *harness = attempt;
            return program;
        }
    }
    return 0;
}

static bool find_targets(check_glsl_program *built, const check_glsl_harness *harness,
                         check_glsl_target *targets, io_error *error) {
    const check_code *code = harness->code;
    const char *text = harness->source->text;
    const check_token early = check_glsl_read_before_main(text, built->inputs.variables);
    if (early.size > 0) {
        return io_fail(error,
                       "%s computes a global variable from %.*s before that can be bound; "
                       "compute it in a function",
                       code->path, (int)early.size, early.text);
    }
    if (code->uniforms.count > CHECK_GLSL_MAX_INPUTS) {
        return io_fail(error, "--uniform is given more than %d times", CHECK_GLSL_MAX_INPUTS);
    }
    built->takes_color = code->call != NULL && mentions(code->call, "color");
    for (size_t i = 0; i < code->uniforms.count; i++) {
        const char *binding = code->uniforms.items[i];
        if (!check_glsl_inputs_find(&built->inputs, text, binding, &targets[i], error)) {
            return false;
        }
        if (targets[i].place[0] == '\0') {
            fprintf(stderr, "fogmath: note: the call does not read --uniform %s\n", binding);
        } else if (mentions(strchr(binding, '='), "color")) {
            built->takes_color = true;
        }
    }
    return true;
}

/* The first build only shows which uniforms the call reads. The second assigns them. */
bool check_glsl_program_build(check_glsl_program *built, const check_code *code,
                              const check_glsl_source *source, io_error *error) {
    check_glsl_target targets[CHECK_GLSL_MAX_INPUTS];
    check_glsl_harness harness = {.code = code,
                                  .source = source,
                                  .targets = targets,
                                  .version = choose_version(code, source),
                                  .precision = choose_precision(code, source)};
    built->is_mediump =
        is_es(harness.version) && code->precision != CHECK_PRECISION_HIGHP &&
        (code->precision == CHECK_PRECISION_MEDIUMP || mentions(source->text, "mediump lowp"));
    if (!open_context(harness.version, error) ||
        (built->is_mediump && !confirm_mediump(code, error))) {
        return false;
    }
    const GLuint listing = compile_any_form(&harness);
    if (listing == 0) {
        return fail_to_compile(&harness, error);
    }
    if (!check_glsl_inputs_list(&built->inputs, listing, source->text, error) ||
        !find_targets(built, &harness, targets, error)) {
        return false;
    }
    harness.inputs = &built->inputs;
    built->program = compile(&harness, false);
    return built->program != 0 || fail_to_compile(&harness, error);
}
