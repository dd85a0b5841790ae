/** Counts the bytes that a page asks WebGPU and WebGL2 for, and refuses some. It shares no code with the library. */
import { afterCall } from '../conformance/api-spy';
import { intercept } from '../conformance/driver/api-calls';

const GL = WebGL2RenderingContext.prototype;
const GPU_TEXEL_BYTES = { r8unorm: 1, rg8unorm: 2, r16float: 2, rgba16float: 8, rgba32float: 16, rgba32uint: 16 };
const GL_TEXEL_BYTES = { [GL.R8]: 1, [GL.RG8]: 2, [GL.R16F]: 2, [GL.RGBA16F]: 8, [GL.RGBA32F]: 16, [GL.RGBA32UI]: 16 };

function texels(width, height, layers, mips) {
  const level = (mip) => Math.max(width >> mip, 1) * Math.max(height >> mip, 1);
  return layers * Array.from({ length: mips }, (_, mip) => level(mip)).reduce((sum, count) => sum + count);
}

/** Starts counting, and returns the function that gives the total. Buffers for read-backs are left out. */
export function countBytes() {
  const sizes = new Map();
  afterCall(GPUDevice.prototype, 'createBuffer', (_, buffer) => {
    if (!(buffer.usage & GPUBufferUsage.MAP_READ)) sizes.set(buffer, buffer.size);
  });
  afterCall(GPUDevice.prototype, 'createTexture', (_, texture) => {
    const { width, height, depthOrArrayLayers, mipLevelCount, sampleCount, format } = texture;
    const count = texels(width, height, depthOrArrayLayers, mipLevelCount);
    sizes.set(texture, count * sampleCount * (GPU_TEXEL_BYTES[format] ?? 4));
  });
  for (const { prototype } of [GPUBuffer, GPUTexture]) afterCall(prototype, 'destroy', (self) => sizes.delete(self));

  const bound = new Map();
  const onGl = (method, observe) => afterCall(GL, method, (_gl, _result, args) => observe(...args));
  const store = (target, format, count) => sizes.set(bound.get(target), count * (GL_TEXEL_BYTES[format] ?? 4));
  for (const kind of ['Buffer', 'Texture', 'Renderbuffer']) {
    onGl(`bind${kind}`, (target, object) => bound.set(target, object));
    onGl(`delete${kind}`, (object) => sizes.delete(object));
  }
  onGl('bufferData', (target, size) => target === GL.PIXEL_PACK_BUFFER || sizes.set(bound.get(target), size));
  onGl('texStorage2D', (target, mips, format, width, height) => {
    store(target, format, texels(width, height, target === GL.TEXTURE_CUBE_MAP ? 6 : 1, mips));
  });
  onGl('texStorage3D', (target, mips, format, ...size) => store(target, format, texels(...size, mips)));
  onGl('renderbufferStorageMultisample', (target, samples, format, width, height) => {
    store(target, format, samples * width * height);
  });
  return () => [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

/**
 * Makes allocations fail as they would with no memory left, until the returned function is called.
 * @param isRefused Takes a buffer's size in bytes, or a texture's width.
 */
export function refuseAllocations(isRefused) {
  const failed = new WeakSet();
  const refuseOnGl = (sizeAt) => function (call, ...args) {
    if (isRefused(args[sizeAt])) failed.add(this);
    else call();
  };
  const restoreGl = intercept(GL, {
    bufferData: refuseOnGl(1),
    texStorage2D: refuseOnGl(3),
    texStorage3D: refuseOnGl(3),
    renderbufferStorageMultisample: refuseOnGl(3),
    getError(call) {
      return failed.delete(this) ? GL.OUT_OF_MEMORY : call();
    },
  });

  // What WebGPU gives in place of a failed allocation is invalid, as a destroyed one is: it voids a whole submit.
  const scopes = [];
  const refuseOnGpu = (call, { size }) => {
    const resource = call();
    if (!isRefused(size[0] ?? size)) return resource;
    scopes.find(({ filter }) => filter === 'out-of-memory').failed = true;
    resource.destroy();
    return resource;
  };
  const restoreGpu = intercept(GPUDevice.prototype, {
    createBuffer: refuseOnGpu,
    createTexture: refuseOnGpu,
    pushErrorScope: (call, filter) => call(scopes.unshift({ filter })),
    popErrorScope(call) {
      const answer = call();
      return scopes.shift().failed ? answer.then(() => new GPUOutOfMemoryError('The test refused it.')) : answer;
    },
  });
  return () => [restoreGl, restoreGpu].forEach((restore) => restore());
}
