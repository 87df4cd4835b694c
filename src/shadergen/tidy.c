#include "tidy.h"

#include <stdlib.h>
#include <string.h>

static bool is_constant(const node *const value) {
    return value->kind == NODE_NUMBER ||
           (value->kind == NODE_NAME && text_starts(value->text, "FOG_"));
}

static bool is(const node *const value, const node_kind kind, const char *const text) {
    return value->kind == kind && text_is(value->text, text);
}

static bool is_whole(const node *const value) {
    return value->kind == NODE_NUMBER && !strpbrk(value->text, ".eu");
}

static bool is_truth(const node *const value) {
    return value->kind == NODE_NAME && text_among(value->text, "true false");
}

static node *truth(const bool holds) {
    return tree_leaf(NODE_NAME, holds ? "true" : "false");
}

static node *alone(node *const operand) {
    operand->next = NULL;
    return operand;
}

static node *fold_whole_numbers(node *const copy, const int64_t a, const int64_t b) {
    if (text_among(copy->text, "+ *")) {
        const int64_t result = text_is(copy->text, "+") ? a + b : a * b;
        return tree_leaf(NODE_NUMBER, tree_format("%lld", (long long)result));
    }
    const char *const holding = a < b ? "< <= !=" : a > b ? "> >= !=" : "<= >= ==";
    return tree_binding(copy->text) == BINDING_COMPARISON ? truth(text_among(copy->text, holding))
                                                          : copy;
}

static node *tidy_binary(node *const copy, const char *const known) {
    node *const left = copy->operands, *const right = left->next;
    if (is_whole(left) && is_whole(right)) {
        return fold_whole_numbers(copy, strtoll(left->text, NULL, 10),
                                  strtoll(right->text, NULL, 10));
    }
    const bool is_always = text_among(right->text, known);
    if (text_among(copy->text, "== !=") && right->kind == NODE_NAME &&
        (is_always || text_among(tree_format("!%s", right->text), known))) {
        return truth(text_is(copy->text, "==") == is_always);
    }
    if (text_among(copy->text, "&& ||") && (is_truth(left) || is_truth(right))) {
        node *const given = is_truth(left) ? left : right;
        const bool settles = text_is(given->text, "true") == text_is(copy->text, "||");
        return alone(settles == (given == left) ? left : right);
    }
    /* 0.0 < x */
    if (text_among(copy->text, "< <=") && is_constant(left) && !is_constant(right)) {
        return tree_node(NODE_BINARY, tree_format(">%s", copy->text + 1), right, left, NULL);
    }
    /* x + -y */
    if (text_is(copy->text, "+") && is(right, NODE_UNARY, "-")) {
        return tree_node(NODE_BINARY, "-", left, right->operands, NULL);
    }
    /* x * -y + z */
    if (text_is(copy->text, "+") && is(left, NODE_BINARY, "*") &&
        is(left->operands->next, NODE_UNARY, "-")) {
        node *const product =
            tree_node(NODE_BINARY, "*", left->operands->next->operands, left->operands, NULL);
        return tree_node(NODE_BINARY, "-", right, product, NULL);
    }
    return copy;
}

/* Puts the first value of a local, or of a loop's counter, in place of its name. */
static node *put_value(node *const copy, const void *const context) {
    const node *const variable = context;
    return is(copy, NODE_NAME, variable->text) ? tree_rewrite(variable->operands, NULL, NULL)
                                               : copy;
}

/* A loop of no turns goes. One of a single turn and a single assignment is that assignment. */
static node *tidy_loop(node *const loop) {
    const node *const condition = loop->operands->next;
    if (!is(loop->operands, NODE_NUMBER, "0") || !is(condition, NODE_BINARY, "<")) {
        return loop;
    }
    if (!loop->body || is(condition->operands->next, NODE_NUMBER, "0")) {
        return NULL;
    }
    const bool is_plain = loop->body->kind == NODE_ASSIGN && !loop->body->next;
    return is_plain && is(condition->operands->next, NODE_NUMBER, "1")
               ? tree_rewrite(loop->body, put_value, loop)
               : loop;
}

