#include "runners/words.h"

#include <fogmath/depth.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NAMED(name, field)                                                                         \
    {                                                                                              \
        name, offsetof(check_values, field),                                                       \
            sizeof((check_values *)0)->field / sizeof(char[sizeof(float)])                         \
    }
#define WORD(field) NAMED(#field, field)
#define DEPTH(name, encoding) NAMED(name "_depth", depths[FOG_DEPTH_ENCODING_##encoding])

const check_word check_vocabulary[CHECK_WORD_COUNT] = {
    WORD(density),
    WORD(falloff),
    WORD(base),
    WORD(start),
    WORD(end),
    WORD(height),
    WORD(slope),
    WORD(ray_length),
    WORD(view_depth),
    WORD(planet_radius),
    WORD(eye),
    WORD(direction),
    WORD(position),
    WORD(view_position),
    WORD(near_plane),
    WORD(far_plane),
    WORD(screen_uv),
    WORD(screen_size),
    WORD(stored_depth),
    DEPTH("standard", STANDARD),
    DEPTH("reversed", REVERSED),
    DEPTH("ndc", NDC),
    DEPTH("orthographic", ORTHOGRAPHIC),
    DEPTH("orthographic_reversed", ORTHOGRAPHIC_REVERSED),
    DEPTH("log", LOG),
    DEPTH("log_ratio", LOG_RATIO),
    DEPTH("log_offset", LOG_OFFSET),
    WORD(view_matrix),
    WORD(inverse_view_matrix),
    WORD(projection_matrix),
    WORD(inverse_projection_matrix),
};

/* The tangent of half the field of view, both ways. The default rays lie within it. */
static const double REACH = 2;

