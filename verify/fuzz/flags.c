/* A command line, with spaces between its words: the shared flags, and an engine's settings. */
#include "fuzz/support.h"

#include "cli/cli.h"
#include "engines/setup.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 256 };

static const cli_flag own_flags[] = {{"output", "FILE", "", 'o'}, {"json", NULL, "", 0}, {0}};
static const cli_command command = {.name = "fuzz", .flags = {own_flags}, .most_operands = 1};

static void use_engine(const char *name, const io_scene *scene) {
    engine_setup setup;
    io_error error = {""};
    fuzz_outcome(engine_setup_init(&setup, name, &error) &&
                     engine_setup_follow(&setup, scene, &error),
                 &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, const size_t size) {
    if (fuzz_contains(data, size, "--scene")) {
        return -1;
    }
    char *line = strndup((const char *)data, size);
    char *rest = line;
    char *words[MOST_WORDS + 1] = {"fuzz"};
    int count = 1;
    while (rest != NULL && count < MOST_WORDS) {
        words[count++] = strsep(&rest, " \n");
    }
    /* Makes getopt_long forget the last command line. */
    optind = 0;
    const int end = getopt(1, words, "-");
    assert(end == -1);

    cli_arguments arguments;
    io_error error = {""};
    if (fuzz_outcome(cli_parse(&command, count, words, &arguments, &error), &error) &&
        !cli_has(&arguments, "help")) {
        fuzz_use_scene(&arguments.scene);
        if (arguments.operand_count > 0) {
            use_engine(arguments.operands[0], &arguments.scene);
        }
    }
    cli_free(&arguments);
    free(line);
    return 0;
}
