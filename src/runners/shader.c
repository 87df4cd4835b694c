#include "runners/shader.h"

#include "runners/shader_plain.h"
#include "runners/words.h"

#include <string.h>
#include <strings.h>

static check_span tokens_of_file(const check_source *source, int32_t file) {
    check_span span = {source->tokens, NULL};
    while (span.first->size > 0 && span.first->file != file) {
        span.first++;
    }
    for (span.end = span.first; span.end->size > 0 && span.end->file == file;) {
        span.end++;
    }
    return span;
}

/* The user's own declaration replaces a built-in, unless it only repeats one of GLSL's. */
static void hide_doubles(const check_outline *outline) {
    for (size_t i = 0; i < outline->count; i++) {
        check_declaration *const item = &outline->items[i];
        check_declaration *const first =
            item->owner == NULL ? check_outline_find(outline, NULL, item->name) : item;
        if (first != NULL && first->name->file == CHECK_FILE_BUILTINS &&
            item->name->file != CHECK_FILE_BUILTINS) {
            (check_token_starts(item->name, "gl_") ? item : first)->is_hidden = true;
        }
    }
}

static bool has_hint(const check_declaration *item, const char *hint, int32_t size) {
    bool found = item->name->is_position && strncmp(hint, "position", (size_t)size) == 0;
    for (const check_token *t = item->hints.first; t < item->hints.end; t++) {
        found |= t->size == size && strncasecmp(t->text, hint, (size_t)size) == 0;
    }
    return found;
}

/* A semantic or a hint says what the pipeline would put there. A texture has no other value. */
static void apply_hints(const check_outline *outline) {
    static const char prefix[] = CHECK_PREFIX "hint_";
    const int32_t skip = sizeof prefix - 1;
    for (size_t i = 0; i < outline->count; i++) {
        check_declaration *const item = &outline->items[i];
        if (item->is_input && item->type.first < item->type.end && item->type.first->is_texture) {
            item->value = (check_span){0};
        }
        for (size_t j = 0; j < i && outline->items[j].name->file == CHECK_FILE_BUILTINS; j++) {
            const check_token *const hint = outline->items[j].name;
            if (check_token_starts(hint, prefix) &&
                has_hint(item, hint->text + skip, hint->size - skip)) {
                item->value = outline->items[j].value;
            }
        }
    }
}

/* Godot's vertex() has VERTEX in the mesh's space, which here is the world's. */
static void move_vertex_to_world(check_shader *shader) {
    static const char name[] = CHECK_PREFIX "mesh_vertex";
    const check_declaration *const function = check_outline_find(
        &shader->outline, NULL, &(check_token){.text = "vertex", strlen("vertex")});
    for (check_token *t = shader->source.tokens; function != NULL && t->size > 0; t++) {
        if (t >= function->whole.first && t < function->whole.end && check_token_is(t, "VERTEX")) {
            t->text = name;
            t->size = sizeof name - 1;
        }
    }
}

static bool varies(const check_outline *outline, check_span value) {
    for (const check_token *t = value.first; t < value.end; t++) {
        const check_declaration *const source =
            check_token_is_free_name(t) ? check_outline_find(outline, NULL, t) : NULL;
        if (check_word_width(t) > 0 ||
            (source != NULL && source->kind <= CHECK_KIND_FUNCTION && !source->is_constant)) {
            return true;
        }
    }
    return false;
}

/* A global that is computed from an input has to wait until that is bound. */
static void find_late_values(const check_outline *outline) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < outline->count; i++) {
            check_declaration *const item = &outline->items[i];
            if (item->owner == NULL && item->is_reached && !item->is_late &&
                varies(outline, item->value)) {
                item->is_late = has_changed = true;
                item->is_constant = false;
            }
        }
    }
}

static bool split_bindings(check_shader *shader, io_error *error) {
    const check_words uniforms = shader->code->uniforms;
    for (size_t i = 0; i < uniforms.count; i++) {
        const check_span all = tokens_of_file(&shader->source, CHECK_FILE_BINDINGS + (int32_t)i);
        const check_token *const equals = check_span_find(all, "=");
        if (equals + 1 >= all.end || !check_token_is_name(all.first)) {
            return io_fail(error, "--uniform '%s' is not NAME=VALUE, such as uDensity=density%s",
                           uniforms.items[i],
                           equals + 1 < all.end ? "; if NAME is a macro, use -D" : "");
        }
        shader->bindings[i] =
            (check_binding){.place = {all.first, equals}, .value = {equals + 1, all.end}};
    }
    return true;
}

bool check_shader_load(check_shader *shader, const check_code *code, io_error *error) {
    shader->code = code;
    shader->dialect = check_dialect_of(code->language);
    shader->mentions = json_object();
    if (code->uniforms.count > CHECK_MAX_BINDINGS) {
        return io_fail(error, "--uniform is given more than %d times", CHECK_MAX_BINDINGS);
    }
    if (!check_source_load(&shader->source, code, error)) {
        return false;
    }
    check_make_plain(shader->source.tokens, code->language);
    shader->call = tokens_of_file(&shader->source, CHECK_FILE_CALL);
    if (shader->call.first == shader->call.end) {
        return io_fail(error, "--call needs an expression, such as 'applyFog(color, position)'");
    }
    const check_span rest = check_span_from(shader->call.first);
    shader->outline = check_outline_of((check_span){shader->source.tokens, rest.first},
                                       code->language, 2 * (size_t)(rest.end - rest.first));
    hide_doubles(&shader->outline);
    apply_hints(&shader->outline);
    if (code->language == CHECK_LANGUAGE_GDSHADER) {
        move_vertex_to_world(shader);
    }
    if (code->call == NULL && check_outline_find(&shader->outline, NULL, rest.first) == NULL) {
        return io_fail(error,
                       "%s does not define float transmittance(fog_probe p); for another "
                       "function, use --call",
                       code->path);
    }
    if (!split_bindings(shader, error)) {
        return false;
    }
    check_shader_declare_arguments(shader);
    check_shader_reach(shader);
    for (size_t i = 0; i < code->uniforms.count; i++) {
        if (!check_shader_bind(shader, i, error)) {
            return false;
        }
    }
    check_shader_reach(shader);
    find_late_values(&shader->outline);
    return true;
}
