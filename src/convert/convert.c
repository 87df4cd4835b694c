#include "convert/convert.h"

#include "engines/names.h"

#include <math.h>

/* A direct mapping this close, a quarter of an 8-bit step, is kept as it is. */
static const double close_enough = 1e-3;

/* Pictures this many codes apart round to the same or to neighbouring ones. */
static const double same_picture = 0.5;

/* The fog that an engine really renders, in metres. */
static engine_medium rendered_medium(const engine_setup *setup) {
    engine_medium medium = setup->engine->medium(&setup->settings);
    medium = engine_medium_thickened(medium, medium.density_scale);
    return engine_medium_rescaled(medium, 1 / setup->engine->units_per_metre);
}

/* The inverse. The first pass learns what multiple of its densities the engine will render. */
static engine_setup rendering(engine_setup target, const engine_medium *medium) {
    engine_medium wanted = engine_medium_rescaled(*medium, target.engine->units_per_metre);
    const engine_settings nominal = engine_setup_adopt(&target, &wanted);
    wanted = engine_medium_thickened(wanted, 1 / target.engine->medium(&nominal).density_scale);
    target.settings = engine_setup_adopt(&target, &wanted);
    return target;
}

/* The lowest layer that varies with height, or a uniform one at height 0. */
static fog_layer_d height_layer(const engine_medium *medium) {
    fog_layer_d found = {.density = 0};
    for (size_t i = 0; i < medium->layer_count; i++) {
        const fog_layer_d layer = medium->layers[i];
        const bool varies = layer.falloff != 0 && layer.base < ENGINE_OVERHEAD;
        if (varies && (found.falloff == 0 || layer.base < found.base)) {
            found = layer;
        }
    }
    return found;
}

static double two_digits_up(double value) {
    const double step = pow(10, floor(log10(value)) - 1);
    return step * ceil(value / step);
}

/* By default the scene stands around the fog's base, and reaches as far as one can see in it. */
static void choose_defaults(engine_conversion *conversion) {
    const engine_medium *medium = &conversion->medium;
    const double base = height_layer(medium).base;
    engine_range *range = &conversion->range;
    if (isnan(range->lowest)) {
        range->lowest = base - 10;
        range->highest = base + 50;
    }
    if (isnan(conversion->height)) {
        conversion->height = base;
    }
    if (isnan(range->farthest)) {
        const double most_opaque = medium->fade.max_opacity * fmin(medium->strength, 1);
        const double sight = engine_medium_visibility(medium, base, 1 - 0.99 * most_opaque);
        const double reach = height_layer(medium).falloff != 0 ? fmax(sight, 200) : sight;
        range->nearest = 0;
        const double farthest = isinf(reach) || reach < 1e-6 ? 1000 : two_digits_up(reach);
        range->farthest = medium->cutoff > 0 ? fmin(farthest, medium->cutoff) : farthest;
    }
}

enum { LAW_GUESSES = 4, MOST_GUESSES = LAW_GUESSES + 7 };

static engine_medium with_layers(engine_medium medium, fog_layer_d first, fog_layer_d second) {
    medium.layers[0] = first;
    medium.layers[1] = second;
    medium.layer_count = second.density > 0 ? 2 : 1;
    return medium;
}

