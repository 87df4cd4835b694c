#include "shaders/looks.h"
#include "support/compiled.h"

#include "base/random.h"
#include "scene/world.h"
#include "support/run.h"

#include <fogmath/fogmath.h>

#include <criterion/criterion.h>
#include <glob.h>
#include <stdio.h>

enum { RAYS = 600, MOST_NUMBERS = 2048 };

static io_error error;

static fog_vec3 around(check_random *const random, const fog_vec3 center, const double spread) {
    const float x = center.x + (float)check_random_uniform(random, -spread, spread);
    const float y = center.y + (float)check_random_uniform(random, -spread, spread);
    return (fog_vec3){x, y, center.z + (float)check_random_uniform(random, -spread, spread)};
}

/* A place in the scene that is worth looking at, and how large it is. */
static fog_vec3 any_sight(check_random *const random, const fog_scene *const scene,
                          const fog_vec3 eye, double *const size) {
    const size_t items = scene->volume_count + scene->light_count + scene->spot_count;
    size_t which =
        items > 0 && check_random_chance(random, 0.7) ? check_random_below(random, items) : items;
    *size = check_random_log(random, 0.01, 8);
    if (which < scene->volume_count) {
        const fog_volume *const volume = &scene->volumes[which];
        *size = check_random_uniform(random, 0.05, 0.5) *
                fmaxf(volume->size.x, fmaxf(volume->size.y, volume->size.z));
        return (fog_vec3){volume->transform[12], volume->transform[13], volume->transform[14]};
    }
    which -= scene->volume_count;
    if (which < scene->light_count + scene->spot_count) {
        return which < scene->light_count ? scene->lights[which].position
                                          : scene->spots[which - scene->light_count].light.position;
    }
    const fog_vec3 sun = scene->sun.direction;
    return check_random_chance(random, 0.5)
               ? (fog_vec3){eye.x + sun.x, eye.y + sun.y, eye.z + sun.z}
               : (fog_vec3){eye.x + 100, eye.y, eye.z};
}

/* From anywhere up to orbit, to the ground or past the limb. */
static fog_ray any_ray_over_planet(check_random *const random, const float radius) {
    const double height = radius * check_random_log(random, 1e-5, 2);
    const double lowest = radius + fmin(height, radius * check_random_uniform(random, -0.02, 0.01));
    const double across = lowest / (radius + height),
                 turn = check_random_uniform(random, 0, 2 * M_PI);
    const fog_vec3 direction = {(float)(across * cos(turn)), (float)-sqrt(1 - across * across),
                                (float)(across * sin(turn))};
    const float reach = fog_planet_ground_distance(radius, (float)height, direction.y);
    return (fog_ray){{0, (float)height, 0}, direction, reach, reach};
}

/* From the scene's eye, from inside its fog or from far above, and half of them to the sky. */
static fog_ray any_ray(check_random *const random, const fog_scene *const scene,
                       const fog_vec3 eye) {
    if (isfinite(scene->planet_radius) && check_random_chance(random, 0.5)) {
        return any_ray_over_planet(random, scene->planet_radius);
    }
    double size;
    const fog_vec3 sight = any_sight(random, scene, eye, &size);
    const fog_vec3 target = around(random, sight, size);
    fog_vec3 origin = check_random_chance(random, 0.6) ? eye : around(random, sight, 3 + size);
    if (check_random_chance(random, 0.1)) {
        origin.y += (float)check_random_log(random, 10, 1e4);
    }
    const fog_vec3 way = {target.x - origin.x, target.y - origin.y, target.z - origin.z};
    const float away = sqrtf(way.x * way.x + way.y * way.y + way.z * way.z);
    const fog_vec3 direction = {way.x / away, way.y / away, way.z / away};
    const float reach = check_random_chance(random, 0.5)
                            ? INFINITY
                            : (float)check_random_log(random, 0.3, 30) * fmaxf(away, 10);
    return (fog_ray){origin, direction, reach, reach};
}

/* fog_scene_pass's rule for the law that goes behind a scene. */
static fog_segment whole_segment(const scene_world *const world, const fog_ray ray) {
    fog_fade law = world->fade;
    law.max_opacity = 1;
    fog_segment both = fog_segment_compose(
        fog_scene_segment(&world->scene, ray),
        fog_segment_from_color(fog_fade_transmittance(law, ray.ray_length), world->scene.ambient));
    float values[2][3];
    memcpy(values, &both, sizeof both);
    for (size_t c = 0; c < 3; c++) {
        if (1 - values[0][c] > world->fade.max_opacity) {
            values[1][c] *= world->fade.max_opacity / (1 - values[0][c]);
            values[0][c] = 1 - world->fade.max_opacity;
        }
    }
    memcpy(&both, values, sizeof both);
    return both;
}

