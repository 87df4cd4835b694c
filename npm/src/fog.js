// What the adapters share: the fog that a user holds, and the shader text around its template.
import {bake, templateText} from './bake.js';

/** @import {Settings} from './settings.js' */

/**
 * @typedef {object} Fog
 * @property {(changes: Settings) => void} set Replaces the keys that are given, and drops those
 *     given as undefined. It is cheap enough for every frame. If it throws, nothing has changed.
 * @property {() => void} remove Takes the fog out of its scene.
 */

/** The fog of each scene, as `bake` gives it. @type {WeakMap<object, ReturnType<typeof bake>>} */
export const fogs = new WeakMap();

/** @type {WeakMap<object, Fog>} */
const handles = new WeakMap();

/**
 * Gives a scene this fog, in place of any that it had.
 * @param {object} scene
 * @param {Settings} settings
 * @param {() => () => void} install Hooks the scene, and returns how to undo that.
 * @returns {Fog}
 */
export function holdFog(scene, settings, install) {
    let baked = bake(settings);
    handles.get(scene)?.remove();
    fogs.set(scene, baked);
    const uninstall = install();
    /** @type {Fog} */
    const fog = {
        set(changes) {
            baked = bake({...baked.settings, ...changes});
            if (handles.get(scene) === fog) {
                fogs.set(scene, baked);
            }
        },
        remove() {
            if (handles.get(scene) === fog) {
                handles.delete(scene);
                fogs.delete(scene);
                uninstall();
            }
        },
    };
    handles.set(scene, fog);
    return fog;
}

/**
 * What a fragment gains of the fog's light, by how it is blended:
 * (x + y * alpha) * in_scatter + z * opacity. What is behind it has its own fog already.
 */
export const GAINS = {
    covers: [1, 0, 0],
    coversPremultiplied: [0, 1, 0],
    adds: [0, 0, 0],
    multiplies: [0, 0, 1],
};

// `offset` runs from the eye to the fragment. `axis` is the direction of an orthographic view, and
// 0 for a perspective one.
const GLUE = {
    glsl: `
fog_segment fog_toward(vec3 eye, vec3 offset, vec3 axis, bool is_sky) {
    bool is_parallel = dot(axis, axis) > 0.5;
    float reach = is_parallel ? dot(offset, axis) : length(offset);
    return fog_baked_segment(is_parallel ? eye + (offset - reach * axis) : eye,
        is_parallel ? axis : offset / max(reach, 1e-18), is_sky ? 1e19 : max(reach, 0.0));
}

vec3 fog_over(vec4 surface, fog_segment fog, vec3 gain) {
    return fog.transmittance * surface.rgb + (gain.x + gain.y * surface.a) * fog.in_scatter +
        gain.z * (1.0 - fog.transmittance);
}

vec3 fog_own_color(fog_segment fog) {
    return fog.in_scatter / max(1.0 - fog.transmittance, 1e-4);
}
`,
    wgsl: `
fn fog_toward(eye: vec3f, offset: vec3f, axis: vec3f, is_sky: bool) -> fog_segment {
    let is_parallel = dot(axis, axis) > 0.5;
    let reach = select(length(offset), dot(offset, axis), is_parallel);
    return fog_baked_segment(select(eye, eye + (offset - reach * axis), is_parallel),
        select(offset / max(reach, 1e-18), axis, is_parallel), select(max(reach, 0.0), 1e19, is_sky));
}

fn fog_over(surface: vec4f, fog: fog_segment, gain: vec3f) -> vec3f {
    return fog.transmittance * surface.rgb + (gain.x + gain.y * surface.a) * fog.in_scatter +
        gain.z * (1.0 - fog.transmittance);
}
`,
};

/**
 * Comments are dropped, since engines' preprocessors read them.
 * @type {(template: number, language: 'glsl' | 'wgsl') => string}
 */
export const shaderText = (template, language) =>
    templateText(template, language).replace(/\/\*[^]*?\*\/|\/\/.*/g, '') + GLUE[language];
