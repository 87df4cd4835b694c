#version 300 es
precision highp float; // the default
#include "missing.glsl"
#define SCALE \
    2.0
layout(std140) uniform Fog { float falloff; vec3 color[2]; } fog;
uniform float density = 0.1, other; /* two
    lines */
in float depth;
layout(location = 0) out vec4 result;
float twice = SCALE * density;
void main() { result = vec4(exp(-twice * depth * fog.falloff)); }
