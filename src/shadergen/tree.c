#include "tree.h"

#include <assert.h>
#include <obstack.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

static struct obstack *arena(void) {
    static struct obstack memory;
    if (!memory.chunk) {
        obstack_init(&memory);
    }
    return &memory;
}

void *tree_allocate(const size_t size) {
    void *const memory = obstack_alloc(arena(), (int)size);
    assert(memory); /* an obstack ends the program when it runs out */
    return memset(memory, 0, size);
}

char *tree_format(const char *const format, ...) {
    va_list arguments;
    va_start(arguments, format);
    obstack_vprintf(arena(), format, arguments);
    va_end(arguments);
    obstack_1grow(arena(), 0);
    return obstack_finish(arena());
}

void tree_fail(const char *const format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("shadergen: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void tree_append(node **list, node *const last) {
    while (*list) {
        list = &(*list)->next;
    }
    *list = last;
}

size_t tree_count(const node *const list) {
    return list ? 1 + tree_count(list->next) : 0;
}

node *tree_node(const node_kind kind, const char *const text, node *const first, node *const second,
                node *const third) {
    node *const made = tree_allocate(sizeof *made);
    *made = (node){.kind = kind, .text = text};
    node *const operands[] = {first, second, third};
    for (size_t i = 0; i < 3 && operands[i]; i++) {
        operands[i]->next = NULL;
        tree_append(&made->operands, operands[i]);
    }
    return made;
}

static node *rewrite_list(const node *list, tree_rewriter *const rewrite,
                          const void *const context) {
    node *copies = NULL;
    for (; list; list = list->next) {
        tree_append(&copies, tree_rewrite(list, rewrite, context));
    }
    return copies;
}

node *tree_rewrite(const node *const root, tree_rewriter *const rewrite,
                   const void *const context) {
    node *const copy = tree_allocate(sizeof *copy);
    *copy = *root;
    copy->next = NULL;
    copy->operands = rewrite_list(root->operands, rewrite, context);
    copy->body = rewrite_list(root->body, rewrite, context);
    return rewrite ? rewrite(copy, context) : copy;
}

int32_t tree_binding(const char *const symbol) {
    static const char *const symbols[] = {
        [BINDING_OR] = "||",   [BINDING_AND] = "&&",
        [BINDING_BITS] = "&",  [BINDING_COMPARISON] = "< <= > >= == !=",
        [BINDING_SUM] = "+ -", [BINDING_PRODUCT] = "* /"};
    int32_t binding = BINDING_PRODUCT;
    while (binding > BINDING_NONE && !text_among(symbol, symbols[binding])) {
        binding--;
    }
    return binding;
}

bool text_is(const char *const text, const char *const other) {
    return text && other && strcmp(text, other) == 0;
}

bool text_among(const char *const word, const char *const words) {
    return strstr(tree_format(" %s ", words), tree_format(" %s ", word)) != NULL;
}
