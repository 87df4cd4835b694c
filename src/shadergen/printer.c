#include "printer.h"

#include "layout.h"

#include <fogmath/types.h>

#include <string.h>

static const char title[] = "fogmath " FOG_VERSION_STRING " for %s. SPDX-License-Identifier: MIT";
static const char opening[] =
    "\n%s\n"
    "Names that start with fog_impl_ are private. The manual's page is docs/shaders.md.\n\n"
    "`fogmath shader` writes this file from the C headers, so do not edit it. It can also write\n"
    "only the functions that you use.";

typedef struct {
    FILE *out;
    const dialect *language;
} printer;

/* Babylon's preprocessor breaks a line at each semicolon, even in a comment. */
static const char *comment_line(const char *const text, const size_t size) {
    char *const line = tree_format("//%s%.*s", size > 0 ? " " : "", (int)size, text);
    for (char *mark = line; (mark = strchr(mark, ';'));) {
        *mark = ',';
    }
    return line;
}

static void print_comment(const printer *const to, const char *text, const int32_t indent) {
    while (text) {
        const size_t size = strcspn(text, "\n");
        fprintf(to->out, "%*s%s\n", indent, "", comment_line(text, size));
        text = text[size] ? text + size + 1 : NULL;
    }
}

/* A line or several of code, under the node's comment, and with its remark if that fits beside. */
static void print_code(const printer *const to, const node *const owner, const int32_t indent,
                       const char *const code) {
    const char *const remark =
        owner->remark ? tree_format(" %s", comment_line(owner->remark, strlen(owner->remark))) : "";
    const bool fits =
        !strchr(remark, '\n') && layout_column(code) + layout_column(remark) <= LAYOUT_WIDTH;
    print_comment(to, owner->comment, indent);
    print_comment(to, fits ? NULL : owner->remark, indent);
    fprintf(to->out, "%s%s\n", code, fits ? remark : "");
}

static const char *fill(const char *pattern, const node *const named, const int32_t indent) {
    const char *const length = named->length ? tree_format("[%s]", named->length->text) : "";
    const char *text = tree_format("%*s", indent, "");
    for (const char *mark; (mark = strchr(pattern, '$')); pattern = mark + 2) {
        const char *const word = mark[1] == 't' ? named->type : named->text;
        text = tree_format("%s%.*s%s", text, (int)(mark - pattern), pattern,
                           mark[1] == 'l' ? length : word);
    }
    return tree_format("%s%s", text, pattern);
}

static size_t count_lines(const char *text) {
    size_t count = 1;
    while ((text = strchr(text + 1, '\n'))) {
        count++;
    }
    return count;
}

/* Starts the value on a line of its own when that takes no more lines. */
static void print_value(const printer *const to, const node *const owner, const int32_t indent,
                        const char *const left, const node *const value) {
    const char *const beside = layout_expression(tree_format("%s ", left), value, ";");
    const char *const below =
        layout_expression(tree_format("%s\n%*s", left, indent + LAYOUT_INDENT, ""), value, ";");
    print_code(to, owner, indent, count_lines(below) <= count_lines(beside) ? below : beside);
}

static void print_variable(const printer *const to, const char *const pattern,
                           const node *const declared, const int32_t indent) {
    const char *const left = fill(pattern, declared, indent);
    const node *const first =
        declared->length && declared->operands ? declared->operands->operands : NULL;
    if (first && first->remark) {
        /* A table whose rows have remarks gets a line for each. */
        const char *const builder = declared->operands->text;
        print_code(to, declared, indent,
                   tree_format("%s = %s%s", left, builder ? builder : "", builder ? "(" : "{"));
        for (const node *row = first; row; row = row->next) {
            print_code(to, row, indent + LAYOUT_INDENT,
                       layout_expression(fill("", row, indent + LAYOUT_INDENT), row,
                                         row->next ? "," : ""));
        }
        fputs(builder ? ");\n" : "};\n", to->out);
    } else if (declared->operands) {
        print_value(to, declared, indent, tree_format("%s =", left), declared->operands);
    } else {
        print_code(to, declared, indent, tree_format("%s;", left));
    }
}

static void print_block(const printer *to, const node *first, int32_t indent);

static void print_if(const printer *const to, const node *const line, const int32_t indent,
                     const char *const before) {
    const char *const left = tree_format("%*s%s%s", indent, "", before, to->language->condition);
    print_code(to, line, indent,
               layout_expression(left, line->operands, to->language->condition_end));
    print_block(to, line->body, indent + LAYOUT_INDENT);
    if (line->otherwise && line->otherwise->kind == NODE_IF && !line->otherwise->next) {
        print_if(to, line->otherwise, indent, "} else ");
        return;
    }
    if (line->otherwise) {
        fprintf(to->out, "%*s} else {\n", indent, "");
        print_block(to, line->otherwise, indent + LAYOUT_INDENT);
    }
    fprintf(to->out, "%*s}\n", indent, "");
}

