#version 450
// A full-screen fog pass for Vulkan: clip y points down, and depth is reversed, with an infinite
// far plane at 0. The output is linear, for a float or an _SRGB attachment.
//
//     glslangValidator -V -Iinclude/fogmath/shaders vulkan-pass.frag -o vulkan-pass.frag.spv
#extension GL_GOOGLE_include_directive : require

#include "fogmath.glsl"

// Both are the size of the target. Colour is linear: a float or an _SRGB format.
layout(set = 0, binding = 0) uniform sampler2D sceneColor;
layout(set = 0, binding = 1) uniform sampler2D sceneDepth;

// 176 bytes, with no padding: a C struct of the same fields matches it.
layout(set = 0, binding = 2, std140) uniform Settings {
    mat4 inverseView;
    mat4 inverseProjection;
    vec3 fogColor; // sRGB, 0 to 1
    float density;
    vec3 up; // the height axis, of unit length
    float start;
    float falloff; // 0 is uniform fog
    float base;
    int profile; // FOG_PROFILE_*
    int sky;     // FOG_SKY_*
} settings;

layout(location = 0) out vec4 outColor;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 uv = gl_FragCoord.xy / vec2(textureSize(sceneDepth, 0));
    vec4 scene = texelFetch(sceneColor, pixel, 0);

    // If you flip y with a negative viewport height, and not in the projection, the clip
    // convention is FOG_CLIP_DIRECT3D.
    fog_camera camera = fog_camera(settings.inverseView, settings.inverseProjection,
                                   FOG_CLIP_VULKAN, FOG_ORIGIN_TOP_LEFT);
    float stored = texelFetch(sceneDepth, pixel, 0).r;
    fog_ray ray = fog_pass_ray(camera, settings.sky, uv.x, uv.y, stored);

    fog_layer layer =
        fog_layer(settings.density, settings.falloff, settings.base, settings.profile);
    float transmittance =
        fog_layers_transmittance(layer, dot(ray.origin, settings.up),
                                 dot(ray.direction, settings.up), settings.start, ray.ray_length);

    fog_segment segment =
        fog_segment_from_color(transmittance, fog_srgb_decode_rgb(settings.fogColor));
    outColor = vec4(fog_blend(FOG_SURFACE_OPAQUE, scene.rgb, 1.0, segment), scene.a);
}
