#include "engines/names.h"

#include <ctype.h>
#include <string.h>

enum { NAME_SIZE = 80 };

/* Writes the name in lower case without punctuation, and returns where its telling part starts. */
static const char *normalise(char out[NAME_SIZE], const char *name, size_t length,
                             bool is_setting) {
    size_t used = 0;
    for (size_t i = 0; i < length && used + 1 < NAME_SIZE; i++) {
        if (strchr(" _-.", name[i]) == NULL) {
            out[used++] = (char)tolower((unsigned char)name[i]);
        }
    }
    out[used] = '\0';
    static const char *const prefixes[] = {"fog", "glfog", "volumetricfog"};
    for (size_t i = 0; is_setting && i < sizeof prefixes / sizeof prefixes[0]; i++) {
        if (strncmp(out, prefixes[i], strlen(prefixes[i])) == 0) {
            return out + strlen(prefixes[i]);
        }
    }
    return out;
}

static bool among(const char *name, const char *words, bool is_setting) {
    char typed[NAME_SIZE];
    char known[NAME_SIZE];
    const char *wanted = normalise(typed, name, strcspn(name, "="), is_setting);
    for (const char *word = words; word != NULL && *word != '\0'; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        if (strcmp(wanted, normalise(known, word, length, is_setting)) == 0) {
            return true;
        }
        word += length;
    }
    return false;
}

bool engine_name_among(const char *name, const char *words) {
    return among(name, words, false);
}

bool engine_setting_among(const char *name, const char *words) {
    return among(name, words, true);
}

int engine_first_word(const char *words) {
    return (int)strcspn(words, " ");
}
