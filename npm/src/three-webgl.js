// WebGLRenderer: each material's program is built with fog while a fogged scene draws it. The
// material itself stays the user's, so it may be shared, cloned, or given an onBeforeCompile.
import {Matrix4} from 'three';

import {fogs, shaderText} from './fog.js';
import {gainOf, isBackground, standIns} from './three-shared.js';

/** @import {Material, WebGLProgramParametersWithUniforms, WebGLRenderer} from 'three' */

/** Their values are set before each draw. */
const uniforms = {
    fog_numbers: {value: /** @type {Float32Array} */ (new Float32Array())},
    fog_camera_world: {value: new Matrix4()},
    fog_is_parallel: {value: 0},
    fog_gain: {value: [1, 0, 0]},
};

const DECLARATIONS = `
varying vec3 fog_view_position;
uniform mat4 fog_camera_world;
uniform float fog_is_parallel;
uniform vec3 fog_gain;
`;

/**
 * A surface that is not tone mapped stays so, but the fog over it must match the fog beside it.
 * @type {(isSky: boolean, isToneMapped: boolean) => string}
 */
const blending = (isSky, isToneMapped) => `{
    fog_segment fog = fog_toward(fog_camera_world[3].xyz, mat3(fog_camera_world) * fog_view_position,
        -fog_is_parallel * normalize(fog_camera_world[2].xyz), ${isSky});
    #if defined(TONE_MAPPING) && ${Number(!isToneMapped)}
    fog.in_scatter = (1.0 - fog.transmittance) * toneMapping(fog_own_color(fog));
    #endif
    gl_FragColor.rgb = fog_over(gl_FragColor, fog, fog_gain);
}
${isToneMapped ? '#include <tonemapping_fragment>' : ''}
`;

/**
 * @param {WebGLProgramParametersWithUniforms} shader
 * @param {number} template
 * @param {boolean} isSky
 * @param {boolean} isToneMapped
 */
function addToShader(shader, template, isSky, isToneMapped) {
    const [vertexAnchor, position] = isSky
        ? [/(?=\}\s*$)/, '(inverse(projectionMatrix) * gl_Position).xyz']
        : [/#include <fog_vertex>/, 'mvPosition.xyz'];
    const anchor = /#include <tonemapping_fragment>|(?=#include <(colorspace|fog)_fragment>)/;
    if (vertexAnchor.test(shader.vertexShader) && anchor.test(shader.fragmentShader)) {
        Object.assign(shader.uniforms, uniforms);
        shader.vertexShader = 'varying vec3 fog_view_position;\n' +
            shader.vertexShader.replace(vertexAnchor, `fog_view_position = ${position};\n`);
        shader.fragmentShader = shaderText(template, 'glsl') + DECLARATIONS + shader.fragmentShader
            .replace(anchor, found => blending(isSky, isToneMapped).replace(found ? '' : /#include.*/, ''))
            .replace('#include <fog_fragment>', '');
    }
}

/** @type {WeakSet<WebGLRenderer>} */
const hooked = new WeakSet();

/**
 * The hook does nothing for a scene without fog, so it is never taken out.
 * @param {WebGLRenderer} renderer
 */
export function hookWebGL(renderer) {
    if (hooked.has(renderer)) {
        return;
    }
    hooked.add(renderer);
    /** The fog that each material was last drawn with. @type {WeakMap<Material, string>} */
    const variants = new WeakMap();
    const draw = renderer.renderBufferDirect;

    renderer.renderBufferDirect = function (camera, scene, geometry, material, object, group) {
        const fog = scene ? fogs.get(scene) : undefined;
        const isSky = fog !== undefined && isBackground(material);
        const isFogged = fog && (isSky ? fog.settings.sky !== 'clear' : 'fog' in material && material.fog);
        const {onBeforeCompile, customProgramCacheKey, toneMapped} = material;
        const isToneMapped = toneMapped && !(isSky && standIns.has(scene.background ?? {}));
        const variant = isFogged ? `fogmath ${fog.template} ${isSky} ${isToneMapped}` : '';
        if (variant !== (variants.get(material) ?? '')) {
            variants.set(material, variant);
            material.needsUpdate = true;
            // three.js keeps one set of uniforms for all of a material's programs.
            const kept = /** @type {{uniforms?: object}} */ (renderer.properties.get(material));
            Object.assign(kept.uniforms ?? {}, uniforms);
        }
        if (isFogged) {
            uniforms.fog_numbers.value = fog.numbers;
            uniforms.fog_camera_world.value = camera.matrixWorld;
            uniforms.fog_is_parallel.value = camera.projectionMatrix.elements[15];
            uniforms.fog_gain.value = gainOf(material);
            material.toneMapped = true;
            material.onBeforeCompile = (shader, ...rest) => {
                onBeforeCompile.call(material, shader, ...rest);
                addToShader(shader, fog.template, isSky, isToneMapped);
            };
            // The usual key is the text of the user's own onBeforeCompile.
            material.customProgramCacheKey = () =>
                customProgramCacheKey.call(Object.create(material, {onBeforeCompile: {value: onBeforeCompile}})) + variant;
        }
        try {
            draw.call(this, camera, scene, geometry, material, object, group);
        } finally {
            if (isFogged) {
                Object.assign(material, {onBeforeCompile, customProgramCacheKey, toneMapped});
            }
        }
    };
}
