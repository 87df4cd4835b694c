/* The example passes in docs/examples, against the C frame pass. */
#include "shaders/driver.h"
#include "shaders/frame.h"

#include <criterion/criterion.h>

static io_error error;

static json_t *example(const char *const language, const char *const path) {
    json_t *const glsl = driver_to_glsl(language, driver_read(path, &error), &error);
    cr_assert_not_null(glsl, "%s", error.text);
    return glsl;
}

static GLuint start(const check_gl_api api, json_t *const vertex, json_t *const fragment) {
    cr_assert(check_gl_open(api, &error), "%s", error.text);
    const GLuint program = driver_program(vertex, fragment, &error);
    cr_assert_neq(program, 0, "%s", error.text);
    return program;
}

static GLint uniform(const GLuint program, const char *const name) {
    const GLint location = glGetUniformLocation(program, name);
    cr_assert_geq(location, 0, "the shader does not use %s", name);
    return location;
}

/* Colour goes on texture unit 0, and depth on unit 1. */
static void upload(const frame *const scene, const bool as_srgb) {
    static float color[FRAME_PIXELS][4], depth[FRAME_PIXELS][4];
    for (size_t i = 0; i < FRAME_PIXELS; i++) {
        depth[i][0] = scene->depth[i];
        for (size_t c = 0; c < 4; c++) {
            color[i][c] = as_srgb ? fog_srgb_encode(scene->color[i][c]) : scene->color[i][c];
        }
    }
    check_gl_texture(0, FRAME_WIDTH, FRAME_HEIGHT, color[0]);
    check_gl_texture(1, FRAME_WIDTH, FRAME_HEIGHT, depth[0]);
}

static void draw_and_compare(const GLuint program, const frame *const scene, const bool is_srgb) {
    static float drawn[FRAME_PIXELS][4];
    cr_assert(check_gl_draw(program, FRAME_WIDTH, FRAME_HEIGHT, drawn[0], &error), "%s",
              error.text);
    for (size_t i = 0; i < FRAME_PIXELS; i++) {
        for (size_t c = 0; c < 3; c++) {
            const float encoded = is_srgb ? drawn[i][c] : fog_srgb_encode(drawn[i][c]);
            frame_assert_code(scene, i, c,
                              isnan(drawn[i][c]) ? -2 : (int32_t)lrintf(255 * encoded));
        }
    }
}

static void set_es_fog(const GLuint program, const frame *const scene) {
    glUniform1f(uniform(program, "uDensity"), scene->layer.density);
    glUniform1f(uniform(program, "uFalloff"), scene->layer.falloff);
    glUniform1f(uniform(program, "uBase"), scene->layer.base);
    glUniform1f(uniform(program, "uStart"), scene->start);
    glUniform3fv(uniform(program, "uFogColor"), 1, scene->fog_color);
}

static void set_matrices(const GLuint program, const char *const view, const char *const projection,
                         const frame *const scene) {
    const probe_camera *const camera = &scene->view.inverses;
    glUniformMatrix4fv(uniform(program, view), 1, GL_FALSE, camera->inverse_view);
    glUniformMatrix4fv(uniform(program, projection), 1, GL_FALSE, camera->inverse_projection);
}

static const frame_lens opengl_lens = {0.1, 1000, .clip = FOG_CLIP_OPENGL,
                                       .origin = FOG_ORIGIN_BOTTOM_LEFT};

Test(shader_passes, webgl_pass_matches_the_c_pass_within_one_code_on_opengl_es) {
    const GLuint program =
        start(CHECK_GL_ES, example("glsl", "docs/examples/shaders/webgl2-pass.vert"),
              example("glsl", "docs/examples/shaders/webgl2-pass.frag"));
    glUniform1i(uniform(program, "uDepth"), 1);
    for (int32_t variant = 0; variant < FRAME_VARIANTS; variant++) {
        const frame *const scene = frame_make(opengl_lens, variant);
        upload(scene, false);
        set_es_fog(program, scene);
        set_matrices(program, "uInverseView", "uInverseProjection", scene);
        glUniform1i(uniform(program, "uProfile"), scene->layer.profile);
        glUniform1i(uniform(program, "uSky"), scene->sky);
        glUniform1i(uniform(program, "uLinearOutput"), variant % 2);
        glUniform1i(uniform(program, "uViewDepth"), 0);
        draw_and_compare(program, scene, variant % 2 == 0);

        const int32_t channel = variant % 4;
        check_gl_texture(1, FRAME_WIDTH, FRAME_HEIGHT, frame_normal_buffer(scene, channel));
        glUniform1i(uniform(program, "uViewDepth"), 1 + channel);
        draw_and_compare(program, scene, variant % 2 == 0);
    }
}

