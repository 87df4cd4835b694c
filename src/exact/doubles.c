/* The double forms: each widens its arguments, calls the MPFR form and rounds. */
#include "real.h"

/* Results are worked to 64 bits, so that rounding twice costs under 0.001 ULP. */
static real_pool open_pool(void) {
    return (real_pool){.precision = 64};
}

static double through(void (*function)(mpfr_ptr, mpfr_srcptr), double argument) {
    real_pool p = open_pool();
    mpfr_ptr result = real_new(&p);
    function(result, real_of(&p, argument));
    return real_close_as_double(&p, result);
}

double fog_exact_transmittance(double optical_depth) {
    return through(fog_exact_transmittance_mpfr, optical_depth);
}

double fog_exact_opacity(double optical_depth) {
    return through(fog_exact_opacity_mpfr, optical_depth);
}

double fog_exact_srgb_encode(double linear_value) {
    return through(fog_exact_srgb_encode_mpfr, linear_value);
}

double fog_exact_srgb_decode(double encoded) {
    return through(fog_exact_srgb_decode_mpfr, encoded);
}

double fog_exact_fade_transmittance(fog_fade_d fade, double distance) {
    real_pool p = open_pool();
    mpfr_ptr result = real_new(&p);
    fog_exact_fade_transmittance_mpfr(result, real_fade(&p, fade), real_of(&p, distance));
    return real_close_as_double(&p, result);
}

double fog_exact_fade_opacity(fog_fade_d fade, double distance) {
    real_pool p = open_pool();
    mpfr_ptr result = real_new(&p);
    fog_exact_fade_opacity_mpfr(result, real_fade(&p, fade), real_of(&p, distance));
    return real_close_as_double(&p, result);
}

double fog_exact_extinction(fog_layer_d layer, double height) {
    real_pool p = open_pool();
    mpfr_ptr result = real_new(&p);
    fog_exact_extinction_mpfr(result, real_layer(&p, layer), real_of(&p, height));
    return real_close_as_double(&p, result);
}

double fog_exact_view_depth(fog_depth_range_d range, double stored) {
    real_pool p = open_pool();
    mpfr_ptr result = real_new(&p);
    fog_exact_view_depth_mpfr(result, real_depth_range(&p, range), real_of(&p, stored));
    return real_close_as_double(&p, result);
}

double fog_exact_stored_depth(fog_depth_range_d range, double view_depth) {
    real_pool p = open_pool();
    mpfr_ptr result = real_new(&p);
    fog_exact_stored_depth_mpfr(result, real_depth_range(&p, range), real_of(&p, view_depth));
    return real_close_as_double(&p, result);
}

double fog_exact_layers_optical_depth(const fog_layer_d *layers, size_t count, double height,
                                      double slope, double start, double ray_length) {
    real_pool p = open_pool();
    mpfr_ptr result = real_new(&p);
    fog_exact_layers_optical_depth_mpfr(result, real_layers(&p, layers, count), count,
                                        real_of(&p, height), real_of(&p, slope), real_of(&p, start),
                                        real_of(&p, ray_length));
    return real_close_as_double(&p, result);
}

double fog_exact_combined_transmittance(fog_fade_d fade, const fog_layer_d *layers, size_t count,
                                        double height, double slope, double ray_length) {
    real_pool p = open_pool();
    mpfr_ptr result = real_new(&p);
    fog_exact_combined_transmittance_mpfr(
        result, real_fade(&p, fade), real_layers(&p, layers, count), count, real_of(&p, height),
        real_of(&p, slope), real_of(&p, ray_length));
    return real_close_as_double(&p, result);
}

double fog_exact_layers_transmittance(const fog_layer_d *layers, size_t count, double height,
                                      double slope, double start, double ray_length) {
    const fog_fade_d no_law = {.start = start, .max_opacity = 1, .law = FOG_LAW_EXP};
    return fog_exact_combined_transmittance(no_law, layers, count, height, slope, ray_length);
}

double fog_exact_optical_depth(fog_layer_d layer, double height, double slope, double ray_length) {
    return fog_exact_layers_optical_depth(&layer, 1, height, slope, 0, ray_length);
}

double fog_exact_ray_transmittance(fog_layer_d layer, double height, double slope,
                                   double ray_length) {
    return fog_exact_layers_transmittance(&layer, 1, height, slope, 0, ray_length);
}
