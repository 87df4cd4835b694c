/* The syntax tree that the generator reads C and GLSL into, and the memory that holds it. */
#ifndef FOGMATH_SHADERGEN_TREE_H
#define FOGMATH_SHADERGEN_TREE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    NODE_NAME,     /* text */
    NODE_NUMBER,   /* text */
    NODE_UNARY,    /* text operands[0] */
    NODE_BINARY,   /* operands[0] text operands[1] */
    NODE_CHOICE,   /* operands[0] ? operands[1] : operands[2] */
    NODE_CALL,     /* text(operands); with no text, a list in braces */
    NODE_MEMBER,   /* operands[0].text */
    NODE_LOCAL,    /* type text = operands[0]; */
    NODE_RETURN,   /* return operands[0]; */
    NODE_IF,       /* if (operands[0]) { body } */
    NODE_FIELD,    /* type text, in a struct or as a parameter */
    NODE_CONSTANT, /* const type text = operands[0]; */
    NODE_FUNCTION, /* type text(operands) { body } */
    NODE_STRUCT,   /* struct text { body } */
    NODE_ENUM,     /* the constants in body */
    NODE_HEADING   /* a comment that opens a section */
} node_kind;

typedef struct node node;
struct node {
    node_kind kind;
    const char *text, *type;
    const char *comment, *remark; /* above it, and at the end of its line; may be NULL */
    bool follows_blank_line;
    node *operands, *body, *next;
};

/* Zeroed memory, and formatted text, that last until the program ends. */
void *tree_allocate(size_t size);
char *tree_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

_Noreturn void tree_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A node with up to three operands; pass NULL for the rest. */
node *tree_node(node_kind kind, const char *text, node *first, node *second, node *third);
void tree_append(node **list, node *last);
size_t tree_count(const node *list);

/* Copies one node and all below it. Each copy passes through `rewrite`, operands first, which may
 * change it or return another node to take its place. */
typedef node *tree_rewriter(node *copy, const void *context);
node *tree_rewrite(const node *root, tree_rewriter *rewrite, const void *context);

/* How tightly a binary operator holds its operands; BINDING_NONE for any other symbol. */
enum {
    BINDING_NONE,
    BINDING_OR,
    BINDING_AND,
    BINDING_BITS,
    BINDING_COMPARISON,
    BINDING_SUM,
    BINDING_PRODUCT
};
int32_t tree_binding(const char *symbol);

/* Whether two strings, either of which may be NULL, are there and equal. */
bool text_is(const char *text, const char *other);
/* Whether `word` is one of the space-separated `words`. */
bool text_among(const char *word, const char *words);

#endif
