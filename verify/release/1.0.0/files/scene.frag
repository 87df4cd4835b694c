#version 300 es
precision highp float;

layout(std140) uniform Camera {
    mat4 uViewProjection;
    vec3 uEye;
};
uniform float uDensity;
uniform vec3 uFogColor;

in vec3 vPosition, vLit;
out vec4 fragColor;

vec3 applyFog(vec3 color, vec3 position) {
    return mix(uFogColor, color, exp(-uDensity * distance(position, uEye)));
}

void main() {
    fragColor = vec4(applyFog(vLit, vPosition), 1.0);
}
