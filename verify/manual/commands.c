/* Runs a page's sh blocks, one command at a time. A command must exit with 0, or with the N of a
 * closing comment "# exits N". */
#include "manual/page.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_COMMAND = 4096 };

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* What a reader has after `make demo`, with the examples' files at hand. */
static void lay_out_folder(void) {
    run_ok("mkdir -p docs build/demo && cp -R \"$ROOT/docs/examples\" docs && "
           "cp -R docs/examples/. \"$ROOT/include\" \"$FOGMATH_BUILD/demo/clear.exr\" . && "
           "cp clear.exr build/demo && ln -s \"$FOGMATH\" build/fogmath");
}

/* These would rebuild the project or change the system. verify/install covers them. */
static bool is_set_up(const char *command) {
    static const char *const programs[] = {"make", "sudo", "git", "cmake", "man", "cd"};
    const size_t length = strcspn(command, " ");
    for (size_t i = 0; i < sizeof programs / sizeof programs[0]; i++) {
        if (strlen(programs[i]) == length && starts_with(command, programs[i])) {
            return true;
        }
    }
    return false;
}

static bool targets_exist(char *command, io_error *error) {
    command[strcspn(command, "#&|;")] = '\0';
    bool after_make = false;
    for (char *word = strsep(&command, " "); word != NULL; word = strsep(&command, " ")) {
        const bool is_target = after_make && *word != '\0' && *word != '-' && !strchr(word, '=');
        if (is_target &&
            run_shell("cd \"$ROOT\" && grep -q '^%s:' Makefile mk/*.mk", word).status != 0) {
            return io_fail(error, "make has no target '%s'", word);
        }
        after_make = after_make || strcmp(word, "make") == 0;
    }
    return true;
}

static bool command_works(char *command, FILE *printed, io_error *error) {
    if (is_set_up(command)) {
        return targets_exist(command, error);
    }
    const char *comment = strstr(command, "# exits ");
    const long expected = comment != NULL ? strtol(comment + strlen("# exits "), NULL, 10) : 0;
    const run_result result = run_shell("%s", command);
    fprintf(printed, "%s\n%s\n", result.out, result.err);
    return result.status == expected || io_fail(error, "status %d, not %ld, from %s: %s",
                                                result.status, expected, command, result.err);
}

static bool block_works(page_block block, FILE *printed, io_error *error) {
    char command[LONGEST_COMMAND];
    size_t length = 0;
    for (size_t i = 0; i < block.count; i++) {
        length += (size_t)snprintf(command + length, sizeof command - length, "%s", block.lines[i]);
        cr_assert_lt(length, sizeof command);
        if (ends_with(command, "\\") && i + 1 < block.count) {
            length--;
        } else if (command_works(command, printed, error)) {
            length = 0;
        } else {
            return false;
        }
    }
    return true;
}

/* A shown line may stop early with " ...". */
static bool shows(const char *shown, const char *printed) {
    return ends_with(shown, "...") ? strncmp(shown, printed, strlen(shown) - 3) == 0
                                   : strcmp(shown, printed) == 0;
}

static bool output_matches(page_block block, const char *printed, io_error *error) {
    const page_text output = page_split(printed);
    size_t found = 0;
    for (size_t i = 0; i < output.count && found < block.count; i++) {
        found += shows(block.lines[found], output.lines[i]);
    }
    page_free(output);
    if (found < block.count) {
        cr_log_info("The commands printed:\n%s", printed);
        return io_fail(error, "the commands did not print: %s", block.lines[found]);
    }
    return true;
}

bool page_commands_work(page_text page, io_error *error) {
    if (!scratch_exists("build")) {
        lay_out_folder();
    }
    char *printed = NULL;
    size_t printed_size = 0;
    bool works = true;
    page_block block;
    for (size_t next = 0; works && page_next_block(page, &next, &block);) {
        if (strcmp(block.kind, "sh") == 0) {
            free(printed);
            FILE *stream = open_memstream(&printed, &printed_size);
            cr_assert_not_null(stream);
            works = block_works(block, stream, error);
            fclose(stream);
        } else if (strcmp(block.kind, "text output") == 0) {
            works = output_matches(block, printed != NULL ? printed : "", error);
        }
    }
    free(printed);
    return works;
}