Test(shader_passes, vulkan_pass_matches_the_c_pass_through_spirv) {
    const GLuint program =
        start(CHECK_GL_DESKTOP, example("vulkan-vert", "docs/examples/shaders/vulkan-pass.vert"),
              example("vulkan-frag", "docs/examples/shaders/vulkan-pass.frag"));
    const frame_lens lens = {0.1, INFINITY, .is_reversed = true, .clip = FOG_CLIP_VULKAN,
                             .origin = FOG_ORIGIN_TOP_LEFT};
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 2, buffer);
    for (int32_t variant = 0; variant < FRAME_VARIANTS; variant++) {
        const frame *const scene = frame_make(lens, variant);
        struct {
            float inverse_view[16], inverse_projection[16], fog_color[3], density;
            float up[3], start, falloff, base;
            int32_t profile, sky;
        } block = {.density = scene->layer.density,
                   .up = {0, 1, 0},
                   .start = scene->start,
                   .falloff = scene->layer.falloff,
                   .base = scene->layer.base,
                   .profile = scene->layer.profile,
                   .sky = scene->sky};
        _Static_assert(sizeof block == 176, "the size that the example states");
        memcpy(block.inverse_view, scene->view.inverses.inverse_view, sizeof block.inverse_view);
        memcpy(block.inverse_projection, scene->view.inverses.inverse_projection,
               sizeof block.inverse_projection);
        memcpy(block.fog_color, scene->fog_color, sizeof block.fog_color);
        glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STATIC_DRAW);
        upload(scene, false);
        draw_and_compare(program, scene, false);
    }
}

static GLuint start_godot_pass(const char *const path) {
    const GLuint program = start(
        CHECK_GL_ES, NULL,
        driver_in_harness("verify/shaders/godot-spatial.glsl", example("godot", path), &error));
    glUniform1i(uniform(program, "depth_texture"), 1);
    glUniform2f(uniform(program, "VIEWPORT_SIZE"), FRAME_WIDTH, FRAME_HEIGHT);
    return program;
}

/* Compatibility keeps its frame and its colours in sRGB. */
static void draw_godot_pass(const GLuint program, const frame *const scene,
                            const bool is_compatibility) {
    float color[3];
    for (size_t c = 0; c < 3; c++) {
        color[c] = is_compatibility ? scene->fog_color[c] : fog_srgb_decode(scene->fog_color[c]);
    }
    upload(scene, is_compatibility);
    set_matrices(program, "INV_VIEW_MATRIX", "INV_PROJECTION_MATRIX", scene);
    glUniform3fv(uniform(program, "fog_color"), 1, color);
    glUniform1f(uniform(program, "density"), scene->layer.density);
    glUniform1f(uniform(program, "start_distance"), scene->start);
    draw_and_compare(program, scene, is_compatibility);
}

static const frame_lens forward_lens = {0.05, 4000, .is_reversed = true, .clip = FOG_CLIP_VULKAN,
                                        .origin = FOG_ORIGIN_TOP_LEFT};

