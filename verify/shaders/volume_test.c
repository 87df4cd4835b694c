/* The Godot fog shaders in docs/examples/godot/volumes, against the scenes that they stand for. */
#include "base/random.h"
#include "scene/world.h"
#include "shaders/driver.h"

#include <fogmath/fogmath.h>

#include <criterion/criterion.h>

enum { CELLS = 400 };

static io_error error;

static void run_shader(const char *const name, const fog_volume *const volume,
                       const fog_vec3 *const positions, float drawn[CELLS][2][4]) {
    static struct {
        fog_vec3 position;
        float padding;
        fog_vec3 uvw;
        float signed_distance;
    } cells[CELLS];
    for (size_t i = 0; i < CELLS; i++) {
        cells[i].position = positions[i];
        cells[i].uvw = fog_volume_uvw(volume, positions[i]);
        cells[i].signed_distance = fog_volume_signed_distance(volume, positions[i]);
    }
    char path[128];
    snprintf(path, sizeof path, "docs/examples/godot/volumes/%s.gdshader", name);
    json_t *const body = driver_to_glsl("godot-defaults", driver_read(path, &error), &error);
    const GLuint program = driver_program(
        NULL, driver_in_harness("verify/shaders/godot-fog.glsl", body, &error), &error);
    cr_assert_neq(program, 0, "%s: %s", name, error.text);
    glUniform3fv(glGetUniformLocation(program, "OBJECT_POSITION"), 1, &volume->transform[12]);
    glUniform3f(glGetUniformLocation(program, "SIZE"), volume->size.x, volume->size.y,
                volume->size.z);
    check_gl_texture(0, 2, CELLS, (const float *)cells);
    cr_assert(check_gl_draw(program, 2, CELLS, drawn[0][0], &error), "%s", error.text);
}

/* A scene's own height fog stands as a world volume. */
static fog_volume read_volume(const char *const name, const size_t index, io_scene *const scene) {
    char path[128];
    snprintf(path, sizeof path, "docs/examples/scenes/%s.json", name);
    scene_world world;
    scene_init(scene);
    cr_assert(scene_read(scene, path, &error) && scene_world_open(&world, scene, &error), "%s",
              error.text);
    fog_volume volume;
    fog_volume_defaults(&volume);
    volume.shape = FOG_SHAPE_WORLD;
    volume.material.density = (float)scene->density;
    volume.profile = scene->profile;
    volume.falloff = (float)scene->falloff;
    volume.base = (float)scene->base;
    volume = index < world.scene.volume_count ? world.scene.volumes[index] : volume;
    scene_world_close(&world);
    return volume;
}

static bool is_close(const float drawn, const float value) {
    return fabsf(drawn - value) <= 1e-4F * fmaxf(1, fabsf(value));
}

static void expect_match(const char *const shader, const char *const scene, const size_t index) {
    io_scene held;
    const fog_volume volume = read_volume(scene, index, &held);
    fog_vec3 positions[CELLS];
    check_random random = {1};
    for (size_t i = 0; i < CELLS; i++) {
        positions[i].x = volume.transform[12] + (float)check_random_uniform(&random, -4, 4);
        positions[i].y = volume.transform[13] + (float)check_random_uniform(&random, -3, 3);
        positions[i].z = volume.transform[14] + (float)check_random_uniform(&random, -3, 3);
    }
    static float drawn[CELLS][2][4];
    run_shader(shader, &volume, positions, drawn);

    size_t foggy = 0, wrong = 0;
    for (size_t i = 0; i < CELLS; i++) {
        const fog_material m = fog_volume_material(&volume, held.lighting.up, 0, positions[i]);
        const float *const scattered = drawn[i][0], *const emitted = drawn[i][1];
        const float d = fmaxf(m.density, 0);
        foggy += m.density != 0;
        wrong += !is_close(scattered[3], m.density) || !is_close(scattered[1], d * m.albedo.g) ||
                 !is_close(emitted[0], d * m.emission.r) ||
                 !is_close(emitted[1], d * m.emission.g) || !is_close(emitted[2], d * m.emission.b);
    }
    cr_expect(wrong == 0 && foggy >= 20, "%s: %zu cells differ, and %zu hold fog", shader, wrong,
              foggy);
    scene_free(&held);
}

Test(shader_volumes, godot_fog_shaders_hold_the_fog_of_the_example_scenes) {
    cr_assert(check_gl_open(CHECK_GL_ES, &error), "%s", error.text);
    expect_match("glowing-box", "glowing-box", 0);
    expect_match("soft-ellipsoid", "soft-ellipsoid", 0);
    expect_match("carved-hole-bank", "carved-hole", 0);
    expect_match("carved-hole-hole", "carved-hole", 1);
    expect_match("rotated-colors-local", "rotated-colors", 0);
    expect_match("rotated-colors-world", "rotated-colors", 1);
    expect_match("ground-mist", "ground-mist", 0);
    expect_match("low-sun", "low-sun", 0);
}
