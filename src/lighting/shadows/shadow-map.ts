import type { Pass } from '../../backend/pass';
import { VIEW_SLOT } from '../../frame/lens';
import { MeshPass, type Subject } from '../../frame/mesh-pass';
import type { PassSetup } from '../../frame/pass-setup';
import { Bindings } from '../../gpu/bindings';
import type { DeviceTexture, Gpu } from '../../gpu/gpu';

/** With the default `Shadow.bias`, this covers the filter's reach of two texels on a plane at any slope. */
const SLOPE_BIAS = 2;

/** Draws the depth of a scene's casters into one layer of a texture. Aim `meshes.lens` first. */
export class ShadowMap {
  readonly meshes: MeshPass;
  /** The width of a texel in the world: anywhere for a parallel lens, and otherwise at a depth of 1. */
  texel = 0;
  /** For a cascade, the camera depths over which it gives way to the next. */
  fadeStart = 0;
  fadeEnd = 0;
  readonly #setup: PassSetup;
  readonly #pass = { label: 'Shadow', colors: [], depth: { clear: 1 }, drawCount: 0 } as unknown as Pass;

  constructor(gpu: Gpu) {
    const bindings = new Bindings(gpu, 'Shadow', [VIEW_SLOT]);
    this.meshes = new MeshPass(gpu);
    this.#setup = { variant: 'shadow', samples: 1, slopeBias: SLOPE_BIAS, bindings };
  }

  draw(subject: Subject, texture: DeviceTexture, layer: number): void {
    const { meshes } = this;
    meshes.lens.focus(texture.width, texture.height, 1, 1);
    this.#setup.bindings.setBuffer(0, meshes.lens.uniforms.upload());
    meshes.addOpaque(this.#setup, subject);
    meshes.addBlended();
    this.#pass.depth!.target = texture.handle;
    this.#pass.depth!.layer = layer;
    if (!subject.preparing) meshes.queue(this.#pass);
  }

  release(): void {
    this.meshes.release();
    this.#setup.bindings.release();
  }
}
