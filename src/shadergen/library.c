#include "library.h"

#include "lower.h"
#include "tidy.h"

#include <string.h>

/* What a source may use besides its own declarations, by the GLSL names. */
static const char built_ins[] =
    "abs clamp cross dot exp exp2 floor fract length log log2 max min mix mul normalize pow sign "
    "smoothstep sqrt float int uint vec2 vec3 vec4 ivec3 floatBitsToInt intBitsToFloat texelFetch";

/* The private function that a wrapper hands its arguments to unchanged, or NULL. */
static entry *forwarded_to(entry *const catalog, const entry *const wrapper) {
    const node *const function = tidy_declaration(lower_declaration(catalog, wrapper), "");
    const node *const body = function->kind == NODE_FUNCTION ? function->body : NULL;
    if (!body || body->kind != NODE_JUMP || !text_starts(body->operands->text, "fog_impl_")) {
        return NULL;
    }
    const node *argument = body->operands->operands, *parameter = function->operands;
    while (argument && parameter && argument->kind == NODE_NAME &&
           text_is(argument->text, parameter->text)) {
        argument = argument->next;
        parameter = parameter->next;
    }
    entry *const callee = catalog_find(catalog, body->operands->text);
    return argument || parameter || !callee || callee->printed_name ? NULL : callee;
}

/* A wrapper that only forwards gives its name to what it calls. */
static void publish(entry *const catalog, const entry *const listing) {
    entry *const wrapper = catalog_find(catalog, listing->name);
    if (!wrapper) {
        tree_fail("%s:%d: nothing declares %s", listing->first->path, listing->first->line,
                  listing->name);
    }
    entry *const callee = forwarded_to(catalog, wrapper);
    entry *const published = callee ? callee : wrapper;
    published->printed_name = listing->name;
    published->printed_comment = listing->first->comment;
    if (callee) {
        wrapper->name = "";
        callee->name = tree_format("%s %s", callee->name, listing->name);
    }
}

library library_open(const char *const source) {
    entry *const catalog = catalog_read(source);
    for (const entry *each = catalog; each; each = each->next) {
        if (text_among(each->first->text, "export offer")) {
            publish(catalog, each);
        }
    }
    return (library){.catalog = catalog, .known = ""};
}

/* A formula drops the back end from its name, unless a plain function has that name. */
static const char *printed_name(const library *const all, const entry *const declared,
                                const char *const name) {
    static const char formula[] = "fog_impl_wide_";
    if (declared->printed_name || !text_starts(name, formula)) {
        return declared->printed_name ? declared->printed_name : name;
    }
    const char *const shorter = tree_format("fog_impl_%s", name + strlen(formula));
    return catalog_find(all->catalog, shorter) ? name : shorter;
}

/* Adds what a name stands for, and gives the name that it is printed with. */
static const char *use(library *const all, const char *const name) {
    const entry *const declared = catalog_find(all->catalog, name);
    if (!declared) {
        return name;
    }
    library_add(all, name);
    const bool is_enumeration = text_is(declared->first->next->text, "int32_t") &&
                                text_is(declared->first->text, "typedef");
    return is_enumeration && text_starts(name, "fog_") ? "int" : printed_name(all, declared, name);
}

static node *add_uses(node *const copy, const void *const context) {
    library *const all = *(library *const *)context;
    const bool is_global = copy->kind == NODE_NAME && strpbrk(copy->text, "FLX") != NULL;
    if ((is_global || copy->kind == NODE_CALL) && !text_among(copy->text, built_ins) &&
        !catalog_find(all->catalog, copy->text)) {
        tree_fail("%s has no shader form: give it one in src/shadergen/source",
                  copy->text ? copy->text : "a list in braces");
    }
    copy->type = use(all, copy->type);
    if (copy->kind == NODE_NAME || copy->kind == NODE_CALL) {
        copy->text = use(all, copy->text);
    }
    return copy;
}

void library_add(library *const all, const char *const name) {
    entry *const wanted = catalog_find(all->catalog, name);
    if (!wanted || wanted->is_placed) {
        return;
    }
    wanted->is_placed = true;
    node *const declared = tree_rewrite(
        tidy_declaration(lower_declaration(all->catalog, wanted), all->known), add_uses, &all);
    declared->text = printed_name(all, wanted, declared->text);
    /* A public header states the bounds that hold in C. */
    const bool is_contract = declared->kind == NODE_FUNCTION &&
                             text_starts(wanted->first->path, "include/") &&
                             !strstr(wanted->first->path, "/impl/");
    if (wanted->printed_comment || is_contract) {
        declared->comment = wanted->printed_comment;
    }
    tree_append(&all->placed, declared);
}

void library_add_listed(library *const all, const char *const name) {
    const char *known = "";
    for (const entry *each = all->catalog; each; each = each->next) {
        if (text_among(each->first->text, "export offer") && text_starts(each->name, "fog_")) {
            if (text_is(each->name, name)) {
                library_add(all, name);
                return;
            }
            known = tree_format("%s%s%s", known, *known ? ", " : "", each->name);
        }
    }
    tree_fail("no shader function is called '%.60s'; there are %s", name, known);
}

void library_add_exports(library *const all) {
    for (const entry *each = all->catalog; each; each = each->next) {
        if (text_is(each->first->text, "section")) {
            tree_append(&all->placed, tree_leaf(NODE_HEADING, each->first->comment));
        } else if (text_is(each->first->text, "export")) {
            library_add(all, each->name);
        }
    }
}
