import { AMBIENT_LEVEL, SIZE, SUN_DIRECTION, SUN_LEVEL } from '../../scenes/setting.js';

const MESH_SHADER = `
@group(0) @binding(0) var<uniform> viewProjection: mat4x4f;
struct Varyings { @builtin(position) clip: vec4f, @location(0) shade: vec4f }
fn turn(q: vec4f, v: vec3f) -> vec3f { return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
@vertex fn vertex(
  @location(0) point: vec3f, @location(1) normal: vec3f,
  @location(2) position: vec3f, @location(3) rotation: vec4f, @location(4) color: vec4f,
) -> Varyings {
  let light = ${AMBIENT_LEVEL} + ${SUN_LEVEL} * max(0, -dot(turn(rotation, normal), vec3f(${SUN_DIRECTION})));
  let shade = vec4f(pow(color.rgb * light, vec3f(1 / 2.2)), color.a);
  return Varyings(viewProjection * vec4f(position + turn(rotation, point), 1), shade);
}
@fragment fn fragment(given: Varyings) -> @location(0) vec4f { return given.shade; }`;

const QUAD_SHADER = `
@group(0) @binding(0) var image: texture_2d_array<f32>;
struct Varyings { @builtin(position) clip: vec4f, @location(0) texel: vec3f }
@vertex fn vertex(@location(0) pixel: vec2f, @location(1) corner: vec3f) -> Varyings {
  return Varyings(vec4f(pixel * vec2f(2, -2) / ${SIZE} + vec2f(-1, 1), 0, 1), corner);
}
@fragment fn fragment(given: Varyings) -> @location(0) vec4f {
  return textureLoad(image, vec2i(given.texel.xy), i32(round(given.texel.z)), 0);
}`;

const OVER = { color: { srcFactor: 'src-alpha', dstFactor: 'one-minus-src-alpha' }, alpha: { dstFactor: 'one' } };
const DEPTH = { format: 'depth24plus', depthCompare: 'less', depthWriteEnabled: true };

async function requestDevice() {
  return (await navigator.gpu.requestAdapter()).requestDevice();
}

function upload(device, data, usage = GPUBufferUsage.VERTEX) {
  const buffer = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

/** Records the draws once, as a render bundle, and returns the function that submits them. */
function record(device, canvas, { code, inputs, resource, blend, cullMode }, encodeDraws) {
  const format = navigator.gpu.getPreferredCanvasFormat();
  const context = canvas.getContext('webgpu');
  context.configure({ device, format });
  const module = device.createShaderModule({ code });
  const depthStencil = blend ? undefined : DEPTH;
  const buffers = inputs.map(([size, stepMode], shaderLocation) => (
    { arrayStride: 4 * size, stepMode, attributes: [{ shaderLocation, offset: 0, format: `float32x${size}` }] }
  ));
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module, buffers },
    fragment: { module, targets: [{ format, blend: blend ? OVER : undefined }] },
    primitive: { cullMode },
    depthStencil,
  });
  const bundle = device.createRenderBundleEncoder({ colorFormats: [format], depthStencilFormat: depthStencil?.format });
  const layout = pipeline.getBindGroupLayout(0);
  bundle.setPipeline(pipeline);
  bundle.setBindGroup(0, device.createBindGroup({ layout, entries: [{ binding: 0, resource }] }));
  encodeDraws(bundle);
  const bundles = [bundle.finish()];

  const color = { loadOp: 'clear', storeOp: 'store', clearValue: [0, 0, 0, 1] };
  const descriptor = { colorAttachments: [color] };
  if (depthStencil) {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT;
    const view = device.createTexture({ size: [SIZE, SIZE], format: DEPTH.format, usage }).createView();
    descriptor.depthStencilAttachment = { view, depthLoadOp: 'clear', depthStoreOp: 'discard', depthClearValue: 1 };
  }
  return () => {
    color.view = context.getCurrentTexture().createView();
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass(descriptor);
    pass.executeBundles(bundles);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}

export async function meshes(canvas, { runs, streams, blend }) {
  const device = await requestDevice();
  const camera = upload(device, new Float32Array(16), GPUBufferUsage.UNIFORM);
  const buffers = streams.map(({ data }) => upload(device, data));
  const inputs = [[3], [3], ...streams.map(({ size }) => [size, 'instance'])];
  const setup = { code: MESH_SHADER, inputs, resource: { buffer: camera }, blend, cullMode: 'back' };
  const submit = record(device, canvas, setup, (bundle) => {
    buffers.forEach((buffer, i) => bundle.setVertexBuffer(2 + i, buffer));
    for (const { mesh, first, count } of runs) {
      bundle.setIndexBuffer(upload(device, mesh.indices, GPUBufferUsage.INDEX), 'uint16');
      bundle.setVertexBuffer(0, upload(device, mesh.positions));
      bundle.setVertexBuffer(1, upload(device, mesh.normals));
      bundle.drawIndexed(mesh.indices.length, count, 0, 0, first);
    }
  });
  return (viewProjection) => {
    for (let i = 0; i < streams.length; i++) {
      if (streams[i].changes) device.queue.writeBuffer(buffers[i], 0, streams[i].data);
    }
    device.queue.writeBuffer(camera, 0, viewProjection);
    submit();
  };
}

export async function quads(canvas, { positions, texels, indices, image: { side, layers, data } }) {
  const device = await requestDevice();
  const size = [side, side, layers];
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size, format: 'rgba8unorm', usage });
  device.queue.writeTexture({ texture }, data, { bytesPerRow: 4 * side, rowsPerImage: side }, size);
  const buffer = upload(device, positions);
  const setup = { code: QUAD_SHADER, inputs: [[2], [3]], resource: texture.createView(), blend: true };
  const submit = record(device, canvas, setup, (bundle) => {
    bundle.setIndexBuffer(upload(device, indices, GPUBufferUsage.INDEX), 'uint32');
    bundle.setVertexBuffer(0, buffer);
    bundle.setVertexBuffer(1, upload(device, texels));
    bundle.drawIndexed(indices.length);
  });
  return () => {
    device.queue.writeBuffer(buffer, 0, positions);
    submit();
  };
}
