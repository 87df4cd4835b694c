#version 300 es
// A full-screen fog pass for WebGL 2 and OpenGL ES 3. The world's up axis is +y.
precision highp float;
precision highp sampler2D; // at the default, lowp, depth may be read with 8 bits

#include "fogmath.glsl"

uniform sampler2D uColor; // linear: a float texture, or SRGB8_ALPHA8, which decodes as it is read
uniform sampler2D uDepth; // the depth attachment; both are the size of the target
uniform int uViewDepth;   // 0, or 1 to 4 for the channel of uDepth that holds view depth instead
uniform mat4 uInverseView, uInverseProjection;

uniform float uDensity, uStart;
uniform vec3 uFogColor;        // sRGB, 0 to 1
uniform float uFalloff, uBase; // falloff 0 is uniform fog
uniform int uProfile;          // FOG_PROFILE_*
uniform int uSky;              // FOG_SKY_*
uniform bool uLinearOutput;    // false for the canvas; true for a float or an sRGB target

out vec4 fragColor;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 uv = gl_FragCoord.xy / vec2(textureSize(uDepth, 0));
    vec4 scene = texelFetch(uColor, pixel, 0);

    fog_camera camera =
        fog_camera(uInverseView, uInverseProjection, FOG_CLIP_OPENGL, FOG_ORIGIN_BOTTOM_LEFT);
    vec4 depth = texelFetch(uDepth, pixel, 0);
    fog_ray ray;
    if (uViewDepth == 0) {
        ray = fog_pass_ray(camera, uSky, uv.x, uv.y, depth.r);
    } else {
        ray = fog_pass_ray_at_view_depth(camera, uSky, uv.x, uv.y, depth[uViewDepth - 1]);
    }

    fog_layer layer = fog_layer(uDensity, uFalloff, uBase, uProfile);
    float transmittance =
        fog_layers_transmittance(layer, ray.origin.y, ray.direction.y, uStart, ray.ray_length);

    fog_segment segment = fog_segment_from_color(transmittance, fog_srgb_decode_rgb(uFogColor));
    vec3 color = fog_blend(FOG_SURFACE_OPAQUE, scene.rgb, 1.0, segment);
    fragColor = vec4(uLinearOutput ? color : fog_srgb_encode_rgb(color), scene.a);
}
