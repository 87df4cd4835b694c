#include "runners/token.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 4 };

static size_t size_at(const char *text) {
    if (text[0] == '"') {
        const size_t inside = strcspn(text + 1, "\"\n");
        return 1 + inside + (text[1 + inside] == '"');
    }
    const bool is_number = isdigit((unsigned char)text[text[0] == '.']);
    size_t size = 0;
    while (isalnum((unsigned char)text[size]) || text[size] == '_' ||
           (unsigned char)text[size] > 127 || (is_number && text[size] == '.')) {
        size++;
    }
    return size > 0 ? size : 1;
}

check_token *check_tokens_of(const char *text) {
    check_token *const all = calloc(strlen(text) + 1 + MARGIN, sizeof *all);
    if (all == NULL) {
        abort();
    }
    check_token *next = all + 1;
    int32_t line = 1;
    for (const char *c = text; *c != '\0';) {
        if (isspace((unsigned char)*c)) {
            line += *c++ == '\n';
            continue;
        }
        *next = (check_token){c, (int32_t)size_at(c), .line = line,
                              .is_spaced = c == text || isspace((unsigned char)c[-1])};
        c += next++->size;
    }
    return all + 1;
}

void check_tokens_free(check_token *tokens) {
    free(tokens != NULL ? tokens - 1 : NULL);
}

check_span check_span_from(const check_token *first) {
    check_span span = {first, first};
    while (span.end->size > 0) {
        span.end++;
    }
    return span;
}

bool check_token_equal(const check_token *a, const check_token *b) {
    return a->size == b->size && a->size > 0 && memcmp(a->text, b->text, (size_t)a->size) == 0;
}

bool check_token_is(const check_token *token, const char *words) {
    while (*words != '\0') {
        const check_token word = {.text = words, .size = (int32_t)strcspn(words, " ")};
        if (check_token_equal(token, &word)) {
            return true;
        }
        words += word.size + (words[word.size] == ' ');
    }
    return false;
}

bool check_token_starts(const check_token *token, const char *prefix) {
    const size_t size = strlen(prefix);
    return (size_t)token->size >= size && memcmp(token->text, prefix, size) == 0;
}

bool check_token_is_name(const check_token *token) {
    const unsigned char first = token->size > 0 ? (unsigned char)token->text[0] : 0;
    return isalpha(first) || first == '_' || first > 127;
}

bool check_token_is_free_name(const check_token *token) {
    return check_token_is_name(token) && !check_token_is(token - 1, ".");
}

static const check_token *skip(const check_token *token, const char *opening, const char *closing) {
    for (int32_t depth = 0; token->size > 0;) {
        depth += check_token_is(token, opening) - check_token_is(token, closing);
        token++;
        if (depth <= 0) {
            break;
        }
    }
    return token;
}

const check_token *check_token_skip(const check_token *token) {
    return skip(token, "( [ {", ") ] }");
}

const check_token *check_token_skip_in_type(const check_token *token) {
    return check_token_is(token, "<") ? skip(token, "<", ">") : check_token_skip(token);
}

const check_token *check_span_find(check_span span, const char *words) {
    const check_token *token = span.first;
    while (token < span.end && !check_token_is(token, words)) {
        token = check_token_skip(token);
    }
    return token < span.end ? token : span.end;
}

bool check_text_mentions(const char *text, const char *words) {
    for (size_t size; *text != '\0'; text += size) {
        size = size_at(text);
        if (check_token_is(&(check_token){.text = text, .size = (int32_t)size}, words)) {
            return true;
        }
    }
    return false;
}
