/* Cameras: project a point as a renderer does, and the pixel's ray must lead back to it. */
#include "base/random.h"
#include "support/near.h"

#include <fogmath/fogmath.h>

/* One bit each, so that every combination can be counted through. */
enum {
    LEFT_HANDED = 1,
    ORTHOGRAPHIC = 2,
    REVERSED = 4,
    INFINITE = 8,
    OFF_CENTRE = 16,
    JITTERED = 32,
    OBLIQUE = 64,
    BOTTOM_UP = 128,
    KINDS = 256
};

static const float IDENTITY[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};

/* A rotation and a translation; the eye is where it gives 0. */
static const float VIEW[16] = {0.8F,   0,    0.6F,  0, 0.36F, 0.8F, -0.48F, 0,
                               -0.48F, 0.6F, 0.64F, 0, 3,     -7,   11,     1};

/* Built for a right-handed view and 0..1 depth, and then changed one step at a time. */
static void make_projection(float m[16], int32_t kind, fog_clip clip) {
    const double n = 0.5, f = 200,
                 shift = (kind & OFF_CENTRE ? 0.3 : 0) + (kind & JITTERED ? 1.0 / 1920 : 0);
    const double gain = kind & INFINITE ? 1 : f / (f - n);
    const double perspective[4][4] = {
        {1.1, 0, 0, 0}, {0, 1.9, 0, 0}, {0, 0, -gain, -n * gain}, {0, 0, -1, 0}};
    const double parallel[4][4] = {
        {0.05, 0, 0, 0}, {0, 0.08, 0, 0}, {0, 0, -1 / (f - n), -n / (f - n)}, {0, 0, 0, 1}};
    const double(*const rows)[4] = kind & ORTHOGRAPHIC ? parallel : perspective;
    for (size_t c = 0; c < 4; c++) {
        const double w = rows[3][c], mirror = c == 2 && (kind & LEFT_HANDED) ? -1 : 1;
        const double tilted =
            rows[2][c] + (kind & OBLIQUE ? 0.004 * rows[0][c] - 0.003 * rows[1][c] : 0);
        const double z = kind & REVERSED ? w - tilted : tilted;
        m[4 * c] = (float)(mirror * (rows[0][c] + shift * w));
        m[4 * c + 1] =
            (float)(mirror * (rows[1][c] - shift * w) * (clip == FOG_CLIP_VULKAN ? -1 : 1));
        m[4 * c + 2] = (float)(mirror * (clip == FOG_CLIP_OPENGL ? 2 * z - w : z));
        m[4 * c + 3] = (float)(mirror * w);
    }
}

static void transform(double out[4], const float m[16], const double in[4]) {
    for (size_t r = 0; r < 4; r++) {
        out[r] = m[r] * in[0] + m[4 + r] * in[1] + m[8 + r] * in[2] + m[12 + r] * in[3];
    }
}

static void assert_leads_back(const fog_camera *camera, const float projection[16], int32_t kind,
                              fog_clip clip, check_random *random) {
    const double z = check_random_uniform(random, 2, 30), reach = kind & ORTHOGRAPHIC ? 8 : 0.3 * z;
    const double seen[4] = {check_random_uniform(random, -reach, reach),
                            check_random_uniform(random, -reach, reach),
                            kind & LEFT_HANDED ? z : -z, 1};
    double p[4], found[4];
    transform(p, projection, seen);
    const double upward = p[1] / p[3] * (clip == FOG_CLIP_VULKAN ? -1 : 1);
    const float u = (float)(0.5 + p[0] / p[3] / 2),
                v = (float)(0.5 + (kind & BOTTOM_UP ? upward : -upward) / 2);
    const float stored = (float)(clip == FOG_CLIP_OPENGL ? 0.5 + p[2] / p[3] / 2 : p[2] / p[3]);

    const fog_ray ray = fog_camera_ray(camera, u, v, stored);
    const fog_vec3 o = ray.origin, d = ray.direction;
    const double t = ray.ray_length;
    transform(found, VIEW, (const double[]){o.x + t * d.x, o.y + t * d.y, o.z + t * d.z, 1});
    for (size_t i = 0; i < 3; i++) {
        ASSERT_ABSOLUTE(found[i], seen[i], 1e-4);
    }
    ASSERT_ABSOLUTE(ray.view_depth, z, 1e-4);
    ASSERT_ABSOLUTE(ray.ray_length, kind & ORTHOGRAPHIC ? z : hypot(z, hypot(seen[0], seen[1])),
                    1e-4);
    ASSERT_ABSOLUTE(fog_camera_is_sky(camera, u, v, stored), false, 0);
}

