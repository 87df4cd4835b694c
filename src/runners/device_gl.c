/* GLSL on the driver; and HLSL, which becomes GLSL by way of SPIR-V. */
#include "runners/device.h"
#include "runners/gl.h"
#include "runners/token.h"
#include "runners/tool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static GLuint program;

/* The language lets mediump be any width from 16 bits up, whatever the driver claims. In 16 bits,
 * the square of 300 overflows. */
static bool mediump_is_half(void) {
    char *log = NULL;
    const GLuint trial =
        check_gl_program(NULL,
                         "#version 300 es\nprecision mediump float;\nout highp vec4 result;\n"
                         "void main() { vec3 v = 600.0 * gl_FragCoord.xyz;\n"
                         "result = vec4(exp(-0.002 * length(v))); }\n",
                         &log);
    free(log);
    float pixel[4];
    io_error ignored;
    return trial != 0 && check_gl_draw(trial, 1, 1, pixel, &ignored) && pixel[0] == 0;
}

static bool open_context(check_device_needs needs, io_error *error) {
    /* Mesa's software driver compiles GLSL 4.60, though it claims only 4.50. */
    setenv("MESA_GLSL_VERSION_OVERRIDE", "460", 0);
    setenv("MESA_GL_VERSION_OVERRIDE", "4.6COMPAT", 0);
    setenv("MESA_DEBUG", "silent", 0);
    const bool is_es = check_text_mentions(needs.version, "es 100");
    if (!check_gl_open(is_es ? CHECK_GL_ES : CHECK_GL_DESKTOP, error)) {
        return false;
    }
    check_gl_texture(0, CHECK_PLANE_WIDTH, CHECK_MAX_PLANES * CHECK_PLANE_HEIGHT, NULL);
    if (!needs.is_mediump || mediump_is_half()) {
        return true;
    }
    io_fail(error,
            "this driver (%s) computes mediump in more than 16 bits, so it cannot show what "
            "a phone would",
            glGetString(GL_RENDERER));
    if (!needs.needs_16_bits) {
        fprintf(stderr, "fogmath: warning: %s\n", error->text);
    }
    return !needs.needs_16_bits;
}

static bool build_glsl(const char *text, char **log, io_error *error) {
    (void)error;
    program = check_gl_program(NULL, text, log);
    return program != 0;
}

static int run_tool(const char *const *arguments, const char *package, const char *input,
                    char **output, io_error *error) {
    const int status = check_run_tool(arguments, input, output, error);
    if (status < 0) {
        io_fail(error, "%s; for --hlsl on Debian, install %s", error->text, package);
    }
    return status;
}

static char spirv_path[4096];

static bool open_for_hlsl(check_device_needs needs, io_error *error) {
    snprintf(spirv_path, sizeof spirv_path, "%s/shader.spv", needs.folder);
    return open_context(needs, error);
}

/* Nothing is optimised on the way, so that the driver is given the arithmetic as it was written. */
static bool build_hlsl(const char *text, char **log, io_error *error) {
    const char *const compile[] = {
        "glslangValidator", "--stdin", "-S", "frag", "-D", "-V", "-Od", "-e", "main", "-o",
        spirv_path,         NULL};
    const char *const translate[] = {"spirv-cross", spirv_path, "--version", "450", NULL};
    char *messages = NULL, *glsl = NULL;
    int status = run_tool(compile, "glslang-tools", text, &messages, error);
    if (status > 0) {
        *log = messages;
        return false;
    }
    free(messages);
    messages = NULL;
    status = status == 0 ? run_tool(translate, "spirv-cross", "", &glsl, error) : status;
    const bool built = status == 0 && build_glsl(glsl, &messages, error);
    if (!built && status >= 0) {
        io_fail(error, "the shader compiled, but its translation to GLSL failed: %s",
                messages != NULL ? messages : glsl);
    }
    free(messages);
    free(glsl);
    return built;
}

static bool load(check_plane *planes, int32_t count, int32_t rows, io_error *error) {
    (void)error;
    for (int32_t i = 1; i < count; i++) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, i * CHECK_PLANE_HEIGHT, CHECK_PLANE_WIDTH, rows,
                        GL_RGBA, GL_FLOAT, planes[i]);
    }
    return true;
}

static bool draw(const float settings[4], int32_t rows, check_plane pixels, io_error *error) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, settings);
    return check_gl_draw(program, CHECK_PLANE_WIDTH, rows, pixels[0], error);
}

const check_device check_device_glsl = {open_context, build_glsl, load, draw};
const check_device check_device_hlsl = {open_for_hlsl, build_hlsl, load, draw};
