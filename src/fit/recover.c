/* The search over choices. Every law, profile and measure of distance is tried in both blend
 * spaces; then the best few have one choice changed at a time, until none gains. */
#include "fit/recover.h"

#include "base/parallel.h"

#include <stdarg.h>
#include <stdlib.h>

enum { SEARCH_SIGHTS = 400, FINAL_SIGHTS = 4000, MOST_MODELS = 600, LEADERS = 3 };

/* What one more number or curve must take off the misfit, and how near a rival must come. */
static const double price = 0.03;
static const double rival_margin = 0.02;

typedef struct {
    fit_model model;
    bool is_expanded;
} candidate;

typedef struct {
    const fit_data *data;
    const io_scene *fixed;
    int32_t tone;
    bool has_view_depth;
    double height; /* the mean of the rays' origins */
    candidate all[MOST_MODELS];
    size_t count, settled;
} search;

static double cost_of(const fit_model *m) {
    const fit_look look = fit_look_at(m->look);
    const int extras =
        __builtin_popcount(m->open) + 2 * (look.tone != FIT_TONE_NONE) + look.clear_is_raw;
    /* Among equals, the physical choice. */
    return m->misfit + price * extras +
           1e-3 * (m->law + m->profile + m->distance + look.blend + 5 * look.has_gamma);
}

static bool same_shape(const fit_model *a, const fit_model *b) {
    return a->law == b->law && a->has_height == b->has_height && a->profile == b->profile;
}

static bool same_kind(const fit_model *a, const fit_model *b) {
    return same_shape(a, b) && a->distance == b->distance && a->look == b->look;
}

static bool is_allowed(const search *s, const fit_model *m) {
    const io_scene *fixed = s->fixed;
    const bool *given = fixed->given;
    const fit_look look = fit_look_at(m->look);
    const bool is_ramp = m->law >= FOG_LAW_LINEAR;
    const bool needs_height = given[SCENE_FALLOFF] ? fixed->falloff != 0 : given[SCENE_PROFILE];
    return (given[SCENE_LAW] ? m->law == fixed->law
            : is_ramp        ? !given[SCENE_DENSITY]
                             : !given[SCENE_END]) &&
           (given[SCENE_FALLOFF] ? m->has_height == needs_height : m->has_height >= needs_height) &&
           (!given[SCENE_PROFILE] || !m->has_height || m->profile == fixed->profile) &&
           (given[SCENE_DISTANCE] ? m->distance == fixed->distance
                                  : s->has_view_depth || m->distance != FOG_DISTANCE_PLANAR) &&
           (!s->data->has_color ? m->look == 0
                                : !given[SCENE_BLEND] || look.blend == fixed->blend) &&
           (s->tone < 0 || (int32_t)look.tone == s->tone) &&
           !(m->has_start && (is_ramp || given[SCENE_START])) &&
           !(m->has_ceiling && given[SCENE_MAX_OPACITY]);
}

/* In exponential height fog, density and base are one number, which is fitted at the eye. */
static bool has_floating_base(const search *s, const fit_model *m) {
    return m->has_height && m->profile == FOG_PROFILE_EXPONENTIAL &&
           !(s->fixed->given[SCENE_DENSITY] && s->fixed->given[SCENE_BASE]);
}

static void open_numbers(const search *s, fit_model *m) {
    const io_scene *f = s->fixed;
    const bool is_ramp = m->law >= FOG_LAW_LINEAR;
    const bool floats = has_floating_base(s, m);
    const bool needs_lens = m->has_height ||
                            (m->distance == FOG_DISTANCE_PLANAR) == s->data->keeps_length ||
                            m->distance == FOG_DISTANCE_HORIZONTAL;
    const bool used[FIT_NUMBERS] = {!is_ramp,
                                    is_ramp || m->has_start,
                                    is_ramp,
                                    m->has_height,
                                    m->has_height && !floats,
                                    m->has_ceiling,
                                    s->data->has_open_lens && needs_lens};
    const double stated[FIT_NUMBERS] = {
        f->density,     f->start,     f->end, f->falloff, floats ? s->height : f->base,
        f->max_opacity, s->data->fovy};
    m->open = 0;
    for (fit_number i = 0; i < FIT_NUMBERS; i++) {
        const bool is_open = used[i] && (!f->given[fit_keys[i]] || (floats && i == FIT_DENSITY));
        m->open |= (uint32_t)is_open << i;
        m->numbers[i] = is_open ? m->numbers[i] : stated[i];
    }
    const bool has_color = f->given[SCENE_COLOR] || f->given[SCENE_COLOR_LINEAR];
    m->has_open_color = s->data->has_color && !has_color;
    fit_look look = fit_look_at(m->look);
    look.tone = FIT_TONE_NONE;
    m->color = s->data->has_color
                   ? fit_look_undo(look, (fit_color){{f->color[0], f->color[1], f->color[2]}})
                   : (fit_color){{0}};
}

