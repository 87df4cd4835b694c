// A scratch project with the tarball installed, one Chromium, and the command.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import {createRequire} from 'node:module';
import os from 'node:os';
import path from 'node:path';
import {after} from 'node:test';
import {pathToFileURL} from 'node:url';

import {HEIGHT, WIDTH, cameraFlags} from './stage.js';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const TOOLS = path.join(ROOT, 'npm/node_modules');
const require = createRequire(TOOLS);

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'fogmath-'));
export const run = (program, ...words) =>
    execFileSync(program, words.map(String), {cwd: scratch, encoding: 'utf8', stdio: 'pipe'});
export const fogmath = (...words) => run(process.env.FOGMATH, ...words);
export const write = (name, content) => fs.writeFileSync(path.join(scratch, name), content);

let browser;
after(async () => {
    await browser?.close();
    fs.rmSync(scratch, {recursive: true});
});

/** The engines are the pinned ones, linked in beside the package. */
export function install() {
    write('package.json', '{"type": "module"}');
    run('npm', 'install', '--offline', '--no-audit', '--no-fund', process.env.FOGMATH_TARBALL);
    for (const name of ['three', '@types', '@babylonjs', 'playcanvas']) {
        fs.rmSync(path.join(scratch, 'node_modules', name), {recursive: true, force: true});
        fs.symlinkSync(path.join(TOOLS, name), path.join(scratch, 'node_modules', name));
    }
    fs.cpSync(import.meta.dirname, path.join(scratch, 'site'), {recursive: true});
}

/** A tab whose `problems` gathers what it throws, and what it logs as an error. */
export async function newPage(options) {
    browser ??= await require('playwright-core').chromium.launch({
        executablePath: run('sh', '-c', 'command -v "$0"', process.env.FOGMATH_BROWSER).trim(),
        args: ['--disable-quic', '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--enable-unsafe-webgpu',
            '--use-webgpu-adapter=swiftshader', '--enable-features=Vulkan', '--use-vulkan=swiftshader'],
    });
    const page = Object.assign(await browser.newPage(options), {problems: []});
    page.on('pageerror', error => page.problems.push(error.message));
    page.on('console', message => message.type() === 'error' && page.problems.push(message.text().slice(0, 1500)));
    return page;
}

/** Bundles one of pages/, and returns its `engine`, whose methods run in the browser. */
export async function startEngine(name, variant) {
    if (!fs.existsSync(path.join(scratch, `${name}.html`))) {
        await require('esbuild').build({
            entryPoints: [path.join(scratch, `site/pages/${name}.js`)], outdir: scratch, bundle: true,
            external: ['node:*'], logLevel: 'error',
        });
        write(`${name}.html`, `<!doctype html><meta charset="utf-8"><body><script src="${name}.js"></script>`);
    }
    const page = await newPage();
    await page.goto(pathToFileURL(path.join(scratch, `${name}.html`)).href);
    const engine = {close: () => page.close()};
    for (const method of ['start', 'open', 'addFog', 'renew', 'set', 'remove', 'ownFog', 'frame']) {
        engine[method] = async argument => {
            const result = await page.evaluate(([called, given]) => window.engine[called](given), [method, argument]);
            assert.deepEqual(page.problems.splice(0), []);
            return result;
        };
    }
    assert.equal(await engine.start(variant), variant);
    return engine;
}

export const decode = x => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
export const encode = x => (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055);

/** From RGBA codes to three numbers a pixel, in linear light. */
export const lightOf = codes => codes.filter((_, i) => i % 4 < 3).map(code => decode(code / 255));

const flipped = values => values.map((_, i) => values[(HEIGHT - 1 - Math.floor(i / 3 / WIDTH)) * 3 * WIDTH + i % (3 * WIDTH)]);

export function writeImage(name, values) {
    write(name, Buffer.concat([Buffer.from(`PF\n${WIDTH} ${HEIGHT}\n-1\n`), Buffer.from(Float32Array.from(flipped(values)).buffer)]));
}

/** What `fogmath apply` makes of a frame. */
export function applied(light, depths, ortho, ...flags) {
    writeImage('clear.pfm', light);
    writeImage('depth.pfm', depths.flatMap(depth => new Array(3).fill(depth || 10)));
    fogmath('apply', 'clear.pfm', '--depth', 'depth.pfm', '-o', 'out.pfm', '--threads', 1, ...cameraFlags(ortho), ...flags);
    const bytes = fs.readFileSync(path.join(scratch, 'out.pfm')).subarray(-4 * light.length);
    return flipped(light.map((_, i) => bytes.readFloatLE(4 * i)));
}

/** Holds codes within 2 of some light, wherever depth is sure, and notes the largest difference. */
export function assertNear(test, codes, light, depths) {
    const errors = light.map((value, i) => (Number.isNaN(depths[Math.floor(i / 3)]) ? 0
        : Math.abs(255 * encode(Math.min(value, 1)) - codes[i + Math.floor(i / 3)])));
    const most = Math.max(...errors), pixel = Math.floor(errors.indexOf(most) / 3);
    test.diagnostic(`${most.toFixed(2)} codes`);
    assert.ok(depths.filter(Number.isNaN).length < depths.length / 10);
    assert.ok(most <= 2, `off by ${most} codes at (${pixel % WIDTH}, ${Math.floor(pixel / WIDTH)}), depth ${depths[pixel]}`);
}
