import placeGlsl from '../../../shaders-glsl/capture/place-tile.glsl';
import readGlsl from '../../../shaders-glsl/capture/read-tiles.glsl';
import placeWgsl from '../../../shaders-wgsl/capture/place-tile.wgsl';
import readWgsl from '../../../shaders-wgsl/capture/read-tiles.wgsl';
import type { TextureSlot } from '../../backend/resources';
import { memoize } from '../../base/memoize';
import type { FullscreenShader } from '../../gpu/fullscreen-draw';
import { textureSlot, uniformSlot, type Step } from '../../shading/program';
import { defineStruct } from '../../shading/struct';

/** In pixels: the tile that is drawn, the picture that it is part of, and the size of each input. */
export const TILING = defineStruct('Tiling', {
  corner: 'vec2',
  tile: 'vec2',
  size: 'vec2',
  input0: 'vec2',
  input1: 'vec2',
  input2: 'vec2',
  input3: 'vec2',
});

const PLACE_TILE: Step = { call: 'placeTile', wgsl: placeWgsl, glsl: placeGlsl };
const READ_TILES: Step = { call: 'measureFromPicture', wgsl: readWgsl, glsl: readGlsl };

/** The same shader for one tile of its target, with inputs that are arrays of tiles. Its steps see whole pictures. */
export const tiledShader = memoize((shader: FullscreenShader): FullscreenShader => {
  const inputs = shader.textures.slice(0, shader.inputs ?? 0);
  const arrays = inputs.map(({ name }) => textureSlot(name, 'float', '2d-array'));
  return {
    ...shader,
    textures: [...arrays, ...shader.textures.slice(inputs.length)],
    inputs: 0,
    extra: uniformSlot('tiling', TILING),
    vertexSteps: [PLACE_TILE],
    steps: [READ_TILES, ...inputs.map(readTiledInput), ...shader.steps],
  };
});

/** Takes the place of `readInput`. */
function readTiledInput({ name }: TextureSlot, index: number): Step {
  const size = `tiling.input${index}`;
  const wgsl = [
    `fn ${name}_size() -> vec2f { return ${size}; }`,
    `fn ${name}_texel(pixel: vec2f) -> vec4f { return tiledTexel(${name}, ${size}, pixel); }`,
    `fn ${name}_sample(uv: vec2f) -> vec4f { return tiledSample(${name}, ${size}, uv); }`,
  ];
  const glsl = [
    `vec2 ${name}_size() { return ${size}; }`,
    `vec4 ${name}_texel(vec2 pixel) { return tiledTexel(${name}, ${size}, pixel); }`,
    `vec4 ${name}_sample(vec2 uv) { return tiledSample(${name}, ${size}, uv); }`,
  ];
  return { wgsl: wgsl.join('\n'), glsl: glsl.join('\n') };
}
