#include "parser.h"

#include <stdlib.h>

typedef struct {
    const token *at, *previous;
} parser;

static _Noreturn void expected(const parser *const state, const char *const what) {
    tree_fail("%s:%d: expected %s, found '%s'", state->at->path, state->at->line, what,
              state->at->text);
}

static const char *take(parser *const state) {
    if (state->at->kind == TOKEN_END) {
        expected(state, "more");
    }
    state->previous = state->at;
    state->at = state->at->next;
    return state->previous->text;
}

static bool accept(parser *const state, const char *const texts) {
    return text_among(state->at->text, texts) && take(state);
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
        return tree_format("fog_impl_wide_%s", name);
    }
    if (state->at->kind != TOKEN_NAME || text_among(state->at->text, "while do goto void")) {
        expected(state, "a name, or a statement that a shader can hold");
    }
    return take(state);
}

static node *parse_expression(parser *state);

static node *parse_list(parser *const state, const char *const name, const char *const end) {
    node *const call = tree_leaf(NODE_CALL, name);
    for (node **item = &call->operands; !accept(state, end); item = &(*item)->next) {
        *item = parse_expression(state);
        if (!text_is(state->at->text, end)) {
            expect(state, ",");
            (*item)->remark = state->previous->remark;
        }
    }
    return call;
}

static node *parse_primary(parser *const state) {
    if (state->at->kind == TOKEN_NUMBER) {
        return tree_leaf(NODE_NUMBER, take(state));
    }
    if (accept(state, "(")) {
        node *const inner = parse_expression(state);
        expect(state, ")");
        return inner;
    }
    if (accept(state, "{")) {
        return parse_list(state, NULL, "}");
    }
    const char *const name = parse_name(state);
    return accept(state, "(") ? parse_list(state, name, ")") : tree_leaf(NODE_NAME, name);
}

static node *parse_subscript(parser *const state) {
    node *const subscript = parse_expression(state);
    expect(state, "]");
    return subscript;
}

