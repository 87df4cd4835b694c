// The host side of webgl2-pass.vert and webgl2-pass.frag.
'use strict';

// `library`, `vertex` and `fragment` are the text of fogmath.glsl and of the two shaders. Returns a
// function that draws the pass over the bound framebuffer, whose viewport the caller has set.
function createFogPass(gl, {library, vertex, fragment}) {
    const program = gl.createProgram();
    const attach = (stage, source) => {
        const shader = gl.createShader(stage);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
            throw new Error(gl.getShaderInfoLog(shader));
        }
        gl.attachShader(program, shader);
    };
    attach(gl.VERTEX_SHADER, vertex);
    attach(gl.FRAGMENT_SHADER, fragment.replace('#include "fogmath.glsl"', () => library));
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
        throw new Error(gl.getProgramInfoLog(program));
    }

    const noAttributes = gl.createVertexArray();
    const uniform = name => gl.getUniformLocation(program, name);
    const choice = (names, name) => {
        if (!names.includes(name)) {
            throw new Error(`'${name}' is not one of ${names.join(', ')}`);
        }
        return names.indexOf(name);
    };

    // `color` and `depth` are textures; the matrices are column-major; `fogColor` is sRGB, 0 to 1.
    // `depth` is a depth attachment, unless `viewDepthChannel` says which of its channels holds
    // view depth, such as the 'a' of a normal buffer. That is cleared to 0, or to the far plane.
    return function draw({color, depth, inverseView, inverseProjection, density, start = 0,
                          fogColor = [1, 1, 1], falloff = 0, base = 0, profile = 'exponential',
                          sky = 'fog', linearOutput = false, viewDepthChannel = 'none'}) {
        gl.useProgram(program);
        [['uColor', color], ['uDepth', depth]].forEach(([name, texture], unit) => {
            gl.activeTexture(gl.TEXTURE0 + unit);
            gl.bindTexture(gl.TEXTURE_2D, texture);
            // With the default filters, a depth or float texture is incomplete and reads as 0.
            gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
            gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
            gl.uniform1i(uniform(name), unit);
        });
        gl.uniform1i(uniform('uViewDepth'), choice(['none', 'r', 'g', 'b', 'a'], viewDepthChannel));
        gl.uniformMatrix4fv(uniform('uInverseView'), false, inverseView);
        gl.uniformMatrix4fv(uniform('uInverseProjection'), false, inverseProjection);
        gl.uniform1f(uniform('uDensity'), density);
        gl.uniform1f(uniform('uStart'), start);
        gl.uniform3fv(uniform('uFogColor'), fogColor);
        gl.uniform1f(uniform('uFalloff'), falloff);
        gl.uniform1f(uniform('uBase'), base);
        gl.uniform1i(uniform('uProfile'), choice(['exponential', 'capped', 'ramp'], profile));
        gl.uniform1i(uniform('uSky'), choice(['fog', 'clear', 'far'], sky));
        gl.uniform1i(uniform('uLinearOutput'), linearOutput);

        gl.disable(gl.DEPTH_TEST);
        gl.disable(gl.BLEND);
        gl.bindVertexArray(noAttributes);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
    };
}
