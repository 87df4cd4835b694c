/* What a subcommand declares about itself, and the parsed command line that it is given. */
#ifndef FOGMATH_CLI_CLI_H
#define FOGMATH_CLI_CLI_H

#include "base/error.h"
#include "scene/scene.h"

typedef enum {
    CLI_DONE = 0,
    CLI_FOG_IS_WRONG = 1, /* past the tolerance, or the code under test gave NaN, crashed or hung */
    CLI_BAD_INPUT = 2
} cli_status;

/* A flag of a subcommand's own. A table of them ends with {0}. */
typedef struct {
    const char *name;  /* without dashes */
    const char *value; /* what to type, such as "FILE" or "first|second"; NULL for a switch */
    const char *help;
    char letter; /* its short form, or 0 */
} cli_flag;

/* One use of a flag. A switch has the value "". */
typedef struct {
    cli_flag flag;
    const char *value;
} cli_use;

typedef struct {
    io_scene scene;        /* --scene, then the shared flags on top of it */
    const char **operands; /* the words that are not flags, in order */
    size_t operand_count;
    cli_use *uses;
    size_t use_count;
    char *const *words; /* the whole command line, from the subcommand's name on */
    size_t word_count;
} cli_arguments;

enum { CLI_MOST_TABLES = 6 };

typedef struct {
    const char *name;
    const char *summary; /* one line, in lower case */
    const char *usage;   /* whole lines that start with "fogmath", with \n between them */
    const char *example; /* the same */
    const cli_flag *flags[CLI_MOST_TABLES]; /* several tables, so that commands can share one */
    uint32_t groups;                        /* the SCENE_GROUP_ values that it reads */
    size_t most_operands;
    /* Whatever it leaves in `error` is printed as one line, unless it returns CLI_DONE. */
    cli_status (*run)(const cli_arguments *arguments, io_error *error);
} cli_command;

/* --scene and --help, which every subcommand takes. */
extern const cli_flag cli_common_flags[];

/* `argv[0]` is the subcommand's name. Call cli_free whether or not it succeeds. */
bool cli_parse(const cli_command *command, int argc, char **argv, cli_arguments *arguments,
               io_error *error);
void cli_free(cli_arguments *arguments);

void cli_print_help(const cli_command *command);

bool cli_has(const cli_arguments *arguments, const char *name);

/* The flag's last value, or NULL if it was not given. */
const char *cli_value(const cli_arguments *arguments, const char *name);

/* The values of a repeated flag in order, and NULL after the last. */
const char *cli_value_at(const cli_arguments *arguments, const char *name, size_t index);

/* These leave `*value` at its default when the flag was not given. A choice is the position in the
 * flag's own "first|second". A number may be a fraction, such as 1/255. */
bool cli_number(const cli_arguments *arguments, const char *name, double least, double most,
                double *value, io_error *error);
bool cli_integer(const cli_arguments *arguments, const char *name, int64_t least, int64_t most,
                 int64_t *value, io_error *error);
bool cli_choice(const cli_arguments *arguments, const char *name, int32_t *value, io_error *error);

#endif
