/* Looking up the values of a subcommand's own flags. */
#include "cli/cli.h"

#include "base/number.h"

#include <string.h>

static const cli_use *last_use(const cli_arguments *arguments, const char *name) {
    for (size_t i = arguments->use_count; i-- > 0;) {
        if (strcmp(arguments->uses[i].flag.name, name) == 0) {
            return &arguments->uses[i];
        }
    }
    return NULL;
}

bool cli_has(const cli_arguments *arguments, const char *name) {
    return last_use(arguments, name) != NULL;
}

const char *cli_value(const cli_arguments *arguments, const char *name) {
    const cli_use *use = last_use(arguments, name);
    return use != NULL ? use->value : NULL;
}

const char *cli_value_at(const cli_arguments *arguments, const char *name, size_t index) {
    for (size_t i = 0; i < arguments->use_count; i++) {
        if (strcmp(arguments->uses[i].flag.name, name) == 0 && index-- == 0) {
            return arguments->uses[i].value;
        }
    }
    return NULL;
}

bool cli_number(const cli_arguments *arguments, const char *name, double least, double most,
                double *value, io_error *error) {
    const char *text = cli_value(arguments, name);
    if (text == NULL) {
        return true;
    }
    if (!number_parse_fraction(text, value, error)) {
        return io_fail(error, "--%s: %s", name, error->text);
    }
    return (*value >= least && *value <= most) ||
           io_fail(error, "--%s: '%s' must be from %g to %g", name, text, least, most);
}

bool cli_integer(const cli_arguments *arguments, const char *name, int64_t least, int64_t most,
                 int64_t *value, io_error *error) {
    const char *text = cli_value(arguments, name);
    return text == NULL || number_parse_integer(text, least, most, value, error) ||
           io_fail(error, "--%s: %s", name, error->text);
}

bool cli_choice(const cli_arguments *arguments, const char *name, int32_t *value, io_error *error) {
    const cli_use *use = last_use(arguments, name);
    return use == NULL || number_parse_choice(use->value, use->flag.value, value, error) ||
           io_fail(error, "--%s: %s", name, error->text);
}
