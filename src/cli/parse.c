/* From the words of a command line to cli_arguments. */
#include "cli/cli.h"

#include <assert.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

const cli_flag cli_common_flags[] = {
    {"scene", "FILE.json", "read settings from a file; flags override it", 0},
    {"help", NULL, "show this help", 'h'},
    {0},
};

/* getopt_long returns OPERAND for a plain word, and FIRST_LONG + i for the long form of flag i. */
enum { MOST_FLAGS = 128, OPERAND = 1, FIRST_LONG = 256 };

typedef struct {
    cli_flag flags[MOST_FLAGS];
    struct option options[MOST_FLAGS + 1];
    char letters[2 * MOST_FLAGS + 3];
    int count;
} grammar;

static void add_flag(grammar *known, cli_flag flag) {
    assert(known->count < MOST_FLAGS);
    const int argument = flag.value != NULL ? required_argument : no_argument;
    known->flags[known->count] = flag;
    known->options[known->count] =
        (struct option){flag.name, argument, NULL, FIRST_LONG + known->count};
    known->count++;
    if (flag.letter != 0) {
        char *end = strchr(known->letters, '\0');
        end[0] = flag.letter;
        end[1] = flag.value != NULL ? ':' : '\0';
    }
}

static void add_table(grammar *known, const cli_flag *table) {
    for (; table != NULL && table->name != NULL; table++) {
        add_flag(known, *table);
    }
}

static const cli_flag *flag_of(const grammar *known, int code) {
    for (int i = 0; i < known->count; i++) {
        if (code == FIRST_LONG + i || (code != 0 && code == known->flags[i].letter)) {
            return &known->flags[i];
        }
    }
    return NULL;
}

/* getopt_long would take "--dens" for "--density", and a later flag would then break scripts. */
static bool is_abbreviated(const char *word, const cli_flag *flag) {
    return strncmp(word, "--", 2) == 0 && strcspn(word + 2, "=") != strlen(flag->name);
}

static bool take_flag(const cli_command *command, const grammar *known, const char *word, int code,
                      cli_arguments *arguments, io_error *error) {
    const bool refused = code == '?' || code == ':';
    const cli_flag *flag = flag_of(known, refused ? optopt : code);
    const int length = (int)strcspn(word, "=");
    if (flag == NULL) {
        return io_fail(error, "unknown flag %.*s; see fogmath %s --help", length, word,
                       command->name);
    }
    if (is_abbreviated(word, flag)) {
        return io_fail(error, "unknown flag %.*s; write --%s in full", length, word, flag->name);
    }
    if (refused && flag->value == NULL) {
        return io_fail(error, "--%s takes no value", flag->name);
    }
    /* A value in a word of its own that starts with two dashes is the next flag. */
    if (refused || (flag->value != NULL && word[length] == '\0' && strncmp(optarg, "--", 2) == 0)) {
        return io_fail(error, "--%s needs a value: %s", flag->name, flag->value);
    }
    arguments->uses[arguments->use_count++] = (cli_use){*flag, flag->value != NULL ? optarg : ""};
    return true;
}

static bool read_words(const cli_command *command, int argc, char **argv, cli_arguments *arguments,
                       io_error *error) {
    grammar known = {.letters = "-:"};
    for (size_t i = 0; i < CLI_MOST_TABLES; i++) {
        add_table(&known, command->flags[i]);
    }
    add_table(&known, cli_common_flags);
    for (scene_key key = 0; key < SCENE_KEY_COUNT; key++) {
        if (scene_words[key].group != SCENE_GROUP_FILE) {
            add_flag(&known, (cli_flag){scene_words[key].name, scene_words[key].value, NULL, 0});
        }
    }
    while (optind < argc) {
        const char *word = argv[optind];
        const int code = getopt_long(argc, argv, known.letters, known.options, NULL);
        if (code == -1) {
            break;
        }
        if (code == OPERAND) {
            arguments->operands[arguments->operand_count++] = optarg;
        } else if (!take_flag(command, &known, word, code, arguments, error)) {
            return false;
        }
    }
    while (optind < argc) {
        arguments->operands[arguments->operand_count++] = argv[optind++];
    }
    return true;
}

/* The scene's flags are those that read_words gave no help. */
static bool read_scene(cli_arguments *arguments, io_error *error) {
    if (cli_value_at(arguments, "scene", 1) != NULL) {
        return io_fail(error, "--scene may be given only once");
    }
    const char *path = cli_value(arguments, "scene");
    if (path != NULL && !scene_read(&arguments->scene, path, error)) {
        return false;
    }
    for (size_t i = 0; i < arguments->use_count; i++) {
        const cli_use use = arguments->uses[i];
        for (scene_key key = 0; key < SCENE_KEY_COUNT; key++) {
            if (use.flag.help == NULL && strcmp(use.flag.name, scene_words[key].name) == 0 &&
                !scene_set_flag(&arguments->scene, key, use.value, error)) {
                return false;
            }
        }
    }
    return scene_validate(&arguments->scene, error);
}

bool cli_parse(const cli_command *command, int argc, char **argv, cli_arguments *arguments,
               io_error *error) {
    size_t most_uses = 1; /* one word can hold several short flags */
    for (int i = 0; i < argc; i++) {
        most_uses += strlen(argv[i]);
    }
    *arguments = (cli_arguments){.operands = calloc((size_t)argc + 1, sizeof(const char *)),
                                 .uses = calloc(most_uses, sizeof(cli_use)),
                                 .words = argv,
                                 .word_count = (size_t)argc};
    scene_init(&arguments->scene);
    if (arguments->operands == NULL || arguments->uses == NULL) {
        return io_fail(error, "out of memory");
    }
    if (!read_words(command, argc, argv, arguments, error)) {
        return false;
    }
    if (cli_has(arguments, "help")) {
        return true;
    }
    if (arguments->operand_count > command->most_operands) {
        return io_fail(error, "unexpected argument '%s'; see fogmath %s --help",
                       arguments->operands[command->most_operands], command->name);
    }
    return read_scene(arguments, error);
}

void cli_free(cli_arguments *arguments) {
    scene_free(&arguments->scene);
    free(arguments->operands);
    free(arguments->uses);
}
