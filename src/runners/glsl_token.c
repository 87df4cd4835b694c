#include "runners/glsl_token.h"

#include <ctype.h>
#include <string.h>

static bool is_word_part(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

check_token check_token_first(const char *text) {
    for (bool in_directive = false; *text != '\0'; text++) {
        if (text[0] == '\\' && text[1] == '\n') {
            text++;
        } else if (*text == '#' || *text == '\n') {
            in_directive = *text == '#';
        } else if (!in_directive && !isspace((unsigned char)*text)) {
            break;
        }
    }
    size_t size = *text != '\0';
    while (is_word_part(text[0]) && is_word_part(text[size])) {
        size++;
    }
    return (check_token){text, size};
}

check_token check_token_next(check_token token) {
    return check_token_first(token.text + token.size);
}

check_token check_token_find(check_token token, const char *words) {
    while (token.size > 0 && !check_token_is(token, words)) {
        token = check_token_next(token);
    }
    return token;
}

bool check_token_is(check_token token, const char *words) {
    while (*words != '\0') {
        const check_token word = {words, strcspn(words, " ")};
        if (check_token_equal(token, word)) {
            return true;
        }
        words += word.size + (words[word.size] == ' ');
    }
    return false;
}

bool check_token_equal(check_token a, check_token b) {
    return a.size == b.size && memcmp(a.text, b.text, a.size) == 0;
}

bool check_token_is_name(check_token token) {
    return is_word_part(token.text[0]) && !isdigit((unsigned char)token.text[0]);
}
