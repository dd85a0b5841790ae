import type { DrawContext } from '../frame/batching/draw-context';
import { checkNumber, checkType } from '../math/checks';
import type { OptionKinds } from '../math/options';
import type { Scene } from '../scene/scene';
import { SceneNode, type NodeOptions } from '../scene/scene-node';
import { DRAWABLE, type Drawable } from '../scene/seams';
import { Environment } from './environment';
import { SkyDraw } from './sky-draw';

/** Each is also a property of the skybox, and can be set later. */
export interface SkyboxOptions extends Pick<NodeOptions, 'name' | 'visible' | 'layers'> {
  /** Default: the scene's. With neither, the skybox shows nothing. */
  environment?: Environment;
  /** 0 to 1, as a surface's roughness blurs it. Default 0. */
  blur?: number;
  /** Multiplies the environment's own intensity, without changing the light that it sheds. Default 1. */
  intensity?: number;
}

const SKYBOX_OPTIONS: OptionKinds<SkyboxOptions> = {
  name: 'string',
  visible: 'boolean',
  layers: 'number',
  environment: 'object',
  blur: 'number',
  intensity: 'number',
};

/** Shows an environment behind all else in its scene. It turns with the environment, whatever its own transform. */
export class Skybox extends SceneNode {
  /** @internal */
  override readonly [DRAWABLE]: Drawable = {
    renderOrder: -Infinity,
    addDraws: (context: DrawContext) => this.#addDraws(context),
  };
  #environment: Environment | undefined;
  #blur!: number;
  #intensity!: number;

  constructor(options: SkyboxOptions = {}) {
    super('Skybox', options, SKYBOX_OPTIONS);
    this.environment = options.environment;
    this.blur = options.blur ?? 0;
    this.intensity = options.intensity ?? 1;
  }

  get environment(): Environment | undefined {
    return this.#environment;
  }

  set environment(environment: Environment | undefined) {
    if (environment) checkType(this, 'environment', environment, Environment, 'an Environment');
    this.#environment = environment || undefined;
  }

  get blur(): number {
    return this.#blur;
  }

  set blur(blur: number) {
    this.#blur = checkNumber(this, 'blur', blur, 0, 1);
  }

  get intensity(): number {
    return this.#intensity;
  }

  set intensity(intensity: number) {
    this.#intensity = checkNumber(this, 'intensity', intensity, 0);
  }

  #addDraws(context: DrawContext): void {
    const environment = this.#environment ?? (sceneOf(this).environment as Environment | undefined);
    if (!environment || context.setup.kind !== 'color') return;
    context.cache.get(SkyDraw, this).add(context, environment, this.#blur, this.#intensity);
  }
}

function sceneOf(node: SceneNode): Scene {
  while (node.parent) node = node.parent;
  return node as Scene;
}
