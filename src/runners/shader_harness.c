#include "runners/shader_harness.h"

#include "base/embedded.h"
#include "runners/shader_printer.h"
#include "runners/shader_types.h"

#include <math.h>
#include <string.h>

typedef struct {
    check_printer printer;
    FILE *out;
    const check_shader *shader;
    const check_dialect *dialect;
    check_harness *harness;
    /* The input that is being filled, and the members within it. */
    const check_declaration *path[CHECK_MAX_NESTING];
    int32_t loops[CHECK_MAX_NESTING]; /* over the elements of each */
} writer;

static void start_local(const writer *self, int32_t width, const char *name) {
    const check_dialect *const dialect = self->dialect;
    const char *const type = width > 4 ? dialect->matrix : dialect->vectors[width];
    fprintf(self->out,
            "\n%s%s " CHECK_PREFIX "%s = ", dialect->device == &check_device_glsl ? "highp " : "",
            dialect->is_type_last ? "var" : type, name);
}

static void write_words(const writer *self) {
    int32_t next = 4;
    for (size_t i = 0; i < CHECK_WORD_COUNT; i++) {
        const check_word word = check_vocabulary[i];
        char name[64];
        snprintf(name, sizeof name, CHECK_PREFIX "%s", word.name);
        if (!check_shader_mentions(self->shader, name)) {
            continue;
        }
        next += next % 4 + word.width > 4 ? (4 - next % 4) % 4 : 0;
        start_local(self, word.width, word.name);
        if (word.width <= 4) {
            fprintf(self->out, CHECK_PREFIX "plane(%d.0).%.*s;", next / 4, word.width,
                    &"xyzw"[next % 4]);
        } else {
            fprintf(self->out, "%s(%s(", self->dialect->from_columns, self->dialect->matrix);
            for (int32_t column = 0; column < 4; column++) {
                fprintf(self->out, CHECK_PREFIX "plane(%d.0)%s", next / 4 + column,
                        column < 3 ? ", " : "));");
            }
        }
        self->harness->places[i] = next;
        next += word.width;
    }
    self->harness->plane_count = (next + 3) / 4;
    const int32_t width = self->harness->color_width;
    start_local(self, width, "color");
    fprintf(self->out, "%s(" CHECK_PREFIX "plane(0.0).xxx%s);", self->dialect->vectors[width],
            width == 4 ? ", 1.0" : "");
}

static void write_place(writer *self, int32_t depth) {
    for (int32_t i = 0; i < depth; i++) {
        fputs(i > 0 ? "." : "", self->out);
        check_print_token(&self->printer, self->path[i]->name);
        for (int32_t j = 0; j < self->loops[i]; j++) {
            fprintf(self->out, "[" CHECK_PREFIX "%d_%d]", i, j);
        }
    }
    fputs(" =", self->out);
}

/* Whether some --uniform gives the path, or a part of it, a value. */
static bool is_bound(const writer *self, int32_t depth, bool in_part) {
    for (size_t i = 0; i < self->shader->code->uniforms.count; i++) {
        const check_binding *const binding = &self->shader->bindings[i];
        bool is_same =
            binding->is_read && binding->depth <= depth && binding->is_partial == in_part;
        for (int32_t j = 0; is_same && j < binding->depth; j++) {
            is_same = binding->path[j] == self->path[j];
        }
        if (is_same) {
            return true;
        }
    }
    return false;
}

static void list_unbound(const writer *self, int32_t depth, check_span type, check_unbound *entry) {
    *entry = (check_unbound){.is_partly_bound = is_bound(self, depth, true)};
    for (int32_t i = 0; i < depth; i++) {
        const size_t used = strlen(entry->name);
        snprintf(entry->name + used, sizeof entry->name - used, "%s%.*s%s", i > 0 ? "." : "",
                 self->path[i]->name->size, self->path[i]->name->text,
                 self->loops[i] > 0 ? "[0]" : "");
    }
    for (const check_token *t = type.first; t < type.end; t++) {
        const size_t used = strlen(entry->type);
        snprintf(entry->type + used, sizeof entry->type - used, "%.*s", t->is_texture ? 7 : t->size,
                 t->is_texture ? "texture" : t->text);
    }
}

