#include "tidy.h"

#include <string.h>

static bool is_constant(const node *const value) {
    return value->kind == NODE_NUMBER ||
           (value->kind == NODE_NAME && strncmp(value->text, "FOG_", 4) == 0);
}

static bool is_negation(const node *const value) {
    return value->kind == NODE_UNARY && text_is(value->text, "-");
}

static bool is_product(const node *const value) {
    return value->kind == NODE_BINARY && text_is(value->text, "*");
}

node *tidy_expression(node *const copy, const void *const context) {
    (void)context;
    if (copy->kind != NODE_BINARY) {
        return copy;
    }
    node *const left = copy->operands;
    node *const right = left->next;
    /* 0.0 < x */
    if (text_among(copy->text, "< <=") && is_constant(left) && !is_constant(right)) {
        return tree_node(NODE_BINARY, tree_format(">%s", copy->text + 1), right, left, NULL);
    }
    /* x + -y */
    if (text_is(copy->text, "+") && is_negation(right)) {
        return tree_node(NODE_BINARY, "-", left, right->operands, NULL);
    }
    /* x * -y + z */
    if (text_is(copy->text, "+") && is_product(left) && is_negation(left->operands->next)) {
        node *const product =
            tree_node(NODE_BINARY, "*", left->operands->next->operands, left->operands, NULL);
        return tree_node(NODE_BINARY, "-", right, product, NULL);
    }
    return copy;
}
