#version 300 es
// What Godot puts around a spatial shader, as far as the examples use it.
precision highp float;
precision highp sampler2D;

uniform mat4 INV_VIEW_MATRIX, INV_PROJECTION_MATRIX;
uniform vec2 VIEWPORT_SIZE;
uniform bool OUTPUT_IS_SRGB;
#define SCREEN_UV (gl_FragCoord.xy / VIEWPORT_SIZE)
#define CAMERA_POSITION_WORLD INV_VIEW_MATRIX[3].xyz
vec3 VERTEX, ALBEDO;
vec4 POSITION;
out vec4 result;

// body

void main() {
    fragment();
    // Compatibility's way out: its two shortcuts for sRGB, around the Linear tone mapper.
    vec3 lit = ALBEDO * (ALBEDO * (ALBEDO * 0.305306011 + 0.682171111) + 0.012522878);
    vec3 shown = max(1.055 * pow(lit, vec3(1.0 / 2.4)) - 0.055, 0.0);
    result = vec4(OUTPUT_IS_SRGB ? shown : ALBEDO, 1.0);
}