static void cross(double out[3], const double a[3], const double b[3]) {
    for (int i = 0; i < 3; i++) {
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

/* A camera that sees the ray's direction at (sine, 0, -cosine). Its roll is arbitrary. */
static void set_view(check_values *values, double sine, double cosine) {
    const double ray[3] = {values->direction[0], values->direction[1], values->direction[2]};
    const bool is_along_y = fabs(ray[1]) > 0.9;
    double aside[3], axes[3][3];
    cross(aside, ray, (const double[]){is_along_y, !is_along_y, 0});
    const double size = hypot(aside[0], hypot(aside[1], aside[2]));
    for (int i = 0; i < 3; i++) {
        axes[0][i] = sine * ray[i] + cosine * aside[i] / size;
        axes[2][i] = sine * aside[i] / size - cosine * ray[i];
    }
    cross(axes[1], axes[2], axes[0]);
    for (int i = 0; i < 3; i++) {
        double along = 0;
        for (int j = 0; j < 3; j++) {
            values->inverse_view_matrix[4 * i + j] = (float)axes[i][j];
            values->view_matrix[4 * j + i] = (float)axes[i][j];
            along += axes[i][j] * values->eye[j];
        }
        values->inverse_view_matrix[12 + i] = values->eye[i];
        values->view_matrix[12 + i] = (float)-along;
    }
    values->view_matrix[15] = values->inverse_view_matrix[15] = 1;
}

/* Depth in clip space, over w, is offset + scale / view depth. */
static void set_projection(check_values *values, check_lens lens) {
    const double ratio = lens.near_plane / lens.far_plane;
    const double stretch = lens.is_symmetric ? 2 : 1;
    const double scale = stretch * (lens.is_reversed ? 1 : -1) * lens.near_plane / (1 - ratio);
    const double offset = stretch * (lens.is_reversed ? -ratio : 1) / (1 - ratio) - (stretch - 1);
    float *const forward = values->projection_matrix;
    float *const inverse = values->inverse_projection_matrix;
    forward[0] = forward[5] = (float)(1 / REACH);
    inverse[0] = inverse[5] = (float)REACH;
    forward[10] = (float)-offset;
    forward[14] = (float)scale;
    forward[11] = inverse[14] = -1;
    inverse[11] = (float)(1 / scale);
    inverse[15] = (float)(-offset / scale);
}

static void set_depths(check_values *values, check_lens lens) {
    /* A surface is never stored as the sky is. */
    const float inset = isinf(values->view_depth) ? 0 : FLT_EPSILON / 2;
    for (fog_depth_encoding i = 0; i <= FOG_DEPTH_ENCODING_LOG_OFFSET; i++) {
        const fog_depth_range_d range = {lens.near_plane, lens.far_plane, i};
        values->depths[i] = fminf((float)fog_stored_depth_d(range, values->view_depth), 1 - inset);
    }
    float *const reversed = &values->depths[FOG_DEPTH_ENCODING_REVERSED];
    *reversed = fmaxf(*reversed, inset * inset * inset);
    values->stored_depth =
        lens.is_reversed ? *reversed : values->depths[FOG_DEPTH_ENCODING_STANDARD];
}

check_values check_values_of(const check_probe *probe, const check_lens *lens) {
    const double length = probe->ray_length, depth = probe->view_depth;
    const double aside = depth < length ? sqrt((length - depth) * (length + depth)) : 0;
    check_values values = {
        (float)probe->density,
        (float)probe->falloff,
        (float)probe->base,
        (float)probe->start,
        (float)probe->end,
        (float)probe->height,
        (float)probe->slope,
        (float)length,
        (float)depth,
        (float)probe->planet_radius,
        .eye = {probe->eye.x, probe->eye.y, probe->eye.z},
        .direction = {probe->direction.x, probe->direction.y, probe->direction.z},
        .view_position = {(float)aside, 0, (float)-depth},
    };
    for (int i = 0; i < 3; i++) {
        const double step = values.direction[i] == 0 ? 0 : values.direction[i] * length;
        values.position[i] = (float)(values.eye[i] + step);
    }
    if (lens != NULL) {
        const double angle = atan2(aside, depth);
        values.near_plane = (float)lens->near_plane;
        values.far_plane = (float)lens->far_plane;
        values.screen_uv[0] = (float)(0.5 + tan(angle) / (2 * REACH));
        values.screen_uv[1] = 0.5f;
        values.screen_size[0] = values.screen_size[1] = 1024;
        set_view(&values, sin(angle), cos(angle));
        set_projection(&values, *lens);
        set_depths(&values, *lens);
    }
    return values;
}

static int32_t width_of_name(const check_token *name) {
    for (size_t i = 0; i < CHECK_WORD_COUNT; i++) {
        if (check_token_is(name, check_vocabulary[i].name)) {
            return check_vocabulary[i].width;
        }
    }
    return check_token_is(name, "color") ? 3 : 0;
}

int32_t check_word_width(const check_token *token) {
    const int32_t skip = sizeof CHECK_PREFIX - 1;
    return !check_token_starts(token, CHECK_PREFIX)
               ? 0
               : width_of_name(&(check_token){.text = token->text + skip, token->size - skip});
}

/* A call may pass the code's own `near_plane`, once that has been bound. */
static bool is_bound_lens_word(const check_code *code, const check_token *name) {
    bool is_lens_word = false, is_bound = false;
    for (size_t i = 0; i < CHECK_WORD_COUNT; i++) {
        is_lens_word |= check_token_is(name, check_vocabulary[i].name) &&
                        check_word_needs_lens(check_vocabulary[i]);
    }
    for (size_t i = 0; i < code->uniforms.count; i++) {
        const char *const binding = code->uniforms.items[i];
        is_bound |= check_token_equal(
            name, &(check_token){.text = binding, (int32_t)strcspn(binding, "=.[ ")});
    }
    return is_lens_word && is_bound;
}

void check_write_expression(FILE *out, const check_code *code, size_t index) {
    const bool is_call = index >= code->uniforms.count;
    check_token *const tokens = check_tokens_of(is_call ? code->call : code->uniforms.items[index]);
    bool in_value = is_call;
    for (const check_token *t = tokens; t->size > 0; t++) {
        const bool is_word = in_value && check_token_is_free_name(t) && width_of_name(t) > 0 &&
                             !check_token_is(t + 1, "(") &&
                             !(is_call && is_bound_lens_word(code, t));
        fprintf(out, "%s%s%.*s", t->is_spaced ? " " : "", is_word ? CHECK_PREFIX : "", t->size,
                t->text);
        in_value |= check_token_is(t, "=");
    }
    check_tokens_free(tokens);
}

char *check_expression_of(const check_code *code, size_t index) {
    char *text = NULL;
    size_t size;
    FILE *const out = open_memstream(&text, &size);
    if (index < code->uniforms.count || code->call != NULL) {
        check_write_expression(out, code, index);
    } else {
        fputs("transmittance(" CHECK_PREFIX "probe)", out);
    }
    fclose(out);
    return text;
}

bool check_code_uses(const check_code *code, const char *word) {
    char name[64];
    snprintf(name, sizeof name, CHECK_PREFIX "%s", word);
    bool found = false;
    for (size_t i = 0; i <= code->uniforms.count; i++) {
        char *const text = check_expression_of(code, i);
        found |= check_text_mentions(text, name);
        free(text);
    }
    return found;
}
