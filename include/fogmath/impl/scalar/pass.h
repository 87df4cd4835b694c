/* What a pass must satisfy, and the ray of one of its pixels. */
#ifndef FOGMATH_SCALAR_PASS_H
#define FOGMATH_SCALAR_PASS_H

#include "camera.h"
#include "law.h"
#include "planet.h"

static inline bool fog_impl_is_color_image(const fog_image *image) {
    return image->channels[0] != NULL && image->channels[1] != NULL && image->channels[2] != NULL &&
           (image->format == FOG_FORMAT_FLOAT || image->format == FOG_FORMAT_SRGB8);
}

static inline const char *fog_impl_pass_validate(const fog_pass *pass) {
    const fog_vec3 color = {pass->color.r, pass->color.g, pass->color.b};
    if (!fog_impl_is_color_image(&pass->input)) {
        return "the input needs three channels and a known format";
    }
    if (!fog_impl_is_color_image(&pass->output)) {
        return "the output needs three channels and a known format";
    }
    if (pass->color_image.channels[0] != NULL && !fog_impl_is_color_image(&pass->color_image)) {
        return "the fog's colour image needs three channels and a known format";
    }
    if (pass->depth.channels[0] == NULL || pass->depth.format != FOG_FORMAT_FLOAT) {
        return "depth needs one channel of floats";
    }
    if (!fog_impl_is_finite_vector(pass->up) ||
        fog_impl_norm(fog_impl_widen_vector(pass->up)) == 0.0) {
        return "up must be finite and not zero";
    }
    if (!fog_impl_is_finite_vector(color)) {
        return "the fog's colour must be finite";
    }
    if (pass->distance < FOG_DISTANCE_RADIAL || pass->distance > FOG_DISTANCE_HORIZONTAL) {
        return "the measure of distance is unknown";
    }
    if (pass->sky < FOG_SKY_FOG || pass->sky > FOG_SKY_FAR) {
        return "the sky's treatment is unknown";
    }
    if (pass->blend_space != FOG_BLEND_SPACE_LINEAR && pass->blend_space != FOG_BLEND_SPACE_SRGB) {
        return "the blend space is unknown";
    }
    if (pass->layers == NULL && pass->layer_count > 0) {
        return "layers is NULL, but layer_count is not 0";
    }
    const char *problem = fog_impl_fade_validate_d(fog_impl_widen_fade(pass->fade));
    for (size_t i = 0; problem == NULL && i < pass->layer_count; i++) {
        problem = fog_impl_layer_validate_d(fog_impl_widen_layer(pass->layers[i]));
    }
    return problem != NULL
               ? problem
               : fog_impl_planet_validate(pass->layers, pass->layer_count, pass->planet_radius);
}

/* The -1..1 coordinate of a pixel's centre. */
static inline double fog_impl_pixel_centre(const size_t index, const size_t count) {
    return count > 0 ? (2.0 * (double)index + 1.0 - (double)count) / (double)count : 0.0;
}

/* A height in double, as two floats whose difference from a layer's base keeps 48 bits. The
 * formulas take that difference exactly. */
typedef struct {
    fog_layer layer;
    float height;
} fog_impl_sighting;

static inline fog_impl_sighting fog_impl_sight_layer(const fog_layer layer, const double height) {
    const double above = fog_impl_keep(height - (double)layer.base);
    fog_impl_sighting sighting = {layer, fog_impl_finite_float(above)};
    sighting.layer.base = fog_impl_finite_float(fog_impl_keep((double)sighting.height) - above);
    return sighting;
}

/* The transmittance of a pixel's ray over flat ground. Its height is never rounded to a float. */
static inline float fog_impl_flat_pass_transmittance(const fog_pass *pass, const size_t column,
                                                     const size_t row, const fog_ray *ray) {
    const fog_impl_vector pixel = fog_impl_make_vector(
        fog_impl_pixel_centre(column, pass->width), fog_impl_pixel_centre(row, pass->height), 1.0);
    const fog_impl_vector up = fog_impl_unit(fog_impl_widen_vector(pass->up));
    const double height = fog_impl_dot(fog_impl_transform(&pass->camera.impl.origin, pixel), up);
    const float slope = (float)fog_impl_dot(fog_impl_widen_vector(ray->direction), up);
    double optical_depth = 0.0;
    for (size_t i = 0; i < pass->layer_count; i++) {
        const fog_impl_sighting seen = fog_impl_sight_layer(pass->layers[i], height);
        optical_depth += fog_impl_layers_optical_depth(&seen.layer, 1, seen.height, slope,
                                                       pass->fade.start, ray->ray_length);
    }
    return (float)fog_impl_wide_combined_transmittance(fog_impl_widen_fade(pass->fade),
                                                       fog_impl_wide_transmittance(optical_depth),
                                                       (double)ray->ray_length);
}

/* Fills in a pixel's ray, and returns whether the pass fogs it. */
static inline bool fog_impl_pass_ray(fog_ray *ray, const fog_pass *pass, const size_t column,
                                     const size_t row, const float stored) {
    const bool is_surface =
        fog_impl_trace_pixel(ray, &pass->camera, fog_impl_pixel_centre(column, pass->width),
                             fog_impl_pixel_centre(row, pass->height), stored);
    if (is_surface || pass->sky == FOG_SKY_FAR) {
        ray->ray_length = fog_impl_ray_distance(*ray, pass->distance, pass->up);
        return true;
    }
    ray->ray_length = pass->sky == FOG_SKY_CLEAR ? 0.0f : (float)fog_impl_infinity();
    ray->view_depth = ray->ray_length;
    return pass->sky != FOG_SKY_CLEAR;
}

/* The transmittance of a pixel's ray on a planet. */
static inline float fog_impl_planet_pass_transmittance(const fog_pass *pass, const size_t column,
                                                       const size_t row, const float ray_length) {
    const fog_impl_vector pixel = fog_impl_make_vector(
        fog_impl_pixel_centre(column, pass->width), fog_impl_pixel_centre(row, pass->height), 1.0);
    const double radius = (double)pass->planet_radius;
    const fog_impl_planet_place place =
        fog_impl_place_on_planet(radius, fog_impl_unit(fog_impl_widen_vector(pass->up)),
                                 fog_impl_transform(&pass->camera.impl.origin, pixel));
    const double slope =
        fog_impl_dot(fog_impl_unit(fog_impl_transform(&pass->camera.impl.step, pixel)), place.up);
    const fog_impl_planet_flight flight = {
        pass->layers, pass->layer_count, radius, place.height, slope, (double)pass->fade.start};
    return (float)fog_impl_wide_combined_transmittance(
        fog_impl_widen_fade(pass->fade),
        fog_impl_wide_transmittance(fog_impl_planet_depth(&flight, (double)ray_length)),
        (double)ray_length);
}

#endif