/* Fog of each kind that fades about as fast as the source. Each is a starting point for a fit. */
static size_t guess(const engine_conversion *conversion, engine_medium guesses[MOST_GUESSES]) {
    const engine_medium *source = &conversion->medium;
    const engine_range range = conversion->range;
    double opacity;
    const double distance = engine_fading_distance(&conversion->from, range, &opacity);
    const double density = opacity / distance;
    size_t count = 0;
    guesses[count++] = *source;
    for (fog_law law = 0; law < LAW_GUESSES; law++) {
        engine_medium *next = &guesses[count++];
        *next = engine_medium_of_law(law, density, 0,
                                     source->fade.start + fmin(1.7 / density, 1e30), "");
        next->fade.start = source->fade.start;
        next->fade.max_opacity = source->fade.max_opacity * fmin(source->strength, 1);
        next->cutoff = source->cutoff;
    }
    const fog_layer_d layer = height_layer(source);
    if (layer.falloff == 0) {
        return count;
    }
    const engine_medium plain = guesses[1 + FOG_LAW_EXP];
    const double span = fmax(range.highest - range.lowest, 1);
    const double middle = (range.lowest + range.highest) / 2;
    const double gentle = copysign(2 / span, layer.falloff);
    const fog_layer_d none = {.density = 0};
    const fog_layer_d haze = {.density = density / 2};
    const fog_layer_d broad = {density, gentle, middle, FOG_PROFILE_EXPONENTIAL};
    const fog_layer_d steep = {density, 5 * gentle, layer.base, FOG_PROFILE_EXPONENTIAL};
    const fog_layer_d thin = {0.5 / span, 5 * gentle, layer.base, FOG_PROFILE_EXPONENTIAL};
    const fog_layer_d thick = {5 / span, 20 * gentle, layer.base, FOG_PROFILE_EXPONENTIAL};
    fog_layer_d from_floor = layer;
    from_floor.base = range.lowest;
    from_floor.density *= exp(fmin(layer.falloff * (layer.base - range.lowest), 50));
    guesses[count++] = with_layers(plain, broad, none);
    guesses[count++] = with_layers(plain, steep, none);
    guesses[count++] = with_layers(plain, from_floor, none);
    guesses[count++] = with_layers(plain, broad, steep);
    guesses[count++] = with_layers(plain, haze, thin);
    guesses[count++] = with_layers(plain, haze, thick);
    return count;
}

/* A later, less direct guess has to be clearly better to win. */
static engine_setup best_fit(const engine_conversion *conversion) {
    engine_medium guesses[MOST_GUESSES];
    const size_t count = guess(conversion, guesses);
    engine_setup best = conversion->to;
    double least = INFINITY;
    for (size_t i = 0; i < count && least > 1e-6; i++) {
        engine_setup trial = rendering(conversion->to, &guesses[i]);
        engine_fit(&conversion->from, &trial, conversion->range);
        const double error = engine_compare(&conversion->from, &trial, conversion->range, 1).rms;
        if (error < 0.95 * least) {
            least = error;
            best = trial;
        }
    }
    return best;
}

static engine_match judge(const engine_conversion *conversion, const engine_setup *direct,
                          double error, bool is_whole) {
    const uint32_t traits = engine_setup_traits(&conversion->from) | engine_setup_traits(direct);
    const uint32_t distorting = ENGINE_TRAIT_ENDPOINT_HEIGHT | ENGINE_TRAIT_START_RESCALES;
    /* A floor on the slope spoils level rays alone, which no other setting would mend. */
    const bool only_level_rays_differ =
        (traits & (ENGINE_TRAIT_SLOPE_FLOOR | distorting)) == ENGINE_TRAIT_SLOPE_FLOOR;
    if (error <= close_enough || (is_whole && only_level_rays_differ)) {
        return is_whole ? ENGINE_MATCH_EXACT : ENGINE_MATCH_CLOSE;
    }
    return is_whole && conversion->to_physical ? ENGINE_MATCH_NOMINAL : ENGINE_MATCH_FITTED;
}

/* A colour past white goes into the target's gain, or is clipped if it is typed in sRGB. */
static void carry_color(engine_conversion *conversion) {
    const engine_model *engine = conversion->to.engine;
    engine_settings *settings = &conversion->to.settings;
    const fog_rgb color = engine_color(conversion->from.engine, &conversion->from.settings);
    const float peak = fmaxf(fmaxf(color.r, color.g), fmaxf(color.b, 1));
    if (engine == conversion->from.engine &&
        (engine_setup_traits(&conversion->from) & ENGINE_TRAIT_SKY_COLOR)) {
        return;
    }
    engine_setup_color(&conversion->to, color);
    if (engine->color_gain != NULL) {
        settings->values[engine_parameter_index(engine, engine->color_gain)] = peak;
        settings->color = (fog_rgb){color.r / peak, color.g / peak, color.b / peak};
    } else if (engine->color_is_srgb && peak > 1) {
        settings->color = (fog_rgb){fminf(color.r, 1), fminf(color.g, 1), fminf(color.b, 1)};
        conversion->losses[conversion->loss_count++] = "a colour brighter than white";
    }
}

