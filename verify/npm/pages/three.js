// The stage in three.js, as a user of the package would write it.
import {addFog} from 'fogmath/three';
import * as THREE from 'three';
import * as TSL from 'three/tsl';
import {WebGPURenderer} from 'three/webgpu';

import * as stage from '../stage.js';

const colorOf = parts => new THREE.Color().setRGB(...parts, THREE.SRGBColorSpace);
let renderer, scene, camera, fog;

function panel({at, size, color, kind}, options) {
    const geometry = new THREE.PlaneGeometry(size, size);
    const Material = kind === 'lit' ? THREE.MeshStandardMaterial : THREE.MeshBasicMaterial;
    const material = new Material({color: colorOf(color), ...options});
    if (kind === 'lit') {
        material.onBeforeCompile = shader => {
            shader.fragmentShader = shader.fragmentShader.replace('vec4( diffuse,', 'vec4( diffuse.bgr,');
        };
    }
    if (kind === 'instanced') {
        const mesh = new THREE.InstancedMesh(geometry, material, 1);
        mesh.setMatrixAt(0, new THREE.Matrix4().makeTranslation(...at));
        return mesh;
    }
    if (kind === 'skinned') {
        geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Array(16).fill(0), 4));
        geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(new Array(4).fill([1, 0, 0, 0]).flat(), 4));
        const mesh = new THREE.SkinnedMesh(geometry, material), bone = new THREE.Bone();
        mesh.add(bone).bind(new THREE.Skeleton([bone]));
        bone.position.set(...at);
        return Object.assign(mesh, {frustumCulled: false});
    }
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(...at);
    return mesh;
}

const VEILS = {
    alpha: {},
    premultiplied: {premultipliedAlpha: true},
    additive: {blending: THREE.AdditiveBlending},
};

function cubeOf(color) {
    const face = new OffscreenCanvas(4, 4), context = face.getContext('2d');
    context.fillStyle = color.getStyle();
    context.fillRect(0, 0, 4, 4);
    return Object.assign(new THREE.CubeTexture(new Array(6).fill(face)), {colorSpace: THREE.SRGBColorSpace, needsUpdate: true});
}

window.engine = {
    async start(variant) {
        const options = {canvas: stage.newCanvas(), alpha: true, forceWebGL: variant === 'nodes on WebGL'};
        renderer = variant === 'WebGLRenderer' ? new THREE.WebGLRenderer(options) : await new WebGPURenderer(options).init();
        return renderer.backend?.isWebGPUBackend ? 'nodes on WebGPU' : renderer.backend ? 'nodes on WebGL' : 'WebGLRenderer';
    },

    open({plain, ortho, veil, toneMapped, sky = 'color'}) {
        const aspect = stage.WIDTH / stage.HEIGHT, half = stage.ORTHO_HEIGHT / 2;
        camera = ortho
            ? new THREE.OrthographicCamera(-aspect * half, aspect * half, half, -half, stage.NEAR, stage.FAR)
            : new THREE.PerspectiveCamera(stage.FOVY, aspect, stage.NEAR, stage.FAR);
        camera.position.set(...stage.EYE);
        camera.lookAt(...stage.TARGET);
        renderer.toneMapping = toneMapped ? THREE.ReinhardToneMapping : THREE.NoToneMapping;
        renderer.setClearColor(sky === 'clear color' ? colorOf(stage.SKY) : 0, sky === 'none' ? 0 : 1);
        scene = new THREE.Scene();
        scene.background = {color: colorOf(stage.SKY), box: cubeOf(colorOf(stage.SKY))}[sky] ?? null;
        scene.add(new THREE.AmbientLight(0xffffff, 2), ...stage.PANELS.map(each => panel(plain ? {...each, kind: 'plain'} : each)));
        scene.add(panel({at: [0, 0, 0], size: stage.FLOOR_SIZE, color: stage.FLOOR}).rotateX(-Math.PI / 2).rotateZ(Math.PI / 2));
        if (!plain) {
            // These hide behind a panel. Their shaders have only to build.
            const dot = new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(), new THREE.Vector3(0, 0.1, 0)]);
            scene.add(new THREE.Group().add(new THREE.Sprite(), new THREE.Points(dot), new THREE.Line(dot)).translateX(28).translateY(12).translateZ(-65));
        }
        if (veil) {
            scene.add(panel(stage.VEIL, {transparent: true, opacity: stage.VEIL.alpha, ...VEILS[veil]}));
        }
    },

    async addFog(settings) {
        fog = await addFog(renderer, scene, settings);
    },
    renew: () => scene.traverse(each => each.material && Object.assign(each, {material: each.material.clone()})),
    set: changes => fog.set(changes),
    remove: () => fog.remove(),

    ownFog({type, color, density, near, far, height}) {
        const factor = TSL[type]?.(...type === 'rangeFogFactor' ? [near, far] : [density, height]);
        scene.fogNode = factor && TSL.fog(TSL.color(color), factor);
        scene.fog = factor ? null : type === 'Fog' ? new THREE.Fog(color, near, far) : new THREE.FogExp2(color, density);
    },

    async frame() {
        await new Promise(requestAnimationFrame);
        renderer.render(scene, camera);
        return stage.codesOf(renderer.domElement);
    },
};