static node *parse_unary(parser *const state) {
    static const char numbers[] = "float double fog_scalar int int32_t uint32_t uint64_t size_t";
    if (accept(state, "& *")) {
        return parse_unary(state);
    }
    if (accept(state, "- !")) {
        const char *const symbol = state->previous->text;
        return tree_node(NODE_UNARY, symbol, parse_unary(state), NULL, NULL);
    }
    if (text_is(state->at->text, "(") && text_among(state->at->next->text, numbers) &&
        text_is(state->at->next->next->text, ")")) {
        node *const cast = tree_leaf(NODE_CAST, NULL);
        cast->type = parse_primary(state)->text;
        cast->operands = parse_unary(state);
        return cast;
    }
    node *value = parse_primary(state);
    while (accept(state, ". -> [")) {
        value = text_is(state->previous->text, "[")
                    ? tree_node(NODE_INDEX, NULL, value, parse_subscript(state), NULL)
                    : tree_node(NODE_MEMBER, parse_name(state), value, NULL, NULL);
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
    node *const begun = tree_leaf(kind, NULL);
    begun->comment = state->at->comment;
    begun->follows_blank_line = state->at->follows_blank_line;
    return begun;
}

static node *finish(parser *const state, node *const last) {
    expect(state, ";");
    last->remark = state->previous->remark;
    return last;
}

/* Passes keywords and macros such as FOG_INLINE, and returns whether `const` was among them. */
static bool skip_qualifiers(parser *const state) {
    bool is_const = false;
    while (accept(state, "const static inline uniform") ||
           (text_starts(state->at->text, "FOG_") && !text_is(state->at->text, "FOG_FN") &&
            take(state))) {
        is_const |= text_is(state->previous->text, "const");
    }
    return is_const;
}

static node *parse_declarator(parser *const state, node *const named) {
    named->text = parse_name(state);
    named->length = accept(state, "[") ? parse_subscript(state) : NULL;
    named->operands = accept(state, "=") ? parse_expression(state) : NULL;
    return named;
}

static node *parse_variable(parser *const state, const node_kind kind) {
    node *const named = begin(state, kind);
    const bool is_const = skip_qualifiers(state);
    named->type = parse_name(state);
    if (text_is(state->at->text, "*") && !is_const) {
        expected(state, "a value, since a shader cannot write through a pointer");
    }
    named->is_pointer = accept(state, "*");
    accept(state, "const");
    return parse_declarator(state, named);
}

static node *parse_variables(parser *const state, const node_kind kind) {
    node *const first = parse_variable(state, kind);
    node *last = first;
    for (; accept(state, ","); last = last->next) {
        last->next = parse_declarator(state, tree_leaf(kind, NULL));
        last->next->type = first->type;
    }
    finish(state, last);
    return first;
}

static node *parse_statement(parser *state);

static node *parse_block(parser *const state) {
    node *statements = NULL;
    expect(state, "{");
    while (!accept(state, "}")) {
        tree_append(&statements, parse_statement(state));
    }
    return statements;
}

static node *parse_labels(parser *const state, const node *const subject) {
    node *condition = NULL;
    bool is_default = false;
    while (accept(state, "case default")) {
        if (text_is(state->previous->text, "default")) {
            is_default = true;
        } else {
            node *const match = tree_node(NODE_BINARY, "==", tree_rewrite(subject, NULL, NULL),
                                          parse_unary(state), NULL);
            condition = condition ? tree_node(NODE_BINARY, "||", condition, match, NULL) : match;
        }
        expect(state, ":");
    }
    return is_default || !condition ? tree_leaf(NODE_NAME, "true") : condition;
}

/* Each case ends in a return, and the default is the last. */
static node *parse_switch(parser *const state) {
    const node *const subject = parse_primary(state);
    node *cases = NULL;
    expect(state, "{");
    while (!accept(state, "}")) {
        node *const branch = tree_node(NODE_IF, NULL, parse_labels(state, subject), NULL, NULL);
        while (!text_among(state->at->text, "case default }")) {
            tree_append(&branch->body, text_is(state->at->text, "{") ? parse_block(state)
                                                                     : parse_statement(state));
        }
        if (!tree_find(branch->body, NODE_JUMP, "return") ||
            tree_find(branch->body, NODE_JUMP, "break")) {
            expected(state, "the case before to end in a return");
        }
        tree_append(&cases, branch);
    }
    return cases;
}

static node *parse_for(parser *const state, node *const loop) {
    expect(state, "(");
    const node *const counter = parse_variables(state, NODE_LOCAL);
    loop->kind = NODE_FOR;
    loop->type = counter->type;
    loop->text = counter->text;
    loop->operands = counter->operands;
    tree_append(&loop->operands, parse_expression(state));
    expect(state, ";");
    expect(state, loop->text);
    expect(state, "++");
    expect(state, ")");
    loop->body = parse_block(state);
    return loop;
}

static node *parse_statement(parser *const state) {
    node *const statement = begin(state, NODE_JUMP);
    if (text_starts(state->at->text, "FOG_IMPL_UNROLL")) {
        take(state);
    }
    if (accept(state, "return break continue")) {
        statement->text = state->previous->text;
        statement->operands = text_is(state->at->text, ";") ? NULL : parse_expression(state);
        return finish(state, statement);
    }
    if (accept(state, "if")) {
        statement->kind = NODE_IF;
        statement->operands = parse_primary(state);
        statement->body = parse_block(state);
        if (accept(state, "else")) {
            statement->otherwise =
                text_is(state->at->text, "if") ? parse_statement(state) : parse_block(state);
        }
        return statement;
    }
    if (accept(state, "for")) {
        return parse_for(state, statement);
    }
    if (accept(state, "switch")) {
        return parse_switch(state);
    }
    parser ahead = *state;
    parse_name(&ahead);
    if (ahead.at->kind == TOKEN_NAME) {
        return parse_variables(state, NODE_LOCAL);
    }
    statement->kind = NODE_ASSIGN;
    statement->operands = parse_unary(state);
    if (!accept(state, "= += -= *= /=")) {
        expected(state, "an assignment");
    }
    statement->text = state->previous->text;
    statement->operands->next = parse_expression(state);
    return finish(state, statement);
}

static node *parse_fields(parser *const state) {
    node *fields = NULL;
    expect(state, "{");
    while (!accept(state, "}")) {
        tree_append(&fields, parse_variables(state, NODE_FIELD));
    }
    return fields;
}

/* Enumerators with no value count from 0. */
static node *parse_enumerators(parser *const state) {
    node *constants = NULL;
    expect(state, "{");
    for (int32_t value = 0; !accept(state, "}"); value++) {
        node *const constant = parse_declarator(state, begin(state, NODE_CONSTANT));
        constant->type = "int";
        tree_append(&constant->operands,
                    constant->operands ? NULL : tree_leaf(NODE_NUMBER, tree_format("%d", value)));
        accept(state, ",");
        constant->remark = state->previous->remark;
        tree_append(&constants, constant);
    }
    return constants;
}

/* What follows `typedef`: a struct, another type, or int32_t and then its enumerators. */
static node *parse_typedef(parser *const state, node *const type) {
    if (accept(state, "struct")) {
        type->body = parse_fields(state);
    } else {
        type->kind = NODE_ALIAS;
        type->type = parse_name(state);
    }
    type->text = parse_name(state);
    expect(state, ";");
    if (text_is(type->type, "int32_t") && accept(state, "enum")) {
        type->kind = NODE_ENUM;
        type->body = parse_enumerators(state);
    }
    return type;
}

node *parse_declaration(const token *const first) {
    parser state = {.at = first};
    node *const type = begin(&state, NODE_STRUCT);
    if (accept(&state, "typedef")) {
        return parse_typedef(&state, type);
    }
    if (accept(&state, "enum")) {
        type->kind = NODE_ENUM;
        type->body = parse_enumerators(&state);
        return type;
    }
    node *const declared = parse_variable(&state, NODE_CONSTANT);
    if (!accept(&state, "(")) {
        return finish(&state, declared);
    }
    declared->kind = NODE_FUNCTION;
    accept(&state, "void");
    while (!accept(&state, ")")) {
        tree_append(&declared->operands, parse_variable(&state, NODE_FIELD));
        accept(&state, ",");
    }
    declared->body = parse_block(&state);
    return declared;
}
