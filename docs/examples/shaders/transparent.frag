#version 300 es
// Fog in a material, for surfaces that a post pass cannot see because they write no depth. Draw
// them after the pass, into a float or an sRGB target, so that the hardware blends in linear light:
//
//     FOG_SURFACE_ALPHA           SRC_ALPHA, ONE_MINUS_SRC_ALPHA
//     FOG_SURFACE_PREMULTIPLIED   ONE, ONE_MINUS_SRC_ALPHA
//     FOG_SURFACE_ADDITIVE        ONE, ONE
precision highp float;

#include "fogmath.glsl"

uniform int uSurface; // FOG_SURFACE_*
uniform vec3 uEye;    // in the world, whose up axis is +y

uniform float uDensity, uStart;
uniform vec3 uFogColor;        // sRGB, 0 to 1
uniform float uFalloff, uBase; // falloff 0 is uniform fog

in vec3 vWorldPosition; // interpolate the position, never the distance
in vec4 vColor;         // the shaded surface, in linear light

out vec4 fragColor;

void main() {
    vec3 offset = vWorldPosition - uEye;
    float ray_length = length(offset);
    float slope = ray_length > 0.0 ? offset.y / ray_length : 0.0;

    // With a constant profile, the compiler drops the code of the other two.
    fog_layer layer = fog_layer(uDensity, uFalloff, uBase, FOG_PROFILE_EXPONENTIAL);
    float transmittance = fog_layers_transmittance(layer, uEye.y, slope, uStart, ray_length);

    fog_segment segment = fog_segment_from_color(transmittance, fog_srgb_decode_rgb(uFogColor));
    fragColor = vec4(fog_blend(uSurface, vColor.rgb, vColor.a, segment), vColor.a);
}
