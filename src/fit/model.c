#include "fit/model.h"

const scene_key fit_keys[FIT_NUMBERS] = {SCENE_DENSITY, SCENE_START,       SCENE_END, SCENE_FALLOFF,
                                         SCENE_BASE,    SCENE_MAX_OPACITY, SCENE_FOVY};

/* A ray is its view axis plus an offset, which a wider lens stretches. */
check_ray fit_model_ray(const fit_model *model, const fit_data *data, const fit_sight *sight) {
    check_ray ray = sight->ray;
    if (data->has_open_lens && isfinite(ray.ray_length)) {
        const double zoom =
            tan(model->numbers[FIT_FOVY] * M_PI / 360) / tan(data->fovy * M_PI / 360);
        const double stretch = ray.ray_length / ray.view_depth;
        const double wider = sqrt(1 + zoom * zoom * (stretch * stretch - 1));
        ray.slope = (data->view_slope + zoom * (ray.slope * stretch - data->view_slope)) / wider;
        ray.view_depth = data->keeps_length ? ray.ray_length / wider : ray.view_depth;
        ray.ray_length = ray.view_depth * wider;
    }
    return ray;
}

double fit_model_transmittance(const fit_model *model, const fit_data *data,
                               const fit_sight *sight) {
    const double *n = model->numbers;
    const check_ray ray = fit_model_ray(model, data, sight);
    const double length = !sight->is_sky || model->sky == FOG_SKY_FAR
                              ? check_ray_distance(ray, model->distance)
                          : model->sky == FOG_SKY_FOG ? INFINITY
                                                      : -INFINITY;
    const fog_fade_d fade = {model->has_height ? 0 : n[FIT_DENSITY], n[FIT_START], n[FIT_END],
                             n[FIT_MAX_OPACITY], model->law};
    const fog_layer_d layer = {n[FIT_DENSITY], n[FIT_FALLOFF], n[FIT_BASE], model->profile};
    return length == -INFINITY ? 1
                               : fog_combined_transmittance_d(fade, &layer, model->has_height,
                                                              ray.height, ray.slope, length);
}

fit_color fit_model_fog_color(const fit_model *model) {
    fit_look look = fit_look_at(model->look);
    look.tone = FIT_TONE_NONE;
    return fit_look_apply(look, model->color);
}

fit_color fit_model_color(const fit_model *model, const fit_data *data, const fit_sight *sight) {
    const fit_look look = fit_look_at(model->look);
    const double through = fit_model_transmittance(model, data, sight);
    /* Engines leave their background out of the tone curve along with the fog. */
    if (sight->is_sky && model->sky == FOG_SKY_CLEAR && !look.clear_is_raw) {
        return sight->clear;
    }
    fit_color color = fit_look_undo_clear(look, sight->clear);
    for (int c = 0; c < 3; c++) {
        color.c[c] = model->color.c[c] + through * (color.c[c] - model->color.c[c]);
    }
    color = fit_look_apply(look, color);
    for (int c = 0; data->is_clipped && c < 3; c++) {
        color.c[c] = fmax(0, fmin(color.c[c], 1));
    }
    return color;
}

double fit_measured_transmittance(fit_look look, fit_color color, const fit_sight *sight) {
    const fit_color clear = fit_look_undo_clear(look, sight->clear);
    const fit_color seen = fit_look_undo(look, sight->seen);
    double along = 0, contrast = 0;
    for (int c = 0; c < 3; c++) {
        along += (seen.c[c] - color.c[c]) * (clear.c[c] - color.c[c]);
        contrast += (clear.c[c] - color.c[c]) * (clear.c[c] - color.c[c]);
    }
    double aside = 0;
    for (int c = 0; c < 3; c++) {
        aside = fmax(aside,
                     fabs(color.c[c] + along / contrast * (clear.c[c] - color.c[c]) - seen.c[c]));
    }
    return contrast > 0.01 && aside < 0.01 + 0.01 * sqrt(contrast) ? along / contrast : NAN;
}

double fit_model_misfit(const fit_model *model, const fit_data *data, size_t first, size_t count) {
    double sum = 0;
    for (const fit_sight *sight = data->sights + first; sight < data->sights + first + count;
         sight++) {
        const fit_color color = fit_model_color(model, data, sight);
        double square = 0;
        for (int c = 0; c < 3; c++) {
            const double error = data->has_color
                                     ? fit_encode(color.c[c]) - fit_encode(sight->seen.c[c])
                                     : color.c[c] - sight->seen.c[c];
            square += error * error / 3;
        }
        sum += 0.5 * log1p(fmin(square, 1) / (data->noise * data->noise));
    }
    return sum / (double)count;
}
