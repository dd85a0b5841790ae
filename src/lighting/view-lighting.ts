import directGlsl from '../../shaders-glsl/lighting/direct-light.glsl';
import noShadowGlsl from '../../shaders-glsl/lighting/no-shadow.glsl';
import directWgsl from '../../shaders-wgsl/lighting/direct-light.wgsl';
import noShadowWgsl from '../../shaders-wgsl/lighting/no-shadow.wgsl';
import { DiptychError } from '../backend/error';
import { VIEW_SLOT } from '../frame/lens';
import type { MeshPass, Subject } from '../frame/mesh-pass';
import type { PassSetup } from '../frame/pass-setup';
import type { Film } from '../frame/view-painter';
import { Bindings } from '../gpu/bindings';
import type { Gpu } from '../gpu/gpu';
import { UniformBuffer } from '../gpu/uniform-buffer';
import { AFFINE_LENGTH } from '../math/affine';
import type { Scene } from '../scene/scene';
import { uniformSlot, type Step } from '../shading/program';
import { definePackedStruct } from '../shading/struct';
import type { AimedLight, Light } from './light';
import type { LightingPlugin } from './lighting-plugin';

export const MAX_DIRECTIONAL_LIGHTS = 8;
export const MAX_LOCAL_LIGHTS = 256;
/** How many bands the light grid has along each axis. */
export const BANDS = 32;
/** A band has a bit for each local light, in masks of 128 bits. */
const MASKS_PER_AXIS = (BANDS * MAX_LOCAL_LIGHTS) / 128;

/**
 * A light's record is three vec4s: its position, or the way to it, and its shadow; its colour, and its range to the
 * power of −4; and its cone. Zeros mean no shadow, no range and no cone.
 */
const RECORD_LENGTH = 12;
export const RECORD_COLOR = 4;

/** Every lit shader can read local lights, so that the first of them compiles nothing. It all fits in 16 KiB. */
const LIGHTS = definePackedStruct('Lights', {
  ambient: 'vec3',
  directionalBits: 'float',
  slicing: 'vec4',
  words: 'float',
  records: ['vec4', 3 * (MAX_DIRECTIONAL_LIGHTS + MAX_LOCAL_LIGHTS)],
  masks: ['uint', 3 * 4 * MASKS_PER_AXIS],
});

const SLOTS = [VIEW_SLOT, uniformSlot('lights', LIGHTS)];
const NO_SHADOW: Step = { wgsl: noShadowWgsl, glsl: noShadowGlsl };
const DIRECT_LIGHT: Step = {
  call: 'applyDirectLight',
  wgsl: directWgsl,
  glsl: directGlsl,
  constants: {
    BANDS: { int: BANDS },
    MASKS_PER_AXIS: { int: MASKS_PER_AXIS },
    MAX_DIRECTIONAL_LIGHTS: { int: MAX_DIRECTIONAL_LIGHTS },
    LIGHT_RECORD_VECTORS: { int: RECORD_LENGTH / 4 },
  },
};

/** Hands a scene's lights to the shaders of one view. */
export class ViewLighting {
  readonly meshes: MeshPass;
  readonly uniforms: UniformBuffer<keyof typeof LIGHTS.fields>;
  /** Set by `update`. */
  subject!: Subject;
  /** The last frame's plug-ins, of which the first `#used` have joined this one. */
  readonly #plugins: LightingPlugin[] = [];
  #used = 0;
  #changed = false;
  #directional = 0;
  #setup: PassSetup | undefined;

  constructor(meshes: MeshPass) {
    this.meshes = meshes;
    this.uniforms = new UniformBuffer(meshes.gpu, LIGHTS);
  }

  update(scene: Scene, subject: Subject, film: Film): PassSetup {
    const { lights, masks } = subject.index;
    const { data, offsets } = this.uniforms;
    const plugins = this.#plugins;
    this.subject = subject;
    this.#used = this.#directional = 0;
    data.fill(0);
    for (let i = 0; i < lights.length; i++) if (masks[lights[i].slot] & subject.layers) lights[i].shineIn(this);
    data[offsets.directionalBits] = (1 << this.#directional) - 1;
    scene.environment?.surround(this);
    scene.fog?.veil(this);

    if (this.#changed || plugins.length > this.#used || this.#setup?.colorFormat !== film.format) {
      plugins.length = this.#used;
      this.#changed = false;
      this.#setUp(film);
    }
    const { bindings } = this.#setup!;
    for (let i = 0, first = SLOTS.length; i < plugins.length; i++) {
      plugins[i].finish(this, bindings, first);
      first += plugins[i].slots?.length ?? 0;
    }
    bindings.setBuffer(0, this.meshes.lens.uniforms.upload());
    bindings.setBuffer(1, this.uniforms.upload());
    return this.#setup!;
  }

  /** The view's plug-in of this kind, which takes part in this frame. */
  use<Plugin extends LightingPlugin>(Kind: new (gpu: Gpu) => Plugin): Plugin {
    const plugin = this.meshes.retainer.keep(Kind, Kind);
    const at = this.#plugins.indexOf(plugin);
    if (at >= 0 && at < this.#used) return plugin;
    this.#changed ||= at !== this.#used;
    return (this.#plugins[this.#used++] = plugin);
  }

  addDirectional(light: AimedLight): void {
    // A light shines down its −Z, so the third column of its matrix points at it.
    if (this.#directional < MAX_DIRECTIONAL_LIGHTS) this.record(light, this.#directional++, 2);
    else this.refuse(light, `${MAX_DIRECTIONAL_LIGHTS} directional lights`);
  }

  /** Starts a light's record with one column of its matrix, and gives where it lies in `uniforms`. */
  record(light: AimedLight, index: number, column: number): number {
    const { data, offsets } = this.uniforms;
    const at = offsets.records + index * RECORD_LENGTH;
    for (let i = 0; i < 3; i++) data[at + i] = this.subject.index.matrices[light.slot * AFFINE_LENGTH + 4 * i + column];
    this.addColor(light, at + RECORD_COLOR);
    light.shadow?.castIn(this, light, at);
    return at;
  }

  addColor(light: Light, at: number): void {
    for (let i = 0; i < 3; i++) this.uniforms.data[at + i] += light.color[i] * light.intensity;
  }

  refuse(light: Light, limit: string): void {
    const message = `A view shows more than ${limit}, so ${light} is left out. Hide one.`;
    this.subject.faults.report(new DiptychError('too-many-lights', message, { subject: light }));
  }

  release(): void {
    this.uniforms.release();
    this.#setup?.bindings.release();
  }

  #setUp({ format, samples }: Film): void {
    const plugins = this.#plugins;
    const shadowing = plugins.find((plugin) => plugin.shadowing)?.shadowing ?? NO_SHADOW;
    this.#setup?.bindings.release();
    this.#setup = {
      variant: [format, samples, plugins.flatMap((plugin) => plugin.variant ?? [])].join(),
      colorFormat: format,
      samples,
      bindings: new Bindings(this.meshes.gpu, 'View', [...SLOTS, ...plugins.flatMap((plugin) => plugin.slots ?? [])]),
      lighting: [shadowing, DIRECT_LIGHT, ...plugins.flatMap((plugin) => plugin.lighting ?? [])],
      finishing: plugins.flatMap((plugin) => plugin.finishing ?? []),
    };
  }
}
