/* Finds what the call reaches, by name: every overload of a function that it names comes along. */
#include "runners/shader.h"
#include "runners/words.h"

#include <string.h>

typedef struct {
    char text[256];
} key;

static key key_of(const char *before, const check_token *name, const char *after) {
    key made;
    snprintf(made.text, sizeof made.text, "%s%.*s%s", before, name->size, name->text, after);
    return made;
}

bool check_shader_mentions(const check_shader *shader, const char *name) {
    return json_object_get(shader->mentions, name) != NULL;
}

static bool is_parameter(const check_shader *shader, const check_declaration *function,
                         const check_token *name) {
    const check_declaration *const end = shader->outline.items + shader->outline.count;
    for (const check_declaration *p = function + 1; p < end && p->owner == function; p++) {
        if (check_token_equal(p->name, name)) {
            return true;
        }
    }
    return false;
}

/* `function` is the one that the span lies in, or NULL. */
static void mention(check_shader *shader, check_span span, const check_declaration *function) {
    for (const check_token *t = span.first; t < span.end; t++) {
        if (!check_token_is_name(t)) {
            continue;
        }
        const bool is_free = check_token_is_free_name(t);
        if (is_free && check_token_is(t + 1, "(")) {
            json_object_set_new_nocheck(shader->mentions, key_of("", t, "(").text, json_true());
        }
        if (!is_free || function == NULL || !is_parameter(shader, function, t)) {
            json_object_set_new_nocheck(shader->mentions, key_of(is_free ? "" : ".", t, "").text,
                                        json_true());
        }
    }
}

static bool is_wanted(const check_shader *shader, const check_declaration *item) {
    const check_declaration *const owner = item->owner;
    if (owner != NULL) {
        /* A method names the members of its own struct with no dot. */
        return owner->is_reached && owner->kind != CHECK_KIND_FUNCTION &&
               (item->kind == CHECK_KIND_FUNCTION ||
                check_shader_mentions(shader, key_of(".", item->name, "").text));
    }
    if (item->kind == CHECK_KIND_SETTING) {
        return check_token_is(item->name, "float int");
    }
    const char *const after = item->kind == CHECK_KIND_FUNCTION ? "(" : "";
    return !item->is_hidden && check_shader_mentions(shader, key_of("", item->name, after).text);
}

static void reach(check_shader *shader, check_declaration *item) {
    item->is_reached = true;
    if (item->kind == CHECK_KIND_FUNCTION) {
        mention(shader, item->whole, item);
        for (check_declaration *m = item->owner; m != NULL && m < item; m++) {
            m->is_reached |= m->owner == item->owner;
        }
        return;
    }
    mention(shader, item->type, NULL);
    mention(shader, item->dimensions, NULL);
    mention(shader, item->value, NULL);
    if (check_span_find(item->hints, "source_color") < item->hints.end) {
        json_object_set_new(shader->mentions, CHECK_PREFIX "linear(", json_true());
    }
    /* A block keeps only the members that are named, but a struct may be built from a list. */
    const check_declaration *const end = shader->outline.items + shader->outline.count;
    for (const check_declaration *m = item; item->kind == CHECK_KIND_STRUCT && m < end; m++) {
        if (m->owner == item) {
            mention(shader, m->type, NULL);
            mention(shader, m->dimensions, NULL);
        }
    }
}

void check_shader_reach(check_shader *shader) {
    mention(shader, shader->call, NULL);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = shader->outline.count; i-- > 0;) {
            check_declaration *const item = &shader->outline.items[i];
            if (!item->is_reached && is_wanted(shader, item)) {
                reach(shader, item);
                has_grown = true;
            }
        }
        for (size_t i = 0; i < shader->code->uniforms.count; i++) {
            check_binding *const binding = &shader->bindings[i];
            bool is_read = binding->depth > 0;
            for (int32_t j = 0; j < binding->depth; j++) {
                is_read &= binding->path[j]->is_reached;
            }
            if (is_read && !binding->is_read) {
                mention(shader, binding->place, NULL);
                mention(shader, binding->value, NULL);
                binding->is_read = has_grown = true;
            }
        }
    }
}
