/* What the generator makes of small pieces of C. */
#include "shadergen/shadergen.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static io_error error;

/* The piece must declare fog_baked_segment, whatever that is. */
static void expect_in(const char *const language, const char *const piece, const char *const known,
                      const char *const wanted) {
    const shadergen_request request = {language, .source = piece, .known = known};
    char *const text = shadergen_write(&request, &error);
    const char *const found = text ? text : error.text;
    cr_expect(strstr(found, wanted), "no '%s' in:\n%s", wanted, found);
    free(text);
}

Test(shadergen, names_what_it_cannot_translate) {
    expect_in("wgsl", "float fog_baked_segment(float x) {\n    while (x) {}\n}", "",
              ":2: expected a name, or a statement that a shader can hold, found 'while'");
    expect_in("hlsl", "float fog_baked_segment(float x) { return fog_erf(x); }", "",
              "fog_erf has no shader form");
    expect_in("glsl", "float fog_baked_segment(float x) { return DBL_EPSILON; }", "",
              "DBL_EPSILON has no shader form");
    expect_in("glsl", "float fog_baked_segment(float *x) { return 0.0; }", "",
              "cannot write through a pointer");
    expect_in("glsl", "int fog_baked_segment(int x) { switch (x) { case 0: x = 1; } return x; }",
              "", "to end in a return");
}

Test(shadergen, writes_loops_tables_and_locals_that_change) {
    static const char piece[] = "enum { FOG_IMPL_TWO = 2 };\n"
                                "static const double fog_impl_t[FOG_IMPL_TWO] = {1, 0x1p-1};\n"
                                "double fog_baked_segment(const double x) {\n"
                                "    double half = 1e100;\n"
                                "    for (size_t i = 0; i < FOG_IMPL_TWO; i++) {\n"
                                "        const double y = (double)x * (double)i;\n"
                                "        half -= fog_impl_t[i] * y;\n"
                                "    }\n"
                                "    return half;\n"
                                "}\n";
    expect_in("glsl", piece, "", "const float fog_impl_t[2] = float[2](1.0, 5.00000000e-01);");
    expect_in("hlsl", piece, "", "static const float fog_impl_t[2] = {1.0, 5.00000000e-01};");
    expect_in("wgsl", piece, "",
              "    var half_: f32 = 1e38;\n"
              "    for (var i: i32 = 0; i < 2; i++) {\n"
              "        let y = x * f32(i);\n"
              "        half_ -= fog_impl_t[i] * y;\n");
    expect_in("godot", piece, "", "for (int _i = 0; _i < 2; _i++) {");
}

Test(shadergen, drops_a_choice_that_is_never_made_with_all_that_only_it_needs) {
    static const char piece[] = "float fog_baked_segment(const fog_law law, const float x) {\n"
                                "    const float square = x * x;\n"
                                "    switch (law) {\n"
                                "    case FOG_LAW_EXP2: return square;\n"
                                "    case FOG_LAW_EXP: case FOG_LAW_LINEAR: return x;\n"
                                "    default: return 0.0f;\n"
                                "    }\n"
                                "}\n";
    expect_in("glsl", piece, "!FOG_LAW_EXP2 !FOG_LAW_LINEAR",
              "float x) {\n    if (law == FOG_LAW_EXP) {\n        return x;\n    }\n"
              "    return 0.0;\n}");
}

Test(shadergen, chooses_between_structs_with_a_statement) {
    expect_in("wgsl",
              "fog_ray fog_baked_segment(bool c, fog_ray a, fog_ray b) { return c ? a : b; }", "",
              "    if c {\n        return a;\n    }\n    return b;\n");
}
