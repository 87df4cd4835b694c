// The browser's side of device_webgpu.c. Bytes come and go in hexadecimal, and every function
// answers with a string.
/* exported openDevice, buildShader, loadPlane, drawRows */
'use strict';

const WIDTH = 128;
const HEIGHT = 64;
const PLANES = 32;
const ROW_BYTES = 16 * WIDTH;
const FORMAT = 'rgba32float';

/** @type {GPUDevice} */
let device;
/** @type {GPUTexture} */
let planes;
/** @type {GPUTexture} */
let target;
/** @type {GPUBuffer} */
let readable;
/** @type {GPURenderPipeline} */
let pipeline;

/** @param {string} digits */
function bytesOf(digits) {
    const bytes = new Uint8Array(digits.length / 2);
    /** @type {(at: number) => number} */
    const digit = at => (digits.charCodeAt(at) & 15) + (digits.charCodeAt(at) >> 6) * 9;
    for (let i = 0; i < bytes.length; i++) {
        bytes[i] = digit(2 * i) << 4 | digit(2 * i + 1);
    }
    return bytes;
}

/** @param {Uint8Array} bytes */
function digitsOf(bytes) {
    const codes = new Uint8Array(2 * bytes.length);
    for (let i = 0; i < codes.length; i++) {
        const value = bytes[i >> 1] >> (i & 1 ? 0 : 4) & 15;
        codes[i] = value + (value < 10 ? 48 : 87);
    }
    return new TextDecoder().decode(codes);
}

async function openDevice() {
    const adapter = await navigator.gpu.requestAdapter();
    if (adapter === null) {
        throw new Error('the browser has no adapter');
    }
    device = await adapter.requestDevice();
    const {TEXTURE_BINDING, COPY_DST, COPY_SRC, RENDER_ATTACHMENT} = GPUTextureUsage;
    planes = device.createTexture(
        {size: [WIDTH, PLANES * HEIGHT], format: FORMAT, usage: TEXTURE_BINDING | COPY_DST});
    target = device.createTexture(
        {size: [WIDTH, HEIGHT], format: FORMAT, usage: RENDER_ATTACHMENT | COPY_SRC});
    readable = device.createBuffer(
        {size: HEIGHT * ROW_BYTES, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST});
    return '';
}

/**
 * Answers with the compiler's errors, as a driver of GLSL would write them.
 * @param {string} digits
 */
async function buildShader(digits) {
    const module = device.createShaderModule({code: new TextDecoder().decode(bytesOf(digits))});
    const errors = (await module.getCompilationInfo()).messages.filter(each => each.type === 'error');
    if (errors.length === 0) {
        pipeline = await device.createRenderPipelineAsync(
            {layout: 'auto', vertex: {module}, fragment: {module, targets: [{format: FORMAT}]}});
    }
    return errors.map(each => `0:${each.lineNum}: error: ${each.message}\n`).join('');
}

/**
 * @param {number} plane
 * @param {string} digits
 */
function loadPlane(plane, digits) {
    const bytes = bytesOf(digits);
    const size = [Math.min(bytes.length / 16, WIDTH), Math.ceil(bytes.length / ROW_BYTES)];
    device.queue.writeTexture({texture: planes, origin: [0, plane * HEIGHT]}, bytes,
                              {bytesPerRow: ROW_BYTES}, size);
    return '';
}

/**
 * A discarded pixel reads as NaN.
 * @param {number} rows
 * @param {string} settings
 */
async function drawRows(rows, settings) {
    loadPlane(0, settings);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass(
        {colorAttachments: [{view: target.createView(), loadOp: 'clear', storeOp: 'store'}]});
    pass.setPipeline(pipeline);
    pass.setScissorRect(0, 0, WIDTH, rows);
    pass.setBindGroup(0, device.createBindGroup({
        layout: pipeline.getBindGroupLayout(0),
        entries: [{binding: 0, resource: planes.createView()}],
    }));
    pass.draw(3);
    pass.end();
    encoder.copyTextureToBuffer({texture: target}, {buffer: readable, bytesPerRow: ROW_BYTES},
                                [WIDTH, rows]);
    device.queue.submit([encoder.finish()]);
    await readable.mapAsync(GPUMapMode.READ);
    const pixels = new Float32Array(readable.getMappedRange(0, rows * ROW_BYTES).slice(0));
    readable.unmap();
    for (let i = 0; i < pixels.length; i += 4) {
        if (pixels[i + 3] === 0) {
            pixels.fill(NaN, i, i + 4);
        }
    }
    return digitsOf(new Uint8Array(pixels.buffer));
}
