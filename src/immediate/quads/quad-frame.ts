import { checkType, type Owner } from '../../math/checks';
import { Texture } from '../../textures/texture';
import { ImageTable } from './images';
import { Records } from './records';
import { openStyle, STYLE_LENGTH } from './rect-style';

/** One frame's rectangles. Each has a record in `quads`, which may point at a style and an image. */
export class QuadFrame<Quads extends Records = Records> {
  readonly quads: Quads;
  /** The first record is the default style, which every unstyled quad shares. */
  readonly styles = new Records(STYLE_LENGTH);
  readonly images = new ImageTable();
  #calledQuads = 0;
  #calledStyles = 0;
  #calledImages = 0;

  constructor(quads: Quads) {
    this.quads = quads;
    openStyle(this.styles);
    this.styles.count++;
  }

  /** Where text that is called now falls in the order of calls. A quad called now takes the rank after it. */
  get nextRank(): number {
    return 2 * this.quads.count;
  }

  /** What a record holds for its texture: 0 for none, or else one more than the image's number. */
  imageWord(owner: Owner, texture: Texture | undefined): number {
    if (texture == null) return 0;
    if (!(texture instanceof Texture)) checkType(owner, 'texture', texture, Texture, 'a Texture');
    return this.images.numberOf(texture) + 1;
  }

  /** Ends the calls. Text is added after this each time the frame is drawn, since it depends on the pixel ratio. */
  seal(): void {
    this.#calledQuads = this.quads.count;
    this.#calledStyles = this.styles.count;
    this.#calledImages = this.images.count;
  }

  /** Drops all that was added since `seal`. */
  rewind(): void {
    this.quads.count = this.#calledQuads;
    this.styles.count = this.#calledStyles;
    this.images.truncate(this.#calledImages);
  }

  clear(): void {
    this.quads.count = 0;
    this.styles.count = 1;
    this.images.truncate(0);
  }
}
