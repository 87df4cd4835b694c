// Wires the controls to the panels and to the C text.
'use strict';

const WIDTH = 480, HEIGHT = 320;
const PICTURE = 0, DIFFERENCE = 1, ERROR_SIZE = 2;
const RADIANS_PER_MILLISECOND = 0.00015;

const form = document.getElementById('settings');
const code = document.getElementById('code');
const panels = document.querySelectorAll('main canvas');

function readSettings() {
    const {density, start, falloff, height, color} = form.elements;
    return {
        density: density.valueAsNumber,
        start: start.valueAsNumber,
        falloff: falloff.valueAsNumber,
        height: height.valueAsNumber,
        codes: color.value.match(/[0-9a-f]{2}/g).map(digits => parseInt(digits, 16)),
    };
}

function settingsAsC({density, start, falloff, height, codes}) {
    const float = value => `${Number.isInteger(value) ? value.toFixed(1) : value}f`;
    return `#include <fogmath/fogmath.h>

/* A surface's linear colour through the fog. \`slope\` is the y of the unit direction to it. */
fog_rgb apply_fog(fog_rgb surface, float slope, float ray_length) {
    const fog_layer layer = {${float(density)}, ${float(falloff)}, 0.0f, FOG_PROFILE_EXPONENTIAL};
    const fog_rgb color = {${codes.map(each => `fog_srgb8_decode(${each})`).join(', ')}};
    const float camera_height = ${float(height)}, start = ${float(start)};
    const float passed =
        fog_layers_transmittance(&layer, 1, camera_height, slope, start, ray_length);
    return fog_blend(FOG_SURFACE_OPAQUE, surface, 1.0f, fog_segment_from_color(passed, color));
}
`;
}

function buildProgram(gl) {
    const program = gl.createProgram();
    const stages = [[gl.VERTEX_SHADER, SCENE_VERTEX], [gl.FRAGMENT_SHADER, SCENE_FRAGMENT]];
    for (const [stage, source] of stages) {
        const shader = gl.createShader(stage);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
        const logs = gl.getAttachedShaders(program).map(shader => gl.getShaderInfoLog(shader));
        logs.push(gl.getProgramInfoLog(program));
        throw new Error(`The shaders did not build: ${logs.join('')}`);
    }
    return program;
}

// Returns a function that draws every panel. They share one WebGL context, and are copied from it.
function createRenderer() {
    const source = Object.assign(document.createElement('canvas'), {width: WIDTH, height: HEIGHT});
    const gl = source.getContext('webgl2', {antialias: false});
    if (!gl) {
        throw new Error('The pictures need WebGL 2, which this browser does not offer.');
    }
    const program = buildProgram(gl);
    const uniform = name => gl.getUniformLocation(program, name);
    const pixels = new Uint8Array(4 * WIDTH * HEIGHT);
    gl.useProgram(program);
    panels.forEach(panel => Object.assign(panel, {width: WIDTH, height: HEIGHT}));

    function draw(view) {
        gl.uniform1i(uniform('view'), view);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
    }

    function largestError() {
        draw(ERROR_SIZE);
        gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        let largest = 0;
        for (let i = 0; i < pixels.length; i += 4) {
            largest = Math.max(largest, pixels[i]);
        }
        return largest / 255;
    }

    return ({codes, ...numbers}, heading) => {
        for (const [name, value] of Object.entries({...numbers, heading, aspect: WIDTH / HEIGHT})) {
            gl.uniform1f(uniform(name), value);
        }
        gl.uniform3fv(uniform('color'), codes.map(each => each / 255));
        for (const panel of panels) {
            const isDifference = 'difference' in panel.dataset;
            gl.uniform1i(uniform('method'), Number(panel.dataset.method));
            draw(isDifference ? DIFFERENCE : PICTURE);
            panel.getContext('2d').drawImage(source, 0, 0);
            if (isDifference) {
                panel.parentElement.querySelector('output').value = largestError().toFixed(2);
            }
        }
    };
}

function showSettings() {
    for (const output of form.querySelectorAll('output')) {
        output.value = output.nextElementSibling.value;
    }
    code.textContent = settingsAsC(readSettings());
}

function animate(render) {
    let heading = 0;
    let previous = null;
    const redraw = () => render(readSettings(), heading);
    form.addEventListener('input', redraw);
    redraw();
    requestAnimationFrame(function frame(now) {
        if (form.elements.turning.checked && previous !== null) {
            heading += Math.min(now - previous, 100) * RADIANS_PER_MILLISECOND;
            redraw();
        }
        previous = now;
        requestAnimationFrame(frame);
    });
}

// The text is selected as well, for a browser that keeps the clipboard from a page on disk.
document.getElementById('copy').addEventListener('click', () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(code.textContent).catch(() => document.execCommand('copy'));
});
form.elements.turning.checked = !matchMedia('(prefers-reduced-motion: reduce)').matches;
form.addEventListener('input', showSettings);
showSettings();
try {
    animate(createRenderer());
} catch (problem) {
    const notice = document.getElementById('problem');
    notice.textContent = problem.message;
    notice.hidden = false;
}
