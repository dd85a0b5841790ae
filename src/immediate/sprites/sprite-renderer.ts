import fragmentGlsl from '../../../shaders-glsl/sprites/sprite-fragment.glsl';
import vertexGlsl from '../../../shaders-glsl/sprites/sprite-vertex.glsl';
import fragmentWgsl from '../../../shaders-wgsl/sprites/sprite-fragment.wgsl';
import vertexWgsl from '../../../shaders-wgsl/sprites/sprite-vertex.wgsl';
import type { Draw } from '../../backend/pass';
import { ON_TOP_ORDER, type BlendSource } from '../../frame/batching/blend-list';
import { FIRST_CALL_RANK } from '../../frame/mesh-calls';
import type { DrawContext } from '../../frame/batching/draw-context';
import type { ViewUniforms } from '../../frame/view-uniforms';
import { blankDraw } from '../../gpu/draw-list';
import type { Gpu } from '../../gpu/gpu';
import { MAX_LIGHT } from '../../shading/common-steps';
import { textureSlot, type Step } from '../../shading/program';
import { DISPLAY_COLOR } from '../../shading/tone-mask';
import { ImageSets, imageSlots, SET_SIZE } from '../quads/images';
import { RecordTexture } from '../quads/records';
import { FILL_RECT, OUTLINE_RECT, RECT_FLAT_VARYINGS, RECT_STYLE, RECT_VARYINGS } from '../quads/rect-shading';
import { ViewQuads, type QuadProgram } from '../quads/view-quads';
import { BOX, IMAGE, RANK, SPRITE_LENGTH, type SpriteFrame } from './sprite-frame';
import { FACING_CONSTANTS, IN_PIXELS, ON_TOP, RENDER_ORDER, stretchOf } from './world-place';

const STORE_SPRITE: Step = { call: 'storeSprite', wgsl: fragmentWgsl, glsl: fragmentGlsl, uses: [DISPLAY_COLOR] };

const SPRITES: QuadProgram = {
  label: 'Sprites',
  constants: { IN_WORLD: true, SPRITE_TEXELS: { uint: SPRITE_LENGTH / 4 }, MAX_LIGHT, ...FACING_CONSTANTS },
  slots: [textureSlot('styleRecords', 'uint')],
  groups: [imageSlots()],
  varyings: RECT_VARYINGS,
  flatVaryings: { ...RECT_FLAT_VARYINGS, v_isLabel: 'float' },
  vertex: [{ call: 'placeSprite', wgsl: vertexWgsl, glsl: vertexGlsl, uses: [RECT_STYLE] }],
  fragment: [FILL_RECT, OUTLINE_RECT, STORE_SPRITE],
};

/** Draws a frame's sprites in one view, sorted with everything else that is transparent. */
export class SpriteRenderer implements BlendSource {
  readonly #quads: ViewQuads;
  readonly #styles: RecordTexture;
  readonly #imageSets: ImageSets;
  /** Two for each set of images: depth-tested, then on top. */
  readonly #draws: Draw[] = [];
  /** The frame for which each draw was last filled in. */
  readonly #prepared: number[] = [];
  #frame!: SpriteFrame;

  constructor(gpu: Gpu) {
    this.#quads = new ViewQuads(gpu, SPRITES, SPRITE_LENGTH);
    this.#styles = new RecordTexture(gpu, 'Styled sprites');
    this.#imageSets = new ImageSets(gpu);
  }

  add(context: DrawContext, frame: SpriteFrame): void {
    const { gpu, view, blended, content } = context;
    const { quads } = frame;
    const { count, floats, words, points } = quads;
    const layers = content.layers | 0;
    const shown = quads.countIn(layers);
    if (!shown) return;
    this.#frame = frame;
    this.#quads.begin(context, shown);
    this.#quads.bindings.setTexture(2, this.#styles.upload(frame.styles));
    this.#imageSets.bind(frame.images, content.faults);

    for (let sprite = 0, at = 0; sprite < count; sprite++, at += SPRITE_LENGTH) {
      if (!quads.showsIn(sprite, layers)) continue;
      const index = this.#drawIndex(sprite);
      if (this.#prepared[index] !== gpu.frame) {
        const draw = (this.#draws[index] ??= blankDraw());
        this.#quads.prepare(draw, !!(index & 1));
        draw.bindings[1] = this.#imageSets.handles[index >> 1];
        this.#prepared[index] = gpu.frame;
      }
      const order = floats[at + RENDER_ORDER] + floats[at + ON_TOP] * ON_TOP_ORDER;
      const depth = view.depthOf(points, 3 * sprite);
      blended.add(this, sprite, order, depth, FIRST_CALL_RANK + words[at + RANK]);
      blended.glass?.addAnchored(blended, points, 3 * sprite, radiusOf(floats, at, view, depth));
    }
  }

  drawBlended(sprite: number): void {
    this.#quads.add(this.#draws[this.#drawIndex(sprite)], this.#frame.quads, sprite);
  }

  release(): void {
    for (const part of [this.#quads, this.#styles, this.#imageSets]) part.release();
  }

  #drawIndex(sprite: number): number {
    const { floats, words } = this.#frame.quads;
    const at = sprite * SPRITE_LENGTH;
    return 2 * Math.floor(Math.max(words[at + IMAGE] - 1, 0) / SET_SIZE) + (floats[at + ON_TOP] ? 1 : 0);
  }
}

/** How far a sprite at this depth can reach from its origin, in the world's units. */
function radiusOf(floats: Float32Array, at: number, view: ViewUniforms, depth: number): number {
  const across = Math.max(-floats[at + BOX], floats[at + BOX + 2]);
  const down = Math.max(-floats[at + BOX + 1], floats[at + BOX + 3]);
  const radius = Math.sqrt(across * across + down * down) * stretchOf(floats, at);
  if (!floats[at + IN_PIXELS]) return radius;
  return Math.abs((2 * radius * view.pixelRatio * (view.isParallel ? 1 : depth)) / (view.height * view.projection[5]));
}