static node *tidy(node *const copy, const void *const known) {
    node *const first = copy->operands;
    for (node *statement = copy->body; statement; statement = statement->next) {
        statement->next = statement->kind == NODE_JUMP ? NULL : statement->next;
    }
    switch (copy->kind) {
    case NODE_UNARY:
        return is_truth(first) ? truth(text_is(first->text, "false")) : copy;
    case NODE_BINARY:
        return tidy_binary(copy, known);
    case NODE_CHOICE:
        return is_truth(first)
                   ? alone(text_is(first->text, "true") ? first->next : first->next->next)
                   : copy;
    case NODE_IF:
        if (is_truth(first)) {
            return text_is(first->text, "true") ? copy->body : copy->otherwise;
        }
        return copy->body || copy->otherwise ? copy : NULL;
    case NODE_FOR:
        return tidy_loop(copy);
    default:
        return copy;
    }
}

static bool assigns(const node *const statement, const char *const name) {
    const node *target = statement->kind == NODE_ASSIGN ? statement->operands : NULL;
    while (target && target->operands) {
        target = target->operands;
    }
    return target && text_is(target->text, name);
}

static node *drop_writes(node *const copy, const void *const name) {
    return is(copy, NODE_LOCAL, name) || assigns(copy, name) ? NULL : copy;
}

static bool changes(const node *list, const char *const name) {
    while (list && !assigns(list, name) && !changes(list->body, name) &&
           !changes(list->otherwise, name)) {
        list = list->next;
    }
    return list != NULL;
}

/* Whether the statements after a local have taken its value in, so that it can go. */
static bool absorb(node *const local) {
    node *const value = local->operands, *const next = local->next;
    if (is(next, NODE_ASSIGN, value ? "+=" : "=") && is(next->operands, NODE_NAME, local->text) &&
        (!value || is(value, NODE_NUMBER, "0.0"))) {
        *next = (node){.kind = NODE_LOCAL,
                       .text = local->text,
                       .type = local->type,
                       .operands = next->operands->next,
                       .next = next->next};
        return true;
    }
    if (!value) {
        return false;
    }
    const bool is_returned = is(next, NODE_JUMP, "return") && !local->comment &&
                             is(next->operands, NODE_NAME, local->text);
    const bool is_copy =
        value->kind == NODE_NAME && !changes(next, local->text) && !changes(next, value->text);
    for (node **rest = &local->next; *rest && (is_returned || is_copy); rest = &(*rest)->next) {
        node *const after = (*rest)->next;
        *rest = tree_rewrite(*rest, put_value, local);
        (*rest)->next = after;
    }
    return is_returned || is_copy;
}

static void settle_locals(node **statement) {
    while (*statement) {
        node *const each = *statement;
        if (each->kind == NODE_LOCAL && each->next && absorb(each)) {
            *statement = each->next;
        } else {
            each->is_changed = each->kind == NODE_LOCAL && changes(each->next, each->text);
            settle_locals(&each->body);
            settle_locals(&each->otherwise);
            statement = &each->next;
        }
    }
}

/* `function` without one local in or below `list` that nothing reads, or NULL if there is none. */
static node *drop_unread(const node *const function, const node *list) {
    node *shorter = NULL;
    for (; list && !shorter; list = list->next) {
        shorter = list->kind == NODE_LOCAL ? tree_rewrite(function, drop_writes, list->text) : NULL;
        shorter = shorter && !tree_find(shorter, NODE_NAME, list->text) ? shorter : NULL;
        shorter = shorter ? shorter : drop_unread(function, list->body);
        shorter = shorter ? shorter : drop_unread(function, list->otherwise);
    }
    return shorter;
}

node *tidy_declaration(const node *const declared, const char *const known) {
    node *const tidied = tree_rewrite(declared, tidy, known);
    const node *const shorter = drop_unread(tidied, tidied->body);
    if (shorter) {
        return tidy_declaration(shorter, known);
    }
    settle_locals(&tidied->body);
    return tidied;
}
