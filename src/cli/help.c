/* A subcommand's --help, from the same tables that parse its flags. */
#include "cli/cli.h"

#include "scene/keys.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 27 };

static const struct {
    uint32_t groups;
    const char *title;
} sections[] = {
    {SCENE_GROUP_FOG | SCENE_GROUP_PLANET, "Fog"},
    {SCENE_GROUP_LOOK, "Look"},
    {SCENE_GROUP_RAY, "Ray"},
    {SCENE_GROUP_PLACE | SCENE_GROUP_LENS, "Camera"},
    {SCENE_GROUP_DEPTH, "Images"},
    {SCENE_GROUP_ENGINE, "Engine"},
    {SCENE_GROUP_FILE, "Only in a scene file"},
};

static void print_lines(const char *title, const char *lines) {
    printf("\n%s:\n", title);
    while (*lines != '\0') {
        const int length = (int)strcspn(lines, "\n");
        printf("  %.*s\n", length, lines);
        lines += length + (lines[length] == '\n');
    }
}

/* The rest of a line that has `column` characters so far. */
static void print_flag(int column, cli_flag flag, const char *fallback) {
    column += printf("%s", flag.name);
    column += flag.value != NULL ? printf(" %s", flag.value) : 0;
    if (column > HELP_COLUMN - 2) {
        putchar('\n');
        column = 0;
    }
    printf("%*s%s", HELP_COLUMN - column, "", flag.help);
    if (fallback != NULL) {
        printf(" (default %s)", fallback);
    }
    putchar('\n');
}

static void print_table(const cli_flag *table) {
    for (; table != NULL && table->name != NULL; table++) {
        print_flag(table->letter != 0 ? printf("  -%c, --", table->letter) : printf("  --"), *table,
                   NULL);
    }
}

/* A key, and below it those of its own. */
static void print_word(const scene_word *word, int indent, const char *dashes) {
    print_flag(printf("%*s%s", indent, "", dashes),
               (cli_flag){word->name, word->value, word->help, 0}, word->fallback);
    for (word = word->kind->keys; word != NULL && word->name != NULL; word++) {
        print_word(word, indent + 2, "");
    }
}

void cli_print_help(const cli_command *command) {
    printf("fogmath %s: %s\n", command->name, command->summary);
    print_lines("Usage", command->usage);
    print_lines("Example", command->example);
    printf("\nOptions:\n");
    for (size_t i = 0; i < CLI_MOST_TABLES; i++) {
        print_table(command->flags[i]);
    }
    print_table(cli_common_flags);
    uint32_t earlier = 0; /* a setting in two groups is listed under the first */
    for (size_t i = 0; i < sizeof sections / sizeof sections[0]; i++) {
        const uint32_t shown = sections[i].groups & command->groups;
        if (shown != 0) {
            printf("\n%s:\n", sections[i].title);
        }
        for (const scene_word *word = scene_words; word < scene_words + SCENE_KEY_COUNT; word++) {
            if ((word->group & shown) != 0 && (word->group & earlier) == 0) {
                print_word(word, 2, word->group == SCENE_GROUP_FILE ? "" : "--");
            }
        }
        earlier |= shown;
    }
}
