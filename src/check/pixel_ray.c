#include "check/pixel_ray.h"

#include <math.h>

#define ASSUMES(name) check_assumes(hypothesis, CHECK_FORM_##name)
#define NUMBER(name, index) check_number(hypothesis, CHECK_FORM_##name, index)

/* Each of the roundings may be to the nearest or downward. */
static float sampled_depth(const check_hypothesis *hypothesis, float stored) {
    if (ASSUMES(DEPTH_BITS) && stored <= 1) {
        const double white = exp2(NUMBER(DEPTH_BITS, 0)) - 1;
        stored = (float)(floor(stored * white + 0.5 * (1 - NUMBER(DEPTH_BITS, 1))) / white);
    }
    if (ASSUMES(DEPTH_HALF) && isnormal(stored)) {
        const double step = fmax(ldexp(1, ilogbf(stored) - 10), 0x1p-24);
        stored = (float)(floor(stored / step + 0.5 * (1 - NUMBER(DEPTH_HALF, 0))) * step);
    }
    return ASSUMES(DEPTH_RANGE) && stored <= 1 ? 2 * stored - 1 : stored;
}

/* Another frustum is the same camera, cropped. False if the encoding cannot go with its planes. */
static bool assume_camera(const check_hypothesis *hypothesis, fog_camera *camera) {
    if (ASSUMES(LENS) || ASSUMES(FRUSTUM)) {
        const double across = NUMBER(LENS, 0) * NUMBER(FRUSTUM, 0) / 2,
                     u = 0.5 + NUMBER(FRUSTUM, 2);
        const double down = NUMBER(LENS, 0) * NUMBER(FRUSTUM, 1) / 2, v = 0.5 - NUMBER(FRUSTUM, 3);
        fog_camera_crop(camera, (float)(u - across), (float)(v - down), (float)(u + across),
                        (float)(v + down));
    }
    fog_depth_range range = camera->depth;
    range.encoding = (fog_depth_encoding)NUMBER(ENCODING, 0);
    return !ASSUMES(ENCODING) || fog_camera_set_depth(camera, range) == NULL;
}

check_ray check_pixel_ray(const check_capture *capture, const check_hypothesis *hypothesis,
                          int32_t x, int32_t row) {
    fog_camera camera = capture->pass.camera;
    const float u = ((float)x + 0.5f) / (float)capture->clear->width;
    const float v =
        ((float)check_row_under(capture, hypothesis, CHECK_FORM_FLIPPED_RAYS, row) + 0.5f) /
        (float)capture->clear->height;
    const float stored = *image_pixel(
        capture->depth, x, check_row_under(capture, hypothesis, CHECK_FORM_FLIPPED_DEPTH, row));
    const bool is_sky = fog_camera_is_sky(&camera, u, v, stored);
    if (!assume_camera(hypothesis, &camera)) {
        return (check_ray){NAN, NAN, NAN, NAN};
    }
    const fog_ray ray = fog_camera_ray(&camera, u, v, sampled_depth(hypothesis, stored));
    const fog_sky sky = ASSUMES(SKY_CLEAR) ? FOG_SKY_CLEAR
                        : ASSUMES(SKY_FAR) ? FOG_SKY_FAR
                        : ASSUMES(SKY_FOG) ? FOG_SKY_FOG
                                           : capture->pass.sky;
    double depth = ray.view_depth;
    if (ASSUMES(PLANES) || ASSUMES(FAR_PLANE)) {
        depth =
            1 / fmax(NUMBER(PLANES, 0) / depth + NUMBER(PLANES, 1) + NUMBER(FAR_PLANE, 0), 1e-12);
    }
    if (is_sky && sky != FOG_SKY_FAR &&
        !(ASSUMES(ENCODING) && sky == FOG_SKY_FOG && ray.view_depth < camera.depth.far_plane)) {
        /* These two need the ratio of a ray's lengths. */
        depth = sky == FOG_SKY_CLEAR                                       ? 0
                : ASSUMES(SLOPE_OF_VIEW_RAY) || ASSUMES(PLANAR_TO_SURFACE) ? 1e9
                                                                           : INFINITY;
    }
    const fog_vec3 up = capture->pass.up;
    return (check_ray){engine_height_along(up, ray.origin),
                       fmax(-1, fmin(engine_height_along(up, ray.direction), 1)),
                       depth == ray.view_depth    ? ray.ray_length
                       : isnormal(ray.view_depth) ? depth * ray.ray_length / ray.view_depth
                                                  : depth,
                       depth};
}
