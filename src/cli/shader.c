/* fogmath shader: the library, or the part of it that one shader needs, in a shading language. */
#include "cli/cli.h"

#include "base/output.h"
#include "shadergen/shadergen.h"

#include <stdlib.h>

static const cli_flag flags[] = {
    {"language", "glsl|hlsl|wgsl|godot", "the shading language (required)", 0},
    {"function", "NAME", "write this function and what it calls; may be repeated", 0},
    {"output", "FILE", "where to write it (default standard output)", 'o'},
    {0},
};

static bool save(const cli_arguments *arguments, const char *text, io_error *error) {
    const char *const path = cli_value(arguments, "output");
    output_file file;
    if (!output_open(&file, path != NULL ? path : "-", error)) {
        return false;
    }
    fputs(text, file.stream);
    return output_commit(&file, error);
}

static cli_status run(const cli_arguments *arguments, io_error *error) {
    int32_t language = -1;
    if (!cli_choice(arguments, "language", &language, error) ||
        (language < 0 && !io_fail(error, "--language is required: %s", flags->value))) {
        return CLI_BAD_INPUT;
    }
    const char **const functions = calloc(arguments->use_count + 1, sizeof *functions);
    shadergen_request request = {cli_value(arguments, "language"), functions, 0, NULL, NULL};
    while ((functions[request.function_count] =
                cli_value_at(arguments, "function", request.function_count)) != NULL) {
        request.function_count++;
    }
    char *const text = shadergen_write(&request, error);
    const bool is_saved = text != NULL && save(arguments, text, error);
    free(text);
    free(functions);
    return is_saved ? CLI_DONE : CLI_BAD_INPUT;
}

const cli_command cli_shader_command = {
    .name = "shader",
    .summary = "fog as GLSL, HLSL, WGSL or Godot code",
    .usage = "fogmath shader --language LANGUAGE [--function NAME]... [-o FILE]",
    .example = "fogmath shader --language glsl --function fog_ray_transmittance",
    .flags = {flags},
    .run = run,
};