static void print_for(const printer *const to, const node *const line, const int32_t indent) {
    const char *const left =
        tree_format("%*sfor (%s = ", indent, "", fill(to->language->variable, line, 0));
    print_code(to, line, indent,
               layout_expression(layout_expression(left, line->operands, "; "),
                                 line->operands->next, fill("; $n++) {", line, 0)));
    print_block(to, line->body, indent + LAYOUT_INDENT);
    fprintf(to->out, "%*s}\n", indent, "");
}

static void print_statement(const printer *const to, const node *const line, const int32_t indent) {
    const dialect *const language = to->language;
    switch (line->kind) {
    case NODE_LOCAL:
        print_variable(to, line->is_changed ? language->variable : language->local, line, indent);
        break;
    case NODE_ASSIGN:
        print_value(to, line, indent,
                    layout_expression(fill("", line, indent), line->operands, fill(" $n", line, 0)),
                    line->operands->next);
        break;
    case NODE_JUMP:
        print_code(to, line, indent,
                   line->operands
                       ? layout_expression(fill("$n ", line, indent), line->operands, ";")
                       : fill("$n;", line, indent));
        break;
    case NODE_IF:
        print_if(to, line, indent, "");
        break;
    case NODE_FOR:
        print_for(to, line, indent);
        break;
    case NODE_FIELD:
        print_code(to, line, indent, fill(language->field, line, indent));
        break;
    default:
        if (line->operands) {
            print_variable(to, language->constant, line, indent);
        } else {
            print_code(to, line, indent, fill(language->uniform, line, indent));
        }
    }
}

static void print_block(const printer *const to, const node *const first, const int32_t indent) {
    for (const node *line = first; line; line = line->next) {
        fputs(line != first && line->follows_blank_line ? "\n" : "", to->out);
        print_statement(to, line, indent);
    }
}

static void print_function(const printer *const to, const node *const function) {
    node *parameters = NULL;
    for (const node *each = function->operands; each; each = each->next) {
        tree_append(&parameters, tree_leaf(NODE_NAME, fill(to->language->parameter, each, 0)));
    }
    print_code(to, function, 0,
               layout_list(fill(to->language->function, function, 0), parameters,
                           fill(to->language->function_end, function, 0)));
    print_block(to, function->body, LAYOUT_INDENT);
    fputs("}\n", to->out);
}

static void print_declaration(const printer *const to, const node *const declared) {
    fputc('\n', to->out);
    switch (declared->kind) {
    case NODE_HEADING:
        print_comment(to, memset(tree_allocate(LAYOUT_WIDTH), '-', LAYOUT_WIDTH - 3), 0);
        print_comment(to, declared->text, 0);
        break;
    case NODE_FUNCTION:
        print_function(to, declared);
        break;
    case NODE_STRUCT:
        print_code(to, declared, 0, fill("struct $n {", declared, 0));
        print_block(to, declared->body, LAYOUT_INDENT);
        fprintf(to->out, "%s\n", to->language->struct_end);
        break;
    case NODE_ENUM:
        print_comment(to, declared->comment, 0);
        print_block(to, declared->body, 0);
        break;
    default:
        print_statement(to, declared, 0);
    }
}

static bool needs_highp(const node *list) {
    while (list && !text_starts(list->type, DIALECT_HIGHP) && !needs_highp(list->operands) &&
           !needs_highp(list->body)) {
        list = list->next;
    }
    return list != NULL;
}

void printer_write(FILE *const out, const dialect *const language, const node *declarations,
                   const bool is_whole) {
    const printer to = {out, language};
    const char *const guard = is_whole ? language->guard : NULL;
    print_comment(&to, tree_format(title, language->title), 0);
    print_comment(&to, is_whole ? tree_format(opening, language->usage) : NULL, 0);
    if (guard) {
        fprintf(out, "#ifndef %s\n#define %s\n", guard, guard);
    }
    node *translated = NULL;
    for (; declarations; declarations = declarations->next) {
        tree_append(&translated, dialect_translate(language, declarations));
    }
    if (needs_highp(translated)) {
        fputs("\n#ifdef GL_ES\n#define " DIALECT_HIGHP " highp\n#else\n#define " DIALECT_HIGHP
              "\n#endif\n",
              out);
    }
    for (; translated; translated = translated->next) {
        print_declaration(&to, translated);
    }
    fputs(guard ? "\n#endif\n" : "", out);
}
