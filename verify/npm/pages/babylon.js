// The stage in Babylon.js, as a user of the package would write it.
import {Bone} from '@babylonjs/core/Bones/bone.js';
import {Skeleton} from '@babylonjs/core/Bones/skeleton.js';
import {TargetCamera} from '@babylonjs/core/Cameras/targetCamera.js';
import {Engine} from '@babylonjs/core/Engines/engine.js';
import {HemisphericLight} from '@babylonjs/core/Lights/hemisphericLight.js';
import {PBRMaterial} from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import {StandardMaterial} from '@babylonjs/core/Materials/standardMaterial.js';
import {Color3} from '@babylonjs/core/Maths/math.color.js';
import {Matrix, Vector3} from '@babylonjs/core/Maths/math.vector.js';
import {CreateBox} from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import {CreatePlane} from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import {ImageProcessingPostProcess} from '@babylonjs/core/PostProcesses/imageProcessingPostProcess.js';
import {Scene} from '@babylonjs/core/scene.js';
import {addFog} from 'fogmath/babylon';

import * as stage from '../stage.js';

let engine, isPBR, scene, fog;

// The stage is right-handed. Babylon's usual, left-handed scene shows the same with Z negated.
const place = ([x, y, z]) => new Vector3(x, y, scene.useRightHandedSystem ? z : -z);

function materialOf(parts, isLit) {
    const color = new Color3(...parts);
    return Object.assign(new (isPBR ? PBRMaterial : StandardMaterial)('', scene), {backFaceCulling: false},
        isPBR ? {albedoColor: color.toLinearSpace(), unlit: !isLit, metallic: 0}
            : isLit ? {diffuseColor: color} : {emissiveColor: color, disableLighting: true});
}

function panel({at, size, color, kind}) {
    const mesh = CreatePlane('', {size}, scene), move = Matrix.Translation(...place(at).asArray());
    mesh.material = materialOf(color, kind === 'lit');
    mesh.alwaysSelectAsActiveMesh = true;
    if (kind === 'instanced') {
        mesh.thinInstanceAdd(move);
    } else if (kind === 'skinned') {
        mesh.skeleton = new Skeleton('', '', scene);
        new Bone('', mesh.skeleton, null, Matrix.Identity()).setPosition(place(at));
        mesh.setVerticesData('matricesIndices', new Float32Array(16));
        mesh.setVerticesData('matricesWeights', new Array(4).fill([1, 0, 0, 0]).flat());
    } else {
        mesh.position = place(at);
    }
    return mesh;
}

const VEILS = {alpha: Engine.ALPHA_COMBINE, premultiplied: Engine.ALPHA_PREMULTIPLIED, additive: Engine.ALPHA_ADD};

window.engine = {
    start(variant) {
        engine = new Engine(stage.newCanvas(), false, {useExactSrgbConversions: variant.endsWith('exact sRGB')});
        isPBR = variant.startsWith('PBR');
        return variant;
    },

    open({plain, ortho, veil, toneMapped, postProcess, leftHanded, sky = 'color'}) {
        scene = Object.assign(new Scene(engine), {useRightHandedSystem: !leftHanded});
        scene.clearColor.set(...sky === 'none' || sky === 'box' ? [0, 0, 0] : stage.SKY, sky === 'none' ? 0 : 1);
        scene.imageProcessingConfiguration.toneMappingEnabled = Boolean(toneMapped);
        const half = stage.ORTHO_HEIGHT / 2, wide = half * stage.WIDTH / stage.HEIGHT;
        Object.assign(new TargetCamera('', place(stage.EYE), scene), {
            fov: stage.FOVY * Math.PI / 180, minZ: stage.NEAR, maxZ: stage.FAR, mode: ortho ? 1 : 0,
            orthoLeft: -wide, orthoRight: wide, orthoBottom: -half, orthoTop: half,
        }).setTarget(place(stage.TARGET));
        if (postProcess) {
            new ImageProcessingPostProcess('', 1, scene.activeCamera, undefined, engine, false, Engine.TEXTURETYPE_HALF_FLOAT);
        }
        new HemisphericLight('', Vector3.Up(), scene);
        stage.PANELS.forEach(each => panel(plain ? {...each, kind: 'plain'} : each));
        panel({at: [0, 0, 0], size: stage.FLOOR_SIZE, color: stage.FLOOR}).rotation.x = Math.PI / 2;
        if (veil) {
            Object.assign(panel(stage.VEIL).material, {alpha: stage.VEIL.alpha, alphaMode: VEILS[veil]});
        }
        if (sky === 'box') {
            Object.assign(CreateBox('', {size: 300}, scene), {infiniteDistance: true, material: materialOf(stage.SKY)});
        }
    },

    addFog(settings) {
        fog = addFog(scene, settings);
    },
    renew: () => scene.meshes.forEach(each => Object.assign(each, {material: each.material.clone('')})),
    set: changes => fog.set(changes),
    remove: () => fog.remove(),

    ownFog({fogMode, fogColor, ...numbers}) {
        Object.assign(scene, {fogMode: Scene[fogMode], fogColor: Color3.FromHexString(fogColor), ...numbers});
    },

    async frame() {
        await scene.whenReadyAsync();
        engine.beginFrame();
        scene.render();
        engine.endFrame();
        return stage.codesOf(engine.getRenderingCanvas());
    },
};
