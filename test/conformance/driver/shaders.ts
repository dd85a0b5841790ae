/** Whole shaders in either language, made from an expression for each output. */
import type { BindingLayout, PipelineDescriptor, ShaderLanguage } from 'diptych/backend';

/** A string serves both languages. */
export type Expression = string | Readonly<Record<ShaderLanguage, string>>;

export interface Expressions {
  /** The clip position, from the attributes `p` (location 0) and `tint` (location 1). */
  readonly position?: Expression;
  /** One for each colour attachment, from `tint`, `uv`, `pixel` and `front`. Default: `tint`. */
  readonly colors?: readonly Expression[];
  /** The depth that the fragment shader writes, if it writes one. */
  readonly fragmentDepth?: Expression;
}

type Slot = BindingLayout[number];
type Layouts = Pick<PipelineDescriptor, 'vertexLayouts' | 'bindingLayouts' | 'colorFormats'>;
type Shaders = Pick<PipelineDescriptor, 'vertexShader' | 'fragmentShader'>;

/** The first letter of a scalar type: float, unsigned or signed integer. */
type Scalar = 'f' | 'u' | 'i';

interface Parts {
  readonly slots: string;
  readonly tint: Scalar;
  readonly position: string;
  readonly outputs: readonly { readonly scalar: Scalar; readonly value: string }[];
  readonly depth: string | undefined;
}

/** These read a texture called `map`. */
export const sampleAt = (coordinates: string): Expression => ({
  wgsl: `textureSample(map, mapSampler, ${coordinates})`,
  glsl: `texture(map, ${coordinates})`,
});
export const sampleLevel = (level: number): Expression => ({
  wgsl: `textureSampleLevel(map, mapSampler, uv, ${level})`,
  glsl: `textureLod(map, uv, float(${level}))`,
});
export const SAMPLE = sampleAt('uv');
export const LOAD = {
  wgsl: 'vec4f(textureLoad(map, vec2i(pixel.xy), 0))',
  glsl: 'vec4(texelFetch(map, ivec2(pixel.xy), 0))',
};
/** Each column of the target shows the layer with its number. */
export const LAYER_BY_COLUMN = {
  wgsl: 'textureSample(map, mapSampler, uv, i32(pixel.x))',
  glsl: 'texture(map, vec3(uv, floor(pixel.x)))',
};

/** Each shader has its declarations on line 1 and its expressions on line 2. */
export function writeShaders(language: ShaderLanguage, layouts: Layouts, expressions: Expressions): Shaders {
  const { position = 'vec4(p, 1.0)', colors = [], fragmentDepth } = expressions;
  const inLanguage = (value: Expression): string => (typeof value === 'string' ? value : value[language]);
  const declare = language === 'wgsl' ? declareWgsl : declareGlsl;
  const tint = layouts.vertexLayouts.flatMap(({ attributes }) => attributes).find(({ location }) => location === 1);
  const parts = {
    slots: layouts.bindingLayouts.flatMap((layout, group) => layout.map((slot, i) => declare(slot, group, i))).join(''),
    tint: scalarOf(tint?.format ?? ''),
    position: inLanguage(position),
    outputs: layouts.colorFormats.map((format, i) => ({
      scalar: scalarOf(format),
      value: inLanguage(colors[i] ?? 'tint'),
    })),
    depth: fragmentDepth && inLanguage(fragmentDepth),
  };
  return language === 'wgsl' ? writeWgsl(parts) : writeGlsl(parts);
}

function scalarOf(format: string): Scalar {
  if (format.includes('uint')) return 'u';
  return format.includes('sint') ? 'i' : 'f';
}

function declareWgsl(slot: Slot, group: number, index: number): string {
  const at = (binding: number): string => `@group(${group}) @binding(${binding}) var`;
  if (slot.kind === 'uniform') return `${at(2 * index)}<uniform> ${slot.name}: vec4f;`;
  const { name, dimension, sample } = slot;
  const shape = dimension.replace('-', '_');
  const type = sample === 'depth' ? `depth_${shape}` : `${shape}<${scalarOf(sample)}32>`;
  const texture = `${at(2 * index)} ${name}: texture_${type};`;
  if (sample === 'float' || sample === 'uint') return texture;
  return `${texture}${at(2 * index + 1)} ${name}Sampler: ${sample === 'depth' ? 'sampler_comparison' : 'sampler'};`;
}

function declareGlsl(slot: Slot): string {
  if (slot.kind === 'uniform') return `layout(std140) uniform ${slot.name}Block { vec4 ${slot.name}; };`;
  const { name, dimension, sample } = slot;
  const shape = { '2d': '2D', '2d-array': '2DArray', cube: 'Cube', '3d': '3D' }[dimension];
  return `uniform ${sample === 'uint' ? 'u' : ''}sampler${shape}${sample === 'depth' ? 'Shadow' : ''} ${name};`;
}

function writeWgsl({ slots, tint, position, outputs, depth }: Parts): Shaders {
  const varyings = '@builtin(position) pixel: vec4f, @location(0) uv: vec2f, @location(1) tint: vec4f';
  const members = outputs.map(({ scalar }, i) => `@location(${i}) color${i}: vec4${scalar}`);
  const values = outputs.map(({ value }) => value);
  if (depth) {
    members.push('@builtin(frag_depth) depth: f32');
    values.push(depth);
  }
  return {
    vertexShader: `${slots} struct Out { ${varyings} } @vertex fn main(@location(0) p: vec3f, ` +
      `@location(1) given: vec4${tint}) -> Out { let tint = vec4f(given);
      return Out(${position}, p.xy * vec2(0.5, -0.5) + 0.5, tint); }`,
    fragmentShader: !members.length
      ? '@fragment fn main() {}'
      : `${slots} struct Out { ${members} } @fragment fn main(${varyings}, @builtin(front_facing) front: bool) -> Out {
        return Out(${values}); }`,
  };
}

function writeGlsl({ slots, tint, position, outputs, depth }: Parts): Shaders {
  const vector = (scalar: Scalar): string => (scalar === 'f' ? 'vec4' : `${scalar}vec4`);
  const declarations = outputs.map(({ scalar }, i) => `layout(location = ${i}) out ${vector(scalar)} color${i};`);
  const statements = outputs.map(({ value }, i) => `color${i} = ${value};`);
  if (depth) statements.push(`gl_FragDepth = ${depth};`);
  return {
    vertexShader: `${slots} layout(location = 0) in vec3 p; layout(location = 1) in ${vector(tint)} given; ` +
      `out vec2 uv; out vec4 tint; void main() { tint = vec4(given); uv = p.xy * vec2(0.5, -0.5) + 0.5;
      gl_Position = toClip(${position}); }`,
    fragmentShader: `${slots} in vec2 uv; in vec4 tint; ${declarations.join('')} ` +
      `void main() { vec4 pixel = gl_FragCoord; bool front = gl_FrontFacing;
      ${statements.join('')} }`,
  };
}
