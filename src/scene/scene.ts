import type { Environment } from '../lighting/environment/environment';
import type { Fog } from '../lighting/fog';
import { invalid } from '../math/checks';
import { parseColor, type Color, type Rgba } from '../math/color';
import { SceneIndex } from './scene-index';
import { SceneNode } from './scene-node';

export interface SceneOptions {
  name?: string;
  /** Left out, whatever is behind the view shows: an earlier view, the page, or black on an opaque canvas. */
  background?: Color;
  /** Lights the scene from all around. Add a `Skybox` to see it too. */
  environment?: Environment;
  fog?: Fog;
}

/** The root of a hierarchy. It knows no renderer, so any number of them may draw it. */
export class Scene extends SceneNode {
  /** @internal */
  declare index: SceneIndex;
  #background: Rgba | undefined;
  #environment: Environment | undefined;
  #fog: Fog | undefined;

  constructor({ name, background, environment, fog }: SceneOptions = {}) {
    super('Scene', { name });
    this.background = background;
    this.environment = environment;
    this.fog = fog;
    new SceneIndex().add(this);
  }

  /** Reads back as linear RGBA. */
  get background(): Readonly<Rgba> | undefined {
    return this.#background;
  }

  set background(color: Color | undefined) {
    this.#background = color === undefined ? undefined : parseColor(this, 'background', color);
  }

  get environment(): Environment | undefined {
    return this.#environment;
  }

  set environment(environment: Environment | undefined) {
    if (environment && !environment.surround) throw invalid(this, 'environment', environment, 'an Environment');
    this.#environment = environment || undefined;
  }

  get fog(): Fog | undefined {
    return this.#fog;
  }

  set fog(fog: Fog | undefined) {
    if (fog && !fog.veil) throw invalid(this, 'fog', fog, 'new Fog()');
    this.#fog = fog || undefined;
  }
}
