/* What the answer to a probe should be. */
#include "check/engine.h"
#include "scene/kernels.h"

static check_medium grey_medium(const check_target *target, const check_probe *probe) {
    check_medium medium = target->fog;
    if (target->setup.engine != NULL) {
        const engine_medium reference = check_engine_reference(target, probe);
        check_medium_take(&medium, &reference);
        return medium;
    }
    medium.planet_radius = target->space.planet_radius;
    medium.fade.start = probe->start;
    medium.fade.end = probe->end;
    if (medium.fade.law == FOG_LAW_EXP) {
        medium.layers[0] =
            (fog_layer_d){probe->density, probe->falloff, probe->base, medium.layers[0].profile};
    } else if (medium.fade.law == FOG_LAW_EXP2) {
        medium.fade.density = probe->density;
    }
    return medium;
}

const char *check_target_reference(const check_target *target, const check_probe *probe) {
    if (target->setup.engine != NULL) {
        return engine_is_planet(target->space.planet_radius)
                   ? "the exact integral of the same fog on a planet"
                   : check_engine_reference(target, probe).words;
    }
    return target->world != NULL ? CHECK_SCENE_NAME : check_medium_name(&target->fog);
}

/* As in fog_scene_pass, the law goes behind the scene, and the most opacity scales both down. */
static void trace_world(check_truth *truth, const check_target *target, const check_probe *probe) {
    const scene_world *world = target->world;
    check_ray ray = check_probe_ray(probe);
    const float length = (float)check_ray_distance(ray, target->fog.distance);
    fog_fade law = world->fade;
    law.max_opacity = 1;
    const fog_segment both = fog_segment_compose(
        kernel_scene_segment(&world->scene,
                             (fog_ray){probe->eye, probe->direction, length, length}),
        fog_segment_from_color(fog_fade_transmittance(law, length), world->scene.ambient));
    const double through[3] = {both.transmittance.r, both.transmittance.g, both.transmittance.b};
    const double light[3] = {both.in_scatter.r, both.in_scatter.g, both.in_scatter.b};
    for (int c = 0; c < 3; c++) {
        const double opacity = fmax(1 - through[c], CHECK_LEAST_OPACITY);
        truth->transmittance[c] = 1 - fmin(opacity, world->fade.max_opacity);
        truth->color.c[c] = light[c] / opacity;
    }
    truth->medium = check_equivalent_medium(truth->transmittance[1], &ray);
    truth->has_color = true;
    truth->is_grey = false;
}

check_truth check_target_truth(const check_target *target, const check_probe *probe) {
    const io_scene *scene = target->scene;
    check_truth truth = {.color = {{scene->color[0], scene->color[1], scene->color[2]}},
                         .has_color = scene->given[SCENE_COLOR] || scene->given[SCENE_COLOR_LINEAR],
                         .is_grey = true,
                         .medium = grey_medium(target, probe),
                         .blend = scene->blend};
    if (target->world != NULL) {
        trace_world(&truth, target, probe);
    } else {
        truth.transmittance[0] = truth.transmittance[1] = truth.transmittance[2] =
            check_medium_transmittance(&truth.medium, check_probe_ray(probe));
    }
    return truth;
}

check_medium check_target_medium(const check_target *target, const check_probe *probe) {
    return target->world != NULL ? check_target_truth(target, probe).medium
                                 : grey_medium(target, probe);
}
