// WebGPURenderer, on either back end: the fog is the scene's fogNode.
import * as TSL from 'three/tsl';
import {CodeNode, Vector3} from 'three/webgpu';

import {fogs, shaderText} from './fog.js';
import {gainOf, isBackground} from './three-shared.js';

/** @import {Node, NodeBuilder, Scene, WebGPURenderer} from 'three/webgpu' */

/** The template's text, reading its numbers from a buffer that three.js declares and names. */
class FogCode extends CodeNode {
    /** @param {string} text @param {Node} numbers */
    constructor(text, numbers) {
        super();
        this.text = text.replace(/^.*uniform.* fog_numbers.*$/m, '');
        this.numbers = numbers;
    }

    /** @param {NodeBuilder} builder @param {string} [output] */
    generate(builder, output) {
        this.code = this.text.replaceAll('fog_numbers', String(this.numbers.build(builder, 'property')));
        return super.generate(builder, output);
    }
}

const ENTRIES = {
    glsl: `vec4 fog_node(vec4 surface, vec3 eye, vec3 offset, vec3 axis, float sky, vec3 gain) {
        return vec4(fog_over(surface, fog_toward(eye, offset, axis, sky > 0.5), gain), surface.a);
    }`,
    wgsl: `fn fog_node(surface: vec4f, eye: vec3f, offset: vec3f, axis: vec3f, sky: f32, gain: vec3f) -> vec4f {
        return vec4f(fog_over(surface, fog_toward(eye, offset, axis, sky > 0.5), gain), surface.a);
    }`,
};

/** @type {(template: number, numbers: Float32Array) => Node} */
function fogNode(template, numbers) {
    const rows = TSL.buffer(numbers, 'vec4', numbers.length / 4).setGroup(TSL.renderGroup);
    const gain = TSL.uniform(new Vector3()).onObjectUpdate(({material}, self) =>
        (material ? self.value.fromArray(gainOf(material)) : self.value));
    return TSL.Fn(builder => {
        const language = 'isWebGPUBackend' in builder.renderer.backend ? 'wgsl' : 'glsl';
        const text = new FogCode(shaderText(template, language), rows);
        const call = (language === 'wgsl' ? TSL.wgslFn : TSL.glslFn)(ENTRIES[language], [text]);
        const isSky = builder.material !== null && isBackground(builder.material);
        const clip = TSL.vec4(TSL.viewportUV.mul(TSL.vec2(2, -2)).add(TSL.vec2(-1, 1)), 0.5, 1);
        const view = isSky ? TSL.cameraProjectionMatrixInverse.mul(clip).xyz : TSL.positionView;
        const toWorld = (/** @type {Node<'vec3'>} */ v) => TSL.cameraWorldMatrix.mul(TSL.vec4(v, 0)).xyz;
        const isParallel = TSL.cameraProjectionMatrix.mul(TSL.vec4(0, 0, 0, 1)).w;
        return call({
            surface: TSL.output,
            eye: TSL.cameraPosition,
            offset: toWorld(view),
            axis: toWorld(TSL.vec3(0, 0, -1)).normalize().mul(isParallel),
            sky: TSL.float(Number(isSky)),
            gain,
        });
    })();
}

/** @type {WeakSet<WebGPURenderer>} */
const hooked = new WeakSet();

/**
 * The renderer's own material for backgrounds takes fog while the scene has ours.
 * @param {WebGPURenderer} renderer
 */
function hookBackground(renderer) {
    hooked.add(renderer);
    const draw = renderer.renderObject;
    renderer.renderObject = function (object, scene, camera, geometry, material, ...rest) {
        const fog = fogs.get(scene);
        const isFogged = fog !== undefined && fog.settings.sky !== 'clear';
        if (isBackground(material) && 'fog' in material && material.fog !== isFogged) {
            Object.assign(material, {fog: isFogged, needsUpdate: true});
        }
        draw.call(this, object, scene, camera, geometry, material, ...rest);
    };
}

/**
 * @param {WebGPURenderer} renderer
 * @param {Scene} scene
 * @returns {{update: () => void, remove: () => void}}
 */
export function hookNodes(renderer, scene) {
    if (!hooked.has(renderer)) {
        hookBackground(renderer);
    }
    const before = scene.fogNode;
    /** @type {{numbers: Float32Array, node: Node}[]} */
    const byTemplate = [];
    return {
        update() {
            const fog = fogs.get(scene);
            if (fog) {
                if (!byTemplate[fog.template]) {
                    const numbers = fog.numbers.slice();
                    byTemplate[fog.template] = {numbers, node: fogNode(fog.template, numbers)};
                }
                byTemplate[fog.template].numbers.set(fog.numbers);
                scene.fogNode = byTemplate[fog.template].node;
            }
        },
        remove() {
            scene.fogNode = before;
        },
    };
}
