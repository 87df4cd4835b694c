#include "tree.h"

#include <assert.h>
#include <obstack.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

static struct {
    struct obstack memory;
    jmp_buf failure;
    io_error *error;
} run;

bool tree_run(void (*const work)(const void *), const void *const context, io_error *const error) {
    obstack_init(&run.memory);
    run.error = error;
    if (setjmp(run.failure) != 0) {
        obstack_free(&run.memory, NULL);
        return false;
    }
    work(context);
    obstack_free(&run.memory, NULL);
    return true;
}

void tree_fail(const char *const format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run.error->text, sizeof run.error->text, format, arguments);
    va_end(arguments);
    longjmp(run.failure, 1);
}

void *tree_allocate(const size_t size) {
    void *const memory = obstack_alloc(&run.memory, (int)size);
    assert(memory); /* an obstack ends the program when it runs out */
    return memset(memory, 0, size);
}

char *tree_format(const char *const format, ...) {
    va_list arguments;
    va_start(arguments, format);
    obstack_vprintf(&run.memory, format, arguments);
    va_end(arguments);
    obstack_1grow(&run.memory, 0);
    return obstack_finish(&run.memory);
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

node *tree_leaf(const node_kind kind, const char *const text) {
    node *const made = tree_allocate(sizeof *made);
    *made = (node){.kind = kind, .text = text};
    return made;
}

node *tree_node(const node_kind kind, const char *const text, node *const first, node *const second,
                node *const third) {
    node *const made = tree_leaf(kind, text);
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
    for (node **end = &copies; list; list = list->next) {
        for (*end = tree_rewrite(list, rewrite, context); *end;) {
            end = &(*end)->next;
        }
    }
    return copies;
}

node *tree_rewrite(const node *const root, tree_rewriter *const rewrite,
                   const void *const context) {
    node *const copy = tree_allocate(sizeof *copy);
    *copy = *root;
    copy->next = NULL;
    copy->operands = rewrite_list(root->operands, rewrite, context);
    copy->length = rewrite_list(root->length, rewrite, context);
    copy->body = rewrite_list(root->body, rewrite, context);
    copy->otherwise = rewrite_list(root->otherwise, rewrite, context);
    return rewrite ? rewrite(copy, context) : copy;
}

const node *tree_find(const node *list, const node_kind kind, const char *const text) {
    const node *found = NULL;
    for (; list && !found; list = list->next) {
        found = list->kind == kind && (!text || text_is(list->text, text)) ? list : NULL;
        found = found ? found : tree_find(list->operands, kind, text);
        found = found ? found : tree_find(list->body, kind, text);
        found = found ? found : tree_find(list->otherwise, kind, text);
    }
    return found;
}

int32_t tree_binding(const char *const symbol) {
    static const char *const symbols[] = {
        [BINDING_OR] = "||",        [BINDING_AND] = "&&",
        [BINDING_BITS] = "& |",     [BINDING_COMPARISON] = "< <= > >= == !=",
        [BINDING_SHIFT] = "<< >>",  [BINDING_SUM] = "+ -",
        [BINDING_PRODUCT] = "* / %"};
    int32_t binding = BINDING_PRODUCT;
    while (binding > BINDING_NONE && !text_among(symbol, symbols[binding])) {
        binding--;
    }
    return binding;
}

bool text_is(const char *const text, const char *const other) {
    return text && other && strcmp(text, other) == 0;
}

bool text_starts(const char *const text, const char *const start) {
    return text && strncmp(text, start, strlen(start)) == 0;
}

bool text_among(const char *const text, const char *const words) {
    const size_t size = text ? strlen(text) : 0;
    for (const char *at = words; size > 0 && (at = strstr(at, text)); at++) {
        if ((at == words || at[-1] == ' ') && (at[size] == ' ' || at[size] == '\0')) {
            return true;
        }
    }
    return false;
}