static void propose(search *s, fit_model m) {
    for (size_t i = 0; i < s->count; i++) {
        const fit_model *other = &s->all[i].model;
        if (same_kind(other, &m) && other->has_start == m.has_start &&
            other->has_ceiling == m.has_ceiling) {
            return;
        }
    }
    if (is_allowed(s, &m) && s->count < MOST_MODELS) {
        open_numbers(s, &m);
        s->all[s->count++] = (candidate){m, false};
    }
}

static void propose_shapes(search *s, fit_model m) {
    const bool has_start = m.has_start;
    for (m.distance = 0; m.distance <= FOG_DISTANCE_HORIZONTAL; m.distance++) {
        for (int32_t shape = 0; shape < 7; shape++) {
            m.has_height = shape > FOG_LAW_SMOOTHSTEP;
            m.law = m.has_height ? FOG_LAW_EXP : shape;
            m.profile = m.has_height ? shape - 4 : FOG_PROFILE_EXPONENTIAL;
            m.has_start = has_start && m.law < FOG_LAW_LINEAR;
            propose(s, m);
        }
    }
}

static void propose_neighbours(search *s, const fit_model *from) {
    fit_model m = *from;
    for (m.look = 0; m.look < FIT_LOOKS; m.look++) {
        propose(s, m);
    }
    for (int extras = 0; extras < 4; extras++) {
        m = *from;
        m.has_start = extras & 1;
        m.has_ceiling = extras & 2;
        propose(s, m);
    }
    propose_shapes(s, *from);
}

static size_t at_most(size_t count, size_t most) {
    return count < most ? count : most;
}

static void settle_some(void *context, int32_t first, int32_t count) {
    search *s = context;
    for (int32_t i = first; i < first + count; i++) {
        candidate *each = &s->all[s->settled + (size_t)i];
        fit_model_settle(&each->model, s->data, at_most(s->data->surface_count, SEARCH_SIGHTS),
                         true);
    }
}

static int by_cost(const void *a, const void *b) {
    const double difference =
        cost_of(&((const candidate *)a)->model) - cost_of(&((const candidate *)b)->model);
    return (difference > 0) - (difference < 0);
}

static void explore(search *s) {
    for (int32_t look = 0; look < (s->tone > 0 ? FIT_LOOKS : FIT_PLAIN_LOOKS); look++) {
        propose_shapes(s, (fit_model){.look = look});
        propose_shapes(s, (fit_model){.look = look, .has_start = true, .has_ceiling = true});
    }
    while (s->settled < s->count) {
        parallel_rows("fitting", (int32_t)(s->count - s->settled), parallel_core_count(),
                      settle_some, s);
        s->settled = s->count;
        qsort(s->all, s->count, sizeof s->all[0], by_cost);
        /* A fit down to the noise needs no second opinion. */
        const size_t leaders = s->all[0].model.misfit < 0.25 ? 1 : at_most(s->count, LEADERS);
        for (size_t i = 0; i < leaders; i++) {
            if (!s->all[i].is_expanded) {
                s->all[i].is_expanded = true;
                propose_neighbours(s, &s->all[i].model);
            }
        }
    }
}

static void __attribute__((format(printf, 2, 3)))
note(fit_result *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (result->note_count < FIT_MOST_NOTES) {
        vsnprintf(result->notes[result->note_count++].text, sizeof result->notes[0].text, format,
                  arguments);
    }
    va_end(arguments);
}

static void add_alternative(fit_result *result, fit_model model) {
    if (result->alternative_count < FIT_MOST_ALTERNATIVES) {
        result->alternatives[result->alternative_count++] = model;
    }
}

static fit_model with_base(fit_model m, double base) {
    m.numbers[FIT_DENSITY] *= exp(m.numbers[FIT_FALLOFF] * (m.numbers[FIT_BASE] - base));
    m.numbers[FIT_BASE] = base;
    return m;
}

