#include "runners/c_harness.h"

#include "runners/words.h"

#include <stdlib.h>
#include <string.h>

size_t check_c_binding_of(const check_code *code, const char *name) {
    size_t i = 0;
    while (i < code->uniforms.count &&
           !(strcspn(code->uniforms.items[i], "= ") == strlen(name) &&
             strncmp(code->uniforms.items[i], name, strlen(name)) == 0)) {
        i++;
    }
    return i;
}

/* Has errors on the next line blamed on the flag. */
static void write_origin(FILE *out, const char *flag, const char *argument) {
    fprintf(out, "\n#line 1 \"%s '", flag);
    for (const char *c = argument; *c != '\0'; c++) {
        fprintf(out, "\\%03o", (unsigned char)*c);
    }
    fputs("'\"\n", out);
}

/* A list, or a word of three parts, fills any struct or class of as many floats. */
static void write_binding(FILE *out, const check_code *code, size_t index, bool declares) {
    char *const text = check_expression_of(code, index);
    check_token *const tokens = check_tokens_of(text);
    const check_span all = check_span_from(tokens);
    const check_span value = {check_span_find(all, "=") + 1, all.end};
    const int size = (int)strcspn(text, "=");
    const char *const rest = text + size + (text[size] == '=');
    const bool is_list = check_span_find(value, ",") < value.end;
    write_origin(out, "--uniform", code->uniforms.items[index]);
    if (declares) {
        fprintf(out, is_list ? "static fog_vec3 %.*s;" : "static __typeof__(", size, text);
        fprintf(out, is_list ? "\n" : "%s) %.*s;\n", rest, size, text);
    } else if (is_list) {
        fprintf(out, "%.*s = __extension__(__typeof__(%.*s)){%s};", size, text, size, text, rest);
    } else if (value.end == value.first + 1 && check_word_width(value.first) > 1) {
        fprintf(out, "(void)sizeof(char[sizeof(%.*s) >= sizeof(%s) ? 1 : -1]); ", size, text, rest);
        fprintf(out, "__builtin_memcpy((void *)&%.*s, &%s, sizeof(%s));", size, text, rest, rest);
    } else {
        fprintf(out, "%s;", text);
    }
    check_tokens_free(tokens);
    free(text);
}

void check_c_write_head(FILE *out, const check_code *code, const check_missing *undeclared) {
    fputs("#pragma GCC system_header\n#include <fogmath/types.h>\n#include <math.h>\n"
          "typedef struct fog_probe {\n"
          "    float density, falloff, base, start, ray_length, view_depth;\n"
          "    fog_vec3 eye, direction;\n"
          "    float end, planet_radius;\n"
          "} fog_probe;\n"
          "#define main fog_check_main\n"
          "static fog_rgb fog_check_color;\n",
          out);
    for (size_t i = 0; i < CHECK_WORD_COUNT; i++) {
        const check_word word = check_vocabulary[i];
        fprintf(out, "static %s " CHECK_PREFIX "%s", word.width == 3 ? "fog_vec3" : "float",
                word.name);
        fprintf(out, word.width % 2 == 0 ? "[%d];\n" : ";\n", word.width);
    }
    for (size_t i = 0; i < undeclared->count; i++) {
        const size_t binding = check_c_binding_of(code, undeclared->items[i].name);
        if (binding < code->uniforms.count) {
            write_binding(out, code, binding, true);
        }
    }
}

/* Every name here is a keyword or has the prefix, since the user's macros are in force. */
void check_c_write_entry(FILE *out, const check_code *code) {
    fputs("#ifdef __cplusplus\n#define fog_check_auto auto\n#define fog_check_extern extern \"C\"\n"
          "#else\n#define fog_check_auto __extension__ __auto_type\n#define fog_check_extern\n",
          out);
    /* This gives an inline function a body to link to. */
    fputs(code->call == NULL ? "extern __typeof__(transmittance) transmittance;\n#endif\n"
                             : "#endif\n",
          out);
    static const char entry[] = "fog_check_extern void fog_check_entry(const char *fog_check_ray, "
                                "float fog_check_shade, char *fog_check_out)";
    fprintf(out, "%s;\n%s {\n", entry, entry);
    for (size_t i = 0; i < CHECK_WORD_COUNT; i++) {
        const check_word word = check_vocabulary[i];
        fprintf(out, "__builtin_memcpy(&" CHECK_PREFIX "%s, fog_check_ray + %zu, %zu);\n",
                word.name, word.offset, (size_t)word.width * sizeof(float));
    }
    fputs("{ const fog_rgb fog_check_rgb = {fog_check_shade, fog_check_shade, fog_check_shade};\n"
          "fog_check_color = fog_check_rgb; }",
          out);
    for (size_t i = 0; i < code->uniforms.count; i++) {
        write_binding(out, code, i, false);
    }
    fputs("\n{ const fog_probe fog_check_probe = {fog_check_density, fog_check_falloff, "
          "fog_check_base, "
          "fog_check_start, fog_check_ray_length, fog_check_view_depth, fog_check_eye, "
          "fog_check_direction, fog_check_end, fog_check_planet_radius};",
          out);
    write_origin(out, code->call != NULL ? "--call" : "the call to",
                 code->call != NULL ? code->call : "float transmittance(fog_probe p)");
    char *const call = check_expression_of(code, code->uniforms.count);
    fprintf(out,
            "fog_check_auto fog_check_result = (%s);"
            " const __UINT64_TYPE__ fog_check_size = sizeof fog_check_result;"
            " typedef char the_result_must_be_one_number_or_floats_for_rgb["
            "__builtin_classify_type(fog_check_result) == 8 ? (sizeof fog_check_result <= 8) - "
            "(sizeof fog_check_result > 8) : sizeof fog_check_result >= 12 && sizeof "
            "fog_check_result <= 24 ? 1 : -1]"
            " __attribute__((unused));"
            " __builtin_memcpy(fog_check_out, &fog_check_size, 8);"
            " __builtin_memcpy(fog_check_out + 8, &fog_check_result, sizeof fog_check_result);"
            " (void)fog_check_probe; } }\n",
            call);
    free(call);
}
