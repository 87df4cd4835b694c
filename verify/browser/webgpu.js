// Runs the WGSL harness of verify/shaders/probe.c.
'use strict';

let device, pipeline;

async function buildProbe(parts) {
    device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const module = device.createShaderModule({code: parts.join('\n')});
    const {messages} = await module.getCompilationInfo();
    if (messages.length > 0) {
        throw new Error(messages.map(each => `${each.lineNum}: ${each.message}`).join('\n'));
    }
    pipeline = await device.createComputePipelineAsync({layout: 'auto', compute: {module}});
    return true;
}

async function runProbe({words, rows, columns}) {
    const {STORAGE, COPY_SRC, COPY_DST, MAP_READ} = GPUBufferUsage;
    const size = 4 * rows * columns;
    const input = device.createBuffer({size: 4 * words.length, usage: STORAGE | COPY_DST});
    const output = device.createBuffer({size, usage: STORAGE | COPY_SRC});
    const readable = device.createBuffer({size, usage: MAP_READ | COPY_DST});
    device.queue.writeBuffer(input, 0, new Int32Array(words));

    const entries = [input, output].map((buffer, binding) => ({binding, resource: {buffer}}));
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
