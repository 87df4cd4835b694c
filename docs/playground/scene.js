// The shaders of the page: a ray-cast ring of pillars, fogged by `fogmath shader`'s own text.
'use strict';

const SCENE_VERTEX = `#version 300 es
out vec2 screen;

void main() {
    screen = 4.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    gl_Position = vec4(screen, 0.0, 1.0);
}`;

/** @type {(template: number) => string} */
const sceneFragment = template => `#version 300 es
precision highp float;
${fogmath.templateText(template, 'glsl')}
const int PLANAR = 0, RADIAL = 1, PER_FRAGMENT = 2, EXACT = 3;
const int PICTURE = 0, DIFFERENCE = 1, ERROR_SIZE = 2;
const float PILLARS = 18.0, RING_RADIUS = 14.0, TURN = 6.2831853;
const float PILLAR_RADIUS = 0.7, PILLAR_HEIGHT = 8.0;

uniform int method, view;
uniform float density, start, falloff, height, heading, aspect;
uniform float curvature; // of the ground: 1 / radius

in vec2 screen;
out vec4 pixel;

// The direction through a 75 degree lens, and its cosine with the lens's axis. A camera above the
// pillars' waist looks down at it.
vec4 cameraRay() {
    vec3 level = vec3(sin(heading), 0.0, -cos(heading));
    vec3 forward = normalize(RING_RADIUS * level + vec3(0.0, min(3.0 - height, 0.0), 0.0));
    vec3 right = vec3(-level.z, 0.0, level.x);
    vec2 tangent = screen * vec2(aspect, 1.0) * tan(radians(37.5));
    vec3 direction = normalize(forward + tangent.x * right + tangent.y * cross(right, forward));
    return vec4(direction, dot(direction, forward));
}

// The linear colour of the first surface on the ray, and how far away it is.
vec4 trace(vec3 direction) {
    vec4 hit = vec4(mix(vec3(0.42, 0.56, 0.8), vec3(0.1, 0.22, 0.6), max(direction.y, 0.0)), FOG_INFINITY);
    float fall = -direction.y * (1.0 + curvature * height), clearance = height * (2.0 + curvature * height);
    if (fall > 0.0 && fall * fall >= curvature * clearance) {
        float reach = clearance / (fall + sqrt(fall * fall - curvature * clearance));
        vec2 wave = sin(direction.xz * reach * TURN / 4.0);
        float check = clamp(wave.x * wave.y * 60.0 / reach, -1.0, 1.0) * exp(-reach / 40.0);
        hit = vec4(vec3(0.05, 0.07, 0.04) * (1.0 + 0.4 * check), reach);
    }
    // From the ring's centre, a ray can meet only the pillar that is nearest in bearing.
    float bearing = atan(direction.z, direction.x);
    float turn = bearing - round(bearing * PILLARS / TURN) * TURN / PILLARS;
    float miss = RING_RADIUS * sin(turn);
    if (abs(miss) < PILLAR_RADIUS) {
        float halfChord = sqrt(PILLAR_RADIUS * PILLAR_RADIUS - miss * miss);
        vec2 chord = (RING_RADIUS * cos(turn) + vec2(-halfChord, halfChord)) / length(direction.xz);
        bool isTop = height + chord.x * direction.y > PILLAR_HEIGHT;
        float enter = isTop ? (PILLAR_HEIGHT - height) / min(direction.y, -1e-9) : chord.x;
        if (enter >= chord.x && enter < min(chord.y, hit.w)) {
            float light = isTop ? 1.0 : 0.3 + 0.6 * halfChord / PILLAR_RADIUS;
            hit = vec4(light * vec3(0.24, 0.08, 0.04), enter);
        }
    }
    return hit;
}

// The three usual shortcuts.
float shortcut(vec4 ray, float reach) {
    float span = max((method == PLANAR ? reach * ray.w : reach) - start, 0.0);
    float endHeight = method == PER_FRAGMENT ? max(height + ray.y * reach, 0.0) : 0.0;
    return falloff * endHeight > 60.0 ? 1.0 : exp(-density * exp(-falloff * endHeight) * span);
}

void main() {
    vec4 ray = cameraRay();
    vec4 hit = trace(ray.xyz);
    fog_segment fog = fog_baked_segment(vec3(0.0, height, 0.0), ray.xyz, hit.w);
    float error = 0.0;
    if (method != EXACT) {
        float passed = shortcut(ray, hit.w);
        error = passed - fog.transmittance.g;
        fog = fog_segment(vec3(passed), (1.0 - passed) * fog_numbers[1].rgb);
    }
    if (view == PICTURE) {
        pixel = vec4(fog_srgb_encode_rgb(fog.transmittance * hit.rgb + fog.in_scatter), 1.0);
    } else if (view == DIFFERENCE) {
        vec3 hue = error > 0.0 ? vec3(0.835, 0.369, 0.0) : vec3(0.0, 0.447, 0.698);
        pixel = vec4(mix(vec3(0.941), hue, min(abs(error) / 0.5, 1.0)), 1.0);
    } else {
        // The error's size in two bytes, and whether this is the sky.
        int size = int(round(65535.0 * abs(error)));
        pixel = vec4(vec2(size >> 8, size & 255) / 255.0, hit.w == FOG_INFINITY, 1.0);
    }
}`;
