#include "layout.h"

#include <string.h>

int32_t layout_column(const char *const text) {
    const char *const newline = strrchr(text, '\n');
    return (int32_t)strlen(newline ? newline + 1 : text);
}

static bool needs_parentheses(const node *const parent, const node *const operand) {
    if (operand->kind == NODE_CHOICE) {
        return true;
    }
    if (parent->kind == NODE_UNARY || parent->kind == NODE_MEMBER) {
        return operand->kind == NODE_UNARY || operand->kind == NODE_BINARY;
    }
    if (parent->kind != NODE_BINARY || operand->kind != NODE_BINARY) {
        return false;
    }
    const int32_t outer = tree_binding(parent->text);
    const int32_t inner = tree_binding(operand->text);
    if (outer == BINDING_BITS || outer == BINDING_SHIFT) {
        return true;
    }
    if (inner != outer) {
        return inner < outer || inner == BINDING_AND; /* WGSL will not rank && against || */
    }
    return inner == BINDING_COMPARISON || (operand != parent->operands && inner >= BINDING_SUM);
}

static const char *flat(const node *value);

static const char *flat_operand(const node *const parent, const node *const operand) {
    return needs_parentheses(parent, operand) ? tree_format("(%s)", flat(operand)) : flat(operand);
}

static const char *flat(const node *const value) {
    const node *const first = value->operands;
    switch (value->kind) {
    case NODE_UNARY:
        return tree_format("%s%s", value->text, flat_operand(value, first));
    case NODE_BINARY:
        return tree_format("%s %s %s", flat_operand(value, first), value->text,
                           flat_operand(value, first->next));
    case NODE_CHOICE:
        return tree_format("%s ? %s : %s", flat_operand(value, first),
                           flat_operand(value, first->next),
                           flat_operand(value, first->next->next));
    case NODE_MEMBER:
        return tree_format("%s.%s", flat_operand(value, first), value->text);
    case NODE_INDEX:
        return tree_format("%s[%s]", flat(first), flat(first->next));
    case NODE_CALL: {
        const char *list = "";
        for (const node *argument = first; argument; argument = argument->next) {
            list = tree_format("%s%s%s", list, *list ? ", " : "", flat(argument));
        }
        return value->text ? tree_format("%s(%s)", value->text, list) : tree_format("{%s}", list);
    }
    default:
        return value->text;
    }
}

static bool fits(const int32_t column, const char *const text, const char *const after) {
    return column + (int32_t)(strlen(text) + strlen(after)) <= LAYOUT_WIDTH;
}

static const char *break_line(const char *const before, const int32_t column) {
    return tree_format("%s\n%*s", before, column, "");
}

/* `before`, then a space if `text` and `after` fit on its line, or else a new line. */
static const char *space_or_break(const char *const before, const int32_t column,
                                  const char *const text, const char *const after) {
    return fits(layout_column(before) + 1, text, after) ? tree_format("%s ", before)
                                                        : break_line(before, column);
}

static const char *layout_operand(const char *const before, const node *const parent,
                                  const node *const operand, const char *const after) {
    if (needs_parentheses(parent, operand)) {
        return layout_expression(tree_format("%s(", before), operand, tree_format(")%s", after));
    }
    return layout_expression(before, operand, after);
}

const char *layout_list(const char *before, const node *const first, const char *const after) {
    const int32_t column = layout_column(before);
    for (const node *item = first; item; item = item->next) {
        const char *const end = item->next ? "," : after;
        if (item != first) {
            before = space_or_break(before, column, flat(item), end);
        }
        before = layout_expression(before, item, end);
    }
    return first ? before : tree_format("%s%s", before, after);
}

static const char *layout_choice(const char *text, const node *const choice,
                                 const char *const after) {
    const int32_t column = layout_column(text) + LAYOUT_INDENT;
    const node *const condition = choice->operands;
    text = layout_operand(text, choice, condition, "");
    text =
        layout_operand(tree_format("%s? ", break_line(text, column)), choice, condition->next, "");
    return layout_operand(tree_format("%s: ", break_line(text, column)), choice,
                          condition->next->next, after);
}

const char *layout_expression(const char *const before, const node *const value,
                              const char *const after) {
    const int32_t column = layout_column(before);
    const node *const first = value->operands;
    if (!first || value->kind == NODE_INDEX || fits(column, flat(value), after)) {
        return tree_format("%s%s%s", before, flat(value), after);
    }
    switch (value->kind) {
    case NODE_UNARY:
        return layout_operand(tree_format("%s%s", before, value->text), value, first, after);
    case NODE_MEMBER:
        return layout_operand(before, value, first, tree_format(".%s%s", value->text, after));
    case NODE_BINARY: {
        const char *const left =
            layout_operand(before, value, first, tree_format(" %s", value->text));
        return layout_operand(space_or_break(left, column, flat_operand(value, first->next), after),
                              value, first->next, after);
    }
    case NODE_CHOICE:
        return layout_choice(before, value, after);
    default:
        return layout_list(
            tree_format("%s%s%c", before, value->text ? value->text : "", value->text ? '(' : '{'),
            first, tree_format("%c%s", value->text ? ')' : '}', after));
    }
}