/* Each number of an unbound input gets a value of its own in (0, 1), or 1 if it has to be whole. */
static void write_unbound(writer *self, int32_t depth, check_span type) {
    const size_t index = self->harness->unbound_count++;
    if (index < CHECK_MAX_UNBOUND) {
        list_unbound(self, depth, type, &self->harness->unbound[index]);
    }
    type = check_outline_resolve(&self->shader->outline, type);
    const int32_t width = check_type_width(type.first);
    write_place(self, depth);
    check_print(&self->printer, type);
    if (check_type_is_matrix(type.first)) {
        fputc('(', self->out);
    } else {
        fprintf(self->out, "(%s(%s(", check_type_is_whole(type) ? "ceil" : "",
                self->dialect->vectors[width]);
    }
    for (int32_t i = 0; i < width; i++) {
        fprintf(self->out, "%s" CHECK_PREFIX "unbound(%zu.0, %.3f)", i > 0 ? ", " : "", index,
                0.2 + 0.7 * fmod(0.3 + 0.618 * (double)index + 0.23 * i, 1));
    }
    fputs(check_type_is_matrix(type.first) ? ");" : ")));", self->out);
}

static void open_loop(writer *self, int32_t level, check_span count) {
    char name[64];
    snprintf(name, sizeof name, CHECK_PREFIX "%d_%d", level, self->loops[level]++);
    fprintf(self->out, " for (%s %s = 0; %s < %s(", self->dialect->counter, name, name,
            self->dialect->integer);
    check_print(&self->printer, count);
    fprintf(self->out, "); %s++) {", name);
}

/* Opens a loop for each of the item's dimensions, and returns the type of its elements. */
static check_span open_loops(writer *self, int32_t level, const check_declaration *item) {
    self->loops[level] = 0;
    for (const check_token *t = item->dimensions.first; t < item->dimensions.end;
         t = check_token_skip(t)) {
        open_loop(self, level, (check_span){t + 1, check_token_skip(t) - 1});
    }
    check_span type = item->type;
    while (type.first + 2 < type.end && check_token_is(type.first, "array")) {
        const check_token *const element = type.first + 2;
        const check_token *const comma =
            check_token_is(element + 1, "<") ? check_token_skip_in_type(element + 1) : element + 1;
        open_loop(self, level, (check_span){comma + 1, type.end - 1});
        type = (check_span){element, comma};
    }
    return type;
}

/* Gives a value to all that the call reads of an input, or of a member `depth` deep in one. */
static void write_input(writer *self, const check_declaration *item, int32_t depth) {
    const check_outline *const outline = &self->shader->outline;
    self->path[depth - 1] = item;
    self->loops[depth - 1] = 0;
    if (item->value.first < item->value.end) {
        if (item->owner != NULL || item->is_late) {
            write_place(self, depth);
            check_print(&self->printer, item->value);
            fputc(';', self->out);
        }
        return;
    }
    if (is_bound(self, depth, false) || item->type.first == item->type.end) {
        return;
    }
    const check_span type = open_loops(self, depth - 1, item);
    const check_declaration *const members = check_type_members(outline, type);
    if (members == NULL) {
        write_unbound(self, depth, type);
    }
    for (size_t i = 0; members != NULL && depth < CHECK_MAX_NESTING && i < outline->count; i++) {
        const check_declaration *const member = &outline->items[i];
        if (member->owner == members && member->is_reached && member->kind == CHECK_KIND_VARIABLE) {
            write_input(self, member, depth + 1);
        }
    }
    for (int32_t i = 0; i < self->loops[depth - 1]; i++) {
        fputc('}', self->out);
    }
}

/* Inputs come before the bindings, and the globals that are computed from them after. */
static void write_globals(writer *self, bool are_inputs) {
    for (size_t i = 0; i < self->shader->outline.count; i++) {
        const check_declaration *const item = &self->shader->outline.items[i];
        if (item->owner != NULL || !item->is_reached || item->kind != CHECK_KIND_VARIABLE ||
            item->is_input != are_inputs || !(item->is_input || item->is_late)) {
            continue;
        }
        write_input(self, item, 1);
        if (check_span_find(item->hints, "source_color") < item->hints.end &&
            item->value.first < item->value.end && !item->type.first->is_texture) {
            check_print_token(&self->printer, item->name);
            fputs(".rgb = " CHECK_PREFIX "linear(", self->out);
            check_print_token(&self->printer, item->name);
            fputs(".rgb);", self->out);
        }
    }
}

/* A vector of three is often kept in one of four, whose last part is then 1, or 0 for a direction.
 */