/* The largest difference between a shader's six numbers and a segment. */
static double segment_error(const float drawn[6], const fog_segment segment) {
    float values[6];
    memcpy(values, &segment, sizeof values);
    double worst = 0;
    for (size_t i = 0; i < 6; i++) {
        const double off = fabsf(drawn[i] - values[i]) / fmaxf(1, values[i]);
        worst = isnan(off) ? INFINITY : fmax(worst, off);
    }
    return worst;
}

static const json_t *bake(const probe_language language, const char *const path,
                          const char *const flags) {
    return run_json(run_ok("cd \"$ROOT\" && fogmath shader --json --language %s --scene %s %s",
                           probe_language_name(language), path, flags));
}

/* The code is that of `first`, if that is not NULL. */
static void expect_scene(const probe_language language, const char *const path,
                         const char *const flags, const json_t *const first) {
    const json_t *const baked = bake(language, path, flags);
    static float numbers[MOST_NUMBERS];
    probe_shader shader = {json_string_value(json_object_get(first ? first : baked, "source")),
                           "fog_baked_segment(load_vec3(0), load_vec3(3), load_float(6))", true,
                           strstr(flags, "--uniforms") ? numbers : NULL,
                           .number_count = json_array_size(json_object_get(baked, "numbers"))};
    for (size_t i = 0; i < shader.number_count; i++) {
        numbers[i] = (float)json_number_value(json_array_get(json_object_get(baked, "numbers"), i));
    }

    io_scene scene;
    scene_world world;
    scene_init(&scene);
    cr_assert(scene_read(&scene, path, &error) && scene_world_open(&world, &scene, &error), "%s",
              error.text);
    const fog_vec3 eye = {(float)scene.eye[0], (float)scene.eye[1], (float)scene.eye[2]};
    static fog_ray rays[RAYS];
    static probe_floats inputs[RAYS];
    static float drawn[RAYS][6];
    check_random random = {7};
    for (size_t i = 0; i < RAYS; i++) {
        rays[i] = any_ray(&random, &world.scene, eye);
        memcpy(&inputs[i], &rays[i], sizeof rays[i]);
        inputs[i].at[6] = fminf(inputs[i].at[6], 1e19F);
    }
    cr_assert(probe_run_shader(language, &shader, inputs, RAYS, drawn[0], &error), "%s: %s", path,
              error.text);
    size_t worst = 0, foggy = 0;
    double errors[RAYS];
    for (size_t i = 0; i < RAYS; i++) {
        const fog_segment segment = whole_segment(&world, rays[i]);
        errors[i] = segment_error(drawn[i], segment);
        worst = errors[i] > errors[worst] ? i : worst;
        foggy += segment.transmittance.g < 0.98F;
    }
    const float *const at = inputs[worst].at;
    cr_log_info("%s: off by %.2g", path, errors[worst]);
    cr_expect(errors[worst] <= 1.0 / 255 && foggy > RAYS / 10,
              "%s: %zu rays meet fog; off by %g from %.9g,%.9g,%.9g along %.9g,%.9g,%.9g for %g",
              path, foggy, errors[worst], at[0], at[1], at[2], at[3], at[4], at[5], at[6]);
    scene_world_close(&world);
    scene_free(&scene);
}

void looks_expect_scenes(const probe_language language, const char *const pattern,
                         const char *const flags) {
    glob_t found;
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0, "no file matches %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        expect_scene(language, found.gl_pathv[i], flags, NULL);
    }
    globfree(&found);
}

void looks_expect_moving_fog(const probe_language language) {
    static const char apart[] = "verify/shaders/scenes/layers-apart.json";
    expect_scene(language, apart, "--uniforms", NULL);
    expect_scene(language, "verify/shaders/scenes/layers-alike.json", "--uniforms",
                 bake(language, apart, "--uniforms"));
}

static const char *written(const probe_language language, const char *const functions) {
    return run_ok("fogmath shader --language %s %s", probe_language_name(language), functions).out;
}

