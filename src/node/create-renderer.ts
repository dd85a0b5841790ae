import { HeadlessCanvas } from '../../backends/webgpu/headless-canvas';
import { factoryOn } from '../../backends/webgpu/start';
import type { BackendFactory } from '../backend';
import { DiptychError } from '../backend/error';
import { checkInteger } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { createRenderer as createOnCanvas } from '../renderer/create-renderer';
import { RENDERER_OPTIONS, type RendererOptions } from '../renderer/options';
import type { Renderer } from '../renderer/renderer';
import { MAX_TEXTURE_SIDE } from '../textures/content';
import { importPeer } from './peers';

export interface NodeRendererOptions extends Omit<RendererOptions, 'target' | 'backends'> {
  /** Of what `render` draws and `readPixels` reads. `pixelRatio` multiplies both. */
  width: number;
  height: number;
}

const OWNER = 'createRenderer';
const SHARED_OPTIONS = Object.entries(RENDERER_OPTIONS).filter(([name]) => name !== 'target' && name !== 'backends');
const OPTIONS = { width: 'number', height: 'number', ...Object.fromEntries(SHARED_OPTIONS) };
const NO_ADAPTER =
  "Dawn found no graphics adapter. Install the GPU's Vulkan driver, or for a machine with no GPU a software one: " +
  'on Debian and Ubuntu, apt-get install libvulkan1 mesa-vulkan-drivers';

/** Renderers with one factory share a device. Dawn also needs its instance to outlive every device. */
let factory: BackendFactory | undefined;

/** Starts a renderer on Dawn, which is Chromium's WebGPU. It needs the package `webgpu`. */
export async function createRenderer(options: NodeRendererOptions): Promise<Renderer> {
  const { width, height, ...rest } = checkOptions(OWNER, options, OPTIONS as OptionKinds<NodeRendererOptions>);
  checkInteger(OWNER, 'width', width, 1, MAX_TEXTURE_SIDE);
  checkInteger(OWNER, 'height', height, 1, MAX_TEXTURE_SIDE);
  const { create } = await importPeer('webgpu', 'Drawing', import('webgpu'));
  factory ??= startDawn(create([]));
  const target = new HeadlessCanvas(width, height) as unknown as OffscreenCanvas;
  return createOnCanvas({ ...rest, target, backends: [factory] });
}

function startDawn(dawn: Navigator['gpu']): BackendFactory {
  return factoryOn(async () => {
    const adapter = (await dawn.requestAdapter()) ?? (await dawn.requestAdapter({ featureLevel: 'compatibility' }));
    if (adapter) return adapter;
    throw new DiptychError('no-adapter', NO_ADAPTER);
  });
}
