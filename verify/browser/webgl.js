// Runs the WebGL 2 example as its user would: a depth texture and linear colour in, the canvas out.
'use strict';

let gl, drawFog;

function buildPass(sources) {
    gl = document.createElement('canvas').getContext('webgl2', {antialias: false});
    drawFog = createFogPass(gl, sources);
    return true;
}

// Returns the canvas's RGBA codes, bottom row first.
function runPass({width, height, color, depth, ...settings}) {
    const upload = (storage, format, values) => {
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texImage2D(gl.TEXTURE_2D, 0, storage, width, height, 0, format, gl.FLOAT,
                      new Float32Array(values));
        return texture;
    };
    Object.assign(gl.canvas, {width, height});
    gl.viewport(0, 0, width, height);
    drawFog({
        color: upload(gl.RGBA32F, gl.RGBA, color),
        depth: settings.viewDepthChannel ? upload(gl.RGBA32F, gl.RGBA, depth)
                                         : upload(gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, depth),
        ...settings,
    });
    const codes = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, codes);
    return Array.from(codes);
}
