// The shaders of the page: a ray-cast ring of pillars, fogged by the shipped fogmath.glsl.
'use strict';

const SCENE_VERTEX = `#version 300 es
out vec2 screen;

void main() {
    screen = 4.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    gl_Position = vec4(screen, 0.0, 1.0);
}`;

const SCENE_FRAGMENT = `#version 300 es
precision highp float;
${FOGMATH_GLSL}
const int PLANAR = 0, RADIAL = 1, PER_FRAGMENT = 2, EXACT = 3;
const int PICTURE = 0, DIFFERENCE = 1, ERROR_SIZE = 2;
const float PILLARS = 18.0, RING_RADIUS = 14.0, TURN = 6.2831853;
const vec3 PILLAR_SIZE = vec3(1.4, 8.0, 1.4);

uniform int method, view;
uniform float density, start, falloff, height, heading, aspect;
uniform vec3 color;

in vec2 screen;
out vec4 pixel;

// A 75 degree lens. A camera above the pillars' waist looks down at it.
fog_ray cameraRay() {
    vec3 level = vec3(sin(heading), 0.0, -cos(heading));
    vec3 forward = normalize(RING_RADIUS * level + vec3(0.0, min(3.0 - height, 0.0), 0.0));
    vec3 right = vec3(-level.z, 0.0, level.x);
    vec2 tangent = screen * vec2(aspect, 1.0) * tan(radians(37.5));
    vec3 direction = normalize(forward + tangent.x * right + tangent.y * cross(right, forward));
    return fog_ray(vec3(0.0, height, 0.0), direction, 1.0, dot(direction, forward));
}

// The linear colour of the first surface on the ray, and how far away it is.
vec4 trace(fog_ray ray) {
    vec3 sky = mix(vec3(0.42, 0.56, 0.8), vec3(0.1, 0.22, 0.6), ray.direction.y);
    vec4 hit = vec4(sky, FOG_INFINITY);
    if (ray.direction.y < 0.0) {
        float reach = -height / ray.direction.y;
        vec2 wave = sin(ray.direction.xz * reach * TURN / 4.0);
        float check = clamp(wave.x * wave.y * 60.0 / reach, -1.0, 1.0) * exp(-reach / 40.0);
        hit = vec4(vec3(0.05, 0.07, 0.04) * (1.0 + 0.4 * check), reach);
    }
    // From the ring's centre, a ray can meet only the pillar that is nearest in bearing.
    float bearing = round(atan(ray.direction.z, ray.direction.x) * PILLARS / TURN) * TURN / PILLARS;
    vec3 center = vec3(RING_RADIUS * cos(bearing), 0.5 * PILLAR_SIZE.y, RING_RADIUS * sin(bearing));
    fog_ray toPillar = fog_ray(ray.origin - center, ray.direction, hit.w, 0.0);
    fog_chord chord = fog_shape_chord(FOG_SHAPE_CYLINDER, PILLAR_SIZE, toPillar);
    if (chord.chord_length > 0.0) {
        vec3 local = toPillar.origin + chord.enter * ray.direction;
        bool isTop = local.y > 0.499 * PILLAR_SIZE.y;
        float light = isTop ? 1.0 : 0.3 - 0.6 * dot(normalize(local.xz), normalize(center.xz));
        hit = vec4(light * vec3(0.24, 0.08, 0.04), chord.enter);
    }
    return hit;
}

float transmittance(int way, fog_ray ray, float reach) {
    fog_layer layer = fog_layer(density, falloff, 0.0, FOG_PROFILE_EXPONENTIAL);
    if (way == EXACT) {
        return fog_layers_transmittance(layer, height, ray.direction.y, start, reach);
    }
    float endHeight = height + ray.direction.y * reach;
    fog_fade fade = fog_fade_exp(way == PER_FRAGMENT ? fog_extinction(layer, endHeight) : density);
    fade.start = start;
    return fog_fade_transmittance(fade, way == PLANAR ? reach * ray.view_depth : reach);
}

void main() {
    fog_ray ray = cameraRay();
    vec4 hit = trace(ray);
    float passed = transmittance(method, ray, hit.w);
    if (view == PICTURE) {
        fog_segment segment = fog_segment_from_color(passed, fog_srgb_decode_rgb(color));
        vec3 seen = fog_blend(FOG_SURFACE_OPAQUE, hit.rgb, 1.0, segment);
        pixel = vec4(fog_srgb_encode_rgb(seen), 1.0);
        return;
    }
    float error = passed - transmittance(EXACT, ray, hit.w);
    vec3 hue = error > 0.0 ? vec3(0.835, 0.369, 0.0) : vec3(0.0, 0.447, 0.698);
    vec3 shown = mix(vec3(0.941), hue, min(abs(error) / 0.5, 1.0));
    pixel = vec4(view == DIFFERENCE ? shown : vec3(abs(error)), 1.0);
}`;
