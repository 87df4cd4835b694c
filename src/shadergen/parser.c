#include "parser.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const token *at, *previous;
} parser;

static const char *take(parser *const state) {
    state->previous = state->at;
    state->at = state->at->next;
    return state->previous->text;
}

static bool accept(parser *const state, const char *const text) {
    return text_is(state->at->text, text) && take(state);
}

static _Noreturn void expected(const parser *const state, const char *const what) {
    tree_fail("%s:%d: expected %s, found '%s'", state->at->path, state->at->line, what,
              state->at->text);
}

static void expect(parser *const state, const char *const text) {
    if (!accept(state, text)) {
        expected(state, tree_format("'%s'", text));
    }
}

static const char *parse_name(parser *const state) {
    if (accept(state, "FOG_FN")) {
        expect(state, "(");
        const char *const name = parse_name(state);
        expect(state, ")");
        return tree_format("fog_impl_%s", name);
    }
    if (state->at->kind != TOKEN_NAME) {
        expected(state, "a name");
    }
    return take(state);
}

const char *parse_name_at(const token *const at) {
    return parse_name(&(parser){.at = at});
}

const token *parse_past_name(const token *const at) {
    parser state = {.at = at};
    parse_name(&state);
    return state.at;
}

static node *parse_expression(parser *state);

static node *parse_primary(parser *const state) {
    if (state->at->kind == TOKEN_NUMBER) {
        return tree_node(NODE_NUMBER, take(state), NULL, NULL, NULL);
    }
    if (accept(state, "(")) {
        node *const inner = parse_expression(state);
        expect(state, ")");
        return inner;
    }
    const bool is_list = accept(state, "{");
    node *const named = tree_node(NODE_NAME, is_list ? NULL : parse_name(state), NULL, NULL, NULL);
    if (is_list || accept(state, "(")) {
        named->kind = NODE_CALL;
        do {
            tree_append(&named->operands, parse_expression(state));
        } while (accept(state, ","));
        expect(state, is_list ? "}" : ")");
    }
    return named;
}

static node *parse_unary(parser *const state) {
    if (text_among(state->at->text, "- !")) {
        const char *const symbol = take(state);
        return tree_node(NODE_UNARY, symbol, parse_unary(state), NULL, NULL);
    }
    node *value = parse_primary(state);
    while (accept(state, ".")) {
        value = tree_node(NODE_MEMBER, parse_name(state), value, NULL, NULL);
    }
    return value;
}

static node *parse_binary(parser *const state, const int32_t loosest) {
    node *left = parse_unary(state);
    while (tree_binding(state->at->text) >= loosest) {
        const char *const symbol = take(state);
        node *const right = parse_binary(state, tree_binding(symbol) + 1);
        left = tree_node(NODE_BINARY, symbol, left, right, NULL);
    }
    return left;
}

static node *parse_expression(parser *const state) {
    node *const condition = parse_binary(state, BINDING_OR);
    if (!accept(state, "?")) {
        return condition;
    }
    node *const if_true = parse_expression(state);
    expect(state, ":");
    return tree_node(NODE_CHOICE, NULL, condition, if_true, parse_expression(state));
}

/* A node that takes its comment from the token that it starts with. */
static node *begin(const parser *const state, const node_kind kind) {
    node *const begun = tree_node(kind, NULL, NULL, NULL, NULL);
    begun->comment = state->at->comment;
    begun->follows_blank_line = state->at->follows_blank_line;
    return begun;
}

static node *parse_typed_name(parser *const state, const node_kind kind) {
    node *const named = begin(state, kind);
    while (text_among(state->at->text, "const inline FOG_INLINE")) {
        take(state);
    }
    named->type = parse_name(state);
    named->text = parse_name(state);
    return named;
}

static node *parse_value(parser *const state, node *const owner) {
    owner->operands = parse_expression(state);
    expect(state, ";");
    owner->remark = state->previous->remark;
    return owner;
}

static node *parse_block(parser *state);

static node *parse_statement(parser *const state) {
    node *const statement = begin(state, NODE_RETURN);
    if (accept(state, "return")) {
        return parse_value(state, statement);
    }
    if (accept(state, "if")) {
        statement->kind = NODE_IF;
        statement->operands = parse_primary(state);
        statement->body = parse_block(state);
        return statement;
    }
    node *const local = parse_typed_name(state, NODE_LOCAL);
    expect(state, "=");
    return parse_value(state, local);
}

static node *parse_block(parser *const state) {
    node *statements = NULL;
    expect(state, "{");
    while (!accept(state, "}")) {
        tree_append(&statements, parse_statement(state));
    }
    return statements;
}

static node *parse_fields(parser *const state) {
    node *fields = NULL;
    expect(state, "{");
    while (!accept(state, "}")) {
        node *field = parse_typed_name(state, NODE_FIELD);
        tree_append(&fields, field);
        while (accept(state, ",")) {
            field->next = tree_node(NODE_FIELD, parse_name(state), NULL, NULL, NULL);
            field->next->type = field->type;
            field = field->next;
        }
        expect(state, ";");
        field->remark = state->previous->remark;
    }
    return fields;
}

/* `enum { A, B };`, counted from 0. */
static node *parse_enumerators(parser *const state) {
    node *constants = NULL;
    expect(state, "enum");
    expect(state, "{");
    for (int32_t value = 0; !accept(state, "}"); value++) {
        node *const constant = begin(state, NODE_CONSTANT);
        constant->type = "int";
        constant->text = parse_name(state);
        constant->operands = tree_node(NODE_NUMBER, tree_format("%d", value), NULL, NULL, NULL);
        accept(state, ",");
        constant->remark = state->previous->remark;
        tree_append(&constants, constant);
    }
    return constants;
}

/* `struct name {...}`, `typedef struct {...} name`, or `typedef int32_t name` and its values. */
static node *parse_type(parser *const state) {
    node *const type = begin(state, NODE_STRUCT);
    if (accept(state, "struct")) {
        type->text = parse_name(state);
        type->body = parse_fields(state);
        return type;
    }
    expect(state, "typedef");
    if (accept(state, "struct")) {
        type->body = parse_fields(state);
        type->text = parse_name(state);
        return type;
    }
    expect(state, "int32_t");
    type->kind = NODE_ENUM;
    type->text = parse_name(state);
    expect(state, ";");
    type->body = parse_enumerators(state);
    return type;
}

node *parse_declaration(const token *const first) {
    parser state = {.at = first};
    if (text_among(first->text, "struct typedef")) {
        return parse_type(&state);
    }
    node *const declared = parse_typed_name(&state, NODE_CONSTANT);
    if (accept(&state, "=")) {
        return parse_value(&state, declared);
    }
    declared->kind = NODE_FUNCTION;
    expect(&state, "(");
    do {
        tree_append(&declared->operands, parse_typed_name(&state, NODE_FIELD));
    } while (accept(&state, ","));
    expect(&state, ")");
    declared->body = parse_block(&state);
    return declared;
}
