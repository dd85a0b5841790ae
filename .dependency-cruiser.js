/** Who may import whom. Imports of types count. */

/** The folders of src/, from the lowest layer up. Each imports only from its own layer and from those before it. */
const LAYERS = {
  base: ['base', 'math', 'backend'],
  data: ['assets', 'geometry', 'shapes', 'textures', 'materials', 'scene'],
  device: ['shading', 'gpu'],
  frame: ['frame'],
  renderer: ['renderer'],
  // Every other folder is a feature, which may import from any layer.
};

const inFolders = (folders) => `^src/(${folders.join('|')})/`;

const layerRules = Object.entries(LAYERS).map(([layer, folders], index) => ({
  name: `${layer}-layer`,
  comment: `The ${layer} layer imports nothing from the layers after it, and no feature.`,
  from: { path: inFolders(folders) },
  to: { path: '^src/', pathNot: inFolders(Object.values(LAYERS).slice(0, index + 1).flat()) },
}));

const rules = [
  { name: 'no-circle', comment: 'No files import each other in a circle.', from: {}, to: { circular: true } },
  ...layerRules,
  {
    name: 'features-through-index',
    comment: 'A feature uses what another exports from its index.ts, and nothing else.',
    from: { path: '^src/([^/]+)/', pathNot: '^src/rollup/' },
    to: { path: '^src/', pathNot: ['^src/$1/', '^src/[^/]+/index\\.ts$', inFolders(Object.values(LAYERS).flat())] },
  },
  {
    name: 'shaders-from-device-up',
    comment: 'The base and the data know no shader.',
    from: { path: inFolders([...LAYERS.base, ...LAYERS.data]) },
    to: { path: '^shaders-' },
  },
  {
    name: 'no-own-entry-point',
    comment: "The library's files import each other directly.",
    from: { path: '^src/' },
    to: { path: '^src/index\\.ts$' },
  },
  {
    name: 'library-alone',
    comment: 'The core imports no test, demo, script or graphics library.',
    from: { path: '^src/' },
    to: { path: '^(test|demos|scripts)/|node_modules/(twgl\\.js|@webgpu)/' },
  },
  {
    name: 'drivers-through-candidates',
    comment: "The core meets the drivers in one file, and Node's renderer in another.",
    from: { path: '^src/', pathNot: '^src/(renderer/candidates|node/create-renderer)\\.ts$' },
    to: { path: '^backends/' },
  },
  {
    name: 'no-node-in-browser',
    comment: "Only the build plugins, the commands and Node's renderer may import Node's modules.",
    from: {
      path: '^(src|backends|demos|test/conformance)/',
      pathNot: '^(src/(rollup|node|render-command)|test/conformance/cli)/',
    },
    to: { dependencyTypes: ['core'] },
  },
  {
    name: 'interface-alone',
    comment: 'The backend interface imports nothing.',
    from: { path: '^src/backend/' },
    to: { pathNot: '^src/backend/' },
  },
  {
    name: 'webgpu-driver-alone',
    comment: 'This driver imports only its own files, the backend interface and the types of WebGPU.',
    from: { path: '^backends/webgpu/' },
    to: { pathNot: '^(backends/webgpu|src/backend)/|node_modules/@webgpu/' },
  },
  {
    name: 'webgl2-driver-alone',
    comment: 'This driver imports only its own files, the backend interface and twgl.js.',
    from: { path: '^backends/webgl2/' },
    to: { pathNot: '^(backends/webgl2|src/backend)/|node_modules/twgl\\.js/' },
  },
  {
    name: 'public-entry-points',
    comment: 'Demos, and tests that run in a browser, import the library as an app does. The kit shares its checks.',
    from: { path: '^(demos|test/(bench|browser|conformance|demos|long|package))/' },
    to: {
      path: '^(src|backends|shaders-\\w+)/',
      pathNot: '^src/(math/options|base/stateful)\\.ts$',
      dependencyTypesNot: ['aliased-tsconfig-paths'],
    },
  },
];

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
  },
};
