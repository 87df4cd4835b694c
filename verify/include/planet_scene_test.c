/* A planet in the pass and in the scene, on every back end. */
#include "accuracy/planets.h"
#include "exact/fog_exact.h"
#include "support/compiled.h"

#include <criterion/criterion.h>

enum { WIDTH = 21, HEIGHT = 5, PIXELS = WIDTH * HEIGHT };

static const fog_layer air = {1.35e-5f, 1.0f / 8000.0f, 0.0f, FOG_PROFILE_EXPONENTIAL};

static fog_scene sunlit_earth(double sun_degrees) {
    fog_scene scene;
    fog_scene_defaults(&scene);
    scene.planet_radius = 6371000.0f;
    scene.layers = &air;
    scene.layer_count = 1;
    scene.ambient = (fog_rgb){0, 0, 0};
    scene.sun = (fog_sun){{1, (float)tan(sun_degrees * M_PI / 180), 0}, {1000, 1000, 1000}};
    return scene;
}

/* The scalar tracer, and then each back end. */
static bool trace(size_t way, fog_segment *out, const fog_scene *scene, fog_ray ray) {
    const fog_backend *backend = way == 0 ? NULL : fog_backend_at(way - 1);
    if (backend != NULL && !backend->is_supported()) {
        return false;
    }
    (backend != NULL ? fog_backend_scenes(backend).segments : fog_scene_segments)(out, scene, &ray,
                                                                                  1);
    return true;
}

Test(planet_scene, the_zenith_by_day_at_dusk_and_at_night) {
    const double degrees[] = {10, -2, -90 + 1e-9}, expected[] = {6.09468, 0.746492, 0};
    for (size_t i = 0; i < 3; i++) {
        const fog_scene scene = sunlit_earth(degrees[i]);
        fog_segment fog;
        for (size_t way = 0; way <= fog_backend_count(); way++) {
            if (trace(way, &fog, &scene, (fog_ray){{0, 0, 0}, {0, 1, 0}, INFINITY, 0})) {
                cr_expect_float_eq(fog.in_scatter.g, expected[i], 1e-4 * fmax(expected[i], 1));
                cr_expect_float_eq(fog.transmittance.g, exp(-0.108), 1e-4);
            }
        }
    }
}

Test(planet_scene, a_vast_planet_lights_its_fog_as_flat_ground_does) {
    const fog_layer mist = {0.03f, 0.15f, 0, FOG_PROFILE_CAPPED};
    fog_scene scene = sunlit_earth(20);
    scene.layers = &mist;
    scene.ambient = (fog_rgb){1, 2, 3};
    scene.anisotropy = 0.5f;
    scene.start = 4;
    const fog_ray ray = {{5, 3, 7}, {0.8f, -0.06f, 0.597f}, 90, 0};
    scene.planet_radius = INFINITY;
    const fog_segment flat = fog_scene_segment(&scene, ray);
    const float radii[] = {1e10f, 1e20f, FLT_MAX};
    for (size_t i = 0; i < 3; i++) {
        scene.planet_radius = radii[i];
        fog_segment fog;
        for (size_t way = 0; way <= fog_backend_count(); way++) {
            if (trace(way, &fog, &scene, ray)) {
                cr_expect_float_eq(fog.in_scatter.b / flat.in_scatter.b, 1, 1e-4);
                cr_expect_float_eq(fog.transmittance.b, flat.transmittance.b, 1e-4);
            }
        }
    }
}

/* Half a unit above the far side of Earth, where floats are a whole unit apart. */
Test(planet_scene, a_point_keeps_its_height_far_from_the_centre) {
    const fog_layer mist = {1, 1, 0, FOG_PROFILE_EXPONENTIAL};
    fog_scene scene = sunlit_earth(0);
    scene.layers = &mist;
    const double height = hypot(6371000.0, 2524.0) - 6371000.0;
    cr_expect_float_eq(fog_scene_medium(&scene, (fog_vec3){2524, -12742000, 0}).extinction.r,
                       exp(-height), 1e-7);
    cr_expect_float_eq(fog_scene_medium(&scene, (fog_vec3){0, 0.001f, 0}).extinction.r, exp(-0.001),
                       1e-7);
}

/* Looking up at dusk, through the top of the planet's shadow. */
Test(planet_scene, fine_froxels_add_up_to_the_segment) {
    enum { SLICES = 2000 };
    static float optical_depth[3 * SLICES], in_scatter[3 * SLICES];
    fog_scene scene = sunlit_earth(-3);
    scene.start = 1000;
    scene.ambient = (fog_rgb){0, 1, 0};
    const fog_froxel_grid grid = {
        1, 1, SLICES, {0, 1e5f, 1, FOG_SLICING_POWER}, optical_depth, in_scatter};
    fog_camera camera;
    fog_camera_look_at(&camera, (fog_vec3){0, 0, 0}, (fog_vec3){0, 4, -3}, scene.up, 1, 1,
                       (fog_depth_range){0, INFINITY, FOG_DEPTH_ENCODING_LINEAR},
                       FOG_ORIGIN_TOP_LEFT);
    fog_froxel_fill(&grid, &scene, &camera, 0, 1);
    fog_froxel_integrate(&grid);
    const fog_segment fog =
        fog_scene_segment(&scene, (fog_ray){{0, 0, 0}, {0, 0.8f, -0.6f}, 1e5f, 0});
    cr_expect_float_eq(expf(-optical_depth[3 * SLICES - 2]), fog.transmittance.g, 1e-5);
    cr_expect_float_eq(in_scatter[3 * SLICES - 2], fog.in_scatter.g, 2e-4);
    cr_expect_gt(fog.in_scatter.r, 0.1);
}

