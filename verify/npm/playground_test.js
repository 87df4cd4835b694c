// docs/playground, opened from disk.
import assert from 'node:assert/strict';
import path from 'node:path';
import {before, describe, test} from 'node:test';
import {pathToFileURL} from 'node:url';

import {ROOT, encode, fogmath, newPage, run, write} from './support.js';

const ADDRESS = pathToFileURL(path.join(ROOT, 'docs/playground/index.html')).href;
const PLAIN = '#mist=false&sun=false';

describe('the playground', () => {
    let page;
    before(async () => {
        page = await newPage({reducedMotion: 'reduce', viewport: {width: 320, height: 700}});
        page.setDefaultTimeout(300000);
        await page.addInitScript(() => {
            const {getContext} = HTMLCanvasElement.prototype;
            HTMLCanvasElement.prototype.getContext = function (kind, options) {
                const context = getContext.call(this, kind, options);
                return kind === 'webgl2' ? (window.gl = context) : context;
            };
        });
        await page.goto(ADDRESS + PLAIN);
    });

    /** Sets controls as a user would, and gives the errors that are shown: surfaces, then sky, for each way. */
    async function choose(values) {
        const errors = await page.evaluate(given => {
            for (const [id, value] of Object.entries(given)) {
                document.getElementById(id)[typeof value === 'boolean' ? 'checked' : 'value'] = value;
            }
            document.getElementById('density').dispatchEvent(new Event('input', {bubbles: true}));
            return [...document.querySelectorAll('main output')].map(each => Number(each.value));
        }, values);
        assert.deepEqual([await page.textContent('#problem'), ...page.problems], ['']);
        return errors;
    }

    const shown = () => page.evaluate(() => [...document.querySelectorAll('input, select, output, code')]
        .map(each => (each.type === 'checkbox' ? each.checked : each.value ?? each.textContent)));
    const picture = () => page.evaluate(() => document.querySelector('[data-method="3"]').toDataURL());

    test('errors are those of surfaces, apart from the sky, to three places', async () => {
        const [, , radial, , low] = await choose({height: 2});
        const [, , , , high] = await choose({height: 20});
        assert.ok(radial > 0.1 && high > 1.5 * low, `${radial}, ${low}, ${high}`);
        const [planar, ...rest] = await choose({height: 2, falloff: 0});
        assert.ok(planar > 0.1);
        assert.deepEqual(rest, [0, 0, 0, 0, 0]);
        // At a pillar's top, 15.4 away, that is exp(-0.77 exp(-0.08)) against exp(-0.77 * 0.960).
        const [, , , , small] = await choose({height: 0.2, falloff: 0.01});
        assert.ok(small >= 0.012 && small <= 0.014, `${small}`);
        await choose({height: 2, falloff: 0.15});
    });

    test('the camera turns when asked', async () => {
        const still = await picture();
        await choose({turning: true});
        await page.evaluate(async () => {
            await new Promise(requestAnimationFrame);
            await new Promise(requestAnimationFrame);
        });
        await choose({turning: false});
        assert.notEqual(await picture(), still);
    });

    test('settings outlast a reload, a link and Back', async () => {
        await page.goto('about:blank');
        await page.goto(ADDRESS + PLAIN);
        await choose({density: 0.12, color: '#10ff80', language: 'scene'});
        const wanted = await shown(), link = page.url();
        await page.reload();
        assert.deepEqual(await shown(), wanted);
        await page.goto('about:blank');
        await page.goBack();
        assert.deepEqual(await shown(), wanted);
        await page.goto(`${ADDRESS}${PLAIN}&density=9&falloff=x&color=<b>&language=cobol`);
        await page.waitForFunction(() => document.getElementById('density').value === '0.3');
        assert.match(await page.textContent('#code'), /\{0\.3f, 0\.15f, 0\.0f.*\{0\.456411f/s);
        await page.goto(link);
        await page.waitForFunction(() => document.getElementById('density').value === '0.12');
        assert.deepEqual(await shown(), wanted);
    });

    test('a lost context is reported, shows no figures, and is replaced', async () => {
        const wanted = await shown();
        const during = await page.evaluate(async () => {
            const lost = new Promise(done => window.gl.canvas.addEventListener('webglcontextlost', done));
            window.gl.getExtension('WEBGL_lose_context').loseContext();
            document.getElementById('density').dispatchEvent(new Event('input', {bubbles: true}));
            const figure = document.querySelector('main output').value;
            await lost;
            return `${figure} ${document.getElementById('problem').textContent}`;
        });
        assert.match(during, /^– .*WebGL context/);
        await page.waitForSelector('#problem', {state: 'hidden'});
        assert.deepEqual(await shown(), wanted);
    });

    test('Copy confirms, with a clipboard or without, and says so if it cannot', async () => {
        const copied = async () => {
            await page.evaluate(() => document.getElementById('copied').replaceChildren());
            await page.click('#copy');
            return page.textContent('#copied:not(:empty)');
        };
        await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
        assert.equal(await copied(), 'Copied.');
        await page.evaluate(async () => {
            window.clipboard = navigator.clipboard;
            await navigator.clipboard.writeText('stale');
            Object.defineProperty(navigator, 'clipboard', {value: undefined});
        });
        assert.equal(await copied(), 'Copied.');
        assert.equal((await page.evaluate(() => window.clipboard.readText())).trim(), (await page.textContent('#code')).trim());
        await page.evaluate(() => {
            document.execCommand = () => false;
        });
        assert.match(await copied(), /selected/);
    });

    test('each slider has a name and a unit, and the links lead to the manual', async () => {
        const sliders = await page.getByRole('slider').count();
        assert.ok(sliders >= 4);
        assert.equal(await page.getByRole('slider', {name: /^[A-Z][a-z -]+$/}).count(), sliders);
        const units = await page.$$eval('[type=range]', all => all.map(each => each.ariaValueText));
        assert.ok(units.every(text => /^[-\d.]+ (?!undefined)\w/.test(text)), units.join());
        assert.equal(await page.getByRole('slider', {name: 'Falloff'}).getAttribute('aria-describedby'), 'falloff-hint');
        for (const link of await page.$$eval('a', all => all.map(each => each.getAttribute('href')))) {
            run('test', '-f', path.join(ROOT, 'docs/playground', link));
        }
    });

    test('at phone width the key has gaps, and nothing overflows', async () => {
        const boxes = await page.$$eval('.ticks span', all => all.map(each => each.getBoundingClientRect().toJSON()));
        assert.ok(boxes[1].left - boxes[0].right >= 8 && boxes[2].left - boxes[1].right >= 8);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    });

    // The camera is level at height 3. The pixel is on the sky, in the gap between two pillars.
    const WIDE = 60, COLUMN = 30, ROW = 14, SCALE = Math.tan(Math.PI * 37.5 / 180) / (WIDE / 3);
    const ahead = [(COLUMN + 0.5 - WIDE / 2) * SCALE, (WIDE / 3 - ROW - 0.5) * SCALE, -1];
    const direction = ahead.map(part => part / Math.hypot(...ahead));
    const sky = [0.42 - 0.32 * direction[1], 0.56 - 0.34 * direction[1], 0.8 - 0.2 * direction[1]];

    const LOOKS = {
        'mist, the sun, lamps and a volume': {mist: true, sun: true, lamp: true, spot: true, cloud: true},
        'a planet': {planet: true},
    };
    for (const [name, looks] of Object.entries(LOOKS)) {
        test(`with ${name}, the C and the scene file give the colour on screen`, async () => {
            await page.addStyleTag({content: `#looks { width: ${WIDE}px }`});
            await choose({density: 0.05, height: 3, start: 1, color: '#405068', ...looks, language: 'scene'});
            write('scene.json', await page.textContent('#code'));
            const onScreen = await page.$eval('#looks', (canvas, at) => [...canvas.getContext('2d').getImageData(...at, 1, 1).data], [COLUMN, ROW]);
            await page.selectOption('#language', 'c');
            write('fog.c', `${await page.textContent('#code')}#include <stdio.h>
                int main(void) {
                    const fog_rgb seen = apply_fog((fog_rgb){${sky}}, (fog_ray){{0, 3, 0}, {${direction}}, INFINITY, INFINITY});
                    printf("[%g, %g, %g]", seen.r, seen.g, seen.b);
                }`);
            run('cc', '-Wall', '-Wextra', '-Werror', `-I${ROOT}/include`, 'fog.c', '-lm', '-o', 'fog');
            const exact = JSON.parse(fogmath('eval', '--scene', 'scene.json', '--eye', '0,3,0', '--target',
                direction.map((part, i) => part + (i === 1 ? 3 : 0)), '--length', 'inf', '--digits', 4, '--json'));
            JSON.parse(run('./fog')).forEach((value, i) => {
                assert.ok(Math.abs(value - exact.transmittance_rgb[i] * sky[i] - exact.in_scatter[i]) < 1e-3);
                assert.ok(Math.abs(255 * encode(value) - onScreen[i]) <= 1, `C gives ${255 * encode(value)}, and the page ${onScreen}`);
            });
        });
    }

    test('the code in each shader language gives the same fog', async () => {
        await choose({planet: false, lamp: false, spot: false, cloud: false, mist: false, sun: false, start: 0});
        for (const [language, flag] of [['glsl', 'glsl'], ['hlsl', 'hlsl'], ['wgsl', 'wgsl'], ['godot', 'gdshader']]) {
            const text = await page.evaluate(each => window.asShader(window.fogWithLooks(), each), language);
            write(`fog.${flag}`, (language === 'godot' ? 'shader_type spatial;\n' : '') + text);
            fogmath('check', `--${flag}`, `fog.${flag}`, '--call', 'fog_baked_segment(eye, direction, ray_length).transmittance.g',
                '--density', 0.05, '--falloff', 0.15, '--base', 0, '--start', 0, '--rays', 500);
        }
    });
});
