/** Expected values and shader expressions that several topics share. */

/** GPUs may round either way. */
export const near = (bytes, within = 1) => bytes.map((byte) => expect.closeTo(byte, -Math.log10(2 * within + 1)));

/** Linear 0.5 is 1.055 × 0.5^(1/2.4) − 0.055 = 0.735 in sRGB. */
export const HALF_AS_SRGB = 188;

export const SAMPLE = { wgsl: 'textureSample(map, mapSampler, uv)', glsl: 'texture(map, uv)' };
export const LOAD = {
  wgsl: 'vec4f(textureLoad(map, vec2i(pixel.xy), 0))',
  glsl: 'vec4(texelFetch(map, ivec2(pixel.xy), 0))',
};
export const atLevel = (level) => ({
  wgsl: `textureSampleLevel(map, mapSampler, uv, ${level})`,
  glsl: `textureLod(map, uv, float(${level}))`,
});
