/* The error of the library's froxel grid against its number of slices. One column, looked up along
 * its own ray, leaves the slices as the only source of error. */
#include "figures.h"

#include <fogmath/fogmath.h>

enum { MOST_SLICES = 1024, DEPTHS = 2000, PLACES = 32 };
static const float GRID_LENGTH = 64;

static check_figure_point worst_along_ray(const fog_scene *scene, const fog_camera *camera,
                                          size_t slices, check_figure_point worst) {
    static float optical_depth[3 * MOST_SLICES], in_scatter[3 * MOST_SLICES];
    const fog_froxel_grid grid = {
        1, 1, slices, {0, GRID_LENGTH, 2, FOG_SLICING_POWER}, optical_depth, in_scatter};
    fog_froxel_fill(&grid, scene, camera, 0, 1);
    fog_froxel_integrate(&grid);
    for (int i = 1; i <= DEPTHS; i++) {
        const float depth = GRID_LENGTH * (float)i / DEPTHS;
        const double result = fog_froxel_lookup(&grid, 0.5f, 0.5f, depth).transmittance.g;
        const double exact =
            fog_scene_segment(scene, fog_camera_ray(camera, 0.5f, 0.5f, depth)).transmittance.g;
        if (fabs(result - exact) > worst.error) {
            worst = (check_figure_point){worst.x, 0, result, exact, fabs(result - exact)};
        }
    }
    return worst;
}

/* A volume's error depends on where its faces fall within their slices, so it is moved about. */
static void add_curve(check_figure *figure, const char *name, const fog_camera *camera,
                      fog_scene scene, fog_volume *volume) {
    check_series *series = check_figure_add_series(&figure->panels[0], name, CHECK_STYLE_LINE);
    scene.volumes = volume;
    scene.volume_count = volume != NULL;
    scene.tolerance = 1e-6f;
    for (size_t slices = 4; slices <= MOST_SLICES; slices *= 2) {
        check_figure_point worst = {.x = (double)slices};
        for (int place = 0; place < (volume != NULL ? PLACES : 1); place++) {
            if (volume != NULL) {
                const float distance = 15 + 10 * (float)place / PLACES;
                fog_volume_place(volume, (fog_vec3){0, 8 - 0.28f * distance, -0.96f * distance},
                                 (fog_vec3){0, 0, 0});
            }
            worst = worst_along_ray(&scene, camera, slices, worst);
        }
        check_figure_add_point(figure, series, worst);
    }
}

bool figure_froxel(check_figure *figure, io_error *error) {
    fog_camera camera;
    const char *problem = fog_camera_look_at(
        &camera, (fog_vec3){0, 8, 0}, (fog_vec3){0, 8 - 0.28f, -0.96f}, (fog_vec3){0, 1, 0}, 1, 1,
        (fog_depth_range){0.01f, 1000, FOG_DEPTH_ENCODING_LINEAR}, FOG_ORIGIN_TOP_LEFT);
    if (problem != NULL) {
        return io_fail(error, "%s", problem);
    }
    check_figure_add_panel(
        figure,
        (check_panel){.x = {"slices", 4, MOST_SLICES, 0, CHECK_SCALE_LOG},
                      .value = {"worst error in transmittance", 1e-7, 1, 0, CHECK_SCALE_LOG},
                      .threshold = 1.0 / 255,
                      .threshold_label = "visible: 1/255"});
    fog_scene scene;
    fog_scene_defaults(&scene);
    fog_volume ball;
    fog_volume_defaults(&ball);
    ball.shape = FOG_SHAPE_ELLIPSOID;
    ball.size = (fog_vec3){8, 8, 8};
    ball.material.density = 0.2f;
    add_curve(figure, "hard-edged ball", &camera, scene, &ball);
    ball.soft_edge = 3;
    add_curve(figure, "ball with a 3 m soft edge", &camera, scene, &ball);
    const fog_layer mist = {0.05f, 0.2f, 0, FOG_PROFILE_EXPONENTIAL};
    scene.layers = &mist;
    scene.layer_count = 1;
    add_curve(figure, "height fog", &camera, scene, NULL);
    snprintf(figure->title, sizeof figure->title,
             "Smooth fog needs few slices; a hard edge needs a great many");
    snprintf(figure->note, sizeof figure->note,
             "A grid %g m long, with slices of spread 2. The ball is 8 m across, of density 0.2 "
             "per m, and 15 to 25 m away.",
             GRID_LENGTH);
    figure->x_name = "slices";
    figure->result_name = "transmittance";
    return true;
}
