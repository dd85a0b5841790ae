import { quat, vec3 } from 'gl-matrix';
import { checkNumber, checkVector, invalid } from '../math/checks';
import { parseColor, type Color, type Rgba } from '../math/color';
import type { OptionKinds } from '../math/options';
import type { Point, Vec3 } from '../math/vectors';
import { NODE_OPTIONS, SceneNode, type NodeOptions } from './scene-node';
import { ADD_TO_VIEW } from './seams';
import type { ShadowSettings } from './shadow-settings';

export interface LightOptions extends NodeOptions {
  /** Default white. */
  color?: Color;
  /** Default 1. */
  intensity?: number;
}

const LIGHT_OPTIONS: OptionKinds<LightOptions> = { ...NODE_OPTIONS, color: 'any', intensity: 'number' };

export abstract class Light extends SceneNode {
  #color!: Readonly<Rgba>;
  #intensity!: number;

  protected constructor(kind: string, options: LightOptions, kinds: Record<string, string> = LIGHT_OPTIONS) {
    super(kind, options, kinds);
    this.color = options.color ?? [1, 1, 1];
    this.intensity = options.intensity ?? 1;
  }

  /** Reads back as linear RGBA. */
  get color(): Readonly<Rgba> {
    return this.#color;
  }

  set color(color: Color) {
    this.#color = Object.freeze(parseColor(this, 'color', color));
  }

  get intensity(): number {
    return this.#intensity;
  }

  set intensity(intensity: number) {
    this.#intensity = checkNumber(this, 'intensity', intensity, 0);
  }
}

/** Even light from all sides. At intensity 1, a white one shows a surface's base colour as it is. */
export class AmbientLight extends Light {
  constructor(options: LightOptions = {}) {
    super('AmbientLight', options);
  }
}

export interface AimedLightOptions extends LightOptions {
  direction?: Vec3;
  /** Left out, the light casts none. */
  shadow?: ShadowSettings;
}

/** @internal */
export const AIMED_LIGHT_OPTIONS: OptionKinds<AimedLightOptions> = {
  ...LIGHT_OPTIONS,
  direction: 'object',
  shadow: 'object',
};

/** A light that shines down its −Z. */
export abstract class AimedLight extends Light {
  #shadow: ShadowSettings | undefined;

  protected constructor(kind: string, options: AimedLightOptions, kinds: Record<string, string> = AIMED_LIGHT_OPTIONS) {
    super(kind, options, kinds);
    if (options.direction) this.direction = options.direction;
    this.shadow = options.shadow;
  }

  get shadow(): ShadowSettings | undefined {
    return this.#shadow;
  }

  set shadow(shadow: ShadowSettings | undefined) {
    if (shadow && !shadow[ADD_TO_VIEW]) throw invalid(this, 'shadow', shadow, 'new Shadow()');
    this.#shadow = shadow || undefined;
  }

  /** The way that the light travels, in its parent's space. Setting it turns the transform. */
  get direction(): Readonly<Point> {
    const rotation = quat.normalize([], [...this.transform.rotation]);
    return Object.freeze(vec3.transformQuat([], [0, 0, -1], rotation) as Point);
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
}
