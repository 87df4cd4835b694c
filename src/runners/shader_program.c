#include "runners/shader_program.h"

#include "runners/missing.h"

#include <stdlib.h>
#include <string.h>

static const char *choose_precision(const check_shader *shader) {
    for (size_t i = 0;
         shader->code->precision == CHECK_PRECISION_AS_WRITTEN && i < shader->outline.count; i++) {
        const check_declaration *const item = &shader->outline.items[i];
        if (item->kind == CHECK_KIND_SETTING && check_token_is(item->name, "float")) {
            return check_token_is(item->name - 1, "highp") ? "highp" : "mediump";
        }
    }
    return shader->code->precision == CHECK_PRECISION_MEDIUMP ? "mediump" : "highp";
}

static void print_notes(const check_shader *shader) {
    const check_code *const code = shader->code;
    if (shader->source.passed_over[0] != '\0') {
        fprintf(stderr, "fogmath: note: passed over: %s\n", shader->source.passed_over + 2);
    }
    for (size_t i = 0; i < code->uniforms.count; i++) {
        if (!shader->bindings[i].is_read) {
            fprintf(stderr, "fogmath: note: the call does not read --uniform %s\n",
                    code->uniforms.items[i]);
        }
    }
}

/* `logs` has one for each width of `color` that was tried. */
static void explain_failure(const check_shader *shader, char *const texts[2], char *const logs[2],
                            io_error *error) {
    const bool differ = logs[1] != NULL && strcmp(logs[0], logs[1]) != 0;
    for (int32_t i = 0; i <= differ; i++) {
        if (differ) {
            fprintf(stderr, "With `color` as a %s:\n", shader->dialect->vectors[3 + i]);
        }
        check_source_print_log(&shader->source, texts[i], logs[i]);
    }
    const bool is_glsl = shader->code->language == CHECK_LANGUAGE_GLSL;
    io_fail(error, "%s did not compile%s%s", shader->code->path, is_glsl ? " as #version " : "",
            is_glsl ? shader->source.version : "");
    check_missing missing = {.count = 0};
    check_missing_from_log(&missing, logs[0]);
    if (missing.count > 0) {
        io_fail(error, "%s; these need --uniform or --prelude", error->text);
        check_missing_explain(&missing, shader->code, error);
    } else if (shader->source.passed_over[0] != '\0') {
        io_fail(error, "%s; -I may find what was passed over, or --prelude declare it",
                error->text);
    }
}

/* `color` may have three parts or four, and the result may need one wrapping or another. */
static bool build_any_form(check_program *program, io_error *error) {
    const check_shader *const shader = &program->shader;
    check_harness *const harness = &program->harness;
    char *texts[4] = {NULL}, *logs[4] = {NULL};
    bool is_built = false, is_at_fault = true;
    for (int32_t form = 0; form < 4 && !is_built && is_at_fault; form++) {
        harness->color_width = 3 + form % 2;
        harness->result = form / 2;
        if ((program->takes_color || form % 2 == 0) &&
            shader->dialect->results[form / 2][0] != NULL) {
            texts[form] = check_harness_write(harness, shader);
            is_built = shader->dialect->device->build(texts[form], &logs[form], error);
            is_at_fault = logs[form] != NULL;
        }
    }
    if (is_at_fault) {
        explain_failure(shader, texts, logs, error);
    }
    for (int32_t form = 0; form < 4; form++) {
        free(texts[form]);
        free(logs[form]);
    }
    return is_built;
}

bool check_program_build(check_program *program, const check_code *code, const char *folder,
                         io_error *error) {
    check_shader *const shader = &program->shader;
    if (!check_shader_load(shader, code, error)) {
        return false;
    }
    print_notes(shader);
    const check_source *const source = &shader->source;
    const bool is_asked_for = code->precision == CHECK_PRECISION_MEDIUMP;
    program->harness.precision = choose_precision(shader);
    program->takes_color = check_shader_mentions(shader, CHECK_PREFIX "color");
    program->is_mediump = check_text_mentions(source->version, "es 100") &&
                          code->precision != CHECK_PRECISION_HIGHP &&
                          (is_asked_for || check_source_mentions(source, "mediump lowp"));
    const check_device_needs needs = {source->version, program->is_mediump, is_asked_for, folder};
    return shader->dialect->device->open(needs, error) && build_any_form(program, error) &&
           (program->harness.unbound_count <= CHECK_MAX_UNBOUND ||
            io_fail(error, "the call reads more than %d unbound inputs", CHECK_MAX_UNBOUND));
}
