// What both of three.js's renderers need.
import * as THREE from 'three';

import {GAINS, fogs} from './fog.js';

/** @type {(material: THREE.Material) => number[]} */
export function gainOf({blending, blendSrc, blendDst, premultipliedAlpha}) {
    const isCustom = blending === THREE.CustomBlending;
    if (blending === THREE.AdditiveBlending || blending === THREE.SubtractiveBlending ||
        (isCustom && blendDst === THREE.OneFactor)) {
        return GAINS.adds;
    }
    if (isCustom && blendSrc === THREE.OneFactor && blendDst === THREE.OneMinusSrcAlphaFactor) {
        return premultipliedAlpha ? GAINS.covers : GAINS.coversPremultiplied;
    }
    return blending === THREE.MultiplyBlending ? GAINS.multiplies : GAINS.covers;
}

/** Whether it is one that a renderer draws backgrounds with. @type {(material: THREE.Material) => boolean} */
export const isBackground = ({name}) => /^Background(Material|CubeMaterial|\.material)$/.test(name);

/** The textures that are standing in for a plain colour. @type {WeakSet<object>} */
export const standIns = new WeakSet();

/**
 * A plain colour is cleared to, not drawn, so no shader could fog it. While the scene is rendered,
 * a texture of that colour stands in. A transparent canvas stays as it is.
 * @param {THREE.Scene} scene
 * @param {() => void} prepare Runs before each render.
 * @returns {() => void} Undoes this.
 */
export function drawBackground(scene, prepare) {
    const texel = new Float32Array([0, 0, 0, 1]);
    const texture = new THREE.DataTexture(texel, 1, 1, THREE.RGBAFormat, THREE.FloatType);
    standIns.add(texture);
    const clearColor = new THREE.Color();
    const {onBeforeRender, onAfterRender} = scene;
    /** What to put back after each render; a mirror nests them. @type {object[]} */
    const saved = [];

    scene.onBeforeRender = function (renderer, ...rest) {
        onBeforeRender.call(this, renderer, ...rest);
        prepare();
        const {background, backgroundIntensity} = scene;
        const clears = renderer.autoClear && renderer.autoClearColor && renderer.getClearAlpha() === 1;
        const color = background ?? (clears ? renderer.getClearColor(clearColor) : null);
        const standsIn = color instanceof THREE.Color && !scene.backgroundNode && renderer.autoClear &&
            fogs.has(scene) && fogs.get(scene)?.settings.sky !== 'clear';
        saved.push(standsIn ? {background, backgroundIntensity} : {});
        if (standsIn) {
            if (texture.version === 0 || color.toArray().some((part, i) => Math.fround(part) !== texel[i])) {
                color.toArray(texel);
                texture.needsUpdate = true;
            }
            Object.assign(scene, {background: texture, backgroundIntensity: 1});
        }
    };
    scene.onAfterRender = function (...all) {
        Object.assign(scene, saved.pop());
        onAfterRender.apply(this, all);
    };
    return () => {
        Object.assign(scene, {onBeforeRender, onAfterRender});
        texture.dispose();
    };
}
