#include "check/pixel.h"

#include <math.h>

/* False if the assumed encoding cannot go with the camera's planes. */
static bool assume_encoding(const check_hypothesis *hypothesis, fog_camera *camera) {
    for (check_form form = CHECK_FORM_ENCODING; form < CHECK_FORM_SCALE; form++) {
        if (check_assumes(hypothesis, form)) {
            fog_depth_range range = camera->depth;
            range.encoding = (fog_depth_encoding)(form - CHECK_FORM_ENCODING);
            return fog_camera_set_depth(camera, range) == NULL;
        }
    }
    return true;
}

static int32_t row_under(const check_capture *capture, const check_hypothesis *hypothesis,
                         check_form flip, int32_t row) {
    return check_assumes(hypothesis, flip) ? capture->clear->height - 1 - row : row;
}

static check_ray ray_at(const check_capture *capture, const check_hypothesis *hypothesis, int32_t x,
                        int32_t row) {
    fog_pass pass = capture->pass;
    if (!assume_encoding(hypothesis, &pass.camera)) {
        return (check_ray){NAN, NAN, NAN, NAN};
    }
    /* The medium applies the measure of distance, so that a hypothesis can apply another. */
    pass.distance = FOG_DISTANCE_RADIAL;
    const int32_t depth_row = row_under(capture, hypothesis, CHECK_FORM_FLIPPED_DEPTH, row);
    const int32_t ray_row = row_under(capture, hypothesis, CHECK_FORM_FLIPPED_RAYS, row);
    const fog_ray ray =
        fog_pass_ray(&pass, (size_t)x, (size_t)ray_row, *image_pixel(capture->depth, x, depth_row));
    return (check_ray){engine_height_along(pass.up, ray.origin),
                       fmax(-1, fmin(engine_height_along(pass.up, ray.direction), 1)),
                       ray.ray_length, ray.view_depth};
}

/* The distance between neighbouring values that a file can hold, in linear light. */
static double step_at(image_storage storage, double value) {
    if (storage == IMAGE_FLOAT || storage == IMAGE_HALF) {
        return fabs(value) * (storage == IMAGE_HALF ? 0x1p-10 : 0x1p-23);
    }
    const double slope = fmax(2.4 / 1.055 * pow(value, 1 - 1 / 2.4), 1 / 12.92);
    return slope / (storage == IMAGE_8_BIT ? 255 : 65535);
}

static double blend(double clear, double fog, double transmittance, bool is_encoded) {
    if (!is_encoded || transmittance == 1) {
        return fog + transmittance * (clear - fog);
    }
    const double encoded_fog = fog_srgb_encode_d(fog);
    return fog_srgb_decode_d(encoded_fog +
                             transmittance * (fog_srgb_encode_d(clear) - encoded_fog));
}

check_pixel check_pixel_at(const check_capture *capture, const check_hypothesis *hypothesis,
                           int32_t x, int32_t row) {
    check_pixel pixel = {.ray = ray_at(capture, hypothesis, x, row)};
    pixel.transmittance = check_predict(hypothesis, &capture->medium, pixel.ray);
    const float *clear = image_pixel(capture->clear, x, row);
    const float *fogged = image_pixel(
        capture->fogged, x, row_under(capture, hypothesis, CHECK_FORM_FLIPPED_FRAME, row));
    const image_storage storage = capture->fogged->storage;
    const bool is_encoded = capture->pass.blend_space == FOG_BLEND_SPACE_SRGB
                                ? !check_assumes(hypothesis, CHECK_FORM_LINEAR_BLEND)
                                : check_assumes(hypothesis, CHECK_FORM_ENCODED_BLEND);
    const double color[3] = {capture->pass.color.r, capture->pass.color.g, capture->pass.color.b};
    bool is_number = !isnan(pixel.transmittance);
    for (int c = 0; c < 3; c++) {
        const double fog = check_assumes(hypothesis, CHECK_FORM_COLOR_NOT_DECODED)
                               ? fog_srgb_encode_d(color[c])
                               : color[c];
        double expected = blend(clear[c], fog, pixel.transmittance, is_encoded);
        if (storage == IMAGE_8_BIT || storage == IMAGE_16_BIT) {
            expected = fmax(0, fmin(expected, 1));
        }
        pixel.expected[c] = expected;
        pixel.observed[c] = fogged[c];
        if (!isfinite(clear[c])) {
            continue;
        }
        /* A whole step for the fogged frame, which may be dithered. */
        const double rounding =
            step_at(storage, fogged[c]) +
            pixel.transmittance * step_at(capture->clear->storage, clear[c]) / 2;
        const double size = fmax(fabs(expected), 1);
        pixel.error = fmax(pixel.error, (fabs(expected - fogged[c]) - rounding) / size);
        pixel.residual += (expected - fogged[c]) * copysign(1, clear[c] - fog) / size / 3;
        is_number = is_number && isfinite(fogged[c]);
    }
    pixel.error = is_number ? pixel.error : NAN;
    return pixel;
}
