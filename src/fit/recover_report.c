/* A recovered fog, for people, for programs and as a scene file. */
#include "base/json.h"
#include "fit/recover.h"

#include <stdlib.h>
#include <string.h>

static json_t *rounded(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.6g", value);
    return io_json_number(strtod(text, NULL));
}

static void put(json_t *object, scene_key key, json_t *value) {
    char name[64];
    snprintf(name, sizeof name, "%s", scene_words[key].name);
    for (char *dash = name; (dash = strchr(dash, '-')) != NULL;) {
        *dash = '_';
    }
    json_object_set_new(object, name, value);
}

static void put_choice(json_t *object, scene_key key, int32_t value) {
    put(object, key, json_string(scene_choice_name(key, value).text));
}

static json_t *fog_json(const fit_model *m, const fit_data *data) {
    const bool is_ramp = m->law >= FOG_LAW_LINEAR;
    const bool is_encoded = m->look == FOG_BLEND_SPACE_SRGB;
    double n[FIT_NUMBERS];
    memcpy(n, m->numbers, sizeof n);
    n[FIT_START] = is_ramp ? n[FIT_START] : fmax(n[FIT_START], 0);
    const bool is_said[FIT_NUMBERS] = {!is_ramp,
                                       is_ramp || n[FIT_START] > 0,
                                       is_ramp,
                                       m->has_height,
                                       m->has_height,
                                       n[FIT_MAX_OPACITY] < 1,
                                       m->open >> FIT_FOVY & 1};
    json_t *object = json_object();
    put_choice(object, SCENE_LAW, m->law);
    for (fit_number i = 0; i < FIT_NUMBERS; i++) {
        if (is_said[i]) {
            /* A base far from 0 needs its digits. */
            put(object, fit_keys[i],
                i == FIT_BASE && fabs(n[i]) > 100 ? json_real(n[i]) : rounded(n[i]));
        }
    }
    if (m->has_height) {
        put_choice(object, SCENE_PROFILE, m->profile);
    }
    if (data->has_color) {
        json_t *color = json_array();
        for (int c = 0; c < 3; c++) {
            json_array_append_new(color, rounded(round(1e6 * fit_model_fog_color(m).c[c]) / 1e6));
        }
        put(object, SCENE_COLOR_LINEAR, color);
    }
    put_choice(object, SCENE_DISTANCE, m->distance);
    put_choice(object, SCENE_BLEND, is_encoded);
    if (data->count > data->surface_count || m->sky != FOG_SKY_FOG) {
        put_choice(object, SCENE_SKY, m->sky);
    }
    return object;
}

/* A number or a vector as JSON has it, and anything else as the flag's own text. */
static json_t *typed_json(const char *typed) {
    char list[2048];
    snprintf(list, sizeof list, strchr(typed, ',') != NULL ? "[%s]" : "%s", typed);
    json_t *value = json_loads(list, JSON_DECODE_ANY, NULL);
    return value != NULL ? value : io_json_text(typed);
}

json_t *fit_scene_json(const fit_model *model, const fit_data *data, const io_scene *fixed) {
    json_t *object = json_pack("{s:i}", "version", 1);
    json_object_update_new(object, fog_json(model, data));
    for (scene_key key = 0; key < SCENE_KEY_COUNT; key++) {
        const bool is_of_camera =
            scene_words[key].group & (SCENE_GROUP_PLACE | SCENE_GROUP_LENS | SCENE_GROUP_DEPTH);
        if (is_of_camera && fixed->given[key] && fixed->typed[key] != NULL) {
            put(object, key, typed_json(fixed->typed[key]));
        }
    }
    return object;
}

check_command fit_flags(const fit_model *model, const fit_data *data) {
    check_command flags = {""};
    FILE *out = fmemopen(flags.text, sizeof flags.text, "w");
    json_t *object = fog_json(model, data);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value) {
        fputs(" --", out);
        for (const char *c = name; *c != '\0'; c++) {
            fputc(*c == '_' ? '-' : *c, out);
        }
        if (json_is_string(value)) {
            fprintf(out, " %s", json_string_value(value));
        } else if (json_is_number(value)) {
            fprintf(out, " %.*g", fabs(json_number_value(value)) < 100 ? 4 : 9,
                    json_number_value(value));
        }
        for (size_t i = 0; i < json_array_size(value); i++) {
            fprintf(out, "%c%.4g", i > 0 ? ',' : ' ', json_number_value(json_array_get(value, i)));
        }
    }
    json_decref(object);
    fclose(out);
    return flags;
}

