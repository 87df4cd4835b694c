#version 300 es
// What Godot puts around a fog shader. Each pixel is a cell, whose built-ins come from a texture.
precision highp float;

uniform highp sampler2D cells;
uniform vec3 OBJECT_POSITION, SIZE;
#define WORLD_POSITION texelFetch(cells, ivec2(0, gl_FragCoord.y), 0).xyz
#define UVW texelFetch(cells, ivec2(1, gl_FragCoord.y), 0).xyz
#define SDF texelFetch(cells, ivec2(1, gl_FragCoord.y), 0).w
float DENSITY;
vec3 ALBEDO, EMISSION = vec3(0.0);
out vec4 result;

// body

void main() {
    fog();
    result = vec4((gl_FragCoord.x < 1.0 ? ALBEDO : EMISSION) * clamp(DENSITY, 0.0, 1.0), DENSITY);
}
