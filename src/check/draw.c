/* Choosing the rays of a sweep. Most look like a game's: a camera near the ground, fog that hides
 * things tens or hundreds of metres away. The rest go where fog code breaks: level rays, no
 * falloff, and cameras far above the fog. */
#include "check/target.h"

#include <fogmath/planet.h>

/* One part of a mixture: uniform between two bounds, or uniform in the logarithm. */
typedef enum { EVEN, LOGARITHMIC, LOGARITHMIC_SIGNED } spread;
typedef struct {
    double weight;
    spread spread;
    double low, high;
} part;

/* In metres. The weights of each list sum to 1. */
static const part densities[] = {
    {0.8, LOGARITHMIC, 0.002, 0.1}, {0.2, LOGARITHMIC, 1e-5, 1}, {.weight = 0}};
static const part falloffs[] = {
    {0.05, EVEN, 0, 0}, {0.75, LOGARITHMIC, 0.01, 0.5}, {0.2, LOGARITHMIC, 1e-5, 1}, {.weight = 0}};
static const part bases[] = {
    {0.5, EVEN, 0, 0}, {0.45, EVEN, -50, 50}, {0.05, LOGARITHMIC_SIGNED, 1, 1e3}, {.weight = 0}};
static const part heights_above_base[] = {{0.02, EVEN, 0, 0},
                                          {0.7, EVEN, -10, 20},
                                          {0.2, LOGARITHMIC_SIGNED, 0.1, 300},
                                          {0.08, LOGARITHMIC, 100, 1e4},
                                          {.weight = 0}};
static const part slopes[] = {{0.03, EVEN, 0, 0},
                              {0.13, LOGARITHMIC_SIGNED, 1e-9, 0.1},
                              {0.01, EVEN, 1, 1},
                              {0.01, EVEN, -1, -1},
                              {0.42, EVEN, -0.3, 0.3},
                              {0.4, EVEN, -1, 1},
                              {.weight = 0}};
static const part lengths[] = {{0.72, LOGARITHMIC, 2, 500},
                               {0.23, LOGARITHMIC, 100, 1e5},
                               {0.05, LOGARITHMIC, 0.1, 2},
                               {.weight = 0}};

static double from_mixture(check_random *random, const part *parts) {
    double pick = check_random_unit(random);
    while (pick >= parts->weight && parts[1].weight > 0) {
        pick -= parts->weight;
        parts++;
    }
    if (parts->spread == EVEN) {
        return check_random_uniform(random, parts->low, parts->high);
    }
    const double size = check_random_log(random, parts->low, parts->high);
    return parts->spread == LOGARITHMIC ? size : size * check_random_sign(random);
}

/* Across a range of the user's: its ends, evenly, and by orders of magnitude down toward zero. */
static double from_range(check_random *random, check_axis axis) {
    const double pick = check_random_unit(random);
    if (pick < 0.04) {
        return pick < 0.02 ? axis.low : axis.high;
    }
    if (pick < 0.7) {
        return check_random_uniform(random, axis.low, axis.high);
    }
    if (axis.low > 0) {
        return check_random_log(random, axis.low, axis.high);
    }
    const double toward_zero = pick < 0.73 ? 0 : check_random_log(random, 1e-6, 1);
    const double value = toward_zero * (check_random_chance(random, 0.5) ? axis.low : axis.high);
    return value >= axis.low && value <= axis.high
               ? value + 0.0 /* never -0 */
               : check_random_uniform(random, axis.low, axis.high);
}

/* An ordinary value if it is within bounds, though a range of the user's is also covered in full.
 */
static double within(check_random *random, check_axis axis, double ordinary) {
    if (!check_axis_is_swept(axis)) {
        return axis.low;
    }
    const bool is_inside = ordinary >= axis.low && ordinary <= axis.high;
    return is_inside && (!axis.chosen || check_random_chance(random, 0.4))
               ? ordinary
               : from_range(random, axis);
}

static void draw_fog(const check_space *space, check_random *random, double *value) {
    const check_axis *axes = space->axes;
    const double metre = space->units_per_metre;
    for (size_t i = 0; i < space->axis_count; i++) {
        const double ordinary = i == CHECK_AXIS_DENSITY   ? from_mixture(random, densities) / metre
                                : i == CHECK_AXIS_FALLOFF ? from_mixture(random, falloffs) / metre
                                : i == CHECK_AXIS_BASE    ? from_mixture(random, bases) * metre
                                                          : NAN;
        const bool is_of_ray = i >= CHECK_AXIS_HEIGHT && i <= CHECK_AXIS_ANGLE;
        value[i] = is_of_ray ? axes[i].low : within(random, axes[i], ordinary);
    }
}

/* One of the layers that vary with height, to place the ray around; or uniform fog. */
static fog_layer_d some_layer(const check_medium *medium, check_random *random) {
    fog_layer_d chosen = {0};
    double seen = 0;
    for (size_t i = 0; i < medium->layer_count; i++) {
        if (medium->layers[i].falloff != 0 && check_random_chance(random, 1 / ++seen)) {
            chosen = medium->layers[i];
        }
    }
    return chosen;
}

static double draw_length(const check_medium *medium, double metre, check_random *random) {
    const fog_fade_d fade = medium->fade;
    const bool has_end = fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP;
    if (has_end && check_random_chance(random, 0.6)) {
        return check_random_uniform(random, 0, 1.5 * fade.end);
    }
    const double beyond_start = check_random_chance(random, 0.7) ? fmax(fade.start, 0) : 0;
    return beyond_start + from_mixture(random, lengths) * metre;
}

