/* The syntax tree that the generator reads C and GLSL into, and the memory that holds it. */
#ifndef FOGMATH_SHADERGEN_TREE_H
#define FOGMATH_SHADERGEN_TREE_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef enum {
    NODE_NAME,     /* text */
    NODE_NUMBER,   /* text */
    NODE_UNARY,    /* text operands[0] */
    NODE_BINARY,   /* operands[0] text operands[1] */
    NODE_CHOICE,   /* operands[0] ? operands[1] : operands[2] */
    NODE_CALL,     /* text(operands); with no text, in braces; with a type, it builds one */
    NODE_CAST,     /* (type)operands[0] */
    NODE_MEMBER,   /* operands[0].text */
    NODE_INDEX,    /* operands[0][operands[1]] */
    NODE_LOCAL,    /* type text[length] = operands[0]; the length and the value may be missing */
    NODE_ASSIGN,   /* operands[0] text operands[1]; */
    NODE_JUMP,     /* text operands[0]; a return, or with no operand a break or a continue */
    NODE_IF,       /* if (operands[0]) { body } else { otherwise } */
    NODE_FOR,      /* for (type text = operands[0]; operands[1]; text++) { body } */
    NODE_FIELD,    /* type text[length], in a struct or as a parameter */
    NODE_CONSTANT, /* const type text[length] = operands[0]; with no value, a uniform */
    NODE_FUNCTION, /* type text(operands) { body } */
    NODE_STRUCT,   /* struct text { body } */
    NODE_ENUM,     /* the constants in body */
    NODE_ALIAS,    /* typedef type text; */
    NODE_HEADING   /* a comment that opens a section */
} node_kind;

typedef struct node node;
struct node {
    node_kind kind;
    const char *text, *type;
    const char *comment, *remark; /* above it, and at the end of its line; may be NULL */
    bool follows_blank_line, is_pointer, is_changed;
    node *operands, *length, *body, *otherwise, *next;
};

/* Runs `work`, and then frees all that the functions below gave it. tree_fail ends it early. */
bool tree_run(void (*work)(const void *context), const void *context, io_error *error);
_Noreturn void tree_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed memory, and formatted text. */
void *tree_allocate(size_t size);
char *tree_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A node with up to three operands; pass NULL for the rest. */
node *tree_node(node_kind kind, const char *text, node *first, node *second, node *third);
node *tree_leaf(node_kind kind, const char *text);
void tree_append(node **list, node *last);
size_t tree_count(const node *list);

/* Copies one node and all below it. Each copy passes through `rewrite`, operands first, which may
 * change it or return another node to take its place. A statement may become several, or none. */
typedef node *tree_rewriter(node *copy, const void *context);
node *tree_rewrite(const node *root, tree_rewriter *rewrite, const void *context);

/* The first node in `list`, or below it, that has this kind and, unless it is NULL, this text. */
const node *tree_find(const node *list, node_kind kind, const char *text);

/* How tightly a binary operator holds its operands; BINDING_NONE for any other symbol. */
enum {
    BINDING_NONE,
    BINDING_OR,
    BINDING_AND,
    BINDING_BITS,
    BINDING_COMPARISON,
    BINDING_SHIFT,
    BINDING_SUM,
    BINDING_PRODUCT
};
int32_t tree_binding(const char *symbol);

/* Each is false if `text` is NULL. `words` have spaces between them. */
bool text_is(const char *text, const char *other);
bool text_starts(const char *text, const char *start);
bool text_among(const char *text, const char *words);

#endif
