#include "runners/shader_printer.h"

#include "runners/shader_types.h"
#include "runners/words.h"

void check_print_origin(check_printer *printer, const check_token *token) {
    if (token->file != CHECK_FILE_NONE &&
        (token->file != printer->file || token->line != printer->line)) {
        printer->file = token->file;
        printer->line = token->line;
        fprintf(printer->out, "\n/*%d:%d*/ ", token->file, token->line);
    }
}

static bool takes_prefix(const check_outline *outline, const check_token *name) {
    bool found = check_token_is(name, "main") || check_token_starts(name, "gl_");
    for (size_t i = 0; i < outline->count && outline->items[i].name->file == CHECK_FILE_BUILTINS;
         i++) {
        found |= outline->items[i].owner == NULL && check_token_equal(outline->items[i].name, name);
    }
    return found && !check_token_starts(name, CHECK_PREFIX);
}

void check_print(check_printer *printer, check_span span) {
    for (const check_token *t = span.first; t < span.end; t++) {
        check_print_origin(printer, t);
        const bool is_renamed =
            check_token_is_name(t) && takes_prefix(&printer->shader->outline, t);
        fprintf(printer->out, "%s%s%.*s", t->is_spaced || t == span.first ? " " : "",
                is_renamed ? CHECK_PREFIX : "", t->size, t->text);
    }
}

static void print_typed_name(check_printer *printer, const check_declaration *item) {
    const check_dialect *const dialect = printer->shader->dialect;
    if (!dialect->is_type_last) {
        check_print(printer, item->precision);
        check_print(printer, item->type);
    }
    check_print_token(printer, item->name);
    check_print(printer, item->dimensions);
    if (dialect->is_type_last && item->type.first < item->type.end) {
        fputc(':', printer->out);
        check_print(printer, item->type);
    } else if (dialect->is_type_last && item->is_late) {
        const int32_t width = check_value_width(&printer->shader->outline, item->value);
        fprintf(printer->out, ": %s", width > 4 ? dialect->matrix : dialect->vectors[width]);
    }
}

static void print_struct(check_printer *printer, const check_declaration *type) {
    const check_outline *const outline = &printer->shader->outline;
    const bool is_type_last = printer->shader->dialect->is_type_last;
    size_t count = 0;
    fputs(" struct", printer->out);
    check_print_token(printer, type->name);
    fputs(" {", printer->out);
    for (const check_declaration *m = type; m < outline->items + outline->count; m++) {
        if (m->owner == type && m->kind == CHECK_KIND_FUNCTION) {
            check_print(printer, m->whole);
        } else if (m->owner == type && (m->is_reached || type->kind == CHECK_KIND_STRUCT)) {
            print_typed_name(printer, m);
            fputc(is_type_last ? ',' : ';', printer->out);
            count++;
        }
    }
    fputs(is_type_last ? " }"
          : count > 0  ? " };"
                       : " float " CHECK_PREFIX "none; };",
          printer->out);
}

static void print_declaration(check_printer *printer, const check_declaration *item) {
    const check_shader *const shader = printer->shader;
    if (item->owner != NULL || !item->is_reached) {
        return;
    }
    check_print_origin(printer, item->kind == CHECK_KIND_FUNCTION ? item->whole.first : item->name);
    if (item->kind == CHECK_KIND_STRUCT || item->kind == CHECK_KIND_BLOCK) {
        print_struct(printer, item);
    } else if (item->kind == CHECK_KIND_VARIABLE) {
        fprintf(printer->out, " %s",
                item->is_constant ? shader->dialect->constant : shader->dialect->global);
        print_typed_name(printer, item);
        if (!item->is_late && item->value.first < item->value.end) {
            fputs(" =", printer->out);
            check_print(printer, item->value);
        }
        fputc(';', printer->out);
    } else if (item->kind != CHECK_KIND_SETTING || !check_token_is(item->name, "float") ||
               shader->code->precision == CHECK_PRECISION_AS_WRITTEN) {
        check_print(printer, item->whole);
    }
}

/* What --uniform has supplied goes as early as it can: first, or after the shader's own struct that
 * is its type. A supplied struct was made after what holds it, so these go backward. */
static void print_supplied(check_printer *printer, const check_declaration *after) {
    const check_outline *const outline = &printer->shader->outline;
    for (size_t i = outline->count; i-- > 0 && outline->items[i].is_supplied;) {
        const check_declaration *const type = check_type_members(outline, outline->items[i].type);
        if ((type != NULL && !type->is_supplied ? type : NULL) == after) {
            print_declaration(printer, &outline->items[i]);
        }
    }
}

void check_print_declarations(check_printer *printer) {
    const check_outline *const outline = &printer->shader->outline;
    print_supplied(printer, NULL);
    for (size_t i = 0; i < outline->count && !outline->items[i].is_supplied; i++) {
        const check_declaration *const item = &outline->items[i];
        print_declaration(printer, item);
        if (item->kind == CHECK_KIND_STRUCT) {
            print_supplied(printer, item);
        }
    }
}
