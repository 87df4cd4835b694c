#include "runners/glsl_harness.h"

#include "runners/glsl_rewrite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The words that --call and --uniform may use. Their order follows check_glsl_pack. */
static const struct {
    const char *name, *value;
} vocabulary[] = {
    {"density", "fog_check_in[0].x"},
    {"falloff", "fog_check_in[0].y"},
    {"base", "fog_check_in[0].z"},
    {"start", "fog_check_in[0].w"},
    {"eye", "fog_check_in[1].xyz"},
    {"end", "fog_check_in[1].w"},
    {"direction", "fog_check_in[2].xyz"},
    {"ray_length", "fog_check_in[2].w"},
    {"position", "fog_check_in[3].xyz"},
    {"view_depth", "fog_check_in[3].w"},
    {"height", "fog_check_in[4].x"},
    {"slope", "fog_check_in[4].y"},
    {"view_position", "vec3(fog_check_in[4].z, 0.0, -fog_check_in[3].w)"},
    {"color", "fog_check_color"},
};

static const char default_call[] = "transmittance(fog_probe(density, falloff, base, start, "
                                   "ray_length, view_depth, eye, direction, end))";

static float along(float origin, float direction, double length) {
    return direction == 0 ? origin : (float)(origin + direction * length);
}

void check_glsl_pack(check_glsl_texels texels, size_t index, const check_probe *probe) {
    const fog_vec3 eye = probe->eye, to = probe->direction;
    const double length = probe->ray_length, depth = probe->view_depth;
    const double aside = depth < length ? sqrt((length - depth) * (length + depth)) : 0;
    const float planes[CHECK_GLSL_PLANES][4] = {
        {(float)probe->density, (float)probe->falloff, (float)probe->base, (float)probe->start},
        {eye.x, eye.y, eye.z, (float)probe->end},
        {to.x, to.y, to.z, (float)length},
        {along(eye.x, to.x, length), along(eye.y, to.y, length), along(eye.z, to.z, length),
         (float)depth},
        {(float)probe->height, (float)probe->slope, (float)aside, 0}};
    for (size_t i = 0; i < CHECK_GLSL_PLANES; i++) {
        memcpy(texels[i][index], planes[i], sizeof planes[i]);
    }
}

static void write_expression(FILE *out, const char *text) {
    check_token before = {text, 0};
    for (check_token t = check_token_first(text); t.size > 0; t = check_token_next(t)) {
        const bool is_free =
            !check_token_is(before, ".") && !check_token_is(check_token_next(t), "(");
        check_token written = t;
        for (size_t i = 0; is_free && i < sizeof vocabulary / sizeof *vocabulary; i++) {
            if (check_token_is(t, vocabulary[i].name)) {
                written = (check_token){vocabulary[i].value, strlen(vocabulary[i].value)};
            }
        }
        fprintf(out, "%s%s%.*s", t.text > before.text + before.size ? " " : "",
                check_token_is(t, CHECK_GLSL_RENAMED) ? "fog_check_" : "", (int)written.size,
                written.text);
        before = t;
    }
}

/* Ends a line with the argument that it came from, for the sake of error messages. */
static void write_label(FILE *out, const char *flag, const char *argument) {
    fprintf(out, " // %s '%.*s'\n", flag, (int)strcspn(argument, "\r\n"), argument);
}

/* What a fragment shader on OpenGL lacks, so that the rest of a vertex, compute or Vulkan shader
 * still compiles. Each is written only if the source has one of its words. */
static const struct {
    const char *words, *text;
} stand_ins[] = {
    {"gl_Position gl_PointSize", "vec4 fog_check_position; float fog_check_size;\n"
                                 "#define gl_Position fog_check_position\n"
                                 "#define gl_PointSize fog_check_size\n"},
    {"gl_VertexID gl_InstanceID gl_VertexIndex gl_InstanceIndex",
     "#define gl_VertexID 0\n#define gl_InstanceID 0\n"
     "#define gl_VertexIndex 0\n#define gl_InstanceIndex 0\n"},
    {"local_size_x local_size_x_id",
     "#define gl_GlobalInvocationID uvec3(0)\n#define gl_LocalInvocationID uvec3(0)\n"
     "#define gl_WorkGroupID uvec3(0)\n#define gl_NumWorkGroups uvec3(1)\n"
     "#define gl_WorkGroupSize uvec3(1)\n#define gl_LocalInvocationIndex 0u\n"
     "#define shared\n#define barrier()\n#define memoryBarrierShared()\n"},
};