Test(camera, unprojecting_returns_the_point_for_every_kind_of_matrix) {
    check_random random = {31};
    for (int32_t i = 0; i < 3 * KINDS; i++) {
        const int32_t kind = i % KINDS;
        const fog_clip clip = i / KINDS;
        float projection[16];
        make_projection(projection, kind, clip);
        fog_camera camera = {0};
        cr_assert_null(fog_camera_from_matrices(&camera, VIEW, projection, clip,
                                                kind & BOTTOM_UP ? FOG_ORIGIN_BOTTOM_LEFT
                                                                 : FOG_ORIGIN_TOP_LEFT));
        for (int32_t j = 0; j < 20; j++) {
            assert_leads_back(&camera, projection, kind, clip, &random);
        }
        cr_assert(fog_camera_is_sky(&camera, 0.3F, 0.6F, kind & REVERSED ? 0 : 1), "kind %d", kind);
    }
}

Test(camera, planes_are_read_from_the_matrix) {
    for (fog_clip clip = FOG_CLIP_OPENGL; clip <= FOG_CLIP_VULKAN; clip++) {
        float projection[16];
        fog_camera camera = {0};
        make_projection(projection, REVERSED, clip);
        cr_assert_null(
            fog_camera_from_matrices(&camera, VIEW, projection, clip, FOG_ORIGIN_TOP_LEFT));
        cr_assert_eq(camera.depth.encoding, FOG_DEPTH_ENCODING_REVERSED);
        ASSERT_RELATIVE(camera.depth.near_plane, 0.5, 1e-6);
        ASSERT_RELATIVE(camera.depth.far_plane, 200, 1e-5);
    }
}

static void assert_direction(fog_ray ray, double x, double y, double z) {
    const double size = hypot(x, hypot(y, z));
    ASSERT_ABSOLUTE(ray.direction.x, x / size, 1e-7);
    ASSERT_ABSOLUTE(ray.direction.y, y / size, 1e-7);
    ASSERT_ABSOLUTE(ray.direction.z, z / size, 1e-7);
}

static fog_camera facing_x_with_z_up(fog_depth_range depth, fog_origin origin) {
    fog_camera camera = {0};
    cr_assert_null(fog_camera_look_at(&camera, (fog_vec3){1, 2, 3}, (fog_vec3){9, 2, 3},
                                      (fog_vec3){0.5F, 0, 4}, (float)M_PI_2, 2, depth, origin));
    return camera;
}

static const fog_depth_range LINEAR = {0.1F, 1000, FOG_DEPTH_ENCODING_LINEAR};

Test(camera, look_at_is_right_handed_with_row_0_where_it_is_told) {
    const fog_camera top = facing_x_with_z_up(LINEAR, FOG_ORIGIN_TOP_LEFT),
                     bottom = facing_x_with_z_up(LINEAR, FOG_ORIGIN_BOTTOM_LEFT);
    assert_direction(fog_camera_ray(&top, 1, 0, 5), 1, -2, 1);
    assert_direction(fog_camera_ray(&bottom, 1, 0, 5), 1, -2, -1);
    const fog_vec3 eye = fog_camera_ray(&top, 1, 0, 5).origin;
    cr_assert(eye.x == 1 && eye.y == 2 && eye.z == 3);
}

Test(camera, crop_shows_part_of_the_same_view) {
    float projection[16];
    make_projection(projection, OBLIQUE | OFF_CENTRE, FOG_CLIP_OPENGL);
    fog_camera whole;
    cr_assert_null(
        fog_camera_from_matrices(&whole, VIEW, projection, FOG_CLIP_OPENGL, FOG_ORIGIN_TOP_LEFT));
    fog_camera tile = whole;
    fog_camera_crop(&tile, 0.5F, 0.75F, 1.5F, 0.25F);
    const fog_ray wanted = fog_camera_ray(&whole, 0.75F, 0.375F, 0.9F),
                  got = fog_camera_ray(&tile, 0.25F, 0.75F, 0.9F);
    assert_direction(got, wanted.direction.x, wanted.direction.y, wanted.direction.z);
    ASSERT_RELATIVE(got.ray_length, wanted.ray_length, 2e-7);
}

Test(camera, another_depth_encoding_keeps_the_directions) {
    float projection[16];
    make_projection(projection, 0, FOG_CLIP_OPENGL);
    fog_camera camera = {0};
    cr_assert_null(fog_camera_from_matrices(&camera, IDENTITY, projection, FOG_CLIP_OPENGL,
                                            FOG_ORIGIN_TOP_LEFT));
    cr_assert_null(
        fog_camera_set_depth(&camera, (fog_depth_range){0.5F, 200, FOG_DEPTH_ENCODING_RADIAL}));
    const fog_ray ray = fog_camera_ray(&camera, 1, 0.5F, 42);
    assert_direction(ray, 1 / 1.1, 0, -1);
    ASSERT_RELATIVE(ray.ray_length, 42, 1e-7);
}

