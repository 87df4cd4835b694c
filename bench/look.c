#include "look.h"

#include <fogmath/pass.h>
#include <fogmath/scene.h>
#include <fogmath/volume.h>

#include "base/random.h"

enum { PILLARS = 12 };

static float draw(check_random *random, const double low, const double high) {
    return (float)check_random_uniform(random, low, high);
}

static fog_vec3 draw_vec3(check_random *random, const double low, const double high) {
    const float x = draw(random, low, high), y = draw(random, low, high);
    return (fog_vec3){x, y, draw(random, low, high)};
}

/* In view, at a height of 2 to 10. */
static fog_vec3 draw_place(check_random *random, const double nearest, const double farthest) {
    const float away = draw(random, nearest, farthest), bearing = draw(random, -0.7, 0.7);
    return (fog_vec3){away * sinf(bearing), draw(random, 2, 10), -away * cosf(bearing)};
}

/* For a ray that moves by (x, y) for each unit of it. Pillars are 2 wide and 15 high, and the wall
 * is 40 high. */
static float view_depth(const fog_vec3 *pillars, const float x, const float y) {
    float depth = y < 0 ? -3 / y : INFINITY;
    depth = 3 + 150 * y < 40 ? fminf(depth, 150) : depth;
    for (size_t i = 0; i < PILLARS; i++) {
        const float away = -pillars[i].z;
        depth =
            fabsf(x * away - pillars[i].x) < 1 && 3 + y * away < 15 ? fminf(depth, away) : depth;
    }
    return depth;
}

void look_frame(look *made, float *pixels, const size_t width, const size_t rows) {
    const size_t count = width * rows;
    const fog_depth_range planes = {0.5f, 500, FOG_DEPTH_ENCODING_STANDARD};
    float *color = pixels + 4 * count, *depth = pixels + 8 * count;
    fog_pass *pass = &made->pass;
    fog_pass_defaults(pass);
    fog_camera_look_at(&pass->camera, (fog_vec3){0, 3, 0}, (fog_vec3){0, 3, -1}, pass->up, 0.9948f,
                       16.0f / 9, planes, FOG_ORIGIN_TOP_LEFT);
    pass->width = width;
    pass->height = rows;
    pass->output = fog_image_interleaved(pixels, FOG_FORMAT_FLOAT, 4, width);
    pass->input = fog_image_interleaved(color, FOG_FORMAT_FLOAT, 4, width);
    pass->depth = fog_image_interleaved(depth, FOG_FORMAT_FLOAT, 1, width);
    pass->color = (fog_rgb){0.57f, 0.62f, 0.71f};
    check_random random = {1};
    fog_vec3 pillars[PILLARS];
    for (size_t i = 0; i < PILLARS; i++) {
        pillars[i] = draw_place(&random, 25, 60);
    }
    for (size_t i = 0; i < count; i++) {
        const fog_vec3 d = fog_pass_ray(pass, i % width, i / width, 0.5f).direction;
        depth[i] = fminf(fog_stored_depth(planes, view_depth(pillars, d.x / -d.z, d.y / -d.z)), 1);
        for (size_t c = 0; c < 4; c++) {
            color[4 * i + c] = draw(&random, 0, 1);
        }
    }
}

