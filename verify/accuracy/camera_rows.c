/* Rows for the ray through a pixel. Results are floats, so long double geometry is ample. */
#include "accuracy/domains.h"
#include "exact/fog_exact.h"

#include <fogmath/camera.h>

/* With Y up and no roll, the camera's pitch alone decides how a pixel's ray climbs. */
pixel_aim exact_pixel_aim(const double *view, long double u, long double v) {
    const double *const target = view + VIEW_TARGET;
    const long double pitch =
        atan2l((long double)target[1] - view[VIEW_HEIGHT], hypotl(target[0], target[2]));
    const long double tangent = tanl(view[VIEW_FOVY] / 2);
    const long double right = (2 * u - 1) * tangent * FRAME_ASPECT;
    const long double up =
        (view[VIEW_ORIGIN] == FOG_ORIGIN_TOP_LEFT ? 1 - 2 * v : 2 * v - 1) * tangent;
    const long double stretch = hypotl(1, hypotl(right, up));
    return (pixel_aim){(sinl(pitch) + up * cosl(pitch)) / stretch,
                       hypotl(right, cosl(pitch) - up * sinl(pitch)) / stretch, stretch};
}

static bool contains_view(const double *in) {
    const double *const target = in + VIEW_TARGET;
    const double view_depth = fog_exact_view_depth(input_range_d(in), in[DEPTH_VALUE]);
    return stored_domain.contains(in) && in[DEPTH_NEAR] > 0 && view_depth > in[DEPTH_NEAR] &&
           view_depth < 0.999 * fmin(in[DEPTH_FAR], 1e10) && fabs(in[VIEW_HEIGHT]) <= 1e7 &&
           domain_within(hypot(target[0], target[2]),
                         1e-6 * fabs(target[1] - in[VIEW_HEIGHT]) + 1e-6, 1e7) &&
           domain_within(in[VIEW_FOVY], 0.01, 3) && domain_within(in[VIEW_U], 0, 1) &&
           domain_within(in[VIEW_V], 0, 1);
}

static void draw_view(accuracy_draw *d, double *in) {
    accuracy_draw planes = {.random = {check_random_bits(&d->random)},
                            .variant = draw_choice(d, FOG_DEPTH_ENCODING_LOG_OFFSET + 1)};
    draw_input(&planes, &stored_domain, in);
    if (planes.variant <= FOG_DEPTH_ENCODING_RADIAL) {
        in[DEPTH_VALUE] = in[DEPTH_NEAR] * draw_bits(d, 1, 1e5);
    }
    in[VIEW_HEIGHT] = draw_signed(d, 0.1, 1e7);
    for (size_t i = 0; i < 3; i++) {
        in[VIEW_TARGET + i] = draw_signed(d, 0.01, 1e4) + (i == 1 ? in[VIEW_HEIGHT] : 0);
    }
    in[VIEW_FOVY] = draw_uniform(d, 0.01, 3);
    in[VIEW_ORIGIN] = draw_choice(d, 2);
    in[VIEW_U] = draw_uniform(d, 0, 1);
    in[VIEW_V] = draw_uniform(d, 0, 1);
}

const accuracy_domain view_domain = {
    "every encoding and pixel, with a surface between the planes and nearer than 1e10; field of "
    "view 0.01 to 3; positions to 1e7",
    VIEW_INPUTS " u v", draw_view, contains_view};

static long double exact_length(const double *in) {
    const double depth = fog_exact_view_depth(input_range_d(in), in[DEPTH_VALUE]);
    return in[DEPTH_ENCODING] == FOG_DEPTH_ENCODING_RADIAL
               ? depth
               : depth * exact_pixel_aim(in, in[VIEW_U], in[VIEW_V]).stretch;
}

static long double exact_slope(const double *in) {
    return exact_pixel_aim(in, in[VIEW_U], in[VIEW_V]).slope;
}

/* The point is w * (x, y, handedness). Clip x and y give those, and clip z then gives w. An
 * orthographic camera looks toward the middle of its depth range. */
static long double exact_matrix_length(const double *in) {
    const long double z = in[MATRIX_HANDEDNESS], stored = in[MATRIX_STORED];
    const long double ndc_y =
        (2.0L * in[MATRIX_V] - 1) * (in[MATRIX_CLIP] == FOG_CLIP_VULKAN ? -1 : 1);
    const long double x = (2.0L * in[MATRIX_U] - 1 - in[MATRIX_SHIFT] * z) / in[MATRIX_SCALE];
    const long double y = (ndc_y - in[MATRIX_SHIFT + 1] * z) / in[MATRIX_SCALE + 1];
    const double *const row = in + MATRIX_DEPTH;
    const long double ndc_z = in[MATRIX_CLIP] == FOG_CLIP_OPENGL ? 2 * stored - 1 : stored;
    if (z == 0) {
        const double middle = in[MATRIX_CLIP] == FOG_CLIP_OPENGL ? 0 : 0.5;
        return (ndc_z - row[3] - row[0] * x - row[1] * y) / copysign(row[2], middle - row[3]);
    }
    return row[3] / (ndc_z - row[2] * z - row[0] * x - row[1] * y) * hypotl(1, hypotl(x, y));
}

