#include "consumer.h"

#include <math.h>
#include <stdio.h>

/* Two of the widest vectors and a tail. */
enum { COUNT = 37 };

static const fog_layer haze = {0.03125f, 0.125f, 0.0f, FOG_PROFILE_EXPONENTIAL};

/* Evenly spaced, from `first` to just short of `last`. */
static void fill(float values[COUNT], const float first, const float last) {
    for (size_t i = 0; i < COUNT; i++) {
        values[i] = first + (last - first) * (float)i / (float)COUNT;
    }
}

static void check_rays(const fog_backend *backend) {
    float height[COUNT], slope[COUNT], ray_length[COUNT], depth[COUNT], transmittance[COUNT];
    fill(height, 0.0f, 20.0f);
    fill(slope, -0.25f, 0.25f);
    fill(ray_length, 10.0f, 90.0f);
    backend->optical_depth(depth, haze, height, slope, ray_length, COUNT);
    backend->ray_transmittance(transmittance, haze, height, slope, ray_length, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        const double expected = textbook_optical_depth(haze, (double)height[i], (double)slope[i],
                                                       (double)ray_length[i]);
        EXPECT_CLOSE(depth[i], expected);
        EXPECT_CLOSE(transmittance[i], exp(-expected));
    }
}

/* Where the textbook integral gives NaN: a level ray, and one from far above. */
static void check_hard_rays(const fog_backend *backend) {
    const float height[] = {0.0f, 8000.0f};
    const float slope[] = {0.0f, -1.0f};
    float ray_length[] = {64.0f, 8000.0f};
    backend->ray_transmittance(ray_length, haze, height, slope, ray_length, 2);
    EXPECT_CLOSE(ray_length[0], exp(-2.0));
    EXPECT_CLOSE(ray_length[1], exp(-0.25));
}

static void check_laws_and_depth(const fog_backend *backend) {
    const fog_depth_range range = {1.0f, 101.0f, FOG_DEPTH_ENCODING_REVERSED};
    float x[COUNT], out[7][COUNT];
    fill(x, 0.125f, 1.0f);
    backend->transmittance(out[0], x, COUNT);
    backend->opacity(out[1], x, COUNT);
    backend->fade_transmittance(out[2], fog_fade_exp2(2.0f), x, COUNT);
    backend->fade_opacity(out[3], fog_fade_linear(0.0f, 4.0f), x, COUNT);
    backend->radial_distance(out[4], x, x, x, COUNT);
    backend->view_depth(out[5], range, x, COUNT);
    backend->stored_depth(out[6], range, out[5], COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        const double value = (double)x[i];
        EXPECT_CLOSE(out[0][i], exp(-value));
        EXPECT_CLOSE(out[1][i], 1.0 - exp(-value));
        EXPECT_CLOSE(out[2][i], exp(-4.0 * value * value));
        EXPECT_CLOSE(out[3][i], value / 4.0);
        EXPECT_CLOSE(out[4][i], value * sqrt(1.0 + 2.0 * value * value));
        EXPECT_CLOSE(out[5][i], 101.0 / (1.0 + 100.0 * value));
        EXPECT_CLOSE(out[6][i], value);
    }
}

static void check_srgb(const fog_backend *backend) {
    float x[COUNT], encoded[COUNT], decoded[COUNT];
    uint8_t code[COUNT];
    fill(x, 0.125f, 1.0f);
    backend->srgb_encode(encoded, x, COUNT);
    backend->srgb_decode(decoded, encoded, COUNT);
    backend->srgb8_encode(code, x, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        const double expected = 1.055 * pow((double)x[i], 1.0 / 2.4) - 0.055;
        EXPECT_CLOSE(encoded[i], expected);
        EXPECT_CLOSE(decoded[i], x[i]);
        EXPECT_CLOSE(code[i], floor(255.0 * expected + 0.5));
    }
}

/* White fog over a dark wall, 10 away, through the default 90 degree camera: the upper of two rows.
 */
static void check_pass(const fog_backend *backend) {
    float pixels[3 * COUNT] = {0.0f}, depth[COUNT];
    fill(depth, 10.0f, 10.0f);
    fog_pass pass;
    fog_pass_defaults(&pass);
    pass.width = COUNT;
    pass.height = 2;
    pass.input = pass.output = fog_image_interleaved(pixels, FOG_FORMAT_FLOAT, 3, COUNT);
    pass.depth = fog_image_interleaved(depth, FOG_FORMAT_FLOAT, 1, COUNT);
    pass.layers = &haze;
    pass.layer_count = 1;
    EXPECT(fog_pass_validate(&pass) == NULL);
    backend->pass(&pass, 0, 1);
    for (size_t i = 0; i < COUNT; i++) {
        const double tan_x = (2.0 * (double)i + 1.0) / (double)COUNT - 1.0;
        const double secant = sqrt(1.25 + tan_x * tan_x);
        const double optical_depth = textbook_optical_depth(haze, 0.0, 0.5 / secant, 10.0 * secant);
        EXPECT_CLOSE(pixels[3 * i + 1], 1.0 - exp(-optical_depth));
    }
}

void check_backends(void) {
    for (size_t i = 0; i < fog_backend_count(); i++) {
        const fog_backend *backend = fog_backend_at(i);
        printf(backend->is_supported() ? " %s" : " (%s compiled only)", backend->name);
        if (backend->is_supported()) {
            check_rays(backend);
            check_hard_rays(backend);
            check_laws_and_depth(backend);
            check_srgb(backend);
            check_pass(backend);
        }
    }
    printf("\n");
}