static void draw_ray(const check_space *space, const check_medium *medium, check_random *random,
                     double *value) {
    const check_axis *axes = space->axes;
    const double metre = space->units_per_metre;
    const fog_layer_d layer = some_layer(medium, random);
    const double height = within(random, axes[CHECK_AXIS_HEIGHT],
                                 layer.base + from_mixture(random, heights_above_base) * metre);
    const double slope = within(random, axes[CHECK_AXIS_SLOPE], from_mixture(random, slopes));
    /* A ray that heads for the fog's base often ends near it, as it would on the ground. */
    const double ground = layer.base + check_random_uniform(random, -5, 5) * metre;
    const double to_ground = (ground - height) / slope;
    const bool lands = to_ground > 0 && to_ground < axes[CHECK_AXIS_LENGTH].high &&
                       check_random_chance(random, 0.3);
    value[CHECK_AXIS_HEIGHT] = height;
    value[CHECK_AXIS_SLOPE] = slope;
    value[CHECK_AXIS_LENGTH] = within(random, axes[CHECK_AXIS_LENGTH],
                                      lands ? to_ground : draw_length(medium, metre, random));
    value[CHECK_AXIS_ANGLE] =
        check_random_uniform(random, axes[CHECK_AXIS_ANGLE].low, axes[CHECK_AXIS_ANGLE].high);
}

/* A long ray near the horizon, as far as the ground, which is where a planet's curve shows. */
static void draw_horizon(const check_space *space, check_random *random, double *value) {
    const check_axis *axes = space->axes;
    const double radius = space->planet_radius;
    const double height =
        within(random, axes[CHECK_AXIS_HEIGHT], radius * check_random_log(random, 2e-7, 1.0 / 16));
    const double dip = sqrt(fabs(height * (2 * radius + height))) / (radius + height);
    const double slope =
        within(random, axes[CHECK_AXIS_SLOPE], dip * check_random_uniform(random, -1.2, 0.5));
    const double ground = fog_planet_ground_distance((float)radius, (float)height, (float)slope);
    value[CHECK_AXIS_HEIGHT] = height;
    value[CHECK_AXIS_SLOPE] = slope;
    value[CHECK_AXIS_LENGTH] = within(random, axes[CHECK_AXIS_LENGTH],
                                      fmin(ground, radius * check_random_log(random, 1e-3, 0.5)));
}

/* A point in or near one of a scene's volumes and lights. */
static fog_vec3 some_feature(const fog_scene *scene, check_random *random) {
    size_t pick =
        check_random_below(random, scene->volume_count + scene->light_count + scene->spot_count);
    fog_vec3 at;
    double size = 4;
    if (pick < scene->volume_count) {
        const fog_volume *volume = &scene->volumes[pick];
        at = (fog_vec3){volume->transform[12], volume->transform[13], volume->transform[14]};
        size = fmaxf(volume->size.x, fmaxf(volume->size.y, volume->size.z));
    } else {
        pick -= scene->volume_count;
        at = pick < scene->light_count ? scene->lights[pick].position
                                       : scene->spots[pick - scene->light_count].light.position;
    }
    const double x = check_random_uniform(random, -0.6, 0.6),
                 y = check_random_uniform(random, -0.6, 0.6),
                 z = check_random_uniform(random, -0.6, 0.6);
    return (fog_vec3){at.x + (float)(size * x), at.y + (float)(size * y), at.z + (float)(size * z)};
}

/* Moves the eye so that its ray passes a feature, as far as the ranges allow. */
static void aim(const check_space *space, fog_vec3 feature, check_random *random,
                check_point *point) {
    const double at[3] = {feature.x, feature.y, feature.z};
    const double up = space->up_sign * at[space->up_axis];
    const double run = check_random_log(random, 1, 80);
    double *value = point->values;
    value[CHECK_AXIS_HEIGHT] = within(random, space->axes[CHECK_AXIS_HEIGHT],
                                      up + run * check_random_uniform(random, -0.2, 0.6));
    const double reach = hypot(run, up - value[CHECK_AXIS_HEIGHT]);
    value[CHECK_AXIS_SLOPE] =
        within(random, space->axes[CHECK_AXIS_SLOPE], (up - value[CHECK_AXIS_HEIGHT]) / reach);
    value[CHECK_AXIS_LENGTH] =
        within(random, space->axes[CHECK_AXIS_LENGTH], reach * check_random_log(random, 0.8, 4));
    const fog_vec3 eye = check_space_probe(space, point).eye;
    const double from[3] = {eye.x, eye.y, eye.z};
    for (int32_t i = 0; i < 2; i++) {
        const int32_t axis = (space->up_axis + 1 + i) % 3;
        point->across[i] =
            at[axis] - from[axis] - run * (i == 0 ? cos(point->heading) : sin(point->heading));
    }
}

check_point check_target_draw(const check_target *target, check_random *random) {
    check_point point = {.heading = check_random_uniform(random, 0, 2 * M_PI)};
    draw_fog(&target->space, random, point.values);
    const check_probe settings = check_space_probe(&target->space, &point);
    const fog_scene *scene = target->world != NULL ? &target->world->scene : NULL;
    const check_medium medium =
        scene != NULL ? target->fog : check_target_medium(target, &settings);
    draw_ray(&target->space, &medium, random, point.values);
    if (isfinite(target->space.planet_radius) && check_random_chance(random, 0.3)) {
        draw_horizon(&target->space, random, point.values);
    }
    if (scene != NULL && scene->volume_count + scene->light_count + scene->spot_count > 0 &&
        check_random_chance(random, 0.75)) {
        aim(&target->space, some_feature(scene, random), random, &point);
    }
    return point;
}
