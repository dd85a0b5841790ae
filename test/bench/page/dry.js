const draws = [];

function watch({ prototype }, names) {
  if (draws.some((draw) => draw.prototype === prototype)) return;
  draws.push(...names.map((name) => ({ prototype, name, real: prototype[name] })));
}

watch(WebGL2RenderingContext, ['drawArrays', 'drawArraysInstanced', 'drawElements', 'drawElementsInstanced']);
watch(GPURenderPassEncoder, ['draw', 'drawIndexed', 'executeBundles']);

// An extension's class can be reached only through an instance.
const { getExtension } = WebGL2RenderingContext.prototype;
WebGL2RenderingContext.prototype.getExtension = function (name) {
  const extension = getExtension.call(this, name);
  if (extension && name === 'WEBGL_multi_draw') {
    const prototype = Object.getPrototypeOf(extension);
    watch({ prototype }, Object.keys(prototype));
  }
  return extension;
};

function skip() {}

/**
 * Runs `action` with the APIs' draw calls switched off. A software rasteriser takes up to seconds a frame, which would
 * leave too few frames for any engine's code to be optimised as it is in an app that has run for a while.
 */
export async function dry(action) {
  for (const { prototype, name } of draws) prototype[name] = skip;
  const result = await action();
  for (const { prototype, name, real } of draws) prototype[name] = real;
  return result;
}