Test(planet_scene, validation_names_what_a_planet_cannot_have) {
    const fog_layer upward = {1, -1, 0, FOG_PROFILE_CAPPED};
    const fog_point_light lamp = {{0, 0, 0}, {1, 1, 1}, 0};
    fog_volume box;
    fog_volume_defaults(&box);
    fog_scene scenes[5];
    for (size_t i = 0; i < 5; i++) {
        scenes[i] = sunlit_earth(10);
    }
    scenes[0].layers = &upward;
    scenes[1].lights = &lamp;
    scenes[1].light_count = 1;
    scenes[2].volumes = &box;
    scenes[2].volume_count = 1;
    scenes[3].planet_radius = 0;
    const char *const causes[] = {"falloff", "lights", "volumes", "radius"};
    for (size_t i = 0; i < 4; i++) {
        cr_expect_not_null(strstr(fog_scene_validate(&scenes[i]), causes[i]));
    }
    cr_expect_null(fog_scene_validate(&scenes[4]));
}

typedef struct {
    float black[PIXELS][3], depth[PIXELS], out[PIXELS][3];
    fog_pass pass;
} frame;

/* From the side of a small planet, with z up at the origin. The last column is sky. */
static void make_frame(frame *f, const fog_layer *layers, bool is_orthographic) {
    memset(f, 0, sizeof *f);
    for (size_t i = 0; i < PIXELS; i++) {
        f->depth[i] = i % WIDTH == WIDTH - 1 ? INFINITY : 40.0f * (float)(i % 17);
    }
    fog_pass *pass = &f->pass;
    fog_pass_defaults(pass);
    const fog_depth_range linear = {0, INFINITY, FOG_DEPTH_ENCODING_LINEAR};
    if (is_orthographic) {
        const float view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1050, 0, 700, 1};
        const float lens[16] = {0.02f, 0, 0, 0, 0, 0.01f, 0, 0, 0, 0, -1e-3f, 0, 0, 0, 0, 1};
        cr_assert_null(fog_camera_from_matrices(&pass->camera, view, lens, FOG_CLIP_DIRECT3D,
                                                FOG_ORIGIN_TOP_LEFT));
        cr_assert_null(fog_camera_set_depth(&pass->camera, linear));
    } else {
        fog_camera_look_at(&pass->camera, (fog_vec3){1050, 0, -700}, (fog_vec3){1100, 0, -1000},
                           (fog_vec3){1, 0, 0}, 0.5f, 2, linear, FOG_ORIGIN_TOP_LEFT);
    }
    pass->width = WIDTH;
    pass->height = HEIGHT;
    pass->input = fog_image_interleaved(f->black, FOG_FORMAT_FLOAT, 3, WIDTH);
    pass->output = fog_image_interleaved(f->out, FOG_FORMAT_FLOAT, 3, WIDTH);
    pass->depth = fog_image_interleaved(f->depth, FOG_FORMAT_FLOAT, 1, WIDTH);
    pass->up = (fog_vec3){0, 0, 2};
    pass->planet_radius = 1000;
    pass->layers = layers;
    pass->layer_count = 2;
    pass->fade.start = 30;
}

Test(planet_scene, both_passes_measure_each_pixel_from_the_centre) {
    const fog_layer layers[] = {{0.002f, 0.02f, 10, FOG_PROFILE_EXPONENTIAL},
                                {0.001f, 0.02f, 80, FOG_PROFILE_RAMP}};
    const fog_layer_d wide[] = {{layers[0].density, layers[0].falloff, 10, layers[0].profile},
                                {layers[1].density, layers[1].falloff, 80, layers[1].profile}};
    fog_scene scene;
    fog_scene_defaults(&scene);
    scene.layers = layers;
    scene.layer_count = 2;
    scene.up = (fog_vec3){0, 0, 2};
    scene.planet_radius = 1000;
    scene.start = 30;
    static frame f;
    for (int32_t is_orthographic = 0; is_orthographic < 2; is_orthographic++) {
        make_frame(&f, layers, is_orthographic);
        cr_assert_null(fog_pass_validate(&f.pass));
        double right[PIXELS];
        for (size_t i = 0; i < PIXELS; i++) {
            const fog_ray ray = fog_pass_ray(&f.pass, i % WIDTH, i / WIDTH, f.depth[i]);
            const double x = ray.origin.x, y = ray.origin.y, z = ray.origin.z + 1000.0;
            const double r = sqrt(x * x + y * y + z * z);
            const double slope =
                (x * ray.direction.x + y * ray.direction.y + z * ray.direction.z) / r;
            right[i] = exp(-fog_exact_planet_optical_depth(wide, 2, 1000, r - 1000, slope, 30,
                                                           ray.ray_length));
            cr_expect_float_eq(fog_pass_transmittance(&f.pass, i % WIDTH, i / WIDTH, f.depth[i]),
                               right[i], 1e-6);
        }
        for (size_t way = 0; way < 2 * fog_backend_count(); way++) {
            const fog_backend *backend = fog_backend_at(way / 2);
            if (!backend->is_supported()) {
                continue;
            }
            if (way % 2 == 0) {
                backend->pass(&f.pass, 0, HEIGHT);
            } else {
                fog_backend_scenes(backend).pass(&f.pass, &scene, 0, HEIGHT);
            }
            for (size_t i = 0; i < PIXELS; i++) {
                cr_assert_float_eq(1 - f.out[i][1], right[i], way % 2 == 0 ? 1e-5 : 1e-4,
                                   "%s, way %zu, pixel %zu", backend->name, way % 2, i);
            }
        }
    }
    f.pass.planet_radius = -1;
    cr_expect_not_null(strstr(fog_pass_validate(&f.pass), "radius"));
}