/* The target's setting for the sky is switched off, or is the source's, where that is clearly
 * better. */
static void carry_sky(engine_conversion *conversion) {
    const engine_setup *from = &conversion->from;
    engine_setup *to = &conversion->to;
    const char *name = to->engine->sky_setting;
    const int index = name != NULL ? engine_parameter_index(to->engine, name) : -1;
    conversion->sky_codes = engine_compare_skies(from, to, conversion->range);
    if (index >= 0 && !to->is_set[index]) {
        engine_setup trial = *to;
        trial.settings.values[index] =
            from->engine == to->engine ? from->settings.values[index] : 0;
        const double codes = engine_compare_skies(from, &trial, conversion->range);
        if (codes < conversion->sky_codes / 2) {
            *to = trial;
            conversion->sky_codes = codes;
        }
    }
    name = from->engine->sky_setting;
    if (name != NULL && from->is_set[engine_parameter_index(from->engine, name)] &&
        conversion->sky_codes > same_picture) {
        conversion->losses[conversion->loss_count++] = name;
    }
}

/* What the models cannot show, such as a setting that they leave out, rules out a match too. */
static void compare_pictures(engine_conversion *conversion, size_t measured_losses) {
    const engine_setup *from = &conversion->from, *to = &conversion->to;
    conversion->centre = engine_compare(from, to, conversion->range, 1);
    conversion->corner = engine_compare(from, to, conversion->range, ENGINE_CORNER_STRETCH);
    conversion->surface_codes = engine_compare_surfaces(from, to, conversion->range);
    const bool differs = fmax(conversion->surface_codes, conversion->sky_codes) > same_picture ||
                         conversion->loss_count > measured_losses;
    if (differs && conversion->match != ENGINE_MATCH_FITTED) {
        conversion->match = ENGINE_MATCH_NOMINAL;
    }
}

bool engine_convert(engine_conversion *conversion, io_error *error) {
    conversion->medium = rendered_medium(&conversion->from);
    choose_defaults(conversion);
    const engine_range range = conversion->range;
    if (!(range.nearest >= 0 && range.farthest > 0)) {
        return io_fail(error, "the range of lengths must start at 0 or more, and end above 0");
    }
    conversion->to.is_bounded = true;
    const engine_setup direct = rendering(conversion->to, &conversion->medium);
    const engine_medium got = rendered_medium(&direct);
    const double direct_error = engine_compare(&conversion->from, &direct, range, 1).max;
    const size_t lost = engine_medium_losses(&conversion->medium, &got,
                                             &conversion->losses[conversion->loss_count]);
    conversion->loss_count += lost;
    conversion->match = judge(conversion, &direct, direct_error, lost == 0);
    conversion->to = conversion->match == ENGINE_MATCH_FITTED ? best_fit(conversion) : direct;
    if (engine_setup_traits(&conversion->from) & ENGINE_TRAIT_PER_CHANNEL) {
        conversion->losses[conversion->loss_count++] = "fog that differs by colour channel";
    }
    if (!conversion->to.color_is_set) {
        carry_color(conversion);
    }
    if ((engine_setup_traits(&conversion->from) ^ engine_setup_traits(&conversion->to)) &
        ENGINE_TRAIT_SKY_COLOR) {
        conversion->losses[conversion->loss_count++] = "a fog colour that is taken from the sky";
    }
    carry_sky(conversion);
    compare_pictures(conversion, lost);

    const engine_medium result = rendered_medium(&conversion->to);
    conversion->source_visibility =
        engine_medium_visibility(&conversion->medium, conversion->height, conversion->contrast);
    conversion->visibility =
        engine_name_among(conversion->to_name, "visibility")
            ? conversion->source_visibility
            : engine_medium_visibility(&result, conversion->height, conversion->contrast);
    return true;
}