/* Vulkan declares textures and samplers apart, and joins them where it reads one. */
static void write_separate_samplers(FILE *out, const char *text) {
    static const char *const kinds[] = {"2D", "3D", "2DArray", "Cube"};
    bool has_one = false;
    for (check_token t = check_token_first(text); t.size > 0; t = check_token_next(t)) {
        has_one |= check_token_is(t, "texture2D texture3D texture2DArray textureCube") &&
                   check_token_is_name(check_token_next(t));
    }
    for (size_t i = 0; has_one && i < sizeof kinds / sizeof *kinds; i++) {
        fprintf(out, "#define texture%s sampler%s\n#define sampler%s(image, filter) image\n",
                kinds[i], kinds[i], kinds[i]);
    }
    fputs(has_one ? "#define sampler int\n" : "", out);
}

static void write_stand_ins(FILE *out, const char *text) {
    for (size_t i = 0; i < sizeof stand_ins / sizeof *stand_ins; i++) {
        if (check_token_find(check_token_first(text), stand_ins[i].words).size > 0) {
            fputs(stand_ins[i].text, out);
        }
    }
    write_separate_samplers(out, text);
}

static void write_prelude(FILE *out, const check_glsl_harness *harness) {
    fprintf(out, "#version %s\n", harness->version);
    if (strcmp(harness->version, harness->source->version) != 0) {
        fputs("#if defined GL_ES && defined GL_EXT_shader_implicit_conversions\n"
              "#extension GL_EXT_shader_implicit_conversions : enable\n#endif\n",
              out);
    }
    fprintf(out,
            "#ifdef GL_ES\nprecision %s float;\n#define FOG_CHECK_HIGHP highp\n"
            "#else\n#define FOG_CHECK_HIGHP\n#endif\n"
            "vec4 fog_check_gl_FragColor, fog_check_gl_FragData[8];\n"
            "struct fog_probe { float density, falloff, base, start, ray_length, view_depth;"
            " vec3 eye, direction; float end; };\n",
            harness->precision);
    write_stand_ins(out, harness->source->text);
    for (size_t i = 0; i < harness->code->definitions.count; i++) {
        const char *definition = harness->code->definitions.items[i];
        const size_t size = strcspn(definition, "=");
        fprintf(out, "#define %.*s %s", (int)size, definition,
                definition[size] == '=' ? definition + size + 1 : "1");
        write_label(out, "-D", definition);
    }
}

static void write_declarations(FILE *out, const check_glsl_harness *harness) {
    fputs("uniform FOG_CHECK_HIGHP sampler2D fog_check_probes;\n"
          "#if __VERSION__ < 130\n"
          "#define fog_check_out gl_FragColor\n#define fog_check_fetch texture2D\n"
          "#else\nout highp vec4 fog_check_out;\n#define fog_check_fetch texture\n#endif\n"
          "uniform FOG_CHECK_HIGHP float fog_check_shade, fog_check_steps;\n",
          out);
    for (size_t i = 0; harness->inputs != NULL && i < harness->inputs->count; i++) {
        fprintf(out, "uniform FOG_CHECK_HIGHP float fog_check_unbound_%zu;\n", i);
    }
}

/* Each input first gets a uniform of its own. The driver drops the ones that bindings overwrite, or
 * that the result does not depend on, so those that remain name what is unbound. */
