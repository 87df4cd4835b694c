#include "runners/gl.h"

#include <epoxy/egl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void bind_covering_triangle(void) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    GLuint array, buffer;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
}

bool check_gl_open(check_gl_api api, io_error *error) {
    if (!epoxy_has_egl() ||
        !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        return io_fail(error, "running GLSL needs an EGL driver with the surfaceless platform "
                              "(on Debian: libegl1, libegl-mesa0 and libgl1-mesa-dri)");
    }
    const EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    const bool es = api == CHECK_GL_ES;
    if (!eglInitialize(display, NULL, NULL) ||
        !eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) {
        return io_fail(error, "EGL did not start (error 0x%x); on Debian, install libgl1-mesa-dri",
                       (unsigned)eglGetError());
    }
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    const EGLContext context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        return io_fail(error, "the driver gave no %s 3 context (EGL error 0x%x)",
                       es ? "OpenGL ES" : "OpenGL", (unsigned)eglGetError());
    }
    bind_covering_triangle();
    return true;
}

enum { LOG_SIZE = 1 << 16 };

static bool attach(GLuint program, GLenum stage, const char *source, char *log) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, LOG_SIZE, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled == GL_TRUE;
}

static bool link_program(GLuint program, char *log) {
    glBindAttribLocation(program, 0, "fog_corner");
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, LOG_SIZE, NULL, log);
    return linked == GL_TRUE;
}

GLuint check_gl_program(const char *vertex, const char *fragment, char **log) {
    char plain[512];
    if (vertex == NULL) {
        const bool versioned = strncmp(fragment, "#version", strlen("#version")) == 0;
        snprintf(plain, sizeof plain,
                 "%.*s\n#if __VERSION__ < 130\nattribute\n#else\nin\n#endif\nvec2 fog_corner;\n"
                 "void main() { gl_Position = vec4(fog_corner, 0.0, 1.0); }\n",
                 versioned ? (int)strcspn(fragment, "\n") : 0, fragment);
        vertex = plain;
    }
    char text[LOG_SIZE] = "";
    const GLuint program = glCreateProgram();
    if (attach(program, GL_FRAGMENT_SHADER, fragment, text) &&
        attach(program, GL_VERTEX_SHADER, vertex, text) && link_program(program, text)) {
        return program;
    }
    glDeleteProgram(program);
    *log = strdup(text);
    return 0;
}

GLuint check_gl_texture(int unit, int width, int height, const float *rgba) {
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, height, 0, GL_RGBA, GL_FLOAT, rgba);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

check_gl_target check_gl_target_bind(int width, int height) {
    check_gl_target target = {.width = width, .height = height};
    glGenRenderbuffers(1, &target.color);
    glBindRenderbuffer(GL_RENDERBUFFER, target.color);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, width, height);
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target.color);
    const float unwritten[] = {NAN, NAN, NAN, NAN};
    glClearBufferfv(GL_COLOR, 0, unwritten);
    return target;
}

void check_gl_cover(int x, int y, int width, int height) {
    glViewport(x, y, width, height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

bool check_gl_target_read(check_gl_target target, float *rgba, io_error *error) {
    glReadPixels(0, 0, target.width, target.height, GL_RGBA, GL_FLOAT, rgba);
    glDeleteFramebuffers(1, &target.framebuffer);
    glDeleteRenderbuffers(1, &target.color);
    const GLenum failure = glGetError();
    return failure == GL_NO_ERROR ||
           io_fail(error, "the driver did not draw the shader (GL error 0x%x)", failure);
}

bool check_gl_draw(GLuint program, int width, int height, float *rgba, io_error *error) {
    const check_gl_target target = check_gl_target_bind(width, height);
    glUseProgram(program);
    check_gl_cover(0, 0, width, height);
    return check_gl_target_read(target, rgba, error);
}
