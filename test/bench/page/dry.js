const DRAWS = [
  [WebGL2RenderingContext, ['drawArrays', 'drawArraysInstanced', 'drawElements', 'drawElementsInstanced']],
  [GPURenderPassEncoder, ['draw', 'drawIndexed', 'executeBundles']],
].flatMap(([{ prototype }, names]) => names.map((name) => ({ prototype, name, real: prototype[name] })));

function skip() {}

/**
 * Runs `action` with the APIs' draw calls switched off. A software rasteriser takes up to seconds a frame, which would
 * leave too few frames for any engine's code to be optimised as it is in an app that has run for a while.
 */
export async function dry(action) {
  for (const { prototype, name } of DRAWS) prototype[name] = skip;
  const result = await action();
  for (const { prototype, name, real } of DRAWS) prototype[name] = real;
  return result;
}
