/** The page's half of the driver tests: a short way to say "draw this" to a bare backend, in both shading languages. */
import { spyOnGraphics } from '../../conformance/api-spy';
import { lanes } from '../../conformance/lanes';

export const RED = [1, 0, 0, 1];
export const GREEN = [0, 1, 0, 1];
export const BLUE = [0, 0, 1, 1];
export const WHITE = [1, 1, 1, 1];
export const BLACK = [0, 0, 0, 1];
const COLORS = { R: RED, G: GREEN, B: BLUE, W: WHITE, '.': BLACK };

export const NEAREST = {
  magFilter: 'nearest',
  minFilter: 'nearest',
  mipFilter: 'nearest',
  wrapU: 'clamp',
  wrapV: 'clamp',
  anisotropy: 1,
};
export const LINEAR = { ...NEAREST, magFilter: 'linear', minFilter: 'linear', mipFilter: 'linear' };

export const POSITIONS = { step: 'vertex', stride: 12, attributes: [{ location: 0, format: 'float32x3', offset: 0 }] };
export const TINTS = { step: 'instance', stride: 16, attributes: [{ location: 1, format: 'float32x4', offset: 0 }] };

/** Two counter-clockwise triangles, in clip space. */
export function rectangle(left = -1, bottom = -1, right = 1, top = 1, z = 0.5) {
  return [left, bottom, z, right, bottom, z, right, top, z, left, bottom, z, right, top, z, left, top, z];
}

/** Pixels from rows of letters, such as `['RG', 'B.']`. */
export function pixels(rows) {
  const data = Uint8Array.from(
    [...rows.join('')].flatMap((letter) => COLORS[letter]),
    (value) => value * 255,
  );
  return { width: rows[0].length, height: rows.length, data };
}

/** The inverse of `pixels`. Any other colour is `?`. */
export function letters({ width, height, data }) {
  const letter = (at) =>
    Object.keys(COLORS).find((key) => COLORS[key].every((value, i) => value * 255 === data[4 * at + i])) ?? '?';
  const row = (y) => Array.from({ length: width }, (_, x) => letter(y * width + x)).join('');
  return Array.from({ length: height }, (_, y) => row(y));
}

export function start(lane, options) {
  const defaults = { canvas: document.createElement('canvas'), alpha: false, keepCanvas: false };
  const { create } = lanes.find(({ name }) => name === lane);
  return create({ ...defaults, signal: new AbortController().signal, ...options });
}

const declare = {
  wgsl({ kind, name, dimension, sample }, group, i) {
    const at = (binding) => `@group(${group}) @binding(${binding}) var`;
    if (kind === 'uniform') return `${at(2 * i)}<uniform> ${name}: vec4f;`;
    const shape = dimension.replace('-', '_');
    const type = sample === 'depth' ? `depth_${shape}` : `${shape}<${sample === 'uint' ? 'u32' : 'f32'}>`;
    const sampler = { color: 'sampler', depth: 'sampler_comparison' }[sample];
    return `${at(2 * i)} ${name}: texture_${type};${sampler ? `${at(2 * i + 1)} ${name}Sampler: ${sampler};` : ''}`;
  },
  glsl({ kind, name, dimension, sample }) {
    if (kind === 'uniform') return `layout(std140) uniform ${name}Block { vec4 ${name}; };`;
    const shape = { '2d': '2D', '2d-array': '2DArray', cube: 'Cube' }[dimension];
    return `uniform ${sample === 'uint' ? 'u' : ''}sampler${shape}${sample === 'depth' ? 'Shadow' : ''} ${name};`;
  },
};

/** Each declares its slots on line 1, and has its one expression on line 2. */
const shaders = {
  wgsl: (slots, position, color, writesColor) => ({
    vertexShader: `${slots} struct Out { @builtin(position) clip: vec4f, @location(0) uv: vec2f, @location(1) t: vec4f }
      @vertex fn main(@location(0) p: vec3f, @location(1) tint: vec4f) -> Out { let clip = ${position};
      return Out(clip, p.xy * vec2(0.5, -0.5) + 0.5, tint); }`,
    fragmentShader: !writesColor
      ? '@fragment fn main() {}'
      : `${slots} @fragment fn main(@builtin(position) pixel: vec4f, @builtin(front_facing) front: bool,` +
        ` @location(0) uv: vec2f, @location(1) tint: vec4f) -> @location(0) vec4f {\n return ${color}; }`,
  }),
  glsl: (slots, position, color, writesColor) => ({
    vertexShader: `${slots} layout(location = 0) in vec3 p; layout(location = 1) in vec4 given; out vec2 uv;
      out vec4 tint; void main() { tint = given; gl_Position = toClip(${position});
      uv = p.xy * vec2(0.5, -0.5) + 0.5; }`,
    fragmentShader: !writesColor
      ? 'void main() {}'
      : `${slots} in vec2 uv; in vec4 tint; out vec4 result;` +
        ` void main() { vec4 pixel = gl_FragCoord; bool front = gl_FrontFacing;\n result = ${color}; }`,
  }),
};

