// Each engine's own fog, in each of its modes and with its background, against its model.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {before, test} from 'node:test';

import {depths} from './stage.js';
import {TOOLS, applied, assertNear, fogmath, install, lightOf, startEngine} from './support.js';

before(install);

const THREE = [{type: 'FogExp2', density: 0.03}, {type: 'Fog', near: 8, far: 70}];
const NODES = [...THREE, {type: 'densityFogFactor', density: 0.03}, {type: 'rangeFogFactor', near: 8, far: 70},
    {type: 'exponentialHeightFogFactor', density: 0.003, height: 9}];
const BABYLON = [{fogMode: 'FOGMODE_EXP', fogDensity: 0.03}, {fogMode: 'FOGMODE_EXP2', fogDensity: 0.03},
    {fogMode: 'FOGMODE_LINEAR', fogStart: 8, fogEnd: 70}];
const PLAYCANVAS = [{type: 'FOG_EXP', density: 0.03}, {type: 'FOG_EXP2', density: 0.03}, {type: 'FOG_LINEAR', start: 8, end: 70}];

const ENGINES = [
    ['three', 'WebGLRenderer', THREE, {}],
    ['three', 'nodes on WebGL', NODES, {renderer: 'WebGPURenderer'}],
    ['three', 'nodes on WebGPU', NODES, {renderer: 'WebGPURenderer'}],
    ['babylon', 'Standard', BABYLON, {}],
    ['babylon', 'PBR', BABYLON, {material: 'PBR'}],
    ['babylon', 'PBR with exact sRGB', BABYLON, {material: 'PBR', useExactSrgbConversions: true}],
    ['playcanvas', 'Standard', PLAYCANVAS, {}],
];

for (const [name, variant, modes, fixed] of ENGINES) {
    test(`the model of ${name}, ${variant}, is within 2 codes`, async t => {
        const engine = await startEngine(name, variant), depth = depths();
        await engine.open({plain: true});
        const clear = lightOf(await engine.frame());
        for (const mode of modes) {
            const settings = {...mode, [name === 'babylon' ? 'fogColor' : 'color']: '#99b32c'};
            const flags = Object.entries({...settings, ...fixed}).flatMap(pair => ['--set', pair.join('=')]);
            await engine.open({plain: true});
            await engine.ownFog(settings);
            assertNear(t, await engine.frame(), applied(clear, depth, false, '--engine', name, ...flags), depth);
        }
        await engine.close();
    });
}

test('the list of engines says that these releases were run, and no others', () => {
    const versionOf = name => JSON.parse(fs.readFileSync(`${TOOLS}/${name}/package.json`)).version;
    const listed = JSON.parse(fogmath('check', '--list', '--json')).engines.filter(engine => engine.run);
    assert.deepEqual(Object.fromEntries(listed.map(engine => [engine.name, engine.run])),
        {threejs: versionOf('three'), babylon: versionOf('@babylonjs/core'), playcanvas: versionOf('playcanvas')});
});
