// The page's fog as a scene file, as C and as a shader.
'use strict';

/** @type {(fog: PageFog) => string} */
function asSceneFile(fog) {
    const entries = Object.entries({version: 1, ...fog})
        .filter(([, value]) => value !== undefined && JSON.stringify(value) !== '[]');
    const line = (/** @type {unknown} */ value) => JSON.stringify(value).replace(/[:,]/g, '$& ');
    return `{\n${entries.map(([key, value]) => `  "${key}": ${line(value)}`).join(',\n')}\n}\n`;
}

/** @type {(value: number) => string} */
const literal = value => String(Number(value.toPrecision(7))).replace(/^-?\d+$/, '$&.0');

/** @type {(fog: PageFog) => string} */
function asC(fog) {
    const float = (/** @type {number} */ value) => `${literal(value)}f`;
    const floats = (/** @type {number[]} */ values) => values.map(float).join(', ');
    /** @type {(color: string, strength?: number) => string} */
    const rgb = (color, strength) => `{${floats(fogmath.linear(color, strength))}}`;
    const layers = [fog, ...fog.layer].map(each => `{${floats([each.density, each.falloff, 0])}, FOG_PROFILE_EXPONENTIAL}`);
    const phase = `FOG_PHASE_HENYEY_GREENSTEIN, ${float(fog.anisotropy ?? 0)}`;
    const materials = [`{{1, 1, 1}, {1, 1, 1}, {0, 0, 0}, ${phase}}`,
        ...fog.layer.map(each => `{{1, 1, 1}, {0, 0, 0}, ${rgb(each.color)}, ${phase}}`)];
    const lights = fog.lights.map(light => {
        const point = `{{${floats(light.position)}}, ${rgb(light.color, light.intensity)}, ${float(light.radius)}}`;
        const spot = /** @type {typeof light & {direction?: number[], angle: number, inner_angle: number}} */ (light);
        return spot.direction ? `
const fog_spot_light spot = {${point},
                             {${floats(spot.direction)}}, ${floats([spot.angle, spot.inner_angle].map(each => each * Math.PI / 180))}};
scene.spots = &spot;
scene.spot_count = 1;` : `
const fog_point_light lamp = ${point};
scene.lights = &lamp;
scene.light_count = 1;`;
    });
    const volumes = fog.volumes.map(volume => `
fog_volume volume;
fog_volume_defaults(&volume);
fog_volume_place(&volume, (fog_vec3){${floats(volume.position)}}, (fog_vec3){0, 0, 0});
volume.shape = FOG_SHAPE_ELLIPSOID;
volume.size = (fog_vec3){${floats(volume.size)}};
volume.material.density = ${float(volume.density)};
volume.material.albedo = (fog_rgb)${rgb(volume.albedo)};
volume.soft_edge = ${float(volume.soft_edge)};
scene.volumes = &volume;
scene.volume_count = 1;`);
    const body = [
        'fog_scene scene;\nfog_scene_defaults(&scene);',
        `const fog_layer layers[] = {\n    ${layers.join(',\n    ')}};`,
        `scene.layers = layers;\nscene.layer_count = ${layers.length};`,
        `scene.ambient = (fog_rgb)${rgb(fog.color)};\nscene.start = ${float(fog.start)};`,
        fog.layer.length > 0 && `const fog_layer_material materials[] = {\n    ${materials.join(',\n    ')}};\nscene.layer_materials = materials;`,
        fog.sun && `scene.sun = (fog_sun){{${floats(fog.sun.direction)}}, ${rgb(fog.sun.color, fog.sun.irradiance)}};`,
        fog.anisotropy && `scene.anisotropy = ${float(fog.anisotropy)};`,
        fog.planet_radius && `scene.planet_radius = ${float(fog.planet_radius)};`,
        ...lights, ...volumes,
        '\nreturn fog_blend(FOG_SURFACE_OPAQUE, surface, 1.0f, fog_scene_segment(&scene, ray));',
    ];
    return `#include <fogmath/fogmath.h>

/* A surface's linear colour through the fog. The ray runs from the camera to it. */
fog_rgb apply_fog(fog_rgb surface, fog_ray ray) {
${body.filter(Boolean).join('\n').replace(/^(?=.)/gm, '    ')}
}
`;
}

/**
 * The shader that draws the picture, with its uniform made a constant.
 * @type {(fog: PageFog, language: string) => string}
 */
function asShader(fog, language) {
    const {template, numbers} = fogmath.bake(fog), count = numbers.length / 4;
    const [row, opening, closing] = {
        hlsl: ['float4', `static const float4 fog_numbers[${count}] = {`, '};'],
        wgsl: ['vec4f', `const fog_numbers: array<vec4f, ${count}> = array<vec4f, ${count}>(`, ');'],
    }[language] ?? ['vec4', `const vec4 fog_numbers[${count}] = vec4[${count}](`, ');'];
    const rows = Array.from({length: count}, (_, i) =>
        `    ${row}(${[...numbers.subarray(4 * i, 4 * i + 4)].map(literal).join(', ')})`);
    return `// From fogmath, under the MIT licence. In linear light, with a unit direction:
//     fog = fog_baked_segment(eye, direction, ray_length), where the sky is at FOG_INFINITY
//     seen = fog.transmittance * surface + fog.in_scatter
// For code with only what this fog needs, give its scene file to \`fogmath shader --scene\`.

${fogmath.templateText(template, language).replace(/^.*uniform.* fog_numbers.*$/m, `${opening}\n${rows.join(',\n')}\n${closing}`)}`;
}

/** @type {(fog: PageFog, language: string) => string} */
const asCode = (fog, language) =>
    (language === 'c' ? asC(fog) : language === 'scene' ? asSceneFile(fog) : asShader(fog, language));
