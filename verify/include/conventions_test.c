/* Rules that must hold from one header to the next. */
#include "support/near.h"

#include <fogmath/fogmath.h>

static const float IDENTITY[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};

Test(conventions, start_clips_sunlight_as_it_clips_optical_depth) {
    enum { STEPS = 4000 };
    const fog_layer layers[] = {{0.02F, 0.05F, 0, FOG_PROFILE_EXPONENTIAL},
                                {0.05F, 0.1F, 20, FOG_PROFILE_RAMP}};
    const float height = 2, slope = 0.28F, ray_length = 100, sun_slope = 0.6F;
    const float starts[] = {-5, 0, 30, 100, 150};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        const float first = fmaxf(starts[i], 0), step = fmaxf(ray_length - first, 0) / STEPS;
        double sum = 0;
        for (int32_t j = 0; j < STEPS; j++) {
            const float t = first + ((float)j + 0.5F) * step, here = height + slope * t;
            sum += step * fog_layers_extinction(layers, 2, here) *
                   fog_layers_transmittance(layers, 2, height, slope, starts[i], t) *
                   fog_layers_transmittance(layers, 2, here, sun_slope, 0, INFINITY);
        }
        ASSERT_RELATIVE(
            fog_layers_sun_in_scatter(layers, 2, height, slope, starts[i], ray_length, sun_slope),
            sum, 5e-7);
    }
}

Test(conventions, composed_light_stops_at_the_largest_float) {
    const fog_segment bright = {{1, 1, 1}, {FLT_MAX, FLT_MAX, FLT_MAX}};
    const fog_segment all = fog_segment_compose(fog_segment_compose(bright, bright), bright);
    cr_assert(all.transmittance.r == 1 && all.transmittance.g == 1 && all.transmittance.b == 1);
    cr_assert(all.in_scatter.r == FLT_MAX && all.in_scatter.g == FLT_MAX &&
              all.in_scatter.b == FLT_MAX);
}

/* A renderer that draws relative to its camera has a view matrix that gives no such hint. */
Test(conventions, transposed_projection_is_refused_by_name) {
    const float projections[][16] = {
        {1.2F, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.0002F, -1, 0, 0, -0.20002F, 0},
        {1.2F, 0, 0, 0, 0, 2, 0, 0, 0.01F, -0.02F, 0, 1, 0, 0, 10, 0},
        {0.05F, 0, 0, 0, 0, 0.1F, 0, 0, 0, 0, -0.01F, 0, 0.2F, 0, -0.01F, 1}};
    for (size_t i = 0; i < sizeof projections / sizeof *projections; i++) {
        float transposed[16];
        for (size_t j = 0; j < 16; j++) {
            transposed[j] = projections[i][j % 4 * 4 + j / 4];
        }
        fog_camera camera;
        cr_assert_null(fog_camera_from_matrices(&camera, IDENTITY, projections[i], FOG_CLIP_OPENGL,
                                                FOG_ORIGIN_TOP_LEFT));
        const char *const problem = fog_camera_from_matrices(&camera, IDENTITY, transposed,
                                                             FOG_CLIP_OPENGL, FOG_ORIGIN_TOP_LEFT);
        cr_assert(problem != NULL && strstr(problem, "transposed") != NULL, "matrix %zu", i);
    }
}

Test(conventions, near_plane_of_1_is_not_taken_for_a_transposed_projection) {
    const float reversed[16] = {1.2F, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0};
    fog_camera camera;
    cr_assert_null(fog_camera_from_matrices(&camera, IDENTITY, reversed, FOG_CLIP_DIRECT3D,
                                            FOG_ORIGIN_TOP_LEFT));
    cr_assert_eq(camera.depth.near_plane, 1);
}
