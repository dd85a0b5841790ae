/** Backends that each ignore one field of the interface, and forward all else to a real driver. */
import { intercept } from '../../conformance/driver/api-calls';
import { DriverChecker, driverChecks } from '../../conformance/driver/index';
import { lanes } from '../../conformance/lanes';

/** Stands for a field that has no default: the mutant keeps using the first value that it was given. */
const FIRST = Symbol('the first value');

/** What each mutant uses in place of its field: a value, `FIRST`, or a function of the object that has the field. */
const REPLACEMENTS = {
  BackendOptions: {
    canvas: () => document.createElement('canvas'),
    keepCanvas: false,
    signal: () => new AbortController().signal,
    onAllocationFailure: undefined,
  },
  BufferDescriptor: { label: '', usage: 'vertex', size: 16 },
  SurfaceDescriptor: { canvas: FIRST, alpha: false },
  TextureDescriptor: {
    label: '',
    format: 'rgba8unorm',
    width: 1,
    height: 1,
    dimension: undefined,
    layers: undefined,
    mips: undefined,
    samples: undefined,
    drawable: undefined,
  },
  Pixels: { width: 1, height: 2, data: ({ data }) => data.map(() => 0) },
  ReadRegion: { x: undefined, y: undefined, width: 1, height: 1, mip: undefined, layer: undefined },
  TextureRegion: {
    x: undefined,
    y: undefined,
    width: 3,
    height: 3,
    mip: undefined,
    layer: undefined,
    layers: undefined,
    sourceX: undefined,
    sourceY: undefined,
    sourceLayer: undefined,
  },
  Sampler: {
    magFilter: ({ minFilter }) => minFilter,
    minFilter: ({ magFilter }) => magFilter,
    mipFilter: ({ minFilter }) => minFilter,
    wrapU: 'clamp',
    wrapV: 'clamp',
    wrapW: undefined,
    anisotropy: 1,
    compare: undefined,
  },
  UniformSlot: { kind: 'texture', name: 'other' },
  TextureSlot: { kind: 'uniform', name: 'other', dimension: '2d', sample: 'color' },
  TextureBinding: { texture: FIRST, sampler: FIRST, mip: undefined },
  BindingsDescriptor: { label: '', layout: [], resources: ({ resources }) => resources.map(() => resources[0]) },
  VertexAttribute: {
    location: ({ location }) => location && 3 - location,
    format: ({ format }) => (format.startsWith('float32') ? format : 'unorm8x4'),
    offset: 0,
  },
  VertexLayout: { step: 'vertex', stride: ({ step }) => (step === 'vertex' ? 12 : 4), attributes: [] },
  StencilFace: { compare: 'always', fail: undefined, depthFail: undefined, pass: undefined },
  StencilState: { front: ({ back }) => back, back: ({ front }) => front, readMask: undefined, writeMask: undefined },
  DepthState: {
    format: 'depth32float',
    compare: 'less-equal',
    write: true,
    bias: undefined,
    slopeBias: undefined,
    stencil: undefined,
  },
  PipelineDescriptor: {
    label: '',
    vertexShader: FIRST,
    fragmentShader: FIRST,
    vertexLayouts: ({ vertexLayouts }) => [...vertexLayouts].sort((a, b) => a.stride - b.stride),
    bindingLayouts: FIRST,
    colorFormats: ['rgba8unorm'],
    samples: 1,
    blend: undefined,
    colorMask: undefined,
    depth: undefined,
    cull: 'none',
    frontFace: 'ccw',
  },
  DrawRanges: {
    firsts: ({ firsts }) => firsts.map(() => 0),
    counts: ({ counts }) => counts.map(() => 6),
    length: ({ firsts }) => firsts.length,
  },
  Draw: {
    pipeline: FIRST,
    bindings: FIRST,
    vertexBuffers: FIRST,
    vertexOffsets: [0, 0],
    indexBuffer: undefined,
    indexFormat: 'uint16',
    first: 0,
    count: 6,
    ranges: undefined,
    instanceCount: 1,
  },
  Rectangle: { x: 0, y: 0, width: 4, height: 4 },
  ColorAttachment: {
    target: FIRST,
    mip: undefined,
    layer: undefined,
    clear: undefined,
    resolve: undefined,
    discard: undefined,
  },
  DepthAttachment: {
    target: FIRST,
    mip: undefined,
    layer: undefined,
    clear: 1,
    clearStencil: 0,
    discard: undefined,
  },
  Pass: {
    label: '',
    colors: ({ colors }) => colors.slice(0, 1),
    depth: undefined,
    viewport: undefined,
    scissor: undefined,
    stencilReference: undefined,
    draws: ({ draws }) => draws.map(() => draws[0]),
    drawCount: ({ draws }) => draws.length,
    // Leaving a version out is allowed. Ignoring that it changes is not.
    version: 1,
  },
};