bool engine_convert_to_physical(engine_conversion *conversion, bool keeps_law, io_error *error) {
    conversion->to_physical = true;
    return engine_setup_init(&conversion->to, "fogmath", error) &&
           (keeps_law || engine_setup_set(&conversion->to, "law=exp", error));
}

/* Sets the density or the end. Every law scales with distance, so one of unit size gives the ratio.
 */
static bool take_visibility(const engine_conversion *conversion, io_scene *scene, double visibility,
                            io_error *error) {
    if (scene->given[SCENE_DENSITY] || scene->given[SCENE_END] || scene->layer_count > 0) {
        return io_fail(error, "--visibility takes the place of --density, --end and --layer");
    }
    if (visibility <= scene->start || scene->max_opacity < 1 - conversion->contrast) {
        return io_fail(error,
                       "this --start or --max-opacity leaves the view clearer than --visibility");
    }
    if (!scene->given[SCENE_LAW] && scene->falloff == 0 &&
        scene->profile == FOG_PROFILE_EXPONENTIAL) {
        const engine_medium uniform = engine_medium_of_law(FOG_LAW_EXP, 1 / visibility, 0, 0, "");
        const engine_setup target = rendering(conversion->to, &uniform);
        scene->law = rendered_medium(&target).fade.law;
    }
    engine_medium unit = engine_medium_of_law(scene->law, 1, 0, 1, "");
    unit.layers[0] = (fog_layer_d){1, scene->falloff, scene->base, scene->profile};
    const double height = isnan(conversion->height) ? scene->base : conversion->height;
    const double size =
        (visibility - scene->start) / engine_medium_visibility(&unit, height, conversion->contrast);
    scene->density = 1 / size;
    scene->end = scene->start + size;
    scene->given[SCENE_DENSITY] = true;
    scene->given[SCENE_END] = true;
    return size > 0 || io_fail(error, "there is no fog at height %g; give --height", height);
}

bool engine_convert_from_physical(engine_conversion *conversion, const io_scene *scene,
                                  double visibility, io_error *error) {
    io_scene completed = *scene;
    scene_fog fog;
    if ((!isnan(visibility) && !take_visibility(conversion, &completed, visibility, error)) ||
        !scene_get_fog(&completed, &fog, error) ||
        !engine_setup_init(&conversion->from, "fogmath", error)) {
        return false;
    }
    engine_medium medium =
        engine_medium_of_law(fog.fade.law, fog.fade.density, 0, fog.fade.end, "");
    medium.fade.start = fog.fade.start;
    medium.fade.max_opacity = fog.fade.max_opacity;
    if (fog.fade.density == 0) {
        medium.layer_count = 0;
    }
    if (fog.layer_count + (fog.fade.law != FOG_LAW_EXP || fog.fade.density > 0) > 3) {
        return io_fail(error, "convert takes at most two layers beside the main fog");
    }
    for (size_t i = 0; i < fog.layer_count; i++) {
        medium.layers[medium.layer_count++] = fog.layers[i];
    }
    conversion->from = rendering(conversion->from, &medium);
    conversion->from.settings.color = engine_linear_color(scene->color, false);
    conversion->from.distance = scene->distance;
    completed.flagged[SCENE_DISTANCE] = false;
    engine_setup_look(&conversion->from, &completed);
    return true;
}

bool engine_convert_from_engine(engine_conversion *conversion, const io_scene *given,
                                io_error *error) {
    engine_setup *from = &conversion->from;
    if (!engine_setup_init(from, conversion->from_name, error)) {
        return io_fail(error, "--from: %s, physical, visibility", error->text);
    }
    conversion->from_name = from->engine->name;
    io_scene scene = *given;
    scene.setting_count = 0;
    for (size_t i = 0; i < given->setting_count; i++) {
        const char *name = given->settings[i].name;
        if (engine_setting_among(name, from->engine->unmodelled)) {
            conversion->losses[conversion->loss_count++] = name;
        } else {
            scene.settings[scene.setting_count++] = given->settings[i];
        }
    }
    return engine_setup_follow(from, &scene, error);
}
