// fogmath/babylon
import {StandardMaterial} from '@babylonjs/core/Materials/standardMaterial.js';
import {Vector3} from '@babylonjs/core/Maths/math.vector.js';
import {Mesh} from '@babylonjs/core/Meshes/mesh.js';

import {FogPlugin} from './babylon-plugin.js';
import {fogs, holdFog} from './fog.js';

/** @import {Camera, Material, PBRMaterial, Scene} from '@babylonjs/core' */
/** @typedef {import('./fog.js').Fog} Fog */
/** @typedef {import('./settings.js').Settings} Settings */

/**
 * A triangle that covers the view, half way to the far plane.
 * @type {(camera: Camera) => number[]}
 */
function cornersOf(camera) {
    const unproject = camera.getProjectionMatrix().clone().invert();
    const depth = camera.maxZ > camera.minZ ? (camera.minZ + camera.maxZ) / 2 : 1e4 * camera.minZ;
    return [[-2, -2], [6, -2], [-2, 6]].flatMap(([x, y]) => {
        const point = Vector3.TransformCoordinates(new Vector3(x, y, 0.5), unproject);
        if (unproject.m[11] !== 0) {
            point.scaleInPlace(depth / Math.abs(point.z));
        }
        return Vector3.TransformCoordinates(point, camera.getWorldMatrix()).asArray();
    });
}

/**
 * The clear colour is not drawn, so no shader could fog it. This draws it, behind all else, with a
 * mesh that the scene does not list. A transparent canvas and a background layer stay as they are.
 * @param {Scene} scene
 * @returns {() => void} Undoes this.
 */
function drawClearColor(scene) {
    const material = new StandardMaterial('fogmath sky', scene);
    Object.assign(material, {
        disableLighting: true, disableDepthWrite: true, backFaceCulling: false, allowShaderHotSwapping: false,
    });
    new FogPlugin(material, 'clear');
    const mesh = new Mesh('fogmath sky', scene);
    mesh.setVerticesData('position', new Float32Array(9), true).setIndices([0, 1, 2], null);
    mesh.material = material;
    scene.removeMesh(mesh);
    material.doNotSerialize = true;
    const readiness = {isReady: () => mesh.isReady(true)};
    scene.addIsReadyCheck(readiness);
    const observer = scene.onBeforeDrawPhaseObservable.add(() => {
        const isPlain = scene.autoClear && scene.clearColor.a === 1 &&
            !scene.layers?.some(layer => layer.isBackground);
        const camera = scene.activeCamera, first = scene.activeCameras?.[0] ?? camera;
        const overlays = camera?.viewport.width === 1 && camera.viewport.height === 1 && camera !== first;
        if (camera && isPlain && !overlays && fogs.get(scene)?.settings.sky !== 'clear') {
            mesh.updateVerticesData('position', cornersOf(camera));
            mesh.render(mesh.subMeshes[0], false);
        }
    });
    return () => {
        observer.remove();
        scene.removeIsReadyCheck(readiness);
        mesh.dispose(false, true);
    };
}

/** @type {(material: Material) => boolean} */
const hasPlugin = material => Boolean(material.pluginManager?.getPlugin('fogmath'));

/**
 * Gives new materials the plugin, and has all rebuild their shaders if the fog has changed in kind.
 * @param {Scene} scene
 * @returns {() => void}
 */
function materialUpdater(scene) {
    let built = '';
    return () => {
        const fog = fogs.get(scene);
        const wanted = `${fog?.template} ${fog?.settings.sky}`;
        for (const material of scene.materials) {
            // Standard and PBR materials, and those derived from them, are the ones with a detail map.
            const isNew = 'detailMap' in material && !hasPlugin(material);
            if (isNew) {
                new FogPlugin(/** @type {PBRMaterial} */ (material), 'clearCoat' in material ? 'pbr' : 'standard');
            }
            if (isNew || (wanted !== built && hasPlugin(material))) {
                material.markDirty(true);
                material.resetDrawCache();
            }
        }
        built = wanted;
    };
}

/**
 * Fogs a scene's Standard and PBR materials, and its sky. Leave the scene's own fogMode at none.
 *
 * @param {Scene} scene
 * @param {Settings} settings The keys of a scene file. An error names any that is wrong.
 * @returns {Fog}
 */
export function addFog(scene, settings) {
    if (scene.getEngine().isWebGPU) {
        throw new TypeError('fogmath: the Babylon adapter needs the WebGL 2 engine');
    }
    const update = materialUpdater(scene);
    return holdFog(scene, settings, () => {
        const undo = drawClearColor(scene);
        const observer = scene.onBeforeCameraRenderObservable.add(update);
        // The material of meshes that have none is made on first use, which would be too late.
        void scene.defaultMaterial;
        update();
        return () => {
            observer.remove();
            undo();
            update();
        };
    });
}
