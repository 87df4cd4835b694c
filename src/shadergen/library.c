#include "library.h"

#include "parser.h"
#include "tidy.h"

#include <string.h>

typedef struct entry entry;
struct entry {
    const char *name;
    const token *first, *end;
    const char *heading; /* of its file, if it is the first there */
    bool is_wanted, is_placed;
    entry *next;
};

typedef struct {
    entry *entries;
    node **placed;
} library;

/* The built-in functions that a source may call, by their GLSL names. */
static const char built_ins[] = "abs clamp cross dot exp exp2 floor fract length log log2 max min "
                                "mix mul normalize pow sign smoothstep sqrt vec2 vec3 vec4 "
                                "floatBitsToInt intBitsToFloat";

static bool is_enumeration(const token *const first) {
    return text_is(first->text, "typedef") && text_is(first->next->text, "int32_t");
}

/* The token after the declaration that starts at `at`. */
static const token *skip_declaration(const token *at) {
    int32_t depth = 0;
    for (; at->kind != TOKEN_END; at = at->next) {
        depth += text_is(at->text, "{") - text_is(at->text, "}");
        const bool ends_function = text_is(at->text, "}") && at->next->kind != TOKEN_SYMBOL;
        if (depth == 0 && (text_is(at->text, ";") || ends_function)) {
            return at->next;
        }
    }
    return at;
}

/* NULL for what a header holds besides types and formulas. */
static entry *find_extent(const token *const first, const bool is_header) {
    entry *const found = tree_allocate(sizeof *found);
    *found = (entry){.first = first, .end = skip_declaration(first)};
    const token *name = first->next;
    if (is_enumeration(first)) {
        name = name->next;
        found->end = skip_declaration(found->end);
    } else if (text_is(first->text, "typedef")) {
        name = found->end;
        found->end = skip_declaration(name);
    } else if (text_among(first->text, "const inline FOG_INLINE")) {
        name = parse_past_name(name);
    }
    if (!is_header || text_is(first->text, "typedef") || text_is(name->text, "FOG_FN")) {
        found->name = name->kind == TOKEN_NAME ? parse_name_at(name) : NULL;
    }
    found->is_wanted = !is_header && !text_is(first->text, "inline");
    return found;
}

static entry **read_entries(const char *const path, entry **tail) {
    const char *const extension = strrchr(path, '.');
    const bool is_header = text_is(extension, ".h") || text_is(extension, ".inc");
    const char *heading = NULL;
    for (const token *at = lexer_read(path, &heading); at->kind != TOKEN_END;) {
        entry *const found = find_extent(at, is_header);
        if (found->is_wanted) {
            found->heading = heading;
            heading = NULL;
        }
        *tail = found;
        tail = &found->next;
        at = found->end;
    }
    return tail;
}

static bool declares(const entry *const candidate, const char *const name) {
    for (const token *at = candidate->first;
         is_enumeration(candidate->first) && at != candidate->end; at = at->next) {
        if (text_is(at->text, name) && strncmp(name, "FOG_", 4) == 0) {
            return true;
        }
    }
    return text_is(candidate->name, name);
}

static entry *find(const library *const all, const char *const name) {
    entry *found = all->entries;
    while (found && !declares(found, name)) {
        found = found->next;
    }
    return found;
}

static const char *exported_formula(const entry *const exported) {
    return tree_format("fog_impl_%s", exported->name + strlen("fog_"));
}

static void place(const library *all, entry *wanted);

/* The GLSL name of a type, which is placed first if it is one of ours. */
static const char *resolve_type(const library *const all, const char *const type) {
    static const char *const same[][2] = {
        {"fog_real", "float"}, {"fog_mask", "bool"}, {"fog_vec3", "vec3"}, {"fog_rgb", "vec3"}};
    for (size_t i = 0; i < sizeof same / sizeof *same; i++) {
        if (text_is(type, same[i][0])) {
            return same[i][1];
        }
    }
    entry *const declared = find(all, type);
    if (declared) {
        place(all, declared);
    }
    return declared && is_enumeration(declared->first) ? "int" : type;
}

/* The name that a formula is exported under, or else `name` itself. */
static const char *public_name(const library *const all, const char *const name) {
    for (const entry *each = all->entries; each; each = each->next) {
        if (text_is(each->first->text, "export") && text_is(exported_formula(each), name)) {
            return each->name;
        }
    }
    return name;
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

static node *resolve(node *copy, const void *context);

static node *expand(const library *const all, const entry *const macro, const node *const use) {
    const node *const declared = tree_rewrite(parse_declaration(macro->first), resolve, all);
    if (declared->kind == NODE_CONSTANT) {
        return declared->operands;
    }
    if (tree_count(declared->operands) != tree_count(use->operands)) {
        tree_fail("%s takes %zu arguments", macro->name, tree_count(declared->operands));
    }
    const binding call = {declared->operands, use->operands};
    return tree_rewrite(declared->body->operands, substitute, &call);
}

/* Turns one node into plain GLSL, and places whatever it names. */
static node *resolve(node *const copy, const void *const context) {
    const library *const all = context;
    if (copy->type) {
        copy->type = resolve_type(all, copy->type);
    }
    if (copy->kind == NODE_LOCAL && copy->operands->kind == NODE_CALL && !copy->operands->text) {
        copy->operands->text = copy->type;
    }
    if ((copy->kind != NODE_NAME && copy->kind != NODE_CALL) || !copy->text) {
        return copy;
    }
    entry *const named = find(all, copy->text);
    copy->text = public_name(all, copy->text);
    if (named && text_is(named->first->text, "inline")) {
        return expand(all, named, copy);
    }
    if (named) {
        place(all, named);
    } else if (copy->kind == NODE_CALL && !text_among(copy->text, built_ins)) {
        tree_fail("%s has no shader form: give it one in src/shadergen/source", copy->text);
    }
    return copy;
}

static void place(const library *const all, entry *const wanted) {
    if (wanted->is_placed) {
        return;
    }
    wanted->is_placed = true;
    if (text_is(wanted->first->text, "export")) {
        entry *const formula = find(all, exported_formula(wanted));
        if (!formula) {
            tree_fail("there is no formula to export as %s", wanted->name);
        }
        place(all, formula);
        return;
    }
    node *const declared = tree_rewrite(parse_declaration(wanted->first), resolve, all);
    declared->text = public_name(all, declared->text);
    tree_append(all->placed, tree_rewrite(declared, tidy_expression, NULL));
}

node *library_read(char *const *const paths, const size_t count) {
    node *placed = NULL;
    library all = {.placed = &placed};
    entry **tail = &all.entries;
    for (size_t i = 0; i < count; i++) {
        tail = read_entries(paths[i], tail);
    }
    for (entry *each = all.entries; each; each = each->next) {
        if (each->heading) {
            tree_append(&placed, tree_node(NODE_HEADING, each->heading, NULL, NULL, NULL));
        }
        if (each->is_wanted) {
            place(&all, each);
        }
    }
    return placed;
}