Test(shader_passes, godot_pass_matches_the_c_pass_under_each_renderers_conventions) {
    const GLuint program = start_godot_pass("docs/examples/godot/pass.gdshader");
    frame_lens reversed_opengl_lens = opengl_lens;
    reversed_opengl_lens.is_reversed = true;
    const frame_lens lenses[] = {forward_lens, opengl_lens, reversed_opengl_lens};
    for (int32_t i = 0; i < 3 * FRAME_VARIANTS; i++) {
        const frame *const scene = frame_make(lenses[i / FRAME_VARIANTS], i % FRAME_VARIANTS);
        glUniform1i(uniform(program, "OUTPUT_IS_SRGB"), i >= FRAME_VARIANTS);
        glUniform1f(uniform(program, "falloff"), scene->layer.falloff);
        glUniform1f(uniform(program, "base"), scene->layer.base);
        glUniform1i(uniform(program, "profile"), scene->layer.profile);
        glUniform1i(uniform(program, "sky_rule"), scene->sky);
        draw_godot_pass(program, scene, i >= FRAME_VARIANTS);
    }
}

Test(shader_passes, godot_pass_with_no_fog_keeps_every_code_in_compatibility) {
    const GLuint program = start_godot_pass("docs/examples/godot/pass.gdshader");
    float codes[256][4], drawn[256][4];
    for (size_t i = 0; i < sizeof codes / sizeof **codes; i++) {
        codes[i / 4][i % 4] = (float)(int32_t)(i / 4) / 255;
    }
    upload(frame_make(opengl_lens, 0), true);
    check_gl_texture(0, 256, 1, codes[0]);
    set_matrices(program, "INV_VIEW_MATRIX", "INV_PROJECTION_MATRIX", frame_make(opengl_lens, 0));
    glUniform2f(uniform(program, "VIEWPORT_SIZE"), 256, 1);
    glUniform1i(uniform(program, "OUTPUT_IS_SRGB"), true);
    cr_assert(check_gl_draw(program, 256, 1, drawn[0], &error), "%s", error.text);
    for (size_t code = 0; code < 256; code++) {
        cr_expect(fabsf(255 * drawn[code][1] - (float)code) < 0.01F, "code %zu is shown as %g",
                  code, (double)(255 * drawn[code][1]));
    }
}

Test(shader_passes, godot_node_chain_matches_the_c_pass_in_uniform_fog) {
    const GLuint program = start_godot_pass("docs/examples/godot/node-chain.gdshader");
    draw_godot_pass(program, frame_make(forward_lens, FRAME_VARIANTS - 1), false);
}

/* A surface of one colour, at one place in the world. */
static const char flat_surface[] = "#version 300 es\n"
                                   "in vec2 fog_corner;\n"
                                   "out vec3 vWorldPosition;\n"
                                   "out vec4 vColor;\n"
                                   "void main() {\n"
                                   "    gl_Position = vec4(fog_corner, 0.0, 1.0);\n"
                                   "    vWorldPosition = vec3(25.0, 2.0, -29.0);\n"
                                   "    vColor = vec4(0.1, 0.2, 0.3, 0.4);\n"
                                   "}\n";

Test(shader_passes, transparent_material_blends_as_the_header_does) {
    const GLuint program = start(CHECK_GL_ES, json_string(flat_surface),
                                 example("glsl", "docs/examples/shaders/transparent.frag"));
    const frame *const scene = frame_make(opengl_lens, 3);
    set_es_fog(program, scene);
    glUniform3f(uniform(program, "uEye"), 1, 32, 3); /* 50 away, and 30 above */
    const float transmittance =
        fog_layers_transmittance(&scene->layer, 1, 32, -0.6F, scene->start, 50);
    const fog_segment segment = fog_segment_from_color(
        transmittance, (fog_rgb){fog_srgb_decode(scene->fog_color[0]), 0, 0});
    for (fog_surface surface = FOG_SURFACE_OPAQUE; surface <= FOG_SURFACE_ADDITIVE; surface++) {
        float drawn[4];
        glUniform1i(uniform(program, "uSurface"), surface);
        cr_assert(check_gl_draw(program, 1, 1, drawn, &error), "%s", error.text);
        const float red = fog_blend(surface, (fog_rgb){0.1F, 0.2F, 0.3F}, 0.4F, segment).r;
        cr_expect(fabsf(drawn[0] - red) < 2e-5F && fabsf(drawn[3] - 0.4F) < 1e-6F,
                  "surface %d: %g, but C gives %g", surface, (double)drawn[0], (double)red);
    }
}
