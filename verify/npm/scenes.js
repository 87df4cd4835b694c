// Between them, these give every key a value that is not its default, and use every template.
export const MIST = {density: 0.05, falloff: 0.2, base: 1, color: '#99b3cc'};

const LIGHTS = [
    {position: [0, 3, -14], color: '#ffc080', intensity: 60, radius: 0.4},
    {position: [8, 9, -15], intensity: 200, radius: 0.2, direction: [0.2, -1, 0], angle: 35, inner_angle: 20},
];
// SwiftShader snaps vertices to a sixteenth of a pixel, which would show at the edge of a thick volume.
const VOLUMES = [
    {shape: 'box', position: [0, 4, -9], rotation: [25, 45, 20], size: [4, 3, 2], density: 0.06, albedo: 0, emission: [0.9, 0.3, 0.1]},
    {shape: 'ellipsoid', position: [7, 5, -12], size: [7, 5, 6], density: 0.3, soft_edge: 1.5, extinction: [1, 0.7, 0.4]},
    {shape: 'cone', transform: [2, 0, 0.5, 0, 0, 3, 0, 0, 0, 0.4, 2, 0, -5, 5, -8, 1], density: 0.3, edge_fade: 0.7, profile: 'capped', falloff: 0.3, base: -1},
    {shape: 'cylinder', position: [7, 5, -12], size: [2, 9, 2], density: -0.3, name: 'hole'},
    {shape: 'world', visible: false},
];

export const SCENES = {
    sun: {
        ...MIST, color: '#33404c', extinction: [0.6, 1, 1.7], albedo: 0.9, anisotropy: 0.6, start: 2, max_opacity: 0.9,
        sun: {direction: [0.4, 0.2, -1], color: '#ffe0b8', irradiance: 2},
    },
    layers: {
        color_linear: [0.5, 0.6, 0.7], law: 'smoothstep', start: 3, end: 400, shadows: false,
        sun: {direction: [-0.3, 0.5, -1]},
        layer: [
            {density: 0.2, falloff: 0.5, base: 2, profile: 'ramp', color: '#40c080'},
            {density: 0.03, falloff: 0.3, base: 3, profile: 'capped', albedo: [1, 0.5, 0.1], anisotropy: 0.4},
            {density: 0.01, falloff: 0.05, extinction: [0.3, 0.7, 1.6], emission: 0.05, phase: 'rayleigh'},
        ],
    },
    law: {law: 'exp2', density: 0.01, layer: [{density: 0.04, falloff: 0.1}], color: '#a0a0b0'},
    lights: {...MIST, color: '#203040', anisotropy: 0.3, lights: LIGHTS},
    volumes: {...MIST, density: 0.01, volumes: VOLUMES},
    both: {density: 0.02, color: '#203040', lights: LIGHTS.slice(0, 1), volumes: VOLUMES.slice(0, 2)},
    planet: {...MIST, falloff: 0.1, density: 0.01, planet_radius: 300, sun: {direction: [0, 0.3, -1]}},
};
