// Runs the WGSL harness of verify/shaders/probe.c.
'use strict';

let device, pipeline;

async function buildProbe(code) {
    device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const module = device.createShaderModule({code});
    const {messages} = await module.getCompilationInfo();
    if (messages.length > 0) {
        throw new Error(messages.map(each => `${each.lineNum}: ${each.message}`).join('\n'));
    }
    pipeline = await device.createComputePipelineAsync({layout: 'auto', compute: {module}});
    return true;
}

async function runProbe({words, rows, columns, numbers, grids, gridSize}) {
    const {STORAGE, COPY_SRC, COPY_DST, MAP_READ, UNIFORM} = GPUBufferUsage;
    const size = 4 * rows * columns;
    const input = device.createBuffer({size: 4 * words.length, usage: STORAGE | COPY_DST});
    const output = device.createBuffer({size, usage: STORAGE | COPY_SRC});
    const readable = device.createBuffer({size, usage: MAP_READ | COPY_DST});
    device.queue.writeBuffer(input, 0, new Int32Array(words));

    const entries = [input, output].map((buffer, i) => ({binding: 1 + i, resource: {buffer}}));
    if (numbers) {
        const buffer = device.createBuffer({size: 4 * numbers.length, usage: UNIFORM | COPY_DST});
        device.queue.writeBuffer(buffer, 0, new Int32Array(numbers));
        entries.push({binding: 0, resource: {buffer}});
    }
    grids.forEach((cells, i) => {
        const texture = device.createTexture({
            size: gridSize, dimension: '3d', format: 'rgba32float',
            usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
        });
        device.queue.writeTexture({texture}, new Int32Array(cells),
                                  {bytesPerRow: 16 * gridSize[0], rowsPerImage: gridSize[1]}, gridSize);
        entries.push({binding: 3 + i, resource: texture.createView()});
    });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({layout: pipeline.getBindGroupLayout(0), entries}));
    pass.dispatchWorkgroups(columns, rows);
    pass.end();
    encoder.copyBufferToBuffer(output, 0, readable, 0, size);
    device.queue.submit([encoder.finish()]);

    await readable.mapAsync(GPUMapMode.READ);
    return Array.from(new Int32Array(readable.getMappedRange()));
}