void fit_print(FILE *out, const char *subject, const fit_result *result, const fit_data *data) {
    fprintf(out, "%s fits\n %s\n", subject, fit_flags(&result->best, data).text);
    fprintf(
        out,
        "\nError left on %zu rays: %.3g at most (%.1f codes), and %.3g typically (%.1f codes)\n",
        data->count, result->max_error, result->max_codes, result->mean_error, result->mean_codes);
    fputs(result->note_count > 0 ? "\n" : "", out);
    for (size_t i = 0; i < result->note_count; i++) {
        fprintf(out, "%s\n", result->notes[i].text);
    }
    fputs(result->alternative_count > 0 ? "\nThese fit as well:\n" : "", out);
    for (size_t i = 0; i < result->alternative_count; i++) {
        const fit_model *other = &result->alternatives[i];
        fprintf(out, " %s%s%s\n", fit_flags(other, data).text,
                other->look >= FIT_PLAIN_LOOKS ? ", then " : "",
                fit_look_curves(fit_look_at(other->look)).text);
    }
}

json_t *fit_json(const char *subject, const fit_result *result, const fit_data *data,
                 const io_scene *fixed) {
    const fit_look look = fit_look_at(result->best.look);
    json_t *alternatives = json_array();
    json_t *notes = json_array();
    for (size_t i = 0; i < result->alternative_count; i++) {
        json_array_append_new(alternatives, fit_scene_json(&result->alternatives[i], data, fixed));
    }
    for (size_t i = 0; i < result->note_count; i++) {
        json_array_append_new(notes, json_string(result->notes[i].text));
    }
    return json_pack("{s:o, s:o, s:s, s:s, s:I, s:f, s:f, s:f, s:f, s:o, s:o}", "subject",
                     io_json_text(subject), "scene", fit_scene_json(&result->best, data, fixed),
                     "tone_curve", number_format_choice(FIT_TONES, (int32_t)look.tone).text,
                     "encoding", look.has_gamma ? "gamma-2.2" : "srgb", "count",
                     (json_int_t)data->count, "max_error", result->max_error, "mean_error",
                     result->mean_error, "max_error_codes", result->max_codes, "mean_error_codes",
                     result->mean_codes, "alternatives", alternatives, "notes", notes);
}

io_scene fit_scene(const fit_model *model, const fit_data *data, const io_scene *fixed) {
    io_scene scene = *fixed;
    const bool is_ramp = model->law >= FOG_LAW_LINEAR;
    double *const fields[] = {&scene.density, &scene.start, &scene.end,
                              &scene.falloff, &scene.base,  &scene.max_opacity};
    const double metre = data->units_per_metre;
    const double in_metres[] = {metre, 1 / metre, 1 / metre, metre, 1 / metre, 1};
    const bool is_used[] = {!is_ramp, true, is_ramp, model->has_height, model->has_height, true};
    for (fit_number i = 0; i <= FIT_MAX_OPACITY; i++) {
        *fields[i] = is_used[i] ? model->numbers[i] * in_metres[i] : 0;
        scene.given[fit_keys[i]] = is_used[i];
    }
    scene.start = is_ramp ? scene.start : fmax(scene.start, 0);
    scene.max_opacity = fmin(scene.max_opacity, 1);
    scene.law = model->law;
    scene.profile = model->profile;
    scene.distance = model->distance;
    scene.sky = model->sky;
    scene.blend = fit_look_at(model->look).blend;
    for (int c = 0; data->has_color && c < 3; c++) {
        scene.color[c] = fit_model_fog_color(model).c[c];
    }
    scene.given[SCENE_LAW] = scene.given[SCENE_BLEND] = true;
    scene.given[SCENE_PROFILE] = model->has_height;
    scene.given[SCENE_SKY] |= data->count > data->surface_count;
    scene.given[SCENE_COLOR_LINEAR] |= data->has_color;
    scene.setting_count = 0;
    return scene;
}
