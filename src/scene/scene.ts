import { invalid } from '../math/checks';
import { parseColor, type Color, type Rgba } from '../math/color';
import type { OptionKinds } from '../math/options';
import type { EnvironmentAsset } from './environment-asset';
import type { FogSettings } from './fog-settings';
import { SceneIndex } from './scene-index';
import { INDEX, SceneNode } from './scene-node';
import { ADD_TO_VIEW } from './seams';

export interface SceneOptions {
  name?: string;
  /** Left out, whatever is behind the view shows: an earlier view, the page, or black on an opaque canvas. */
  background?: Color;
  /** Lights the scene from all around. Add a `Skybox` to see it too. */
  environment?: EnvironmentAsset;
  fog?: FogSettings;
}

const SCENE_OPTIONS: OptionKinds<SceneOptions> = {
  name: 'string',
  background: 'any',
  environment: 'object',
  fog: 'object',
};

/** The root of a hierarchy. It knows no renderer, so any number of them may draw it. */
export class Scene extends SceneNode {
  /** @internal */
  declare [INDEX]: SceneIndex;
  #background: Readonly<Rgba> | undefined;
  #environment: EnvironmentAsset | undefined;
  #fog: FogSettings | undefined;

  constructor(options: SceneOptions = {}) {
    super('Scene', options, SCENE_OPTIONS);
    this.background = options.background;
    this.environment = options.environment;
    this.fog = options.fog;
    new SceneIndex().add(this);
  }

  /** Reads back as linear RGBA. */
  get background(): Readonly<Rgba> | undefined {
    return this.#background;
  }

  set background(color: Color | undefined) {
    this.#background = color === undefined ? undefined : Object.freeze(parseColor(this, 'background', color));
  }

  get environment(): EnvironmentAsset | undefined {
    return this.#environment;
  }

  set environment(environment: EnvironmentAsset | undefined) {
    if (environment && !environment[ADD_TO_VIEW]) {
      throw invalid(this, 'environment', environment, 'an Environment');
    }
    this.#environment = environment || undefined;
  }

  get fog(): FogSettings | undefined {
    return this.#fog;
  }

  set fog(fog: FogSettings | undefined) {
    if (fog && !fog[ADD_TO_VIEW]) throw invalid(this, 'fog', fog, 'new Fog()');
    this.#fog = fog || undefined;
  }
}