export class Rig {
  constructor(backend) {
    this.backend = backend;
  }

  buffer(usage, data) {
    const array = Array.isArray(data) ? new Float32Array(data) : data;
    const buffer = this.backend.createBuffer({ label: usage, usage, size: array.byteLength });
    this.backend.writeBuffer(buffer, 0, array, 0, array.length);
    return buffer;
  }

  texture(width, height, descriptor) {
    return this.backend.createTexture({ label: 'texture', format: 'rgba8unorm', width, height, ...descriptor });
  }

  target(width, height, descriptor) {
    return this.texture(width, height, { drawable: true, ...descriptor });
  }

  write(texture, source, region) {
    this.backend.writeTexture(texture, source, { width: source.width, height: source.height, ...region });
    return texture;
  }

  /**
   * `position` and `color` are expressions, or `{ wgsl, glsl }` pairs of them. The first may use `p` and `tint`; the
   * second `tint`, `uv`, `pixel` and `front`.
   */
  pipeline({ position = 'vec4(p, 1.0)', color = 'tint', ...descriptor } = {}) {
    const language = this.backend.shaderLanguage;
    const full = {
      label: 'pipeline',
      vertexLayouts: [POSITIONS, TINTS],
      bindingLayouts: [],
      colorFormats: ['rgba8unorm'],
      samples: 1,
      cull: 'none',
      frontFace: 'ccw',
      ...descriptor,
    };
    const slots = full.bindingLayouts.flatMap((layout, group) =>
      layout.map((slot, i) => declare[language](slot, group, i)),
    );
    const [vertex, fragment] = [position, color].map((expression) => expression[language] ?? expression);
    return this.backend.createPipeline({
      ...shaders[language](slots.join(''), vertex, fragment, full.colorFormats.length),
      ...full,
    });
  }

  bindings(layout, ...resources) {
    return this.backend.createBindings({ label: 'bindings', layout, resources });
  }

  draw(pipeline, tint = WHITE, positions = rectangle(), rest = {}) {
    return {
      pipeline,
      bindings: [],
      vertexBuffers: [this.buffer('vertex', positions), this.buffer('vertex', tint)],
      vertexOffsets: [0, 0],
      indexBuffer: undefined,
      indexFormat: 'uint16',
      first: 0,
      count: positions.length / 3,
      instanceCount: 1,
      ...rest,
    };
  }

  /** A draw that fills its target with an expression of one texture, called `map`. */
  sampling(color, binding, slot) {
    const layout = [{ kind: 'texture', name: 'map', dimension: '2d', sample: 'color', ...slot }];
    const bindings = [this.bindings(layout, binding)];
    return this.draw(this.pipeline({ color, bindingLayouts: [layout] }), WHITE, rectangle(), { bindings });
  }

  pass(texture, draws, rest) {
    const colors = texture ? [{ target: texture, clear: BLACK }] : [];
    return { label: 'pass', colors, draws, drawCount: draws.length, ...rest };
  }

  submit(...passes) {
    this.backend.submit(passes, passes.length);
  }

  async letters(texture) {
    return letters(await this.backend.readPixels(texture));
  }

  async bytes(texture) {
    return [...(await this.backend.readPixels(texture)).data];
  }

  /** Runs the draws on a new black target, and returns that. */
  render(width, height, draws, rest) {
    const target = this.target(width, height);
    this.submit(this.pass(target, draws, rest));
    return target;
  }
}

const graphics = spyOnGraphics();

/** The API spy, counting from now. */
export function spy() {
  const since = (count) => {
    const before = count();
    const change = (now, kind) => [kind, (now[kind] ?? 0) - (before[kind] ?? 0)];
    return (now = count()) =>
      Object.fromEntries(
        Object.keys({ ...before, ...now })
          .map((kind) => change(now, kind))
          .filter(([, by]) => by),
      );
  };
  return { live: since(() => graphics.live()), created: since(() => graphics.created()), lose: () => graphics.lose() };
}

/** Runs `body` with some properties of an object replaced. */
export async function replacing(object, properties, body) {
  const originals = Object.keys(properties).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)]);
  for (const [key, value] of Object.entries(properties)) {
    Object.defineProperty(object, key, { value, configurable: true });
  }
  try {
    return await body();
  } finally {
    for (const [key, original] of originals) {
      if (original) Object.defineProperty(object, key, original);
      else delete object[key];
    }
  }
}

/** How often `body` calls each method of a prototype. */
export async function countCalls(prototype, body) {
  const counts = {};
  const methods = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(([, { value }]) => value?.call);
  const counting = ([name, { value }]) => [
    name,
    function (...args) {
      counts[name] = (counts[name] ?? 0) + 1;
      return value.apply(this, args);
    },
  ];
  await replacing(prototype, Object.fromEntries(methods.map(counting)), body);
  return counts;
}

const running = new Map();

/** Runs a test's body on the lane's shared backend. */
export async function run(lane, body, ...args) {
  if (!running.has(lane)) running.set(lane, await start(lane));
  const backend = running.get(lane);
  const result = await body(new Rig(backend), ...args);
  return { result, errors: await backend.finish() };
}
