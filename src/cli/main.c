/* The table of subcommands, and what happens around any of them. */
#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

/* Each is defined in the file of its name. */
extern const cli_command cli_eval_command;
extern const cli_command cli_apply_command;
extern const cli_command cli_check_command;
extern const cli_command cli_fit_command;
extern const cli_command cli_convert_command;
extern const cli_command cli_plot_command;
extern const cli_command cli_shader_command;

static const cli_command *const commands[] = {
    &cli_eval_command,    &cli_apply_command, &cli_check_command,  &cli_fit_command,
    &cli_convert_command, &cli_plot_command,  &cli_shader_command, NULL,
};

static void print_overview(void) {
    printf("fogmath: exact fog, and how far other fog is from it\n\n"
           "Usage:\n  fogmath COMMAND [FLAGS]\n  fogmath COMMAND --help\n  fogmath --version\n\n"
           "Commands:\n");
    for (const cli_command *const *command = commands; *command != NULL; command++) {
        printf("  %-9s%s\n", (*command)->name, (*command)->summary);
    }
    printf("\nExample:\n"
           "  fogmath eval --density 0.02 --falloff 0.1 --height 2 --slope 0.1 --length inf\n\n"
           "Exit status:\n  0 done, 1 the fog under test is wrong, 2 bad input\n");
}

static void warn_of_unread_flags(const cli_command *command, const io_scene *scene) {
    io_error warning;
    if ((command->groups & SCENE_GROUP_FILE) != 0 && scene_hides_sun(scene, &warning)) {
        io_warn("%s", warning.text);
    }
    for (scene_key key = 0; key < SCENE_KEY_COUNT; key++) {
        if (scene->flagged[key] && (scene_words[key].group & command->groups) == 0) {
            io_warn("--%s has no effect on %s", scene_words[key].name, command->name);
        }
    }
    const bool by_end = scene->law == FOG_LAW_LINEAR || scene->law == FOG_LAW_SMOOTHSTEP;
    const scene_key unread = by_end ? SCENE_DENSITY : SCENE_END;
    if (scene->flagged[unread] && scene->given[by_end ? SCENE_END : SCENE_DENSITY]) {
        io_warn("--%s has no effect on the %s law", scene_words[unread].name,
                scene->typed[SCENE_LAW]);
    }
}

static cli_status run_command(const cli_command *command, int argc, char **argv, io_error *error) {
    cli_arguments arguments;
    cli_status status = CLI_DONE;
    if (!cli_parse(command, argc, argv, &arguments, error)) {
        status = CLI_BAD_INPUT;
    } else if (cli_has(&arguments, "help")) {
        cli_print_help(command);
    } else {
        status = command->run(&arguments, error);
        if (status != CLI_BAD_INPUT) {
            warn_of_unread_flags(command, &arguments.scene);
        }
    }
    cli_free(&arguments);
    return status;
}

static cli_status dispatch(int argc, char **argv, io_error *error) {
    if (argc < 2) {
        io_fail(error, "no command given; see fogmath --help");
        return CLI_BAD_INPUT;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_overview();
        return CLI_DONE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("fogmath " FOG_VERSION_STRING);
        return CLI_DONE;
    }
    for (const cli_command *const *command = commands; *command != NULL; command++) {
        if (strcmp(argv[1], (*command)->name) == 0) {
            return run_command(*command, argc - 1, argv + 1, error);
        }
    }
    io_fail(error, "unknown %s '%s'; see fogmath --help", argv[1][0] == '-' ? "flag" : "command",
            argv[1]);
    return CLI_BAD_INPUT;
}

int main(int argc, char **argv) {
    /* Passing a file size limit is then a write error, which is reported and cleaned up. */
    signal(SIGXFSZ, SIG_IGN);
    io_error error = {""};
    cli_status status = dispatch(argc, argv, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != CLI_BAD_INPUT) {
        io_fail(&error, "cannot write standard output: %s", strerror(errno));
        status = CLI_BAD_INPUT;
    }
    if (status != CLI_BAD_INPUT) {
        fputs(io_warnings(), stderr);
    }
    if (status != CLI_DONE && error.text[0] != '\0') {
        fprintf(stderr, "fogmath: %s\n", error.text);
    }
    return (int)status;
}
