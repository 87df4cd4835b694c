/* fogmath shader: the library, some of its functions, or one scene, in a shading language. */
#include "cli/cli.h"

#include "base/json.h"
#include "base/output.h"
#include "scene/world.h"
#include "shadergen/bake.h"
#include "shadergen/shadergen.h"

#include <stdlib.h>

enum {
    BAKED_GROUPS = SCENE_GROUP_FOG | SCENE_GROUP_LOOK | SCENE_GROUP_PLACE | SCENE_GROUP_PLANET |
                   SCENE_GROUP_FILE
};

static const cli_flag flags[] = {
    {"language", "glsl|hlsl|wgsl|godot", "the shading language (required)", 0},
    {"function", "NAME", "write this function and what it calls; may be repeated", 0},
    {"uniforms", NULL, "make the scene's numbers a uniform array, for fog that moves", 0},
    {"tolerance", "N", "how rough a step of a march may be, from 1e-4 to 0.1 (default 1/255)", 0},
    {"json", NULL, "write one JSON object: the source, and the scene's numbers by name", 0},
    {"output", "FILE", "where to write it (default standard output)", 'o'},
    {0},
};

static bool has_scene(const io_scene *scene) {
    bool is_flagged = false;
    for (scene_key key = 0; key < SCENE_KEY_COUNT; key++) {
        is_flagged |= scene->flagged[key] && (scene_words[key].group & BAKED_GROUPS) != 0;
    }
    return scene->path != NULL || is_flagged;
}

/* These belong to the pass around fog_baked_segment, which is handed a length and blends nothing.
 */
static bool has_only_fog(const io_scene *scene, io_error *error) {
    const scene_key keys[] = {SCENE_DISTANCE, SCENE_SKY, SCENE_BLEND};
    const int32_t values[] = {scene->distance, scene->sky, scene->blend};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const scene_word *const word = &scene_words[keys[i]];
        if (values[i] != 0) {
            return io_fail(error,
                           "\"%s\": \"%s\" cannot be baked, since it is the caller's to do; pass "
                           "--%s %s to bake the rest",
                           word->name, scene->typed[keys[i]], word->name, word->fallback);
        }
    }
    return !scene->given[SCENE_COLOR_IMAGE] ||
           io_fail(error, "\"color_image\" cannot be baked, since it belongs to a frame's pixels");
}

static bool bake(const cli_arguments *arguments, bake_result *baked, io_error *error) {
    if (!has_scene(&arguments->scene)) {
        return (!cli_has(arguments, "uniforms") && !cli_has(arguments, "tolerance")) ||
               io_fail(error, "--uniforms and --tolerance need a scene to bake: give --scene FILE");
    }
    scene_world world;
    bake_request request = {&world.scene, .tolerance = 1.0 / 255,
                            .as_uniforms = cli_has(arguments, "uniforms")};
    bool is_baked = scene_world_open(&world, &arguments->scene, error) &&
                    has_only_fog(&arguments->scene, error) &&
                    cli_number(arguments, "tolerance", 1e-4, 0.1, &request.tolerance, error);
    if (is_baked) {
        request.fade = world.fade;
        is_baked = bake_scene(&request, baked, error);
    }
    scene_world_close(&world);
    return is_baked;
}

static char *generate(const cli_arguments *arguments, const bake_result *baked, io_error *error) {
    const char **const names = calloc(arguments->use_count + 1, sizeof *names);
    size_t count = 0;
    while (names != NULL && (names[count] = cli_value_at(arguments, "function", count)) != NULL) {
        count++;
    }
    const shadergen_request request = {cli_value(arguments, "language"), names, count,
                                       baked->source, baked->known};
    char *const text = shadergen_write(&request, error);
    free(names);
    return text;
}

static bool save(const cli_arguments *arguments, const char *text, const bake_result *baked,
                 io_error *error) {
    const char *const path = cli_value(arguments, "output");
    output_file file;
    if (!output_open(&file, path != NULL ? path : "-", error)) {
        return false;
    }
    if (cli_has(arguments, "json")) {
        json_t *const object = json_pack("{s:s, s:O*, s:O*}", "source", text, "numbers",
                                         baked->numbers, "fields", baked->fields);
        json_dumpf(object, file.stream, JSON_REAL_PRECISION(9));
        json_decref(object);
        text = "\n";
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
    bake_result baked = {0};
    char *const text = bake(arguments, &baked, error) ? generate(arguments, &baked, error) : NULL;
    const bool is_saved = text != NULL && save(arguments, text, &baked, error);
    free(text);
    bake_free(&baked);
    return is_saved ? CLI_DONE : CLI_BAD_INPUT;
}

const cli_command cli_shader_command = {
    .name = "shader",
    .summary = "functions or a whole scene, as GLSL, HLSL, WGSL or Godot code",
    .usage =
        "fogmath shader --language LANGUAGE [--function NAME]... [-o FILE]\n"
        "fogmath shader --language LANGUAGE --scene FILE|FOG [--uniforms] [--function NAME]...",
    .example = "fogmath shader --language glsl --function fog_lite_transmittance",
    .flags = {flags},
    .groups = BAKED_GROUPS,
    .run = run,
};
