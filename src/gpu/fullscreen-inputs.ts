import type { TextureSlot } from '../backend/resources';
import type { Step } from '../shading/program';

/**
 * Declares the functions through which a full-screen shader reads one of the frame's textures:
 * `name_size()`, `name_texel(pixel)` and, for a `'color'` slot, the filtered `name_sample(uv)`.
 * A capture declares them otherwise, for a picture that is too large for one texture.
 */
export function readInput({ name, sample }: TextureSlot): Step {
  const count = sample === 'color' ? 3 : 2;
  const wgsl = [
    `fn ${name}_size() -> vec2f { return vec2f(textureDimensions(${name})); }`,
    `fn ${name}_texel(pixel: vec2f) -> vec4f { return textureLoad(${name}, vec2i(pixel), 0); }`,
    `fn ${name}_sample(uv: vec2f) -> vec4f { return textureSampleLevel(${name}, ${name}Sampler, uv, 0.0); }`,
  ];
  const glsl = [
    `vec2 ${name}_size() { return vec2(textureSize(${name}, 0)); }`,
    `vec4 ${name}_texel(vec2 pixel) { return texelFetch(${name}, ivec2(pixel), 0); }`,
    `vec4 ${name}_sample(vec2 uv) { return textureLod(${name}, uv, 0.0); }`,
  ];
  return { wgsl: wgsl.slice(0, count).join('\n'), glsl: glsl.slice(0, count).join('\n') };
}
