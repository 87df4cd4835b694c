/* Layers on a planet: known values, the flat limit, the shadow, the inverse and the arrays. */
#include "accuracy/planets.h"
#include "support/compiled.h"

#include <criterion/criterion.h>
#include <gsl/gsl_sf_bessel.h>

static const float earth = 6371000.0f;
static const fog_layer air = {1.35e-5f, 1.0f / 8000.0f, 0.0f, FOG_PROFILE_EXPONENTIAL};
static const fog_layer mist = {0.02f, 0.1f, 0.0f, FOG_PROFILE_EXPONENTIAL};

#define EXPECT_NEAR(got, expected, share)                                                          \
    cr_expect_float_eq(got, expected, fabs((double)(expected)) * (share), "%.9g is not %.9g",      \
                       (double)(got), (double)(expected))

/* The limb's value moves by 1e-5 as its slope is rounded to a float. */
Test(planet, known_rays_have_their_optical_depths) {
    EXPECT_NEAR(fog_planet_optical_depth(air, earth, 1e4f, 0, INFINITY), 1.095769, 5e-7);
    EXPECT_NEAR(fog_planet_optical_depth(air, earth, 4e5f, -0.33f, INFINITY), 0.57613044, 1e-5);
    EXPECT_NEAR(fog_planet_optical_depth(mist, earth, 2, 0, 100), 1.6374187, 2e-7);
    fog_layer toy = {0.005f, 0.01f, 0.0f, FOG_PROFILE_EXPONENTIAL};
    EXPECT_NEAR(fog_planet_optical_depth(toy, 1000, 300, -0.6f, INFINITY), 2.7664919, 5e-7);
    toy.base = 100;
    toy.profile = FOG_PROFILE_CAPPED;
    EXPECT_NEAR(fog_planet_optical_depth(toy, 1000, 300, -0.6f, INFINITY), 5.6864966, 5e-7);
}

Test(planet, a_level_ray_gathers_x_exp_x_k1_of_x) {
    const fog_layer unit = {1, 1, 0, FOG_PROFILE_EXPONENTIAL};
    for (int32_t power = -6; power <= 24; power++) {
        const float x = ldexpf(1, power);
        EXPECT_NEAR(fog_planet_optical_depth(unit, x, 0, 0, INFINITY),
                    x * gsl_sf_bessel_K1_scaled(x), 1e-7);
    }
}

/* Over a length L the ground falls away by L^2 / 2R. */
Test(planet, a_growing_planet_becomes_flat_ground) {
    for (fog_profile profile = 0; profile < 3; profile++) {
        const fog_layer layer = {0.02f, 0.1f, 5.0f, profile};
        for (int32_t i = -2; i <= 2; i++) {
            const float slope = 0.04f * (float)i;
            const float flat = fog_optical_depth(layer, 2, slope, 100);
            for (int32_t power = 16; power < 128; power++) {
                const float radius = ldexpf(1, power);
                EXPECT_NEAR(fog_planet_optical_depth(layer, radius, 2, slope, 100), flat,
                            1e3 / radius + 1.2e-7);
            }
            cr_expect_eq(fog_planet_optical_depth(layer, INFINITY, 2, slope, 100), flat);
            cr_expect_eq(fog_planet_distance_at_optical_depth(layer, INFINITY, 2, slope, 0.1f),
                         fog_distance_at_optical_depth(layer, 2, slope, 0.1f));
        }
    }
    cr_expect_eq(fog_planet_ground_distance(FLT_MAX, 3, -0.5f), 6);
    cr_expect_eq(fog_planet_ground_distance(INFINITY, 3, -0.5f), 6);
    cr_expect_eq(fog_planet_ground_distance(INFINITY, 3, 0), INFINITY);
}

Test(planet, uniform_fog_knows_no_curve) {
    const fog_layer uniform = {0.25f, 0, 0, FOG_PROFILE_EXPONENTIAL};
    const fog_layer upward = {0.25f, -1, 0, FOG_PROFILE_CAPPED};
    cr_expect_eq(fog_planet_optical_depth(uniform, 10, 2, -0.9f, 100), 25);
    cr_expect_eq(fog_planet_optical_depth(upward, 10, 2, -0.9f, 100), 25);
    cr_expect_eq(fog_planet_optical_depth(uniform, 10, 2, 0.9f, INFINITY), INFINITY);
}

/* From a height of 2 on a planet of 3, the horizon is 4 away at a slope of -0.8. */
Test(planet, the_ground_ends_at_the_horizon) {
    cr_expect_eq(fog_planet_ground_distance(3, 2, -1), 2);
    EXPECT_NEAR(fog_planet_ground_distance(3, 2, -0.8f), 4, 3e-4);
    cr_expect_eq(fog_planet_ground_distance(3, 2, nextafterf(-0.8f, 0)), INFINITY);
    cr_expect_eq(fog_planet_ground_distance(3, 2, 0.9f), INFINITY);
    cr_expect_eq(fog_planet_ground_distance(3, -1, -0.1f), 0);
    cr_expect_eq(fog_planet_ground_distance(3, 0, 0), INFINITY);
}

