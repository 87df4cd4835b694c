/* The exact reference: fog in arbitrary precision, for tests. Installed as <fogmath/exact.h>; needs
 * MPFR. It shares types with <fogmath/fogmath.h> but no arithmetic.
 *
 * Arguments are taken as exact, and no formula here subtracts rounded numbers, so cancellation
 * costs nothing. A double result is the exact one rounded to nearest, within 0.501 ULP. An `_mpfr`
 * form fills `result` to its own precision, within 1 ULP. Edge cases follow the header: a negative
 * length, start or density counts as 0, and zero density gives no fog over any length. A NaN in an
 * argument that the result depends on gives NaN.
 *
 * Every function may be called from any thread. MPFR caches constants per thread, so a thread that
 * ends should call mpfr_free_cache(). */
#ifndef FOGMATH_EXACT_H
#define FOGMATH_EXACT_H

#include <fogmath/types.h>

#include <stdio.h> /* before mpfr.h, which declares its stream functions only then */

#include <mpfr.h>

#ifdef __cplusplus
extern "C" {
#endif

/* exp(-optical_depth), and 1 minus that. */
double fog_exact_transmittance(double optical_depth);
double fog_exact_opacity(double optical_depth);

/* Distance fog, as fog_fade describes it. If end <= start, the last two laws step at `start`; they
 * alone may start before 0. */
double fog_exact_fade_transmittance(fog_fade_d fade, double distance);
double fog_exact_fade_opacity(fog_fade_d fade, double distance);

/* One layer, along a ray that starts at `height` and rises `slope` per unit length. */
double fog_exact_extinction(fog_layer_d layer, double height);
double fog_exact_optical_depth(fog_layer_d layer, double height, double slope, double ray_length);
double fog_exact_ray_transmittance(fog_layer_d layer, double height, double slope,
                                   double ray_length);

/* The sum of `count` layers, over the part of the ray from distance `start` to `ray_length`. */
double fog_exact_layers_optical_depth(const fog_layer_d *layers, size_t count, double height,
                                      double slope, double start, double ray_length);
double fog_exact_layers_transmittance(const fog_layer_d *layers, size_t count, double height,
                                      double slope, double start, double ray_length);

/* max(the law's transmittance * that of the layers from fade.start on, 1 - fade.max_opacity). */
double fog_exact_combined_transmittance(fog_fade_d fade, const fog_layer_d *layers, size_t count,
                                        double height, double slope, double ray_length);

/* The least double distance at which the ray has reached `optical_depth`: infinite if it never
 * does, and 0 if optical_depth <= 0. Found by bisection, at the cost of 64 integrals. */
double fog_exact_distance_at_optical_depth(fog_layer_d layer, double height, double slope,
                                           double optical_depth);
double fog_exact_layers_distance_at_optical_depth(const fog_layer_d *layers, size_t count,
                                                  double height, double slope, double start,
                                                  double optical_depth);

/* The same sum on a planet, and the distance to its ground, as <fogmath/planet.h> describes them.
 */
double fog_exact_planet_optical_depth(const fog_layer_d *layers, size_t count, double radius,
                                      double height, double slope, double start, double ray_length);
double fog_exact_planet_ground_distance(double radius, double height, double slope);

/* Stored depth to view depth and back, for valid planes. Stored values are clamped to their range;
 * linear and radial values pass through unchanged. */
double fog_exact_view_depth(fog_depth_range_d range, double stored);
double fog_exact_stored_depth(fog_depth_range_d range, double view_depth);

/* The sRGB curves of IEC 61966-2-1, with knees at 0.0031308 and 0.04045. Input is clamped to 0..1.
 */
double fog_exact_srgb_encode(double linear_value);
double fog_exact_srgb_decode(double encoded);

/* The integral of your own extinction function over distances `from` to `to`, which may be
 * infinite.
 *
 * `breaks` lists distances at which the function has a jump, a kink or a narrow peak, in any order;
 * those outside the interval are ignored. Jumps and kinks that it leaves out cost time, but a peak
 * that falls between the sample points is missed. Returns false, with the best estimate in
 * `result`, if the error did not fall to 1e-12 of the integral of |extinction|. */
typedef double (*fog_exact_extinction_function)(double distance, void *user);
bool fog_exact_integrate(double *result, fog_exact_extinction_function extinction, void *user,
                         double from, double to, const double *breaks, size_t break_count);

/* The same in any precision. Settings point at numbers that the caller owns. A decimal such as 0.1
 * has no exact binary form: read it with more bits than the result needs, by as many as the inputs
 * may cancel. */
typedef struct {
    mpfr_srcptr density, falloff, base;
    fog_profile profile;
} fog_exact_layer;

typedef struct {
    mpfr_srcptr density, start, end, max_opacity;
    fog_law law;
} fog_exact_fade;

typedef struct {
    mpfr_srcptr near_plane, far_plane;
    fog_depth_encoding encoding;
} fog_exact_depth_range;

void fog_exact_transmittance_mpfr(mpfr_ptr result, mpfr_srcptr optical_depth);
void fog_exact_opacity_mpfr(mpfr_ptr result, mpfr_srcptr optical_depth);
void fog_exact_fade_transmittance_mpfr(mpfr_ptr result, fog_exact_fade fade, mpfr_srcptr distance);
void fog_exact_fade_opacity_mpfr(mpfr_ptr result, fog_exact_fade fade, mpfr_srcptr distance);
void fog_exact_extinction_mpfr(mpfr_ptr result, fog_exact_layer layer, mpfr_srcptr height);
void fog_exact_layers_optical_depth_mpfr(mpfr_ptr result, const fog_exact_layer *layers,
                                         size_t count, mpfr_srcptr height, mpfr_srcptr slope,
                                         mpfr_srcptr start, mpfr_srcptr ray_length);
void fog_exact_planet_optical_depth_mpfr(mpfr_ptr result, const fog_exact_layer *layers,
                                         size_t count, mpfr_srcptr radius, mpfr_srcptr height,
                                         mpfr_srcptr slope, mpfr_srcptr start,
                                         mpfr_srcptr ray_length);
void fog_exact_combined_transmittance_mpfr(mpfr_ptr result, fog_exact_fade fade,
                                           const fog_exact_layer *layers, size_t count,
                                           mpfr_srcptr height, mpfr_srcptr slope,
                                           mpfr_srcptr ray_length);

/* -ln of the combined transmittance, to full precision also where that underflows or is near 1. */
void fog_exact_combined_optical_depth_mpfr(mpfr_ptr result, fog_exact_fade fade,
                                           const fog_exact_layer *layers, size_t count,
                                           mpfr_srcptr height, mpfr_srcptr slope,
                                           mpfr_srcptr ray_length);

void fog_exact_view_depth_mpfr(mpfr_ptr result, fog_exact_depth_range range, mpfr_srcptr stored);
void fog_exact_stored_depth_mpfr(mpfr_ptr result, fog_exact_depth_range range,
                                 mpfr_srcptr view_depth);
void fog_exact_srgb_encode_mpfr(mpfr_ptr result, mpfr_srcptr linear_value);
void fog_exact_srgb_decode_mpfr(mpfr_ptr result, mpfr_srcptr encoded);

/* As fog_exact_integrate, to the precision of `result` relative to the integral of |extinction|.
 * The function sets `extinction`, to that number's own precision, and may be negative. */
typedef void (*fog_exact_extinction_function_mpfr)(mpfr_ptr extinction, mpfr_srcptr distance,
                                                   void *user);
bool fog_exact_integrate_mpfr(mpfr_ptr result, fog_exact_extinction_function_mpfr extinction,
                              void *user, mpfr_srcptr from, mpfr_srcptr to,
                              const mpfr_srcptr *breaks, size_t break_count);

#ifdef __cplusplus
}
#endif

#endif
