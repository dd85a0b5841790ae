import { parseColor, type Color, type Rgba } from '../math/color';
import { SceneIndex } from './scene-index';
import { SceneNode } from './scene-node';

export interface SceneOptions {
  name?: string;
  /** Left out, whatever is behind the view shows: an earlier view, the page, or black on an opaque canvas. */
  background?: Color;
}

/** The root of a hierarchy. It knows no renderer, so any number of them may draw it. */
export class Scene extends SceneNode {
  /** @internal */
  declare index: SceneIndex;
  #background: Rgba | undefined;

  constructor({ name, background }: SceneOptions = {}) {
    super('Scene', { name });
    this.background = background;
    new SceneIndex().add(this);
  }

  /** Reads back as linear RGBA. */
  get background(): Readonly<Rgba> | undefined {
    return this.#background;
  }

  set background(color: Color | undefined) {
    this.#background = color === undefined ? undefined : parseColor(this, 'background', color);
  }
}