/* 1 / view depth is linear in the stored value: 1 at the near plane, and 0.25 at the far one. */
Test(camera, perspective_depth_may_lie_before_the_near_plane) {
    const fog_camera standard = facing_x_with_z_up(
        (fog_depth_range){1, 4, FOG_DEPTH_ENCODING_STANDARD}, FOG_ORIGIN_TOP_LEFT);
    const fog_camera reversed = facing_x_with_z_up(
        (fog_depth_range){1, 4, FOG_DEPTH_ENCODING_REVERSED}, FOG_ORIGIN_TOP_LEFT);
    ASSERT_RELATIVE(fog_camera_ray(&standard, 0.5F, 0.5F, -4).view_depth, 0.25, 1e-7);
    ASSERT_RELATIVE(fog_camera_ray(&reversed, 0.5F, 0.5F, 5).view_depth, 0.25, 1e-7);
}

Test(camera, missing_and_distant_depth_is_sky) {
    const fog_camera bounded = facing_x_with_z_up(LINEAR, FOG_ORIGIN_TOP_LEFT);
    const fog_camera endless = facing_x_with_z_up(
        (fog_depth_range){0.1F, INFINITY, FOG_DEPTH_ENCODING_LINEAR}, FOG_ORIGIN_TOP_LEFT);
    const float skies[] = {NAN, 0, 1e10F, INFINITY};
    for (size_t i = 0; i < 4; i++) {
        cr_assert(fog_camera_is_sky(&bounded, 0.5F, 0.5F, skies[i]) &&
                  fog_camera_is_sky(&endless, 0.5F, 0.5F, skies[i]));
        assert_direction(fog_camera_ray(&endless, 0.5F, 0.5F, skies[i]), 1, 0, 0);
    }
    cr_assert(fog_camera_is_sky(&bounded, 0.5F, 0.5F, 1000));
    cr_assert_not(fog_camera_is_sky(&bounded, 0, 0, 999.9F) ||
                  fog_camera_is_sky(&endless, 0.5F, 0.5F, 9e9F));
}

/* The corner's ray is sqrt(6) long for each unit of view depth. */
Test(camera, radial_depth_is_sky_only_from_the_far_plane_on) {
    const fog_camera camera = facing_x_with_z_up(
        (fog_depth_range){0.1F, 1000, FOG_DEPTH_ENCODING_RADIAL}, FOG_ORIGIN_TOP_LEFT);
    cr_assert(fog_camera_is_sky(&camera, 0, 0, 1000 * sqrtf(6)));
    cr_assert_not(fog_camera_is_sky(&camera, 0, 0, 999.99F * sqrtf(6)));
}

Test(camera, ray_along_a_tilted_up_axis_has_no_horizontal_length) {
    const fog_ray ray = {.direction = {0.36F, 0.48F, 0.8F}, .ray_length = INFINITY};
    cr_assert_eq(fog_ray_distance(ray, FOG_DISTANCE_HORIZONTAL, ray.direction), 0);
}

Test(camera, pass_ray_follows_the_rules_for_sky_and_distance) {
    fog_pass pass;
    fog_pass_defaults(&pass);
    pass.width = 2;
    pass.height = 1;
    cr_assert_null(fog_camera_set_depth(&pass.camera, LINEAR));
    const double stretch = sqrt(1.25), sky_lengths[] = {INFINITY, 0, 1000 * stretch};
    for (pass.sky = FOG_SKY_FOG; pass.sky <= FOG_SKY_FAR; pass.sky++) {
        assert_direction(fog_pass_ray(&pass, 1, 0, NAN), 0.5, 0, -1);
        ASSERT_RELATIVE(fog_pass_ray(&pass, 1, 0, NAN).ray_length, sky_lengths[pass.sky], 2e-7);
    }
    pass.sky = FOG_SKY_FOG;
    pass.up = (fog_vec3){0, 0, 3};
    const double lengths[] = {10 * stretch, 10, 5};
    for (pass.distance = FOG_DISTANCE_RADIAL; pass.distance <= FOG_DISTANCE_HORIZONTAL;
         pass.distance++) {
        ASSERT_RELATIVE(fog_pass_ray(&pass, 0, 0, 10).ray_length, lengths[pass.distance], 2e-7);
    }
}
