/* Calls for depth, cameras, sRGB and blending. */
#include "accuracy/calls.h"

DEFINE_SETTINGS_CALL(view_depth, range, DEPTH_VALUE)
DEFINE_SETTINGS_CALL(stored_depth, range, DEPTH_VALUE)
DEFINE_UNARY_CALL(srgb_encode)
DEFINE_UNARY_CALL(srgb_decode)

static double radial_distance(call_form form, const double *in) {
    fog_vec3 v = input_vector(in);
    if (form.backend == NULL) {
        return fog_radial_distance(v.x, v.y, v.z);
    }
    form.backend->radial_distance(&v.x, &v.x, &v.y, &v.z, 1);
    return v.x;
}

static double srgb8_encode(call_form form, const double *in) {
    const float value = (float)in[0];
    uint8_t code;
    if (form.backend == NULL) {
        return fog_srgb8_encode(value);
    }
    form.backend->srgb8_encode(&code, &value, 1);
    return code;
}

static double srgb8_encode_dithered(call_form form, const double *in) {
    const float value = (float)in[0], noise = (float)in[1];
    uint8_t code;
    if (form.backend == NULL) {
        return fog_srgb8_encode_dithered(value, noise);
    }
    form.backend->srgb8_encode_dithered(&code, &value, &noise, 1);
    return code;
}

static double srgb8_decode(call_form form, const double *in) {
    const uint8_t code = (uint8_t)in[0];
    float value;
    if (form.backend == NULL) {
        return fog_srgb8_decode(code);
    }
    form.backend->srgb8_decode(&value, &code, 1);
    return value;
}

bool call_make_camera(fog_camera *camera, const double *in) {
    const fog_vec3 eye = {0, (float)in[VIEW_HEIGHT], 0}, up = {0, 1, 0};
    return fog_camera_look_at(camera, eye, input_vector(in + VIEW_TARGET), up, (float)in[VIEW_FOVY],
                              FRAME_ASPECT, input_range(in), (fog_origin)in[VIEW_ORIGIN]) == NULL;
}

static fog_ray look_at_ray(const double *in) {
    fog_camera camera;
    return call_make_camera(&camera, in) ? fog_camera_ray(&camera, (float)in[VIEW_U],
                                                          (float)in[VIEW_V], (float)in[DEPTH_VALUE])
                                         : (fog_ray){.ray_length = 0};
}

static double look_at_length(call_form form, const double *in) {
    (void)form;
    return look_at_ray(in).ray_length;
}

static double look_at_slope(call_form form, const double *in) {
    (void)form;
    return look_at_ray(in).direction.y;
}

static double matrix_length(call_form form, const double *in) {
    (void)form;
    const float view[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    float projection[16] = {
        [11] = (float)in[MATRIX_HANDEDNESS], [15] = in[MATRIX_HANDEDNESS] == 0 ? 1 : 0};
    for (size_t i = 0; i < 2; i++) {
        projection[5 * i] = (float)in[MATRIX_SCALE + i];
        projection[8 + i] = in[MATRIX_HANDEDNESS] == 0 ? 0 : (float)in[MATRIX_SHIFT + i];
    }
    for (size_t i = 0; i < 4; i++) {
        projection[4 * i + 2] = (float)in[MATRIX_DEPTH + i];
    }
    fog_camera camera;
    if (fog_camera_from_matrices(&camera, view, projection, (fog_clip)in[MATRIX_CLIP],
                                 FOG_ORIGIN_BOTTOM_LEFT) != NULL) {
        return 0;
    }
    return fog_camera_ray(&camera, (float)in[MATRIX_U], (float)in[MATRIX_V],
                          (float)in[MATRIX_STORED])
        .ray_length;
}

/* direction, up, ray_length */
static double horizontal_distance(call_form form, const double *in) {
    (void)form;
    const fog_ray ray = {.direction = input_vector(in), .ray_length = (float)in[6]};
    return fog_ray_distance(ray, FOG_DISTANCE_HORIZONTAL, input_vector(in + 3));
}

/* The next three take transmittance, in-scatter, colour, alpha and a surface, in the green channel.
 */
static fog_rgb green(double value) {
    return (fog_rgb){0, (float)value, 0};
}

static double blend(call_form form, const double *in) {
    (void)form;
    return fog_blend((fog_surface)in[4], green(in[2]), (float)in[3],
                     (fog_segment){green(in[0]), green(in[1])})
        .g;
}

static double segment_compose(call_form form, const double *in) {
    (void)form;
    const fog_segment front = {green(in[0]), green(in[1])}, back = {green(in[3]), green(in[2])};
    return fog_segment_compose(front, back).in_scatter.g;
}

static double segment_from_color(call_form form, const double *in) {
    (void)form;
    return fog_segment_from_color((float)in[0], green(in[2])).in_scatter.g;
}

const call_entry calls_for_images[] = {
    CALL(view_depth),
    CALL(stored_depth),
    CALL(radial_distance),
    CALL(srgb_encode),
    CALL(srgb_decode),
    CALL(srgb8_encode),
    CALL(srgb8_encode_dithered),
    CALL(srgb8_decode),
    CALL(look_at_length),
    CALL(look_at_slope),
    CALL(matrix_length),
    CALL(horizontal_distance),
    CALL(blend),
    CALL(segment_compose),
    CALL(segment_from_color),
    {NULL, NULL},
};
