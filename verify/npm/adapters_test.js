// fogmath/three and fogmath/babylon in the real engines, against `fogmath apply`.
import assert from 'node:assert/strict';
import {after, before, describe, test} from 'node:test';

import {MIST, SCENES} from './scenes.js';
import {VEIL, depths} from './stage.js';
import {applied, assertNear, decode, encode, install, lightOf, startEngine, write} from './support.js';

before(install);

function fogged(light, depth, settings, ortho) {
    write('scene.json', JSON.stringify(settings));
    return applied(light, depth, ortho, '--scene', 'scene.json');
}

const reinhard = x => x / (1 + x);
const babylonTones = x => decode((1 - 2 ** (-1.590579 * x)) ** (1 / 2.2));

// `isDirect` is for an engine that tone maps and encodes in its materials, and so blends codes.
const ENGINES = [
    {name: 'three', variant: 'WebGLRenderer', isDirect: true, tones: reinhard, hasAllLooks: true},
    {name: 'three', variant: 'nodes on WebGL', tones: reinhard},
    {name: 'three', variant: 'nodes on WebGPU', tones: reinhard, hasAllLooks: true},
    {name: 'babylon', variant: 'Standard', isDirect: true, tones: babylonTones, hasAllLooks: true},
    {name: 'babylon', variant: 'PBR', isDirect: true, tones: babylonTones},
];

for (const {name, variant, isDirect, tones, hasAllLooks} of ENGINES) {
    describe(`${name}, ${variant}`, () => {
        let engine;
        before(async () => {
            engine = await startEngine(name, variant);
        });
        after(() => engine.close());

        async function clearFrame(options) {
            await engine.open(options);
            return engine.frame();
        }

        test('settings change from frame to frame, and the fog comes out again', async t => {
            const clear = await clearFrame({}), depth = depths();
            await engine.addFog(MIST);
            assertNear(t, await engine.frame(), fogged(lightOf(clear), depth, MIST), depth);
            for (const changes of [{density: 0.1, color: '#203040'}, {sky: 'clear'}, {sky: 'fog', density: 0}]) {
                await engine.set({...MIST, ...changes});
                assertNear(t, await engine.frame(), fogged(lightOf(clear), depth, {...MIST, ...changes}), depth);
            }
            await assert.rejects(engine.set({layer: [{density: -1}]}), /layer\[0\]\.density/);
            await engine.set(MIST);
            await engine.remove();
            assert.deepEqual(await engine.frame(), clear);
            await engine.addFog(MIST);
            assertNear(t, await engine.frame(), fogged(lightOf(clear), depth, MIST), depth);
        });

        test('each look', async t => {
            const clear = lightOf(await clearFrame({plain: true})), depth = depths();
            for (const settings of Object.values(SCENES).slice(0, hasAllLooks ? undefined : 2)) {
                await engine.addFog(settings);
                assertNear(t, await engine.frame(), fogged(clear, depth, settings), depth);
            }
        });

        test('other cameras and backgrounds', async t => {
            const own = name === 'three' ? [{sky: 'clear color'}] : [{leftHanded: true}, {leftHanded: true, ortho: true}];
            for (const options of [{ortho: true}, {sky: 'box'}, ...own]) {
                const clear = lightOf(await clearFrame({plain: true, ...options})), depth = depths(options.ortho);
                await engine.addFog(MIST);
                assertNear(t, await engine.frame(), fogged(clear, depth, MIST, options.ortho), depth);
            }
        });

        test('materials that come later are fogged too', async t => {
            const clear = lightOf(await clearFrame({plain: true})), depth = depths();
            await engine.addFog(MIST);
            await engine.frame();
            await engine.renew();
            assertNear(t, await engine.frame(), fogged(clear, depth, MIST), depth);
        });

        if (name === 'babylon') {
            test("Babylon's linear buffer is fogged as it is", async t => {
                const clear = lightOf(await clearFrame({plain: true, postProcess: true})), depth = depths();
                await engine.addFog(MIST);
                const buffer = fogged(clear.map(each => encode(each) ** 2.2), depth, MIST);
                assertNear(t, await engine.frame(), buffer.map(each => decode(each ** (1 / 2.2))), depth);
            });
        }

        test('a transparent canvas stays so', async () => {
            await engine.open({plain: true, sky: 'none'});
            await engine.addFog(MIST);
            assert.deepEqual((await engine.frame()).slice(0, 4), [0, 0, 0, 0]);
        });

        test('alpha, premultiplied and additive materials', async t => {
            const clear = lightOf(await clearFrame({plain: true})), depth = depths(), veiled = depths(false, [VEIL], 0);
            const behind = fogged(clear, depth, MIST), glow = fogged(clear.map(() => 0), veiled, MIST);
            const front = fogged(clear.map((_, i) => decode(VEIL.color[i % 3])), veiled, MIST);
            const [into, outOf] = isDirect ? [encode, decode] : [Number, Number];
            for (const veil of ['alpha', 'premultiplied', 'additive']) {
                await engine.open({plain: true, veil});
                await engine.addFog(MIST);
                const wanted = behind.map((back, i) => (veiled[Math.floor(i / 3)] < depth[Math.floor(i / 3)]
                    ? outOf(into(back) + VEIL.alpha * (veil === 'additive' ? into(front[i] - glow[i]) : into(front[i]) - into(back)))
                    : back));
                assertNear(t, await engine.frame(), wanted, depth.map((each, i) => each + veiled[i]));
            }
        });

        test('fog goes before tone mapping, and a background that has none keeps its colour', async t => {
            const clear = lightOf(await clearFrame({plain: true})), depth = depths();
            const settings = {...MIST, color: undefined, color_linear: [3, 1.5, 0.6]};
            const light = name === 'babylon' ? clear.map(each => encode(each) ** 2.2) : clear;
            const [black, white, seen] = [clear.map(() => 0), clear.map(() => 1), light].map(each => fogged(each, depth, settings));
            const [into, outOf] = name === 'babylon' ? [x => encode(x) ** 2.2, x => decode(x ** (1 / 2.2))] : [Number, Number];
            const wanted = seen.map((value, i) => {
                const passed = white[i] - black[i];
                return isDirect && depth[Math.floor(i / 3)] === Infinity
                    ? outOf(passed * light[i] + (1 - passed) * into(tones(black[i] / (1 - passed)))) : tones(value);
            });
            await engine.open({plain: true, toneMapped: true});
            await engine.addFog(settings);
            assertNear(t, await engine.frame(), wanted, depth);
        });
    });
}
