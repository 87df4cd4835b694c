/* A scene on a planet, one ray to a lane. Rays are entered in double, and those that floats cannot
 * follow to the tolerance are left in doubt. */

#include "../formula/sky_panel.inc"
#include "../formula/sky_ray.inc"

#include "../dispatch/sky.inc"

#include "../trace/sky.inc"

FOG_KERNEL void FOG_FN(trace_planet_lanes)(fog_impl_run *run, const fog_impl_sky_plan *plan,
                                           const fog_impl_vector anchor, const size_t first) {
    enum { SPAN = 10, NUMBERS };
    float lanes[NUMBERS][FOG_LANES] = {{0.0f}};
    for (size_t i = 0; i < FOG_LANES && first + i < run->span.count; i++) {
        const fog_ray given = fog_impl_run_ray(run, first + i);
        fog_impl_wide_sky_ray ray;
        const double span = fog_impl_sky_enter(&ray, &plan->sky, anchor, &given);
        if (span > 0.0 && !fog_impl_sky_fits_lanes(plan, &ray, span)) {
            run->doubt[first + i] = 1.0f;
        } else if (span > 0.0) {
            const fog_impl_wide_sky_night night = fog_impl_wide_sky_find_night(&ray);
            const double numbers[NUMBERS] = {
                ray.height, ray.along,     ray.sunward,     ray.ahead,     ray.behind, night.dusk,
                night.dawn, night.dimmest, night.clearance, night.leaving, span};
            for (size_t j = 0; j < NUMBERS; j++) {
                lanes[j][i] = fog_impl_finite_float(numbers[j]);
            }
        }
    }
    fog_real at[NUMBERS];
    memcpy(at, lanes, sizeof at);
    const FOG_FN(sky_ray) ray = {FOG_LIT(plan->sky.radius), at[0], at[1], at[2], at[3], at[4]};
    const FOG_FN(sky_night) night = {at[5], at[6], at[7], at[8], at[9]};
    const fog_real span = fog_min(at[SPAN], FOG_LIT(1e15));
    FOG_FN(sky_walk) walk;
    for (size_t c = 0; c < 3; c++) {
        walk.ambient[c] = FOG_FN(load)(run->ambient[c] + first, FOG_LANES);
    }
    FOG_FN(sky_trace)(&walk, &plan->sky, &ray, night, span, 64);
    for (size_t c = 0; c < 3; c++) {
        FOG_FN(store)(run->span.through[c] + first, walk.through[c], FOG_LANES);
        FOG_FN(store)(run->span.light[c] + first, walk.light[c], FOG_LANES);
    }
    const fog_real clear = walk.through[0] + walk.through[1] + walk.through[2];
    const fog_mask goes_on = fog_or(
        fog_less(walk.t, span), fog_and(fog_less(span, at[SPAN]), fog_less(FOG_LIT(0.0), clear)));
    const fog_real doubt =
        fog_select(goes_on, FOG_LIT(1.0), FOG_FN(load)(run->doubt + first, FOG_LANES));
    FOG_FN(store)(run->doubt + first, doubt, FOG_LANES);
    run->has_doubt = run->has_doubt || fog_any(fog_less(FOG_LIT(0.0), doubt));
}

/* A colour image lights each pixel in its own way, so the plan takes the brightest. */
FOG_KERNEL bool FOG_FN(trace_planet_run)(fog_impl_run *run, const fog_impl_scene_plan *given) {
    fog_scene scene = *given->scene;
    for (size_t i = 0;
         run->pass != NULL && fog_impl_has_color_image(run->pass) && i < run->span.count; i++) {
        scene.ambient.r = fmaxf(scene.ambient.r, run->ambient[0][i]);
        scene.ambient.g = fmaxf(scene.ambient.g, run->ambient[1][i]);
        scene.ambient.b = fmaxf(scene.ambient.b, run->ambient[2][i]);
    }
    fog_impl_sky_plan plan;
    fog_impl_plan_sky(&plan, &scene);
    for (size_t i = 0; plan.range >= 0.0 && i < run->span.count; i += FOG_LANES) {
        FOG_FN(trace_planet_lanes)(run, &plan, given->anchor, i);
    }
    return plan.range >= 0.0;
}
