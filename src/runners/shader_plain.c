#include "runners/shader_plain.h"

#include "runners/dialect.h"
#include "runners/words.h"

#include <jansson.h>
#include <regex.h>
#include <string.h>

#define HLSL_READS                                                                                 \
    "Sample SampleLevel SampleBias SampleGrad SampleCmp SampleCmpLevelZero Load Gather"

/* Tokens are copied down the list, over those that have been read. */
typedef struct {
    check_language language;
    const check_dialect *dialect;
    const regex_t *textures, *reads;
    json_t *texture_names;
    check_token *out;
} rewriter;

static bool matches(const regex_t *pattern, const check_token *token) {
    char name[64] = "";
    if (check_token_is_free_name(token) && (size_t)token->size < sizeof name) {
        memcpy(name, token->text, (size_t)token->size);
    }
    return regexec(pattern, name, 0, NULL, 0) == 0;
}

static bool contains(const check_token *token, const char *part) {
    return memmem(token->text, (size_t)token->size, part, strlen(part)) != NULL;
}

static void put_as(rewriter *self, const check_token *place, const char *text) {
    check_token token = *place;
    token.text = text;
    token.size = (int32_t)strlen(text);
    token.is_spaced = true;
    *self->out++ = token;
}

/* Each function below returns the first token that it has not dealt with. */

static const check_token *take_type(rewriter *self, const check_token *type) {
    const check_token *const after =
        check_token_is(type + 1, "<") ? check_token_skip_in_type(type + 1) : type + 1;
    if (self->language == CHECK_LANGUAGE_HLSL && after > type + 3) {
        const check_token element = type[check_token_is(type + 2, "unorm snorm") ? 3 : 2];
        *self->out = element;
        self->out++->is_spaced = true;
    } else {
        const bool is_scalar = contains(type, "Shadow") || contains(type, "depth");
        put_as(self, type, self->dialect->vectors[is_scalar ? 1 : 4]);
    }
    self->out[-1].is_texture = true;
    if (!self->dialect->is_type_last && check_token_is_name(after)) {
        json_object_setn_new(self->texture_names, after->text, (size_t)after->size, json_true());
    }
    return after;
}

/* Leaves the first argument between the brackets. It is a read itself in texture(sampler2D(a, b)),
 * and a texture's place in a list is of no account. */
static const check_token *take_read(rewriter *self, const check_token *function) {
    const check_token *const end = check_token_skip(function + 1);
    const check_token *first = function + 2;
    while (matches(self->reads, first) && check_token_is(first + 1, "(")) {
        first += 2;
    }
    const check_token *const last = check_span_find((check_span){first, end}, ", ) [ :");
    const bool has_path = check_token_is(last, ":") && last + 2 < end;
    const check_span texture = {has_path ? last + 2 : first, has_path ? last + 3 : last};
    if (texture.end >= end) {
        return end;
    }
    const check_token closing = end[-1];
    *self->out++ = function[1];
    for (const check_token *t = texture.first; t < texture.end; t++) {
        *self->out = *t;
        self->out++->is_texture = t + 1 == texture.end;
    }
    *self->out++ = closing;
    return end;
}

/* store(image, place, value) becomes image = (value). */
static const check_token *take_write(rewriter *self, const check_token *function) {
    const check_span arguments = {function + 2, check_token_skip(function + 1)};
    const check_token *value = arguments.first;
    for (const check_token *t = value; t < arguments.end; t = check_token_skip(t)) {
        value = check_token_is(t, ",") ? t + 1 : value;
    }
    if (value < arguments.first + 2) {
        return arguments.end;
    }
    const check_token image = function[2], opening = function[1];
    *self->out = image;
    self->out->is_spaced = self->out->is_texture = true;
    self->out++;
    put_as(self, &opening, "=");
    *self->out++ = opening;
    return value;
}

/* `< name = value; ... >` after a variable's name or semantic. */
static bool is_annotation(const rewriter *self, const check_token *t) {
    return self->language == CHECK_LANGUAGE_HLSL && check_token_is(t, "<") &&
           check_token_is_name(t + 1) &&
           ((check_token_is(t + 2, "=") && !check_token_is(t + 3, "=")) ||
            (check_token_is_name(t + 2) && check_token_is(t + 3, "=")));
}

static const check_token *skip_attribute_or_path(const check_token *t, bool *is_position) {
    if (check_token_is(t, "@") && t[1].size > 0) {
        *is_position |= check_token_is(t + 1, "builtin") && check_token_is(t + 3, "position");
        return check_token_is(t + 2, "(") ? check_token_skip(t + 2) : t + 2;
    }
    return check_token_is(t + 1, ":") && check_token_is(t + 2, ":") ? t + 3 : t;
}

static const check_token *take(rewriter *self, const check_token *t) {
    check_token *const before = self->out - 1;
    const bool is_call = check_token_is(t + 1, "(");
    const bool is_declared = !self->dialect->is_type_last && check_token_is_name(before) &&
                             !check_token_is(before, "return else");
    if (is_call && !is_declared && matches(self->reads, t)) {
        return take_read(self, t);
    }
    if (is_call && !is_declared && check_token_is(t, "textureSize imageSize textureDimensions")) {
        const check_token *const end = check_token_skip(t + 1);
        put_as(self, t, CHECK_PREFIX "texture_size");
        return end;
    }
    if (is_call && !is_declared && check_token_is(t, "imageStore textureStore")) {
        return take_write(self, t);
    }
    const bool is_type = self->dialect->is_type_last
                             ? check_token_is(before, ":")
                             : check_token_is_name(t + 1) || check_token_is(t + 1, "<");
    if (is_type && (matches(self->textures, t) || check_token_is(t, "sampler"))) {
        return take_type(self, t);
    }
    if (self->language == CHECK_LANGUAGE_HLSL && check_token_is(t, ".") &&
        check_token_is(t + 1, HLSL_READS) && check_token_is(t + 2, "(")) {
        before->is_texture = true;
        return check_token_skip(t + 2);
    }
    if (check_token_is(t, "[") && check_token_is_name(before) &&
        json_object_getn(self->texture_names, before->text, (size_t)before->size) != NULL) {
        return check_token_skip(t);
    }
    if (is_annotation(self, t)) {
        return check_token_skip_in_type(t);
    }
    *self->out++ = *t;
    return t + 1;
}

void check_make_plain(check_token *tokens, check_language language) {
    static regex_t patterns[CHECK_LANGUAGE_COUNT][2];
    static bool is_compiled[CHECK_LANGUAGE_COUNT];
    const check_dialect *const dialect = check_dialect_of(language);
    if (!is_compiled[language]) {
        regcomp(&patterns[language][0], dialect->textures, REG_EXTENDED | REG_NOSUB);
        regcomp(&patterns[language][1], dialect->reads, REG_EXTENDED | REG_NOSUB);
        is_compiled[language] = true;
    }
    rewriter self = {language,      dialect, &patterns[language][0], &patterns[language][1],
                     json_object(), tokens};
    bool is_position = false;
    for (const check_token *t = tokens; t->size > 0;) {
        const check_token *const next = skip_attribute_or_path(t, &is_position);
        if (next > t) {
            t = next;
            tokens[t - tokens].is_spaced = true;
            continue;
        }
        tokens[t - tokens].is_position = is_position;
        is_position = false;
        t = take(&self, t);
    }
    for (; self.out->size > 0; self.out++) {
        self.out->size = 0;
    }
    json_decref(self.texture_names);
}
