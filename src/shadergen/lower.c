#include "lower.h"

#include "parser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    entry *catalog;
    const node *owner; /* the declaration, as it was written */
} scope;

/* Names that C allows and some shading language keeps for itself. */
static const char reserved[] =
    "active attribute buffer common cross distance dot far filter fixed flat from get half in "
    "input "
    "length line linear matrix max min mix mod near new out output partition pass patch point "
    "precise "
    "precision ref resource sample self set shared sign smooth step target texture triangle type "
    "uniform use varying vector where with";

static node *lower(node *copy, const void *context);

static const node *declaration_of(const scope *const where, const char *const name) {
    const entry *const found = catalog_find(where->catalog, name);
    return found ? parse_declaration(found->first) : NULL;
}

static const char *plain_type(const scope *const where, const char *const type) {
    const node *const declared = declaration_of(where, type);
    return declared && declared->kind == NODE_ALIAS ? plain_type(where, declared->type) : type;
}

static const node *variable(const node *const list, const char *const name) {
    const node *found = tree_find(list, NODE_FIELD, name);
    found = found ? found : tree_find(list, NODE_LOCAL, name);
    return found ? found : tree_find(list, NODE_FOR, name);
}

/* The type of a lowered expression, or of its items. A vector may be taken for a float. */
static const char *type_of(const scope *const where, const node *const value) {
    const node *declared = NULL;
    switch (value->kind) {
    case NODE_NUMBER:
        return strpbrk(value->text, ".e") ? "float" : strchr(value->text, 'u') ? "uint" : "int";
    case NODE_CHOICE:
        return type_of(where, value->operands->next);
    case NODE_MEMBER:
        declared = declaration_of(where, type_of(where, value->operands));
        declared = declared ? variable(declared->body, value->text) : NULL;
        break;
    case NODE_NAME:
    case NODE_CALL:
        if (text_among(value->text, "float int uint")) {
            return value->text;
        }
        declared = value->kind == NODE_NAME ? variable(where->owner, value->text) : NULL;
        declared = declared ? declared : declaration_of(where, value->text);
        break;
    default:
        return type_of(where, value->operands);
    }
    return declared && declared->type ? plain_type(where, declared->type) : "float";
}

/* In decimal, with no suffix but `u`, and within the range of a float. */
static const char *plain_number(const char *const text) {
    const double value = strtod(text, NULL);
    if (!strpbrk(text, text_starts(text, "0x") ? "p" : ".e")) {
        return tree_format("%.0f%s", value, strpbrk(text, "uU") ? "u" : "");
    }
    if (value > 3.4e38 || (value > 0 && value < 1e-37)) {
        return value > 1 ? "1e38" : "1e-37";
    }
    return text_starts(text, "0x") ? tree_format("%.8e", value)
                                   : tree_format("%.*s", (int)strcspn(text, "fF"), text);
}

static node *convert(const scope *const where, node *const value, const char *const type) {
    if (!text_among(type, "float int uint") || text_is(type_of(where, value), type)) {
        return value;
    }
    if (value->kind == NODE_NUMBER && text_is(type_of(where, value), "int")) {
        value->text = tree_format("%s%s", value->text, text_is(type, "uint") ? "u" : ".0");
        return value;
    }
    return tree_node(NODE_CALL, type, value, NULL, NULL);
}

/* A list in braces becomes the constructor of the variable that it fills. */
static node *construct(const scope *const where, node *const value, const char *const type,
                       node *const length) {
    if (value->kind != NODE_CALL || value->text) {
        return value->kind == NODE_NUMBER ? convert(where, value, type) : value;
    }
    const node *const declared = length ? NULL : declaration_of(where, type);
    const node *field = declared ? declared->body : NULL;
    for (node *item = value->operands; item; item = item->next) {
        const char *const part = field ? plain_type(where, field->type) : length ? type : "float";
        construct(where, item, part,
                  field && field->length ? tree_rewrite(field->length, lower, where) : NULL);
        field = field ? field->next : NULL;
    }
    value->text = type;
    value->type = declared || length ? type : NULL;
    value->length = length;
    return value;
}

typedef struct {
    const node *parameters, *arguments;
} binding;

static node *substitute(node *const copy, const void *const context) {
    const binding *const call = context;
    const node *argument = call->arguments;
    for (const node *parameter = call->parameters; parameter; parameter = parameter->next) {
        if (copy->kind == NODE_NAME && text_is(copy->text, parameter->text)) {
            return tree_rewrite(argument, NULL, NULL);
        }
        argument = argument->next;
    }
    return copy;
}

