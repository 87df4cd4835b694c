// The installed tarball, with no browser: its files, its types, its settings and their errors.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {before, test} from 'node:test';
import {pathToFileURL} from 'node:url';

import {MIST, SCENES} from './scenes.js';
import {ROOT, TOOLS, fogmath, install, run, scratch, write} from './support.js';

let bake;
before(async () => {
    install();
    ({bake} = await import(pathToFileURL(path.join(scratch, 'node_modules/fogmath/bake.js'))));
});

test('the shaders come as files and as strings', () => {
    for (const name of ['glsl', 'hlsl', 'wgsl', 'gdshaderinc']) {
        write('show.js', `import fs from 'node:fs';
            import {${name}} from 'fogmath';
            const file = fs.readFileSync(new URL(import.meta.resolve('fogmath/shaders/fogmath.${name}')), 'utf8');
            process.stdout.write(file + ${name});`);
        assert.ok(run('node', 'show.js') === fs.readFileSync(`${ROOT}/include/fogmath/shaders/fogmath.${name}`, 'utf8').repeat(2));
    }
});

test("the manual's recipes pass tsc and run, and a wrong key does not pass", () => {
    const recipes = [...fs.readFileSync(`${ROOT}/docs/npm.md`, 'utf8').matchAll(/```js recipe\n(.*?)```/gs)];
    const hosts = [
        "import * as THREE from 'three';\ndeclare const renderer: THREE.WebGLRenderer, scene: THREE.Scene;",
        "declare const scene: import('@babylonjs/core/scene.js').Scene;",
    ];
    assert.equal(recipes.length, hosts.length);
    recipes.forEach(([, recipe], i) => write(`recipe${i}.ts`, `${hosts[i]}\n${recipe}// @ts-expect-error\nfog.set({densty: 1});`));
    run(`${TOOLS}/.bin/tsc`, '--strict', '--noEmit', '--skipLibCheck', '--module', 'nodenext', 'recipe0.ts', 'recipe1.ts');
    const made = [
        "import {Scene} from 'three';\nconst renderer = {renderBufferDirect() {}}, scene = new Scene();",
        `import {NullEngine} from '@babylonjs/core/Engines/nullEngine.js';
         import {Scene} from '@babylonjs/core/scene.js';
         const scene = new Scene(new NullEngine());`,
    ];
    recipes.forEach(([, recipe], i) => {
        write('recipe.js', `${made[i]}\n${recipe}process.exit();`);
        run('node', 'recipe.js');
    });
});

// A template has rows to spare, so each of the command's rows must be among ours.
test('the numbers are those that the command bakes', () => {
    const rowsOf = numbers => Array.from({length: numbers.length / 4}, (_, i) => numbers.slice(4 * i, 4 * i + 4));
    const templates = new Set();
    for (const settings of [{...MIST, up: [0, 0, 2]}, ...Object.values(SCENES)]) {
        write('scene.json', JSON.stringify({sun: {direction: [0, 1, 0], irradiance: 0}, ...settings}));
        const {numbers, template} = bake(settings), ours = rowsOf(numbers);
        templates.add(template);
        for (const row of rowsOf(JSON.parse(fogmath('shader', '--language', 'glsl', '--scene', 'scene.json', '--json')).numbers)) {
            assert.ok(ours.some(each => each.every((value, i) => Math.abs(value - row[i]) <= 1e-6 * Math.max(1, Math.abs(value)))), `${row}`);
        }
    }
    assert.equal(templates.size, fs.readdirSync(`${ROOT}/npm/templates`).length);
});

test("the manual's scene files load as they are, or are refused by a key's name", () => {
    const folder = `${ROOT}/docs/examples/scenes`;
    for (const name of fs.readdirSync(folder).filter(each => each.endsWith('.json'))) {
        try {
            assert.ok(bake(JSON.parse(fs.readFileSync(`${folder}/${name}`))).numbers.every(Number.isFinite));
        } catch (error) {
            assert.match(error.message, /fogmath shader --scene/, name);
        }
    }
});

test('a bad setting is refused by name', () => {
    const lamp = {position: [0, 0, 0]};
    const rows = [
        [null, 'the settings must be an object'],
        [{densty: 1}, 'densty is not a key'],
        [JSON.parse('{"__proto__": {}}'), '__proto__ is not a key'],
        [{density: NaN}, 'density must be a finite number, 0 or more, not NaN'],
        [{density: '0.1'}, 'density must be'],
        [{color: 0xff0000}, 'color must be "#rrggbb"'],
        [{color: '#ffffff', color_linear: 1}, 'color excludes color_linear'],
        [{layer: [{density: 1}, {density: 1, albedo: 2}]}, 'layer[1].albedo must be'],
        [{layer: [{falloff: 1}]}, 'layer[0].density is required'],
        [{layer: new Array(4).fill({density: 1}), density: 1}, 'layer may hold 4'],
        [{sun: {direction: [0, 0, 0]}}, 'sun.direction must be'],
        [{law: 'linear'}, 'end is required'],
        [{law: 'exp2', falloff: 1}, 'falloff needs the exp law'],
        [{start: -1}, 'start must be 0 or more'],
        [{lights: [{...lamp, angle: 30}]}, 'lights[0].angle needs direction'],
        [{lights: [{...lamp, direction: [0, 1, 0], angle: 9, inner_angle: 10}]}, 'lights[0].inner_angle'],
        [{lights: [lamp], planet_radius: 9}, 'lights may hold 0 here, on a planet'],
        [{volumes: [{shape: 'box', transform: new Array(16).fill(0)}]}, 'volumes[0].transform must have an inverse'],
        [{volumes: [{shape: 'box', density_texture: {}}]}, 'volumes[0].density_texture needs a shader'],
        [{blend: 'srgb'}, 'blend must be linear'],
    ];
    for (const [settings, cause] of rows) {
        assert.throws(() => bake(settings), error => error.message.includes(cause), cause);
    }
});