static void write_unbound_values(FILE *out, const check_glsl_inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        const check_glsl_input *input = &inputs->items[i];
        const bool is_whole_number = strchr("iub", input->type[0]) != NULL;
        for (int j = 0; !input->has_default && (j == 0 || j < input->length); j++) {
            fputs(input->name, out);
            if (input->length > 0) {
                fprintf(out, "[%d]", j);
            }
            /* A matrix's constructor fills only the diagonal. */
            fprintf(out,
                    is_whole_number ? " = %s(ceil(fog_check_unbound_%zu));\n"
                                    : " = %s(0.0) + fog_check_unbound_%zu;\n",
                    input->type, i);
        }
    }
}

/* A uniform block often keeps a vector of three in a vec4. Returns the fourth part, if so. */
static const char *padding_for(const char *type, const char *value) {
    const check_token word = check_token_first(value);
    if (strcmp(type, "vec4") != 0 || check_token_next(word).size > 0) {
        return "";
    }
    return check_token_is(word, "eye position view_position") ? ", 1.0"
           : check_token_is(word, "direction")                ? ", 0.0"
                                                              : "";
}

static void write_bindings(FILE *out, const check_glsl_harness *harness) {
    for (size_t i = 0; i < harness->code->uniforms.count; i++) {
        const char *binding = harness->code->uniforms.items[i];
        const check_glsl_target *target = &harness->targets[i];
        if (target->place[0] != '\0') {
            fprintf(out, "%s = %s(", target->place, target->type);
            const char *value = strchr(binding, '=') + 1;
            write_expression(out, value);
            fprintf(out, "%s);", padding_for(target->type, value));
            write_label(out, "--uniform", binding);
        }
    }
}

static void write_main(FILE *out, const check_glsl_harness *harness) {
    fprintf(out,
            "void main() {\n"
            "FOG_CHECK_HIGHP vec4 fog_check_in[%d];\n"
            "FOG_CHECK_HIGHP vec2 fog_check_at = gl_FragCoord.xy;\n",
            CHECK_GLSL_PLANES);
    for (int i = 0; i < CHECK_GLSL_PLANES; i++) {
        fprintf(out,
                "fog_check_in[%d] = fog_check_fetch(fog_check_probes, "
                "(fog_check_at + vec2(0, %d)) / vec2(%d, %d));\n",
                i, i * CHECK_GLSL_HEIGHT, CHECK_GLSL_WIDTH, CHECK_GLSL_PLANES * CHECK_GLSL_HEIGHT);
    }
    fputs(harness->color_has_alpha
              ? "FOG_CHECK_HIGHP vec4 fog_check_color = vec4(vec3(fog_check_shade), 1.0);\n"
              : "FOG_CHECK_HIGHP vec3 fog_check_color = vec3(fog_check_shade);\n",
          out);
    if (harness->inputs != NULL) {
        write_unbound_values(out, harness->inputs);
        write_bindings(out, harness);
    }
    const char *call = harness->code->call;
    fputs("FOG_CHECK_HIGHP float fog_check_result = 0.0;\nfog_check_result = float((", out);
    write_expression(out, call != NULL ? call : default_call);
    fputs(harness->result_in_color ? ", fog_check_color));" : "));", out);
    write_label(out, call != NULL ? "--call" : "the call to",
                call != NULL ? call : "float transmittance(fog_probe p)");
    fputs("FOG_CHECK_HIGHP float fog_check_step = 0.0;\n"
          "while (fog_check_step < fog_check_steps) { fog_check_step += 1.0; }\n"
          "fog_check_out = vec4(fog_check_result, fog_check_step, 0.0, 1.0);\n}\n",
          out);
}

char *check_glsl_harness_write(const check_glsl_harness *harness, size_t *lines_before) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    write_prelude(out, harness);
    fflush(out);
    *lines_before = 0;
    for (size_t i = 0; i < size; i++) {
        *lines_before += text[i] == '\n';
    }
    const bool overrides = harness->code->precision != CHECK_PRECISION_AS_WRITTEN;
    check_glsl_rewrite(out, harness->source->text,
                       harness->inputs != NULL ? harness->inputs->variables : "",
                       overrides ? harness->precision : NULL);
    write_declarations(out, harness);
    write_main(out, harness);
    fclose(out);
    return text;
}
