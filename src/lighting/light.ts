import { vec3 } from 'gl-matrix';
import { checkNumber, checkVector, invalid } from '../math/checks';
import { parseColor, type Color, type Rgba } from '../math/color';
import type { Point, Vec3 } from '../math/vectors';
import { delist, enlist, type SceneIndex } from '../scene/scene-index';
import { SceneNode, type NodeOptions } from '../scene/scene-node';
import type { Shadow } from './shadows/shadow';
import type { ViewLighting } from './view-lighting';

export interface LightOptions extends NodeOptions {
  /** Default white. */
  color?: Color;
  /** Default 1. */
  intensity?: number;
}

export abstract class Light extends SceneNode {
  #color!: Rgba;
  #intensity!: number;

  protected constructor(kind: string, options: LightOptions) {
    super(kind, options);
    this.color = options.color ?? [1, 1, 1];
    this.intensity = options.intensity ?? 1;
  }

  /** Reads back as linear RGBA. */
  get color(): Readonly<Rgba> {
    return this.#color;
  }

  set color(color: Color) {
    this.#color = parseColor(this, 'color', color);
  }

  get intensity(): number {
    return this.#intensity;
  }

  set intensity(intensity: number) {
    this.#intensity = checkNumber(this, 'intensity', intensity, 0);
  }

  /** @internal */
  abstract shineIn(lighting: ViewLighting): void;

  /** @internal */
  override entered(index: SceneIndex): void {
    enlist(index.lights, this);
  }

  /** @internal */
  override leaving(index: SceneIndex): void {
    delist(index.lights, this);
  }
}

/** Even light from all sides. At intensity 1, a white one shows a surface's base colour as it is. */
export class AmbientLight extends Light {
  constructor(options: LightOptions = {}) {
    super('AmbientLight', options);
  }

  /** @internal */
  shineIn(lighting: ViewLighting): void {
    lighting.addColor(this, lighting.uniforms.offsets.ambient);
  }
}

export interface AimedLightOptions extends LightOptions {
  direction?: Vec3;
  /** Left out, the light casts none. */
  shadow?: Shadow;
}

/** A light that shines down its −Z. */
export abstract class AimedLight extends Light {
  #shadow: Shadow | undefined;

  protected constructor(kind: string, options: AimedLightOptions) {
    super(kind, options);
    if (options.direction) this.direction = options.direction;
    this.shadow = options.shadow;
  }

  get shadow(): Shadow | undefined {
    return this.#shadow;
  }

  set shadow(shadow: Shadow | undefined) {
    if (shadow && !shadow.castIn) throw invalid(this, 'shadow', shadow, 'new Shadow()');
    this.#shadow = shadow || undefined;
  }

  /** The way that the light travels, in its parent's space. Setting it turns the transform. */
  get direction(): Readonly<Point> {
    const [x, y, z, w] = this.transform.rotation;
    return vec3.normalize([], [-2 * (x * z + y * w), -2 * (y * z - x * w), x * x + y * y - z * z - w * w]) as Point;
  }

  set direction(direction: Vec3) {
    const [x, y, z] = checkVector(this, 'direction', direction, 3);
    if (!(x || y || z)) throw invalid(this, 'direction', '[0,0,0]', 'a vector with some length');
    this.transform.setDirection(direction);
  }
}

/** Parallel light, as from the sun. Its intensity is in lux: π lights a white matte surface facing it to about 1. */
export class DirectionalLight extends AimedLight {
  constructor(options: AimedLightOptions = {}) {
    super('DirectionalLight', options);
  }

  /** @internal */
  shineIn(lighting: ViewLighting): void {
    lighting.addDirectional(this);
  }
}