/* The base goes where a flag puts it, or else to 0 unless that is many scale heights away. */
static fit_model placed(const search *s, fit_model m) {
    const io_scene *f = s->fixed;
    if (!has_floating_base(s, &m)) {
        return m;
    }
    const double falloff = m.numbers[FIT_FALLOFF];
    return with_base(m, f->given[SCENE_DENSITY]
                            ? s->height + log(m.numbers[FIT_DENSITY] / f->density) / falloff
                        : f->given[SCENE_BASE] || fabs(falloff * s->height) < 10 ? f->base
                                                                                 : s->height);
}

/* Returns the rules that fit as well as the one chosen, a bit for each. */
static uint32_t choose_sky(const search *s, fit_model *m) {
    const fit_data *data = s->data;
    const size_t count = data->count - data->surface_count;
    double misfits[3];
    const bool has_far_plane = isfinite(s->fixed->far_plane) && s->fixed->given[SCENE_FAR];
    fog_sky best = s->fixed->sky;
    if (count == 0 || s->fixed->given[SCENE_SKY]) {
        m->sky = best;
        return 0;
    }
    for (m->sky = FOG_SKY_FOG; m->sky <= FOG_SKY_FAR; m->sky++) {
        misfits[m->sky] = m->sky != FOG_SKY_FAR || has_far_plane
                              ? fit_model_misfit(m, data, data->surface_count, count)
                              : INFINITY;
        best = misfits[m->sky] < misfits[best] - 0.3 ? m->sky : best;
    }
    m->sky = best;
    uint32_t rivals = 0;
    for (fog_sky sky = FOG_SKY_FOG; sky <= FOG_SKY_FAR; sky++) {

        rivals |= (uint32_t)(sky != best && misfits[sky] < misfits[best] + 0.3) << sky;
    }
    return rivals;
}

static void find_rivals(const search *s, fit_result *result) {
    const fit_model *leader = &s->all[0].model;
    for (size_t i = 1; i < s->count; i++) {
        fit_model rival = s->all[i].model;
        bool is_new =
            cost_of(&rival) < cost_of(leader) + rival_margin && !same_kind(&rival, leader);
        for (size_t j = 0; j < result->alternative_count; j++) {
            is_new = is_new && !same_kind(&rival, &result->alternatives[j]);
        }
        if (is_new) {
            choose_sky(s, &rival);
            add_alternative(result, placed(s, rival));
        }
    }
}

static void note_limits(const search *s, fit_result *result) {
    const fit_model *m = &result->best;
    const fit_look look = fit_look_at(m->look);
    if (has_floating_base(s, m) && !s->fixed->given[SCENE_DENSITY] &&
        !s->fixed->given[SCENE_BASE]) {
        note(result,
             "Density and base cannot be told apart: raising the base by %.3g is the same as "
             "doubling the density. Give --base or --density.",
             M_LN2 / m->numbers[FIT_FALLOFF]);
        add_alternative(result,
                        with_base(*m, m->numbers[FIT_BASE] + M_LN2 / m->numbers[FIT_FALLOFF]));
    }
    for (fit_number i = 0; i < FIT_NUMBERS; i++) {
        if ((m->open >> i & 1) != 0 && !(m->doubt[i] < 0.03)) {
            note(result,
                 "The data says little of %s%s%s. More range of depth or height would help, or a "
                 "flag that fixes it.",
                 scene_words[fit_keys[i]].name, m->partner[i] != i ? ", which trades against " : "",
                 m->partner[i] != i ? scene_words[fit_keys[m->partner[i]]].name : "");
        }
    }
    if (s->data->units_per_metre != 1) {
        note(result, "Lengths are in the engine's unit, of which %g make a metre.",
             s->data->units_per_metre);
    }
    if (s->data->has_open_lens && (m->open >> FIT_FOVY & 1) == 0) {
        note(result, "This fog is the same under any field of view, so that cannot be told.");
    }
    if (s->data->count == s->data->surface_count && s->data->has_color &&
        !s->fixed->given[SCENE_SKY]) {
        note(result, "No sky was seen, so its rule cannot be told.");
    }
    if (m->look >= FIT_PLAIN_LOOKS) {
        note(result, "After the fog comes %s, which the fit undoes and a scene file cannot hold.",
             fit_look_curves(look).text);
    }
    bool may_have_gamma = look.has_gamma;
    for (size_t i = 0; i < result->alternative_count; i++) {
        may_have_gamma |= fit_look_at(result->alternatives[i].look).has_gamma;
    }
    if (may_have_gamma && m->law <= FOG_LAW_EXP2 && !m->has_ceiling) {
        note(result,
             "An engine that raises transmittance to the power 2.2, as Babylon's PBR does, gives "
             "this fog at a density of %.4g.",
             m->numbers[FIT_DENSITY] / (m->law == FOG_LAW_EXP ? 2.2 : sqrt(2.2)));
    }
}