static bool contains_matrix(const double *in) {
    const double offset = fabs(in[MATRIX_DEPTH + 3]);
    const double middle = in[MATRIX_CLIP] == FOG_CLIP_OPENGL ? 0 : 0.5;
    const double range = in[MATRIX_HANDEDNESS] == 0 ? 1 / fabs(in[MATRIX_DEPTH + 2]) : 0;
    const bool is_too_shallow =
        range > 0 && (range > 1e6 || fabs(in[MATRIX_DEPTH + 3] - middle) < 0.01 ||
                      fabsl(exact_matrix_length(in)) < 1e-6 * range);
    return !is_too_shallow && domain_within(in[MATRIX_SCALE], 0.1, 20) &&
           domain_within(in[MATRIX_SCALE + 1], 0.1, 20) &&
           hypot(in[MATRIX_SHIFT], in[MATRIX_SHIFT + 1]) <= 2 &&
           hypot(in[MATRIX_DEPTH], in[MATRIX_DEPTH + 1]) <= 1 && domain_within(offset, 1e-3, 1e3) &&
           domain_within(in[MATRIX_U], 0, 1) && domain_within(in[MATRIX_V], 0, 1) &&
           in[MATRIX_STORED] > 0 && in[MATRIX_STORED] < 1 &&
           domain_within((double)exact_matrix_length(in), 0, 1e6 * offset);
}

static void draw_matrix(accuracy_draw *d, double *in) {
    const bool is_oblique = draw_chance(d, 0.3), is_reversed = draw_chance(d, 0.5);
    for (size_t i = 0; i < 2; i++) {
        in[MATRIX_SCALE + i] = draw_bits(d, 0.1, 20);
        in[MATRIX_SHIFT + i] = draw_chance(d, 0.3) ? 0 : draw_signed(d, 1e-4, 1);
        in[MATRIX_DEPTH + i] = is_oblique ? draw_signed(d, 1e-3, 0.7) : 0;
        in[MATRIX_U + i] = draw_uniform(d, 0, 1);
    }
    in[MATRIX_HANDEDNESS] = check_random_sign(&d->random);
    in[MATRIX_CLIP] = draw_choice(d, 3);
    const double beyond = draw_chance(d, 0.2) ? 0 : draw_bits(d, 1e-6, 0.1);
    const double at_infinity = is_reversed ? -beyond : 1 + beyond;
    in[MATRIX_DEPTH + 2] =
        (in[MATRIX_CLIP] == FOG_CLIP_OPENGL ? 2 * at_infinity - 1 : at_infinity) *
        in[MATRIX_HANDEDNESS];
    in[MATRIX_DEPTH + 3] = draw_bits(d, 1e-3, 1e3) * (is_reversed ? 1 : -1);
    in[MATRIX_STORED] = is_reversed ? draw_bits(d, 1e-6, 1) : 1 - draw_bits(d, 1e-6, 1);
    if (draw_chance(d, 0.25)) {
        in[MATRIX_HANDEDNESS] = 0;
        in[MATRIX_DEPTH + 2] = draw_signed(d, 1e-6, 10);
        in[MATRIX_DEPTH + 3] = draw_uniform(d, -2, 2);
    }
}

static const accuracy_domain matrices = {
    "perspective and orthographic matrices, off-centre, oblique, reversed or infinite, in either "
    "handedness and every clip space; surfaces to about 1e6 times the near plane, or from 1e-6 of "
    "an orthographic range",
    "m0 m5 m8 m9 m2 m6 m10 m14 #m11 #clip u v stored", draw_matrix, contains_matrix};

static bool contains_horizontal(const double *in) {
    return fabs(hypot(in[0], hypot(in[1], in[2])) - 1) < 1e-6 &&
           domain_within(hypot(in[3], hypot(in[4], in[5])), 1e-3, 1e3) &&
           domain_within(in[6], 1e-5, 1e9);
}

static void draw_horizontal(accuracy_draw *d, double *in) {
    const bool is_steep = draw_chance(d, 0.3);
    for (size_t i = 0; i < 3; i++) {
        in[3 + i] = draw_chance(d, 0.3) ? 0 : draw_uniform(d, -2, 2);
        in[i] = is_steep ? draw_near(d, in[3 + i]) : draw_uniform(d, -1, 1);
    }
    const double size = hypot(in[0], hypot(in[1], in[2]));
    for (size_t i = 0; i < 3; i++) {
        in[i] /= size;
    }
    in[6] = draw_bits(d, 1e-5, 1e9);
}

static const accuracy_domain horizontals = {"any direction and up axis; length 1e-5 to 1e9",
                                            "x y z up_x up_y up_z ray_length", draw_horizontal,
                                            contains_horizontal};

/* Products of floats are exact in long double, so the cross product is rounded once. */
static long double exact_horizontal(const double *in) {
    long double across = 0;
    for (size_t i = 0; i < 3; i++) {
        const size_t j = (i + 1) % 3;
        across = hypotl(across, (long double)in[i] * in[3 + j] - (long double)in[j] * in[3 + i]);
    }
    return in[6] * across / hypotl(in[3], hypotl(in[4], in[5]));
}

static const accuracy_row rows[] = {
    {.name = "camera-length",
     .quantity = "`fog_camera_ray` after `fog_camera_look_at`, length",
     .domain = &view_domain,
     .bounds = {1},
     .exact = exact_length,
     .call = "look_at_length",
     .slowness = 2},
    {.name = "camera-direction",
     .quantity = "`fog_camera_ray` after `fog_camera_look_at`, slope",
     .domain = &view_domain,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {3e-8},
     .exact = exact_slope,
     .call = "look_at_slope",
     .slowness = 2},
    {.name = "camera-matrix-length",
     .quantity = "`fog_camera_ray` after `fog_camera_from_matrices`, length",
     .domain = &matrices,
     .bounds = {1},
     .exact = exact_matrix_length,
     .call = "matrix_length"},
    {.name = "camera-horizontal",
     .quantity = "`fog_ray_distance`, horizontal",
     .domain = &horizontals,
     .bounds = {1},
     .exact = exact_horizontal,
     .call = "horizontal_distance"},
};

const accuracy_group camera_rows = {.title = "Cameras", ACCURACY_ROWS(rows)};