static void write_binding(writer *self, const check_binding *binding) {
    const check_outline *const outline = &self->shader->outline;
    const check_span type = check_outline_resolve(outline, binding->type), value = binding->value;
    const bool is_plain =
        type.first < type.end && check_type_members(outline, type) == NULL &&
        (binding->is_partial || binding->path[binding->depth - 1]->dimensions.first ==
                                    binding->path[binding->depth - 1]->dimensions.end);
    const bool is_one = value.end == value.first + 1;
    const int32_t wanted = is_plain ? check_type_width(type.first) : 0;
    const int32_t given = is_one && check_token_is(value.first, CHECK_PREFIX "color")
                              ? self->harness->color_width
                              : check_value_width(outline, value);
    const bool is_padded =
        wanted == 4 && given == 3 && (is_one || check_span_find(value, ",") < value.end);
    check_print_origin(&self->printer, binding->place.first);
    if (binding->instance != NULL) {
        check_print_token(&self->printer, binding->instance);
        fputc('.', self->out);
    }
    check_print(&self->printer, binding->place);
    fputs(" =", self->out);
    check_print(&self->printer, is_plain ? type : (check_span){0});
    fputc('(', self->out);
    check_print(&self->printer, value);
    fputs(is_one && wanted == 3 && given == 4                               ? ".xyz);"
          : !is_padded                                                      ? ");"
          : is_one && check_token_is(value.first, CHECK_PREFIX "direction") ? ", 0.0);"
                                                                            : ", 1.0);",
          self->out);
}

static bool returns_nothing(const check_outline *outline, check_span call) {
    const check_declaration *const function = check_outline_find(outline, NULL, call.first);
    return function != NULL && function->kind == CHECK_KIND_FUNCTION &&
           (function->type.first == function->type.end ||
            check_token_is(function->type.first, "void"));
}

/* Commas part the call into steps. The last gives the result, or leaves it in `color`. */
static void write_call(writer *self) {
    check_span rest = self->shader->call;
    for (const check_token *comma; (comma = check_span_find(rest, ",")) < rest.end;
         rest.first = comma + 1) {
        check_print(&self->printer, (check_span){rest.first, comma});
        fputc(';', self->out);
    }
    const bool is_in_place = returns_nothing(&self->shader->outline, rest) &&
                             check_shader_mentions(self->shader, CHECK_PREFIX "color");
    if (is_in_place) {
        check_print(&self->printer, rest);
        fputc(';', self->out);
    }
    start_local(self, 3, "result");
    self->printer.file = CHECK_FILE_NONE;
    check_print_origin(&self->printer, rest.first);
    const char *const *const around = self->dialect->results[self->harness->result];
    fputs(is_in_place ? CHECK_PREFIX "color.xyz" : around[0], self->out);
    check_print(&self->printer, is_in_place ? (check_span){0} : rest);
    fprintf(self->out, "%s;\n", is_in_place ? "" : around[1]);
}

static void write_glsl_head(const writer *self) {
    const check_source *const source = &self->shader->source;
    fprintf(self->out, "#version %s\n%s", source->version, source->extensions);
    if (!source->has_own_version) {
        fputs("#if defined GL_ES && defined GL_EXT_shader_implicit_conversions\n"
              "#extension GL_EXT_shader_implicit_conversions : enable\n#endif\n",
              self->out);
    }
    fprintf(self->out, "#ifdef GL_ES\nprecision %s float;\n#endif\n", self->harness->precision);
}

/* Copies the template up to its next gap, and returns what follows that. */
static const char *write_up_to(const writer *self, const char *text, const char *gap) {
    const char *const end = strstr(text, gap);
    fwrite(text, 1, (size_t)(end - text), self->out);
    return end + strlen(gap);
}

char *check_harness_write(check_harness *harness, const check_shader *shader) {
    char *text = NULL;
    size_t size;
    FILE *const out = open_memstream(&text, &size);
    writer self = {
        {out, shader, CHECK_FILE_NONE, 0}, out, shader, shader->dialect, .harness = harness};
    harness->unbound_count = 0;
    if (shader->dialect->device == &check_device_glsl) {
        write_glsl_head(&self);
    }
    const char *rest = io_embedded_text("src/runners/builtins/", shader->dialect->harness);
    rest = write_up_to(&self, rest, "// SHADER");
    check_print_declarations(&self.printer);
    rest = write_up_to(&self, rest, "// CALL");
    write_words(&self);
    self.printer.file = CHECK_FILE_NONE;
    write_globals(&self, true);
    for (size_t i = 0; i < shader->code->uniforms.count; i++) {
        if (shader->bindings[i].is_read) {
            write_binding(&self, &shader->bindings[i]);
        }
    }
    write_globals(&self, false);
    write_call(&self);
    fputs(rest, out);
    fclose(out);
    return text;
}
