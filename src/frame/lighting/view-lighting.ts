import noShadowGlsl from '../../../shaders-glsl/lighting/no-shadow.glsl';
import noShadowWgsl from '../../../shaders-wgsl/lighting/no-shadow.wgsl';
import type { DepthFormat, TextureFormat } from '../../backend/resources';
import { memoize } from '../../base/memoize';
import { Bindings } from '../../gpu/bindings';
import type { Gpu } from '../../gpu/gpu';
import { TransientCache } from '../../gpu/transient-cache';
import { ADD_TO_VIEW } from '../../scene/seams';
import { uniformSlot, type Step } from '../../shading/program';
import type { PassSetup } from '../batching/pass-setup';
import type { DepthMode } from '../depth';
import type { Effect } from '../effect';
import type { Overlay } from '../overlay';
import type { PartContext } from '../parts/view-part';
import type { FrameTexture } from '../passes/frame-texture';
import type { ViewContent } from '../view-content';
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
    depthFormat: DepthFormat,
    depthMode: DepthMode,
    isMirrored: boolean,
    ...shaders: LightingShader[]
  ): PassSetup => {
    const shadowing = shaders.find((shader) => shader.shadowing)?.shadowing ?? NO_SHADOW;
    return {
      kind: 'color',
      colorFormat,
      hasToneMask,
      samples,
      depthFormat,
      depthMode,
      isMirrored,
      slots: [...CORE_SLOTS, ...shaders.flatMap((shader) => shader.slots)],
      lighting: [...shaders.flatMap((shader) => shader.occlusion ?? []), shadowing, DIRECT_LIGHT],
      environment: shaders.find((shader) => shader.environment)?.environment,
      finishing: shaders.flatMap((shader) => shader.finishing ?? []),
    };
  },
);

/** Hands a scene's lights, and its optional parts of lighting, to the shaders of one view. */
export class ViewLighting implements LightingContext {
  readonly gpu: Gpu;
  readonly view: ViewUniforms;
  readonly content: ViewContent;
  readonly parts: PartContext;
  /** These three are set by `update`. */
  overlays: readonly Overlay[] = [];
  setup!: PassSetup;
  bindings!: Bindings;
  readonly #lights: LightRecords;
  readonly #cache: TransientCache;
  /** The last frame's plug-ins, of which the first `#used` have joined this one. */
  readonly #plugins: LightingPlugin[] = [];
  #used = 0;
  #pluginsChanged = true;

  constructor(parts: PartContext) {
    const { gpu, view } = (this.parts = parts);
    this.content = parts.content;
    this.view = view;
    this.gpu = gpu;
    this.#cache = new TransientCache(gpu);
    this.#lights = new LightRecords(gpu, view, (light, record) => light.shadow?.[ADD_TO_VIEW](this, light, record));
  }

  /** Finds the frame's lights and plug-ins, and lists the passes whose results shaders read, such as shadows. */
  update(overlays: readonly Overlay[], effects: readonly Effect[]): void {
    const { scene, content, passes } = this.parts;
    this.overlays = overlays;
    this.#used = 0;
    this.#cache.sweep();
    this.#lights.write(content);
    this.#join(scene.environment, 0);
    this.#join(scene.fog, 0);
    for (let i = 0; i < effects.length; i++) this.#join(effects[i], i);

    if (this.#pluginsChanged || this.#plugins.length !== this.#used || !this.#setupFits()) this.#setUp();
    for (let i = 0; i < this.#plugins.length; i++) this.#plugins[i].addPasses?.(passes, this);
  }

  /** Writes the frame's textures that lit shaders sample into `reads`, and gives their number. */
  listReads(reads: FrameTexture[]): number {
    let count = 0;
    for (let i = 0; i < this.#plugins.length; i++) {
      const textures = this.#plugins[i].reads;
      for (let k = 0; textures && k < textures.length; k++) reads[count++] = textures[k];
    }
    return count;
  }

  /** Uploads the uniforms and fills `bindings`. The textures that it reads must have their memory. */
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

  #join(feature: Pick<Effect, typeof ADD_TO_VIEW> | undefined, place: number): void {
    try {
      feature?.[ADD_TO_VIEW]?.(this, place);
    } catch (error) {
      this.content.faults.report(error);
    }
  }

  #setupFits(): boolean {
    const { setup, parts: { target, view, depthFormat, depthMode } } = this;
    const sameDepth = setup.depthFormat === depthFormat && setup.depthMode === depthMode;
    const sameColor = setup.colorFormat === target.format && setup.hasToneMask === target.hasToneMask;
    return sameDepth && sameColor && setup.isMirrored === view.isMirrored;
  }

  #setUp(): void {
    const { target: { format, hasToneMask, samples }, view, depthFormat, depthMode } = this.parts;
    const plugins = this.#plugins;
    plugins.length = this.#used;
    this.#pluginsChanged = false;
    const shaders = plugins.map(({ shader }) => shader);
    this.setup = colorSetup(format, hasToneMask, samples, depthFormat, depthMode, view.isMirrored, ...shaders);
    this.bindings?.release();
    this.bindings = new Bindings(this.gpu, 'View', this.setup.slots);
  }
}