/* The shader gives a transmittance if the last float is 0, and otherwise a reciprocal distance. */
void looks_expect_planets(const probe_language language) {
    static probe_floats inputs[RAYS];
    static float values[RAYS], drawn[RAYS];
    check_random random = {3};
    for (size_t i = 0; i < RAYS; i++) {
        const float radius = i % 7 ? (float)check_random_log(&random, 1e3, 1e7) : INFINITY;
        const float scale = fminf(radius, 1e4F) * (float)check_random_log(&random, 1e-3, 0.1);
        const fog_layer layer = {(float)check_random_log(&random, 1e-3, 1) / scale, 1 / scale,
                                 scale, (fog_profile)(i % 3)};
        const float height = scale * (float)check_random_log(&random, 0.1, 10);
        const float slope = (float)pow(check_random_uniform(&random, -1, 1), 3);
        const float ground = fog_planet_ground_distance(radius, height, slope);
        const float reach = i % 5 ? ground : scale;
        inputs[i] = (probe_floats){{layer.density, layer.falloff, (float)layer.profile,
                                    fminf(radius, 1e19F), height, slope, fminf(reach, 1e19F),
                                    (float)(i % 2)}};
        values[i] =
            i % 2 ? height / ground : fog_planet_transmittance(layer, radius, height, slope, reach);
    }
    static const char *const layers[] = {
        "fog_layer layer(float density, float falloff, float profile) {\n"
        "    fog_layer made = fog_layer(density, falloff, 1.0 / falloff, int(profile));",
        "fog_layer layer(float density, float falloff, float profile) {\n"
        "    fog_layer made = {density, falloff, 1.0 / falloff, int(profile)};",
        "fn layer(density: f32, falloff: f32, profile: f32) -> fog_layer {\n"
        "    let made = fog_layer(density, falloff, 1.0 / falloff, i32(profile));"};
    json_t *const library = json_sprintf(
        "%s%s return made;\n}\n",
        written(language,
                "--function fog_planet_transmittance --function fog_planet_ground_distance"),
        layers[(language == PROBE_HLSL) + 2 * (language == PROBE_WGSL)]);
    const probe_shader shader = {
        json_string_value(library),
        .call =
            "(1.0 - load_float(7)) * fog_planet_transmittance(layer(load_float(0), load_float(1), "
            "load_float(2)), load_float(3), load_float(4), load_float(5), load_float(6)) + "
            "load_float(7) * load_float(4) / "
            "fog_planet_ground_distance(load_float(3), load_float(4), load_float(5))"};
    cr_assert(probe_run_shader(language, &shader, inputs, RAYS, drawn, &error), "%s", error.text);
    json_decref(library);
    for (size_t i = 0; i < RAYS; i++) {
        cr_assert(fabsf(drawn[i] - values[i]) <= 5e-5F, "ray %zu: %.9g, but C gives %.9g", i,
                  drawn[i], values[i]);
    }
}

void looks_expect_froxels(const probe_language language) {
    enum { WIDTH = 5, HEIGHT = 3, DEPTH = 8, CELLS = WIDTH * HEIGHT * DEPTH };
    static float arrays[2][CELLS][3], textures[2][CELLS][4], drawn[RAYS][6];
    static probe_floats inputs[RAYS];
    fog_froxel_grid grid = {WIDTH, HEIGHT, DEPTH, {0.5F, 40, 3, 0}, arrays[0][0], arrays[1][0]};
    check_random random = {4};
    for (size_t i = 0; i < sizeof arrays / sizeof(float); i++) {
        arrays[i % 2][i / 6][i / 2 % 3] = (float)check_random_uniform(&random, 0, 0.5);
    }
    fog_froxel_integrate(&grid);
    for (size_t i = 0; i < (size_t)2 * CELLS; i++) {
        memcpy(textures[i % 2][i / 2], arrays[i % 2][i / 2], sizeof **arrays);
    }
    for (size_t i = 0; i < RAYS; i++) {
        inputs[i].at[0] = (float)check_random_uniform(&random, -0.1, 1.1);
        inputs[i].at[1] = (float)check_random_uniform(&random, -0.1, 1.1);
        inputs[i].at[2] = (float)check_random_log(&random, 0.3, 60);
        inputs[i].at[3] = (float)(i % 2);
    }
    static const char *const grids[] = {
        "fog_froxel_grid grid(float slicing) {\n"
        "    fog_froxel_grid made = fog_froxel_grid(5, 3, 8, fog_slices(0.5, 40.0, 3.0, "
        "int(slicing)));",
        "fog_froxel_grid grid(float slicing) {\n"
        "    fog_froxel_grid made = {5, 3, 8, {0.5, 40.0, 3.0, int(slicing)}};",
        "fn grid(slicing: f32) -> fog_froxel_grid {\n"
        "    let made = fog_froxel_grid(5, 3, 8, fog_slices(0.5, 40.0, 3.0, i32(slicing)));"};
    json_t *const library =
        json_sprintf("%s%s return made;\n}\n", written(language, "--function fog_froxel_lookup"),
                     grids[(language == PROBE_HLSL) + 2 * (language == PROBE_WGSL)]);
    const probe_shader shader = {json_string_value(library),
                                 "fog_froxel_lookup(grid(load_float(3)), depths, lights, "
                                 "load_float(0), load_float(1), load_float(2))",
                                 true, .grids = {textures[0][0], textures[1][0]},
                                 .grid_size = {WIDTH, HEIGHT, DEPTH}};
    cr_assert(probe_run_shader(language, &shader, inputs, RAYS, drawn[0], &error), "%s",
              error.text);
    json_decref(library);
    for (size_t i = 0; i < RAYS; i++) {
        const float *const at = inputs[i].at;
        grid.slices.slicing = (fog_slicing)at[3];
        const double off = segment_error(drawn[i], fog_froxel_lookup(&grid, at[0], at[1], at[2]));
        cr_assert(off <= 2e-5, "lookup %zu is off by %g", i, off);
    }
}
