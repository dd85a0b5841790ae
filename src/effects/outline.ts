import { Stateful } from '../base/stateful';
import { ADD_PASSES, type Effect, type EffectContext } from '../frame/effect';
import type { LightingContext } from '../frame/lighting/lighting-plugin';
import type { FrameTexture } from '../frame/passes/frame-texture';
import type { PassList } from '../frame/passes/pass-list';
import type { TransientCache } from '../gpu/transient-cache';
import { checkNumber, checkType, invalid } from '../math/checks';
import { parseColor, type Color, type Rgba } from '../math/color';
import { checkOptions, type OptionKinds } from '../math/options';
import { SceneNode } from '../scene/scene-node';
import { ADD_TO_VIEW } from '../scene/seams';
import { OutlinePasses } from './outline-passes';
import { Silhouette } from './silhouette';

/** Each is also a property of the outline, and can be set later. */
export interface OutlineOptions {
  /** One line goes around these and all below them together. Default: none. */
  nodes?: readonly SceneNode[];
  /** It shows as given, whatever the exposure and the tone mapping. Default `'#ffa000'`. */
  color?: Color;
  /** In CSS pixels, up to 64. Default 2. */
  width?: number;
}

const OWNER = 'Outline';
const OUTLINE_OPTIONS: OptionKinds<OutlineOptions> = { nodes: 'object', color: 'any', width: 'number' };
const MAX_WIDTH = 64;

/** Draws a line just outside the silhouette of some nodes, over all else: `renderer.effects = [new Outline()]`. */
export class Outline extends Stateful implements Effect {
  #nodes!: readonly SceneNode[];
  #color!: Readonly<Rgba>;
  #width!: number;

  constructor(options: OutlineOptions = {}) {
    super();
    const { nodes = [], color = '#ffa000', width = 2 } = checkOptions(OWNER, options, OUTLINE_OPTIONS);
    this.nodes = nodes;
    this.color = color;
    this.width = width;
  }

  /** Assign a new array to change it. */
  get nodes(): readonly SceneNode[] {
    return this.#nodes;
  }

  set nodes(nodes: readonly SceneNode[]) {
    if (!Array.isArray(nodes)) throw invalid(OWNER, 'nodes', nodes, 'an array of nodes');
    for (const node of nodes) checkType(OWNER, 'each of nodes', node, SceneNode as never, 'a node');
    this.#nodes = Object.freeze([...nodes]);
  }

  /** It reads back in linear light. */
  get color(): Readonly<Rgba> {
    return this.#color;
  }

  set color(color: Color) {
    this.#color = Object.freeze(parseColor(OWNER, 'color', color));
  }

  get width(): number {
    return this.#width;
  }

  set width(width: number) {
    this.#width = checkNumber(OWNER, 'width', width, 0, MAX_WIDTH);
  }

  /** @internal */
  [ADD_TO_VIEW]({ parts }: LightingContext, place: number): void {
    if (!this.#nodes.length) return;
    const silhouette = parts.use(Silhouette, place);
    silhouette.draw(parts, this.#nodes);
    parts.share(place, silhouette.texture);
  }

  /** @internal */
  [ADD_PASSES](passes: PassList, input: FrameTexture, cache: TransientCache, context: EffectContext): FrameTexture {
    if (!this.#nodes.length) return input;
    return cache.get(OutlinePasses).add(passes, input, context, this.#color, this.#width);
  }
}
