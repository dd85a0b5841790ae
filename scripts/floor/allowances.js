/**
 * @typedef {object} Allowance
 * @property {string} module Its path without an extension, in the repository and in dist/. It may be a glob.
 * @property {string[]} [features] As the linter names them.
 * @property {string[]} [rules] Rules of eslint-plugin-es-x.
 * @property {string} reason Why the floor never reaches the feature, or what it does without it.
 */

/**
 * The uses of newer features that are safe. Give each module one entry.
 * @type {Allowance[]}
 */
export const ALLOWANCES = [
  {
    module: 'backends/webgpu/{adapter,canvas}',
    features: ['Navigator.gpu'],
    reason: 'adapter.ts tests for it, and the rest of the driver runs only once there is an adapter.',
  },
  {
    module: 'backends/webgpu/images',
    features: ['OffscreenCanvas'],
    reason: 'Every browser that has WebGPU has it.',
  },
  {
    module: 'backends/webgl2/canvas',
    features: ['OffscreenCanvas'],
    reason: 'It makes one only to stand in for the one that it was given.',
  },
  {
    module: 'demos/*',
    rules: ['es-x/no-top-level-await'],
    reason: 'Safari 15 fails only when two modules import one that awaits, and nothing imports a page.',
  },
  {
    module: 'src/backend/abort',
    features: ['AbortSignal.reason'],
    reason: 'It supplies a reason where a signal has none.',
  },
  {
    module: 'src/renderer/layout',
    features: ['ResizeObserverEntry.devicePixelContentBoxSize', 'Element.currentCSSZoom'],
    reason: "Without them, the pixels are worked out from the element's rectangle.",
  },
  {
    module: 'src/base/client-to-content',
    features: ['Element.currentCSSZoom'],
    reason: "Without it, the zoom is worked out from the element's styles.",
  },
  {
    module: 'src/immediate/text/line-breaks',
    features: ['Intl.Segmenter'],
    rules: ['es-x/no-intl-segmenter'],
    reason: 'It tests for the class, and uses it only as a dictionary for Thai and its kin.',
  },
  {
    module: 'src/immediate/text/text-canvas',
    features: [
      'OffscreenCanvas',
      'TextMetrics.fontBoundingBoxAscent',
      'TextMetrics.fontBoundingBoxDescent',
      'CanvasRenderingContext2D.direction',
    ],
    reason: 'It makes an OffscreenCanvas only in a worker that already draws on one, and tests for the others.',
  },
  {
    module: 'src/renderer/{canvas-surface,container-surface,size-pin}',
    features: ['contain', 'contain-intrinsic-size'],
    reason: 'SizePin stands in for containment.',
  },
  {
    module: 'src/base/canvas',
    features: ['OffscreenCanvas'],
    reason: 'An OffscreenCanvas is made only beside the one that was given.',
  },
  {
    module: 'src/frame/faults',
    features: ['Error.cause'],
    reason: 'A DiptychError sets its own cause.',
  },
  {
    module: 'src/textures/canvas',
    features: ['OffscreenCanvas'],
    reason: 'It makes one only in a worker, where a canvas of any other kind is impossible.',
  },
  {
    module: 'src/textures/own-bitmap',
    features: ['structuredClone', 'OffscreenCanvas', 'ImageBitmapRenderingContext.canvas'],
    reason: 'It tests for structuredClone, and uses the rest only in a Chromium that has it.',
  },
  {
    module: 'test/conformance/api-spy',
    features: ['GPUAdapter', 'GPUDevice', 'OffscreenCanvas'],
    reason: 'It spies only on the classes that the browser has.',
  },
  {
    module: 'test/conformance/compatibility-mode',
    features: ['Navigator.gpu', 'GPU', 'GPUAdapter'],
    reason: 'It tests for navigator.gpu first.',
  },
  {
    module: 'test/conformance/driver/checks/{calls,failures}',
    features: ['GPUCommandEncoder', 'GPUDevice', 'GPUOutOfMemoryError'],
    reason: 'They use these only for a backend that has a WebGPU context.',
  },
  {
    module: 'vendor/@gltf-transform/core/dist/index',
    features: ['Float16Array', 'DataView.getFloat16', 'DataView.setFloat16'],
    rules: ['es-x/no-float16array', 'es-x/no-dataview-prototype-getfloat16-setfloat16'],
    reason: 'It tests for the class, and uses the methods only on half-float accessors, which glTF 2.0 lacks.',
  },
  {
    module: 'vendor/fflate/esm/browser',
    features: ['Error.captureStackTrace'],
    reason: 'It calls the method only if it is defined.',
  },
  {
    module: 'vendor/decoders/basis',
    features: ['Symbol.dispose'],
    rules: ['es-x/no-symbol-dispose'],
    reason: 'It uses the symbol only if it is defined.',
  },
];
