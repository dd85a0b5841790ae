import noShadowGlsl from '../../../shaders-glsl/lighting/no-shadow.glsl';
import noShadowWgsl from '../../../shaders-wgsl/lighting/no-shadow.wgsl';
import type { TextureFormat } from '../../backend/resources';
import { memoize } from '../../base/memoize';
import { Bindings } from '../../gpu/bindings';
import type { Gpu } from '../../gpu/gpu';
import { TransientCache } from '../../gpu/transient-cache';
import type { Scene } from '../../scene/scene';
import { ADD_TO_VIEW } from '../../scene/seams';
import { uniformSlot, type Step } from '../../shading/program';
import type { PassSetup } from '../batching/pass-setup';
import type { DepthMode } from '../depth';
import type { Overlay } from '../overlay';
import type { FrameTexture } from '../passes/frame-texture';
import type { PassList } from '../passes/pass-list';
import type { ViewContent } from '../view-content';
import type { ViewTarget } from '../view-target';
import { VIEW_SLOT, type ViewUniforms } from '../view-uniforms';
import { LightRecords } from './light-records';
import { DIRECT_LIGHT, LIGHT_RECORD, LIGHTS } from './light-uniforms';
import type { LightingContext, LightingPlugin, LightingShader } from './lighting-plugin';

const CORE_SLOTS = [VIEW_SLOT, uniformSlot('lights', LIGHTS)];
const NO_SHADOW: Step = { wgsl: noShadowWgsl, glsl: noShadowGlsl };

const colorSetup = memoize(
  (
    colorFormat: TextureFormat,
    hasToneMask: boolean,
    samples: 1 | 4,
    depthMode: DepthMode,
    ...shaders: LightingShader[]
  ): PassSetup => {
    const shadowing = shaders.find((shader) => shader.shadowing)?.shadowing ?? NO_SHADOW;
    return {
      kind: 'color',
      colorFormat,
      hasToneMask,
      samples,
      depthMode,
      slots: [...CORE_SLOTS, ...shaders.flatMap((shader) => shader.slots)],
      lighting: [shadowing, DIRECT_LIGHT],
      environment: shaders.find((shader) => shader.environment)?.environment,
      finishing: shaders.flatMap((shader) => shader.finishing ?? []),
    };
  },
);

/** Hands a scene's lights, and its optional parts of lighting, to the shaders of one view. */
export class ViewLighting implements LightingContext {
  readonly gpu: Gpu;
  readonly view: ViewUniforms;
  overlays: readonly Overlay[] = [];
  /** These four are set by `update`. */
  content!: ViewContent;
  setup!: PassSetup;
  bindings!: Bindings;
  /** The frame's textures that lit shaders sample. */
  reads: readonly FrameTexture[] = [];
  readonly #lights: LightRecords;
  readonly #cache: TransientCache;
  /** The last frame's plug-ins, of which the first `#used` have joined this one. */
  readonly #plugins: LightingPlugin[] = [];
  #used = 0;
  #pluginsChanged = true;

  constructor(gpu: Gpu, view: ViewUniforms) {
    this.view = view;
    this.gpu = gpu;
    this.#cache = new TransientCache(gpu);
    this.#lights = new LightRecords(gpu, view, (light, record) => light.shadow?.[ADD_TO_VIEW](this, light, record));
  }

  update(scene: Scene, content: ViewContent, target: ViewTarget, depthMode: DepthMode): void {
    this.content = content;
    this.#used = 0;
    this.#cache.sweep();
    this.#lights.write(content);
    try {
      scene.environment?.[ADD_TO_VIEW](this);
    } catch (error) {
      content.faults.report(error);
    }
    scene.fog?.[ADD_TO_VIEW](this);

    const samePlugins = !this.#pluginsChanged && this.#plugins.length === this.#used;
    const sameTarget = this.setup?.colorFormat === target.format && this.setup.hasToneMask === target.hasToneMask;
    if (samePlugins && sameTarget && this.setup.depthMode === depthMode) return;
    this.#plugins.length = this.#used;
    this.#pluginsChanged = false;
    this.#setUp(target, depthMode);
  }

  /** Lists the passes whose results the view's shaders read, such as shadows. */
  addPasses(passes: PassList): void {
    for (let i = 0; i < this.#plugins.length; i++) this.#plugins[i].addPasses?.(passes, this);
  }

  /** Uploads the uniforms and fills `bindings`. The textures of `reads` must have their memory. */
  bind(): void {
    const { bindings } = this;
    bindings.setBuffer(0, this.view.upload(this.setup.depthMode));
    bindings.setBuffer(1, this.#lights.upload());
    for (let i = 0, first = CORE_SLOTS.length; i < this.#plugins.length; i++) {
      this.#plugins[i].bind(bindings, first);
      first += this.#plugins[i].shader.slots.length;
    }
  }

  use<Plugin extends LightingPlugin>(Kind: new (gpu: Gpu) => Plugin): Plugin {
    const plugin = this.#cache.get(Kind);
    const at = this.#plugins.indexOf(plugin);
    if (at >= 0 && at < this.#used) return plugin;
    this.#pluginsChanged ||= at !== this.#used;
    this.#plugins[this.#used++] = plugin;
    return plugin;
  }

  setShadow(record: number, shadow: number): void {
    this.#lights.uniforms.data[record + LIGHT_RECORD.shadow] = shadow;
  }

  release(): void {
    this.#lights.uniforms.release();
    this.#cache.release();
    this.bindings?.release();
  }

  #setUp({ format, hasToneMask, samples }: ViewTarget, depthMode: DepthMode): void {
    const plugins = this.#plugins;
    this.setup = colorSetup(format, hasToneMask, samples, depthMode, ...plugins.map(({ shader }) => shader));
    this.reads = plugins.flatMap(({ reads }) => reads ?? []);
    this.bindings?.release();
    this.bindings = new Bindings(this.gpu, 'View', this.setup.slots);
  }
}
