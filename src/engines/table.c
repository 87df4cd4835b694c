/* The table of engines. */
#include "engines/engine.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define ENGINES(ROW) ROW(textbook)

#define DECLARE(name) extern const engine_model engine_##name;
#define ADDRESS(name) &engine_##name,
ENGINES(DECLARE)
static const engine_model *const engines[] = {ENGINES(ADDRESS)};

size_t engine_count(void) {
    return ENGINE_COUNT(engines);
}

const engine_model *engine_at(size_t index) {
    return engines[index];
}

static bool is_separator(char letter) {
    return letter != '\0' && strchr(" _-.", letter) != NULL;
}

bool engine_names_match(const char *name, size_t length, const char *other) {
    const char *const end = name + length;
    for (;; name++, other++) {
        while (name < end && is_separator(*name)) {
            name++;
        }
        while (is_separator(*other)) {
            other++;
        }
        if (name == end || *other == '\0') {
            return name == end && *other == '\0';
        }
        if (tolower((unsigned char)*name) != tolower((unsigned char)*other)) {
            return false;
        }
    }
}

static bool is_called(const engine_model *engine, const char *name) {
    for (const char *alias = engine->aliases; *alias != '\0'; alias += strspn(alias, " ")) {
        const size_t length = strcspn(alias, " ");
        if (engine_names_match(alias, length, name)) {
            return true;
        }
        alias += length;
    }
    return engine_names_match(name, strlen(name), engine->name);
}

const engine_model *engine_named(const char *name) {
    for (size_t i = 0; i < engine_count(); i++) {
        if (is_called(engines[i], name)) {
            return engines[i];
        }
    }
    return NULL;
}

engine_settings engine_defaults(const engine_model *engine) {
    engine_settings settings = {.color = {1, 1, 1}};
    for (size_t i = 0; i < engine->parameter_count; i++) {
        settings.values[i] = engine->parameters[i].initial;
    }
    return settings;
}