/** Mutants wrap the WebGPU driver, which heeds most fields, except for those that only WebGL2 has a use for. */
const ON_WEBGL2 = ['UniformSlot.name', 'TextureSlot.name', 'BackendOptions.keepCanvas'];

const slotType = ({ kind }) => (kind === 'uniform' ? 'UniformSlot' : 'TextureSlot');

/** The fields that hold more of the interface's data, alone or in lists, and the type of that. */
const NESTED = {
  PipelineDescriptor: { vertexLayouts: 'VertexLayout', bindingLayouts: slotType, depth: 'DepthState' },
  VertexLayout: { attributes: 'VertexAttribute' },
  DepthState: { stencil: 'StencilState' },
  StencilState: { front: 'StencilFace', back: 'StencilFace' },
  BindingsDescriptor: { layout: slotType, resources: ({ texture }) => texture && 'TextureBinding' },
  TextureBinding: { sampler: 'Sampler' },
  Pass: {
    colors: 'ColorAttachment',
    depth: 'DepthAttachment',
    viewport: 'Rectangle',
    scissor: 'Rectangle',
    draws: 'Draw',
  },
  Draw: { ranges: 'DrawRanges' },
};

/** The types of each method's arguments. */
const ARGUMENTS = {
  createBuffer: ['BufferDescriptor'],
  createTexture: ['TextureDescriptor'],
  writeTexture: [undefined, ({ data }) => data && 'Pixels', 'TextureRegion'],
  createPipeline: ['PipelineDescriptor'],
  createBindings: ['BindingsDescriptor'],
  createSurface: ['SurfaceDescriptor'],
  submit: ['Pass'],
  readPixels: [undefined, 'ReadRegion'],
};

/** Returns a function that copies a value of a type, with `field` replaced wherever it occurs. */
function createMutator(field) {
  const [mutatedType, key] = field.split('.');
  const replacement = REPLACEMENTS[mutatedType]?.[key];
  // A pass keeps its copy, since a driver replays by the pass's identity.
  const copies = new WeakMap();
  let first;

  function replace(value) {
    first ??= value[key];
    if (replacement === FIRST) return first;
    return typeof replacement === 'function' ? replacement(value) : replacement;
  }

  return function mutate(value, typeOrChooser) {
    if (!value || !typeOrChooser) return value;
    if (Array.isArray(value)) return value.map((item) => mutate(item, typeOrChooser));
    const type = typeof typeOrChooser === 'function' ? typeOrChooser(value) : typeOrChooser;
    if (!type) return value;
    const copy = Object.assign(copies.get(value) ?? {}, value);
    if (type === 'Pass') copies.set(value, copy);
    if (type === mutatedType) copy[key] = replace(value);
    for (const [name, nested] of Object.entries(NESTED[type] ?? {})) copy[name] = mutate(copy[name], nested);
    return copy;
  };
}

/** A mutant's invalid calls still reach `finish`, but must not fail the test by way of the console. */
function silence(device) {
  device.addEventListener('uncapturederror', (event) => event.preventDefault());
  return device;
}

function createMutant(field, laneName) {
  const lane = lanes.find(({ name }) => name === laneName);
  const mutate = createMutator(field);
  async function create(options) {
    const restore = intercept(GPUAdapter.prototype, { requestDevice: (call) => call().then(silence) });
    const backend = await lane.create(mutate(options, 'BackendOptions')).finally(restore);
    const methods = Object.entries(ARGUMENTS).map(([name, types]) => [
      name,
      (...args) => backend[name](...args.map((value, i) => mutate(value, types[i]))),
    ]);
    return { ...backend, ...Object.fromEntries(methods) };
  }
  return { name: `${laneName} without ${field}`, create };
}

async function runChecks(lane, checks) {
  const checker = new DriverChecker([lane]);
  const results = [];
  for (const check of checks) results.push(await checker.run(check));
  checker.dispose();
  return results.filter(({ failures }) => failures.length);
}

export function mutatedFields() {
  return Object.entries(REPLACEMENTS).flatMap(([type, fields]) => Object.keys(fields).map((key) => `${type}.${key}`));
}

/** Runs the checks that are named for a field on its mutant, and returns the results of those that fail. */
export function failedMutantChecks(field) {
  const mutant = createMutant(field, ON_WEBGL2.includes(field) ? 'webgl2' : 'webgpu');
  return runChecks(mutant, driverChecks.filter(({ fields }) => fields.includes(field)));
}

/** The control: the same wrapping, with no field replaced. */
export function unmutatedFailures(laneName) {
  return runChecks(createMutant('no.field', laneName), driverChecks.filter(({ fields }) => fields.length));
}
