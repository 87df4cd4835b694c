// Draws every panel. They share one WebGL context, and are copied from it.
'use strict';

const PICTURE = 0, DIFFERENCE = 1, ERROR_SIZE = 2, EXACT = 3;
const WIDEST = 720;

/** @typedef {{width: number, height: number}} Size */

/** A picture has as many pixels as it is shown with, up to a limit. @type {(panel: Element) => Size} */
function sizeOf(panel) {
    const third = Math.round(Math.min(Math.max(panel.clientWidth * devicePixelRatio, 3), WIDEST) / 3);
    return {width: 3 * third, height: 2 * third};
}

/** @type {(gl: WebGL2RenderingContext, template: number) => WebGLProgram} */
function buildProgram(gl, template) {
    const program = gl.createProgram();
    const shaders = [SCENE_VERTEX, sceneFragment(template)].map((source, stage) => {
        const shader = /** @type {WebGLShader} */ (gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER));
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
        const logs = [...shaders.map(shader => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
        throw new Error(`The shaders did not build: ${logs.join('')}`);
    }
    return program;
}

/**
 * @param {() => void} onLoss Called once the context is lost, after which this renderer is no use.
 * @returns {(heading: number) => void} Draws the current settings.
 */
function createRenderer(onLoss) {
    const source = Object.assign(document.createElement('canvas'), {width: WIDEST, height: 2 * WIDEST / 3});
    const gl = source.getContext('webgl2', {antialias: false});
    if (!gl) {
        throw new Error('The pictures need WebGL 2, which this browser does not offer.');
    }
    source.addEventListener('webglcontextlost', onLoss);
    /** @type {WebGLProgram[]} */
    const programs = [];
    const panels = /** @type {NodeListOf<HTMLCanvasElement>} */ (document.querySelectorAll('main canvas'));
    const looks = /** @type {HTMLCanvasElement} */ (document.getElementById('looks'));
    let looksDrawn = '';

    /** @type {(fog: object, heading: number, size: Size) => (method: number, view: number) => void} */
    const prepare = (fog, heading, {width, height}) => {
        const {template, numbers, settings: {density = 0, falloff = 0, start = 0, planet_radius}} = fogmath.bake(fog);
        const program = programs[template] ??= buildProgram(gl, template);
        const uniform = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
        const curvature = 1 / Number(planet_radius ?? Infinity);
        gl.useProgram(program);
        gl.viewport(0, 0, width, height);
        gl.uniform4fv(uniform('fog_numbers'), numbers);
        Object.entries({density, falloff, start, curvature, heading, height: numberIn('height'), aspect: width / height})
            .forEach(([name, value]) => gl.uniform1f(uniform(name), value));
        return (method, view) => {
            gl.uniform1i(uniform('method'), method);
            gl.uniform1i(uniform('view'), view);
            gl.drawArrays(gl.TRIANGLES, 0, 3);
        };
    };

    /** @type {(panel: HTMLCanvasElement, size: Size) => void} */
    const copyTo = (panel, size) => {
        if (!gl.isContextLost()) {
            Object.assign(panel, size).getContext('2d')?.drawImage(source, 0, size.height - source.height);
        }
    };

    /** The largest error on surfaces, and in the sky. @type {(size: Size) => number[]} */
    const largestErrors = ({width, height}) => {
        const pixels = new Uint8Array(4 * width * height);
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        const largest = [0, 0];
        for (let i = 0; i < pixels.length; i += 4) {
            const kind = pixels[i + 2] >> 7;
            largest[kind] = Math.max(largest[kind], (256 * pixels[i] + pixels[i + 1]) / 65535);
        }
        return largest;
    };

    return heading => {
        try {
            const size = sizeOf(panels[0]), draw = prepare(plainFog(), heading, size);
            for (const panel of panels) {
                const method = Number(panel.dataset.method), isDifference = 'difference' in panel.dataset;
                draw(method, isDifference ? DIFFERENCE : PICTURE);
                copyTo(panel, size);
                if (isDifference) {
                    draw(method, ERROR_SIZE);
                    const errors = largestErrors(size);
                    panel.parentElement?.querySelectorAll('output').forEach((output, i) => {
                        output.value = gl.isContextLost() ? '–' : errors[i].toFixed(3);
                    });
                }
            }
            // The looks cost far more, so their camera stands still, and they are drawn on a change.
            const wanted = JSON.stringify([fogWithLooks(), numberIn('height'), sizeOf(looks)]);
            if (wanted !== looksDrawn) {
                prepare(fogWithLooks(), 0, sizeOf(looks))(EXACT, PICTURE);
                copyTo(looks, sizeOf(looks));
                looksDrawn = wanted;
            }
        } catch (problem) {
            if (!gl.isContextLost()) {
                throw problem;
            }
        }
    };
}
