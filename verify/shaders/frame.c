#include "shaders/frame.h"

#include "support/compiled.h"

#include <criterion/criterion.h>
#include <gsl/gsl_linalg.h>

static void invert(const float matrix[16], float inverse[16]) {
    double numbers[16], result[16];
    size_t order[4];
    for (size_t i = 0; i < 16; i++) {
        numbers[i] = matrix[i];
    }
    gsl_matrix_view factors = gsl_matrix_view_array(numbers, 4, 4);
    gsl_matrix_view solved = gsl_matrix_view_array(result, 4, 4);
    gsl_permutation pivots = {4, order};
    int sign;
    gsl_linalg_LU_decomp(&factors.matrix, &pivots, &sign);
    gsl_linalg_LU_invert(&factors.matrix, &pivots, &solved.matrix);
    for (size_t i = 0; i < 16; i++) {
        inverse[i] = (float)result[i];
    }
}

static void project(const frame_lens lens, float projection[16]) {
    const double ahead = lens.is_left_handed ? 1 : -1;
    const double zoom = lens.is_orthographic ? 0.1 : 1.3;
    const double rate = lens.is_orthographic ? 1 / (lens.far_plane - lens.near_plane)
                                             : 1 / (1 - lens.near_plane / lens.far_plane);
    const double w[4] = {0, 0, lens.is_orthographic ? 0 : ahead, lens.is_orthographic};
    const double depth[4] = {0, 0.01 * lens.skew * rate, ahead * rate, -lens.near_plane * rate};
    for (size_t i = 0; i < 4; i++) {
        const double stored = lens.is_reversed ? w[i] - depth[i] : depth[i];
        const double y = lens.clip == FOG_CLIP_VULKAN ? -zoom : zoom;
        projection[4 * i] =
            (float)((i == 0) * zoom * FRAME_HEIGHT / FRAME_WIDTH + lens.skew * w[i]);
        projection[4 * i + 1] = (float)((i == 1) * y);
        projection[4 * i + 2] = (float)(lens.clip == FOG_CLIP_OPENGL ? 2 * stored - w[i] : stored);
        projection[4 * i + 3] = (float)w[i];
    }
}

frame_camera frame_place_camera(const frame_lens lens, check_random *const random) {
    const float yaw = (float)check_random_uniform(random, -M_PI, M_PI);
    const float pitch =
        check_random_chance(random, 0.3) ? 0 : (float)check_random_uniform(random, -0.5, 0.5);
    const float placement[4][4] = {
        {cosf(yaw), 0, -sinf(yaw), 0},
        {sinf(yaw) * sinf(pitch), cosf(pitch), cosf(yaw) * sinf(pitch), 0},
        {sinf(yaw) * cosf(pitch), -sinf(pitch), cosf(yaw) * cosf(pitch), 0},
        {7, (float)check_random_uniform(random, 1, 12), -5, 1}};
    float view[16], projection[16];
    frame_camera made = {.inverses = {.clip = lens.clip, .origin = lens.origin}};
    memcpy(made.inverses.inverse_view, placement, sizeof placement);
    invert(made.inverses.inverse_view, view);
    project(lens, projection);
    invert(projection, made.inverses.inverse_projection);
    const char *const problem =
        fog_camera_from_matrices(&made.camera, view, projection, lens.clip, lens.origin);
    cr_assert_null(problem, "%s", problem);
    return made;
}

static void run_c_pass(frame *const scene) {
    fog_pass pass;
    fog_pass_defaults(&pass);
    pass.width = FRAME_WIDTH;
    pass.height = FRAME_HEIGHT;
    pass.input = fog_image_interleaved(scene->color, FOG_FORMAT_FLOAT, 4, FRAME_WIDTH);
    pass.depth = fog_image_interleaved(scene->depth, FOG_FORMAT_FLOAT, 1, FRAME_WIDTH);
    pass.output = fog_image_interleaved(scene->expected, FOG_FORMAT_SRGB8, 4, FRAME_WIDTH);
    pass.camera = scene->view.camera;
    pass.fade.start = scene->start;
    pass.layers = &scene->layer;
    pass.layer_count = 1;
    pass.sky = scene->sky;
    pass.color =
        (fog_rgb){fog_srgb_decode(scene->fog_color[0]), fog_srgb_decode(scene->fog_color[1]),
                  fog_srgb_decode(scene->fog_color[2])};
    cr_assert_null(fog_pass_validate(&pass));
    fog_batch_pass(&pass, 0, FRAME_HEIGHT);
}

const frame *frame_make(const frame_lens lens, const int32_t variant) {
    static frame scene;
    check_random random = {(uint64_t)variant};
    const bool is_uniform = variant == FRAME_VARIANTS - 1;
    scene = (frame){.view = frame_place_camera(lens, &random),
                    .layer = {is_uniform ? 0.004F : 0.03F, is_uniform ? 0 : 0.1F, 6, variant % 3},
                    .start = variant % 2 ? 4.0F : 0.0F,
                    .sky = variant / 3 % 3,
                    .fog_color = {0.75F, 0.5F, 0.1F}};
    const fog_depth_range range = {(float)lens.near_plane, (float)lens.far_plane,
                                   lens.is_reversed ? FOG_DEPTH_ENCODING_REVERSED
                                                    : FOG_DEPTH_ENCODING_STANDARD};
    for (size_t i = 0; i < FRAME_PIXELS; i++) {
        const double view_depth = check_random_log(&random, lens.near_plane, 1000);
        scene.depth[i] = fog_stored_depth(range, i % 5 ? (float)view_depth : INFINITY);
        for (size_t c = 0; c < 3; c++) {
            scene.color[i][c] = fog_srgb_decode((float)check_random_unit(&random));
        }
        scene.color[i][3] = 1;
    }
    run_c_pass(&scene);
    return &scene;
}

const float *frame_normal_buffer(const frame *const scene, const int32_t channel) {
    static float pixels[FRAME_PIXELS][4];
    memcpy(pixels, scene->color, sizeof pixels);
    for (size_t i = 0; i < FRAME_PIXELS; i++) {
        const float view_depth = fog_view_depth(scene->view.camera.depth, scene->depth[i]);
        const bool is_sky = fog_camera_is_sky(&scene->view.camera, 0.5F, 0.5F, scene->depth[i]);
        pixels[i][channel] = channel % 2 == 0 ? view_depth : is_sky ? 0 : -view_depth;
    }
    return pixels[0];
}

void frame_assert_code(const frame *const scene, const size_t pixel, const size_t channel,
                       const int32_t code) {
    if (abs(code - scene->expected[pixel][channel]) > 1) {
        cr_assert_fail("profile %d, sky %d, pixel %zu, channel %zu: code %d, but C gives %d",
                       scene->layer.profile, scene->sky, pixel, channel, code,
                       scene->expected[pixel][channel]);
    }
}