static void fill_air(look *made, const look_air air) {
    const fog_profile profile = air == LOOK_CAPPED ? FOG_PROFILE_CAPPED : FOG_PROFILE_EXPONENTIAL;
    made->layers[0] =
        (fog_layer){0.03f, air == LOOK_UNIFORM ? 0 : 0.15f, air == LOOK_CAPPED ? 2 : 0, profile};
    made->layers[1] = (fog_layer){0.004f, 0.01f, 0, FOG_PROFILE_EXPONENTIAL};
    made->materials[0] = (fog_layer_material){
        {1, 1, 1}, {1, 0.8f, 0.6f}, {0, 0, 0}, FOG_PHASE_HENYEY_GREENSTEIN, 0.5f};
    made->materials[1] =
        (fog_layer_material){{0.4f, 0.7f, 1.5f}, {1, 1, 1}, {0, 0, 0}, FOG_PHASE_RAYLEIGH, 0};
    made->pass.layers = made->scene.layers = made->layers;
    made->pass.layer_count = made->scene.layer_count =
        air == LOOK_TWO_LAYERS || air == LOOK_TWO_COLORS ? 2 : 1;
    made->pass.fade.start = air == LOOK_STARTED ? 5 : 0;
    made->scene.layer_materials = air == LOOK_TWO_COLORS ? made->materials : NULL;
    if (air == LOOK_TINTED) {
        made->scene.layer_extinction = (fog_rgb){0.6f, 1, 1.5f};
    }
}

static void fill_lamps(look *made, const look_recipe *recipe) {
    check_random random = {2};
    for (size_t i = 0; i < LOOK_MOST; i++) {
        made->lamps[i] = (fog_point_light){draw_place(&random, 10, 40), {60, 60, 60}, 0.2f};
        made->spots[i] = (fog_spot_light){made->lamps[i], {0.2f, -1, 0.1f}, 0.7f, 0.5f};
    }
    made->scene.lights = made->lamps;
    made->scene.light_count = recipe->lamps;
    made->scene.spots = made->spots;
    made->scene.spot_count = recipe->spots;
}

/* Together the volumes are as thick as one, so that every ray passes them all. */
static void lay_out(fog_volume *volume, const look_recipe *recipe, const size_t index) {
    const float count = (float)recipe->volumes;
    if (recipe->layout == LOOK_IN_A_ROW) {
        fog_volume_place(volume, (fog_vec3){0, 3, -1 - 4 * (float)index / count},
                         (fog_vec3){0, 0, 0});
        volume->shape = FOG_SHAPE_BOX;
        volume->size = (fog_vec3){12, 12, 2 / count};
    } else if (recipe->layout == LOOK_STACKED) {
        volume->transform[12] = volume->transform[14] = 0;
        volume->transform[13] = 3;
        volume->material.density /= count;
    }
}

static void fill_volumes(look *made, const look_recipe *recipe) {
    check_random random = {3};
    for (size_t i = 0; i < recipe->volumes; i++) {
        fog_volume *volume = &made->volumes[i];
        const fog_vec3 center = draw_place(&random, 15, 40), albedo = draw_vec3(&random, 0.1, 1);
        fog_volume_defaults(volume);
        fog_volume_place(volume, center, draw_vec3(&random, -3, 3));
        volume->shape = (fog_shape)(i % 4);
        volume->size = draw_vec3(&random, 6, 12);
        volume->material.density = draw(&random, 0.05, 0.4);
        volume->material.albedo = (fog_rgb){albedo.x, albedo.y, albedo.z};
        lay_out(volume, recipe, i);
        volume->soft_edge = recipe->soft_edge;
        volume->texture = (fog_texture){recipe->has_texture ? made->texels : NULL, 8, 8, 8};
    }
    for (size_t i = 0; i < sizeof made->texels / sizeof made->texels[0]; i++) {
        made->texels[i] = draw(&random, 0, 2);
    }
    made->scene.volumes = made->volumes;
    made->scene.volume_count = recipe->volumes;
    made->scene.volume_shadows = recipe->has_shadows;
}

void look_fill(look *made, const look_recipe *recipe) {
    fog_scene *scene = &made->scene;
    fog_scene_defaults(scene);
    scene->ambient = made->pass.color;
    scene->anisotropy = 0.5f;
    scene->tolerance = recipe->tolerance > 0 ? recipe->tolerance : 1e-3f;
    if (recipe->has_sun) {
        scene->sun = (fog_sun){{0.3f, 0.4f, -0.8f}, {3, 2.7f, 2.2f}};
    }
    fill_air(made, recipe->air);
    fill_lamps(made, recipe);
    fill_volumes(made, recipe);
}