Test(planet, a_peak_keeps_the_sun_after_the_valley_has_lost_it) {
    const fog_layer layers[] = {air, {1e-5f, 1e-3f, 0, FOG_PROFILE_CAPPED}};
    cr_expect_eq(fog_planet_sunlight(layers, 2, earth, 100, -0.02f), 0);
    const float both = fog_planet_transmittance(air, earth, 5000, -0.02f, INFINITY) *
                       fog_planet_transmittance(layers[1], earth, 5000, -0.02f, INFINITY);
    cr_assert_gt(both, 0.01f);
    EXPECT_NEAR(fog_planet_sunlight(layers, 2, earth, 5000, -0.02f), both, 3e-7);
    cr_expect_eq(fog_planet_sunlight(NULL, 0, INFINITY, 5000, -0.02f), 0);
    cr_expect_eq(fog_planet_sunlight(NULL, 0, INFINITY, 5000, 0.02f), 1);
}

Test(planet, a_sample_lies_where_its_share_of_the_light_is_lost) {
    const fog_layer layers[] = {air, {1e-5f, 1e-3f, 4000, FOG_PROFILE_RAMP}};
    const float height = 9000, slope = -0.045f, start = 3e4f, end = 3e5f;
    const float at_end =
        fog_planet_layers_transmittance(layers, 2, earth, height, slope, start, end);
    for (int32_t i = 1; i < 200; i++) {
        const float uniform = (float)i / 200;
        const fog_distance_sample s =
            fog_planet_layers_sample_distance(layers, 2, earth, height, slope, start, end, uniform);
        cr_assert_eq(s.escaped, 1 - uniform < at_end);
        EXPECT_NEAR(
            s.transmittance,
            fog_planet_layers_transmittance(layers, 2, earth, height, slope, start, s.distance),
            1e-6);
        const double origin = (double)earth + height, t = s.distance;
        const double there = sqrt(origin * origin + t * (2 * origin * slope + t)) - earth;
        EXPECT_NEAR(s.pdf,
                    s.transmittance *
                        (s.escaped ? 1 : fog_layers_extinction(layers, 2, (float)there)),
                    1e-6);
    }
    cr_expect_lt(at_end, 0.99f);
    cr_expect_gt(at_end, 0.01f);
    cr_expect(fog_planet_sample_distance(air, earth, 0, 1, INFINITY, 0.11f).escaped);
    cr_expect_eq(fog_planet_layers_distance_at_optical_depth(layers, 2, earth, 0, 1, 7, 0), 7);
}

Test(planet, validation_refuses_fog_that_thickens_outward) {
    const fog_layer upward = {0.1f, -0.01f, 0, FOG_PROFILE_EXPONENTIAL};
    cr_expect_null(fog_planet_validate(air, earth));
    cr_expect_null(fog_planet_validate(upward, INFINITY));
    cr_expect_not_null(strstr(fog_planet_validate(upward, earth), "falloff"));
    cr_expect_not_null(strstr(fog_planet_validate((fog_layer){-1, 0, 0, 0}, earth), "density"));
    const float radii[] = {0, -1, -INFINITY, NAN};
    for (size_t i = 0; i < 4; i++) {
        cr_expect_not_null(strstr(fog_planet_validate(air, radii[i]), "radius"));
    }
}

/* Some rays dip and some do not, and some are for the scalar code. */
Test(planet, a_ray_of_an_array_owes_nothing_to_its_neighbours) {
    enum { COUNT = 301 };
    float height[COUNT], slope[COUNT], length[COUNT], alone[COUNT], out[COUNT + 1];
    check_random random = {4};
    for (size_t i = 0; i < COUNT; i++) {
        height[i] = i % 37 == 0 ? 1e11f : (float)check_random_log(&random, 1, 1e5);
        slope[i] = (float)check_random_uniform(&random, i % 19 == 0 ? -0.1 : 0, 0.02);
        length[i] = i % 3 == 0 ? INFINITY : (float)check_random_log(&random, 1e3, 1e6);
    }
    for (size_t b = 0; b < fog_backend_count(); b++) {
        if (!fog_backend_at(b)->is_supported()) {
            continue;
        }
        const planet_backend *backend = planet_backend_of(fog_backend_at(b));
        for (size_t i = 0; i < COUNT; i++) {
            backend->transmittance(alone + i, air, earth, height + i, slope + i, length + i, 1);
        }
        for (size_t count = 0; count <= COUNT; count += 7) {
            memcpy(out, slope, sizeof slope);
            out[count] = -1;
            backend->transmittance(out, air, earth, height, out, length, count);
            cr_assert_arr_eq(out, alone, count * sizeof(float), "%s, %zu", backend->name, count);
            cr_assert_eq(out[count], -1);
        }
    }
    fog_batch_planet_transmittance(out, air, INFINITY, height, slope, length, COUNT);
    fog_batch_ray_transmittance(alone, air, height, slope, length, COUNT);
    cr_expect_arr_eq(out, alone, sizeof alone);
}
