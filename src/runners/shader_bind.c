/* Finds what the NAME of a --uniform stands for, and declares the names that the shader lacks. */
#include "runners/shader.h"
#include "runners/shader_types.h"
#include "runners/words.h"

#include <stdlib.h>
#include <string.h>

static check_span span_of(const char *text) {
    return check_span_from(check_tokens_of(text));
}

/* A name that the call passes to a function, and that nothing declares, is an input like that
 * function's parameter. */
void check_shader_declare_arguments(check_shader *shader) {
    check_outline *const outline = &shader->outline;
    for (const check_token *t = shader->call.first; t < shader->call.end; t++) {
        const check_declaration *const function = check_outline_find(outline, NULL, t);
        if (function == NULL || function->kind != CHECK_KIND_FUNCTION) {
            continue;
        }
        check_span rest = {t + 2, check_token_skip(t + 1) - 1};
        for (const check_declaration *p = function + 1;
             rest.first < rest.end && p->owner == function; p++) {
            const check_token *const name = rest.first, *const end = check_span_find(rest, ",");
            if (end == name + 1 && check_token_is_name(name) && check_word_width(name) == 0 &&
                !check_token_is(name, "true false") &&
                check_outline_find(outline, NULL, name) == NULL) {
                check_outline_add(outline, (check_declaration){.name = name,
                                                               .precision = p->precision,
                                                               .type = p->type,
                                                               .dimensions = p->dimensions,
                                                               .value = p->value,
                                                               .is_input = !check_token_is(
                                                                   p->type.first - 1, "out")});
            }
            rest.first = end + 1;
        }
    }
}

static bool is_read_as_texture(const check_shader *shader, const check_token *name) {
    bool found = false;
    for (const check_token *t = shader->source.tokens; t->size > 0; t++) {
        found |= t->is_texture && check_token_equal(t, name);
    }
    return found;
}

static check_span type_of_value(const check_shader *shader, const check_token *name,
                                check_span value) {
    const check_span named = check_value_named_type(&shader->outline, value);
    const int32_t width =
        is_read_as_texture(shader, name) ? 4 : check_value_width(&shader->outline, value);
    if (named.first < named.end && !is_read_as_texture(shader, name)) {
        return named;
    }
    return span_of(value.end == value.first + 1 && check_token_is(value.first, "true false")
                       ? "bool"
                   : width > 4 ? shader->dialect->matrix
                               : shader->dialect->vectors[width]);
}

/* Declares the name as a variable or a member. If a dot follows, its type is a new struct. */
static check_declaration *supply(check_shader *shader, check_declaration *owner,
                                 const check_token *name, check_span value) {
    check_declaration *const item = check_outline_add(
        &shader->outline,
        (check_declaration){.name = name, .owner = owner, .is_input = true, .is_supplied = true});
    if (!check_token_is(name + 1, ".")) {
        item->type = type_of_value(shader, name, value);
        return item;
    }
    char *type = NULL;
    if (asprintf(&type, CHECK_PREFIX "struct_%zu", shader->outline.count) < 0) {
        abort();
    }
    item->type = span_of(type);
    check_outline_add(&shader->outline, (check_declaration){CHECK_KIND_STRUCT, item->type.first,
                                                            .is_supplied = true});
    return item;
}

/* The user's input that is an instance of `block`; or, if that is NULL, that has such a member
 * which the call reads. */
static check_declaration *find_instance(const check_outline *outline,
                                        const check_declaration *block, const check_token *member) {
    for (size_t i = 0; i < outline->count; i++) {
        check_declaration *const item = &outline->items[i];
        if (item->owner != NULL || !item->is_input || !item->is_reached || item->is_supplied ||
            item->kind != CHECK_KIND_VARIABLE || item->name->file == CHECK_FILE_BUILTINS) {
            continue;
        }
        const check_declaration *const type = check_type_members(outline, item->type);
        const check_declaration *const found =
            type ? check_outline_find(outline, type, member) : NULL;
        if (block != NULL ? type == block : found != NULL && found->is_reached) {
            return item;
        }
    }
    return NULL;
}

/* Follows the members and elements that the place names, from within `owner`. */
static void follow(check_shader *shader, check_binding *binding, check_declaration *owner) {
    const check_token *t = binding->place.first;
    while (binding->depth < CHECK_MAX_NESTING) {
        check_declaration *item = check_outline_find(&shader->outline, owner, t);
        if (item == NULL && (owner == NULL || owner->is_supplied)) {
            item = supply(shader, owner, t, binding->value);
        }
        if (item == NULL) {
            binding->type = (check_span){0};
            return;
        }
        binding->path[binding->depth++] = item;
        binding->type = item->type;
        for (t++; check_token_is(t, "["); t = check_token_skip(t)) {
            binding->is_partial = true;
            const bool is_array = check_token_is(binding->type.first, "array");
            if (is_array) {
                const check_token *const element = binding->type.first + 2;
                binding->type = (check_span){element, check_token_is(element + 1, "<")
                                                          ? check_token_skip_in_type(element + 1)
                                                          : element + 1};
            } else if (item->dimensions.first == item->dimensions.end) {
                binding->type = (check_span){0};
                return;
            }
        }
        owner = check_type_members(&shader->outline, binding->type);
        if (++t >= binding->place.end) {
            return;
        }
        const check_span type = check_outline_resolve(&shader->outline, binding->type);
        if (owner == NULL && type.end == type.first + 1 && !check_type_is_built_in(type.first)) {
            /* The engine would have declared the struct, too. */
            owner = check_outline_add(
                &shader->outline,
                (check_declaration){CHECK_KIND_STRUCT, type.first, .is_supplied = true});
        }
        if (owner == NULL) {
            binding->is_partial = true;
            binding->type =
                t->size <= 4 ? span_of(shader->dialect->vectors[t->size]) : (check_span){0};
            return;
        }
    }
}

static bool is_named_anywhere(const check_shader *shader, const check_token *name) {
    char word[256];
    snprintf(word, sizeof word, "%.*s", name->size, name->text);
    return check_shader_mentions(shader, word) || check_source_mentions(&shader->source, word);
}

/* A block's member goes by instance.member, Block.member or member. */
bool check_shader_bind(check_shader *shader, size_t index, io_error *error) {
    const check_outline *const outline = &shader->outline;
    check_binding *const binding = &shader->bindings[index];
    const check_token *const name = binding->place.first;
    const check_declaration *const named = check_outline_find(outline, NULL, name);
    if (named == NULL && !is_named_anywhere(shader, name)) {
        return io_fail(error, "--uniform %s: the shader has no uniform or input named %.*s",
                       shader->code->uniforms.items[index], name->size, name->text);
    }
    const bool names_block = named != NULL && named->kind != CHECK_KIND_VARIABLE;
    if (names_block && !check_token_is(name + 1, ".")) {
        return true;
    }
    binding->place.first += names_block ? 2 : 0;
    check_declaration *const instance =
        named == NULL || names_block ? find_instance(outline, named, binding->place.first) : NULL;
    if (instance != NULL) {
        binding->instance = instance->name;
        binding->path[binding->depth++] = instance;
    }
    follow(shader, binding, instance != NULL ? check_type_members(outline, instance->type) : NULL);
    /* A constant or a plain global that is bound becomes an input, with its value as the default.
     */
    check_declaration *const root = binding->path[0];
    root->is_input |= root->value.first < root->value.end;
    root->is_constant = false;
    return true;
}