static void measure_errors(fit_result *result, const fit_data *data) {
    for (const fit_sight *sight = data->sights; sight < data->sights + data->count; sight++) {
        const fit_color color = fit_model_color(&result->best, data, sight);
        double error = 0, codes = 0;
        for (int c = 0; c < 3; c++) {
            /* A bare transmittance is counted as white fog on a black surface. */
            const double flip = !data->has_color;
            error = fmax(error, fabs(color.c[c] - sight->seen.c[c]) / fmax(color.c[c], 1));
            codes = fmax(codes, 255 * fabs(fog_srgb_encode_d(fabs(flip - color.c[c])) -
                                           fog_srgb_encode_d(fabs(flip - sight->seen.c[c]))));
        }
        result->max_error = fmax(result->max_error, error);
        result->max_codes = fmax(result->max_codes, codes);
        result->mean_error += error / (double)data->count;
        result->mean_codes += codes / (double)data->count;
    }
    if (result->mean_codes > 1.5) {
        note(result,
             "No fog of one colour and one law fits well, so these settings are only the nearest.");
    }
}

static bool has_enough(search *s, io_error *error) {
    const fit_data *data = s->data;
    double nearest = INFINITY, farthest = 0;
    size_t changed = 0;
    for (const fit_sight *sight = data->sights; sight < data->sights + data->surface_count;
         sight++) {
        const double depth =
            isnan(sight->ray.view_depth) ? sight->ray.ray_length : sight->ray.view_depth;
        nearest = fmin(nearest, depth);
        farthest = fmax(farthest, depth);
        bool differs = false;
        for (int c = 0; c < 3; c++) {
            differs = differs || fabs(fit_encode(sight->seen.c[c]) -
                                      fit_encode(sight->clear.c[c])) > 8 * data->noise;
        }
        changed += differs;
        s->height += sight->ray.height / (double)data->surface_count;
        s->has_view_depth = !isnan(sight->ray.view_depth);
    }
    if (data->surface_count < 8) {
        return io_fail(error, "too little depth to tell: only %zu rays end on a surface",
                       data->surface_count);
    }
    if (farthest < 1.2 * nearest) {
        return io_fail(error, "too little depth to tell: every surface is from %.4g to %.4g away",
                       nearest, farthest);
    }
    return 20 * changed > data->surface_count ||
           io_fail(error, "too little fog to tell: it hardly changes any surface");
}

/* With less, density trades against colour and every law is a straight line. */
static bool shows_a_curve(const fit_model *m, const fit_data *data, io_error *error) {
    double least = 1, most = 0;
    for (size_t i = 0; i < data->surface_count; i++) {
        const double through = fit_model_transmittance(m, data, &data->sights[i]);
        least = fmin(least, through);
        most = fmax(most, through);
    }
    if (most - least <= 25 * data->noise && m->misfit > 1.5) {
        return io_fail(
            error,
            "there is fog, but none with the given settings fits it; leave some of them out");
    }
    return most - least > 25 * data->noise ||
           io_fail(error, "too %s fog to tell: transmittance only runs from %.3g to %.3g",
                   most > 0.5 ? "little" : "much", least, most);
}

static bool conclude(const search *s, fit_result *result, io_error *error) {
    if (s->count == 0) {
        return io_fail(error, "no fog has all of the settings that are given");
    }

    fit_model best = s->all[0].model;
    fit_model_settle(&best, s->data, at_most(s->data->surface_count, FINAL_SIGHTS), false);
    if (!shows_a_curve(&best, s->data, error)) {
        return false;
    }
    const uint32_t skies = choose_sky(s, &best);
    result->best = best = placed(s, best);
    find_rivals(s, result);
    for (best.sky = FOG_SKY_FOG; best.sky <= FOG_SKY_FAR; best.sky++) {
        if ((skies >> best.sky & 1) != 0) {
            add_alternative(result, best);
        }
    }
    measure_errors(result, s->data);
    note_limits(s, result);
    return true;
}

bool fit_recover(fit_result *result, const fit_data *data, const io_scene *fixed, int32_t tone,
                 io_error *error) {
    *result = (fit_result){0};
    search *s = calloc(1, sizeof *s);
    if (s == NULL) {
        return io_fail(error, "out of memory");
    }
    s->data = data;
    s->fixed = fixed;
    s->tone = tone;
    bool done = has_enough(s, error);
    if (done) {
        explore(s);
        done = conclude(s, result, error);
    }
    free(s);
    return done;
}
