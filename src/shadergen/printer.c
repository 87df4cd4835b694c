#include "printer.h"

#include "layout.h"

#include <fogmath/types.h>

#include <stdio.h>
#include <string.h>

static const char preamble[] =
    "fogmath " FOG_VERSION_STRING " for %s: analytic fog with no seam and no NaN.\n"
    "SPDX-License-Identifier: MIT\n\n"
    "%s\n"
    "Names that start with fog_impl_ are private. The manual's page is docs/shaders.md.\n\n"
    "Written by `make shaders` from include/fogmath/impl/formula and src/shadergen/source: change\n"
    "those, and not this file.";

static void print_comment(const char *text, const int32_t indent) {
    while (text) {
        const char *const end = strchrnul(text, '\n');
        printf("%*s//%s%.*s\n", indent, "", end > text ? " " : "", (int)(end - text), text);
        text = *end ? end + 1 : NULL;
    }
}

/* A line or several of code, under the node's comment, and with its remark if that fits beside. */
static void print_code(const node *const owner, const int32_t indent, const char *const code) {
    const char *const remark = owner->remark ? tree_format(" // %s", owner->remark) : "";
    const bool fits =
        !strchr(remark, '\n') && layout_column(code) + layout_column(remark) <= LAYOUT_WIDTH;
    print_comment(owner->comment, indent);
    print_comment(fits ? NULL : owner->remark, indent);
    printf("%s%s\n", code, fits ? remark : "");
}

static const char *fill(const char *pattern, const node *const named, const int32_t indent) {
    const char *text = tree_format("%*s", indent, "");
    for (const char *mark; (mark = strchr(pattern, '$')); pattern = mark + 2) {
        text = tree_format("%s%.*s%s", text, (int)(mark - pattern), pattern,
                           mark[1] == 't' ? named->type : named->text);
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
static void print_definition(const char *const pattern, const node *const defined,
                             const int32_t indent) {
    const char *const left = fill(pattern, defined, indent);
    const char *const beside =
        layout_expression(tree_format("%s = ", left), defined->operands, ";");
    const char *const below = layout_expression(
        tree_format("%s =\n%*s", left, indent + LAYOUT_INDENT, ""), defined->operands, ";");
    print_code(defined, indent, count_lines(below) <= count_lines(beside) ? below : beside);
}

static void print_block(const dialect *const language, const node *const first,
                        const int32_t indent) {
    for (const node *line = first; line; line = line->next) {
        if (line != first && line->follows_blank_line) {
            putchar('\n');
        }
        if (line->kind == NODE_LOCAL || line->kind == NODE_CONSTANT) {
            print_definition(line->kind == NODE_LOCAL ? language->local : language->constant, line,
                             indent);
        } else if (line->kind == NODE_FIELD) {
            print_code(line, indent, fill(language->field, line, indent));
        } else if (line->kind == NODE_RETURN) {
            print_code(line, indent,
                       layout_expression(fill("return ", line, indent), line->operands, ";"));
        } else {
            print_code(line, indent,
                       layout_expression(fill(language->condition, line, indent), line->operands,
                                         language->condition_end));
            print_block(language, line->body, indent + LAYOUT_INDENT);
            printf("%*s}\n", indent, "");
        }
    }
}

static void print_function(const dialect *const language, const node *const function) {
    node *parameters = NULL;
    for (const node *each = function->operands; each; each = each->next) {
        tree_append(&parameters,
                    tree_node(NODE_NAME, fill(language->parameter, each, 0), NULL, NULL, NULL));
    }
    print_code(function, 0,
               layout_list(fill(language->function, function, 0), parameters,
                           fill(language->function_end, function, 0)));
    print_block(language, function->body, LAYOUT_INDENT);
    puts("}");
}

static void print_declaration(const dialect *const language, const node *const declared) {
    putchar('\n');
    switch (declared->kind) {
    case NODE_HEADING:
        printf("// %s\n", (char *)memset(tree_allocate(LAYOUT_WIDTH), '-', LAYOUT_WIDTH - 3));
        print_comment(declared->text, 0);
        break;
    case NODE_FUNCTION:
        print_function(language, declared);
        break;
    case NODE_STRUCT:
        print_code(declared, 0, fill("struct $n {", declared, 0));
        print_block(language, declared->body, LAYOUT_INDENT);
        puts(language->struct_end);
        break;
    case NODE_ENUM:
        print_comment(declared->comment, 0);
        print_block(language, declared->body, 0);
        break;
    default:
        print_definition(language->constant, declared, 0);
    }
}

void printer_write(const dialect *const language, const node *declarations) {
    print_comment(tree_format(preamble, language->title, language->usage), 0);
    if (language->guard) {
        printf("#ifndef %s\n#define %s\n", language->guard, language->guard);
    }
    for (; declarations; declarations = declarations->next) {
        print_declaration(language, dialect_translate(language, declarations));
    }
    if (language->guard) {
        puts("\n#endif");
    }
}
