// fogmath/three
import {holdFog} from './fog.js';
import {drawBackground} from './three-shared.js';
import {hookWebGL} from './three-webgl.js';

/** @typedef {import('./fog.js').Fog} Fog */
/** @typedef {import('./settings.js').Settings} Settings */

/**
 * Fogs a scene and its sky, in place of three.js's own fog. It is asynchronous so that only a
 * WebGPURenderer loads the code for node materials.
 *
 * @param {import('three').WebGLRenderer | import('three/webgpu').WebGPURenderer} renderer
 * @param {import('three').Scene} scene
 * @param {Settings} settings The keys of a scene file. An error names any that is wrong.
 * @returns {Promise<Fog>}
 */
export async function addFog(renderer, scene, settings) {
    if (!scene?.isScene) {
        throw new TypeError('fogmath: addFog takes a renderer, a scene and settings');
    }
    if ('renderBufferDirect' in renderer) {
        hookWebGL(renderer);
        return holdFog(scene, settings, () => drawBackground(scene, () => {}));
    }
    const {hookNodes} = await import('./three-nodes.js');
    return holdFog(scene, settings, () => {
        const nodes = hookNodes(renderer, scene);
        const undo = drawBackground(scene, nodes.update);
        return () => {
            undo();
            nodes.remove();
        };
    });
}