static node *expand(const scope *const where, const node *const macro, const node *const use) {
    if (macro->kind != NODE_FUNCTION) {
        return tree_rewrite(tree_find(macro, NODE_CONSTANT, use->text)->operands, lower, where);
    }
    if (tree_count(macro->operands) != tree_count(use->operands)) {
        tree_fail("%s takes %zu arguments", macro->text, tree_count(macro->operands));
    }
    const binding call = {macro->operands, use->operands};
    return tree_rewrite(tree_rewrite(macro->body->operands, substitute, &call), lower, where);
}

static bool is_count(const node *const list, const node *const parameter) {
    const node *before = list;
    while (before && before->next != parameter) {
        before = before->next;
    }
    return before && before->is_pointer && text_is(parameter->text, "count");
}

/* Takes from `items` those that stand where `parameters` has the count of a list. */
static void drop_counts(const node *const parameters, node **items) {
    if (tree_count(parameters) != tree_count(*items)) {
        return;
    }
    for (const node *each = parameters; each; each = each->next) {
        if (is_count(parameters, each)) {
            *items = (*items)->next;
        } else {
            items = &(*items)->next;
        }
    }
}

static node *lower_use(const scope *const where, node *const use) {
    const node *const own = use->kind == NODE_NAME ? variable(where->owner, use->text) : NULL;
    if (own) {
        return is_count(where->owner->operands, own) ? tree_leaf(NODE_NUMBER, "1") : use;
    }
    const entry *const found = catalog_find(where->catalog, use->text);
    const node *const declared = found ? parse_declaration(found->first) : NULL;
    if (found && text_among(found->first->text, "inline enum")) {
        return expand(where, declared, use);
    }
    if (declared && declared->kind == NODE_FUNCTION) {
        drop_counts(declared->operands, &use->operands);
    }
    use->type = declared && declared->kind == NODE_STRUCT ? declared->text : use->type;
    return use;
}

/* WebGL, WGSL and HLSL cannot choose between structs in an expression, so an `if` does it. */
static node *branch(node *const value, const node *const target) {
    if (value->kind != NODE_CHOICE) {
        return target ? tree_node(NODE_ASSIGN, "=", tree_leaf(NODE_NAME, target->text), value, NULL)
                      : tree_node(NODE_JUMP, "return", value, NULL, NULL);
    }
    node *const if_true = value->operands->next, *const if_false = if_true->next;
    node *const choice = tree_node(NODE_IF, NULL, value->operands, NULL, NULL);
    choice->body = branch(if_true, target);
    *(target ? &choice->otherwise : &choice->next) = branch(if_false, target);
    return choice;
}

static bool chooses_struct(const scope *const where, const node *const value,
                           const char *const type) {
    const node *const declared = declaration_of(where, plain_type(where, type));
    return value && value->kind == NODE_CHOICE && declared && declared->kind == NODE_STRUCT;
}

static node *lower(node *const copy, const void *const context) {
    const scope *const where = context;
    copy->type = copy->type ? plain_type(where, copy->type) : NULL;
    switch (copy->kind) {
    case NODE_NUMBER:
        copy->text = plain_number(copy->text);
        return copy;
    case NODE_CAST:
        return convert(where, copy->operands, copy->type);
    case NODE_NAME:
    case NODE_CALL:
        return copy->text ? lower_use(where, copy) : copy;
    case NODE_INDEX: {
        const node *const list = variable(where->owner, copy->operands->text);
        const bool is_list = copy->operands->kind == NODE_NAME && list && list->is_pointer;
        return is_list ? tree_leaf(NODE_NAME, list->text) : copy;
    }
    case NODE_JUMP:
        return chooses_struct(where, copy->operands, where->owner->type)
                   ? branch(copy->operands, NULL)
                   : copy;
    case NODE_LOCAL:
    case NODE_CONSTANT:
        if (chooses_struct(where, copy->operands, copy->type)) {
            copy->next = branch(copy->operands, copy);
            copy->operands = NULL;
        } else if (copy->operands) {
            construct(where, copy->operands, copy->type, copy->length);
        }
        return copy;
    case NODE_FUNCTION:
        drop_counts(where->owner->operands, &copy->operands);
        return copy;
    default:
        return copy;
    }
}

static node *avoid_reserved(node *const copy, const void *const context) {
    (void)context;
    if (copy->kind != NODE_CALL && text_among(copy->text, reserved)) {
        copy->text = tree_format("%s_", copy->text);
    }
    return copy;
}

node *lower_declaration(entry *const catalog, const entry *const declared) {
    const scope where = {catalog, parse_declaration(declared->first)};
    return tree_rewrite(tree_rewrite(where.owner, lower, &where), avoid_reserved, NULL);
}
