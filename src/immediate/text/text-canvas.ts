import { DiptychError } from '../../backend/error';
import type { Pixels, Rectangle } from '../../backend/resources';
import { invalid } from '../../math/checks';
import { srgbToLinear } from '../../math/color';
import { linearToSrgb } from '../calls/packed-color';
import { emExtent, extentInPage, SAMPLE_SIZE, type FontExtent } from './font-extent';
import { cssFont, type FontStyle } from './text-style';

/** One line as the browser shapes it. Lengths are in the pixels of its font. */
export interface Line {
  readonly text: string;
  readonly font: string;
  readonly direction: 'ltr' | 'rtl';
  /** Equal for lines that look the same. */
  readonly key: string;
  readonly width: number;
  /** What its glyphs cover, from the left end of its baseline. */
  readonly ink: Readonly<Rectangle>;
  /** Whether it may hold glyphs with colours of their own, which a tint would spoil. */
  readonly colorful: boolean;
}

const EMOJI = /[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]/u;
/** More than any common emoji font reaches above and below the baseline, in ems. */
const EMOJI_ASCENT = 1.1;
const EMOJI_DESCENT = 0.35;
/** No call asks for this font, so a context that still has it has refused another. */
const NO_FONT = '1px cursive';
/** The Unicode controls that start a run of each direction, and the one that ends either. */
const EMBEDDINGS = { ltr: '\u202a', rtl: '\u202b' };
const END_EMBEDDING = '\u202c';

/** The 2D canvas that shapes and rasterises text. It may cache fonts, so it is replaced when those change. */
export class TextCanvas {
  readonly #context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  /** What a white texel of each alpha is stored as. */
  readonly #white = new Uint8Array(256).map((_, alpha) => premultiply(255, alpha));
  /** Firefox before 101 has no `direction` on a context. */
  readonly #hasDirection: boolean;
  /** By font, at `SAMPLE_SIZE`. */
  readonly #sampledExtents = new Map<string, FontExtent>();

  constructor() {
    if (typeof document === 'undefined' && typeof OffscreenCanvas === 'undefined') {
      throw new DiptychError('needs-browser', "Text is drawn with a browser's fonts, and there is no browser here.");
    }
    const canvas = typeof document === 'undefined' ? new OffscreenCanvas(1, 1) : document.createElement('canvas');
    this.#context = (canvas as OffscreenCanvas).getContext('2d', { willReadFrequently: true })!;
    this.#hasDirection = 'direction' in this.#context;
  }

  /** Measures with this font from now on, and gives its reach above and below the baseline. */
  useFont(style: FontStyle): FontExtent {
    const context = this.#context;
    const font = cssFont(style);
    context.font = NO_FONT;
    context.font = font;
    if (context.font === NO_FONT) {
      throw invalid('Text', 'the CSS font', font, 'a CSS weight, and only families in font, quoted if need be');
    }
    const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = context.measureText('x');
    return ascent === undefined ? this.#sampleExtent(style) : { ascent, descent };
  }

  widthOf(text: string): number {
    return this.#context.measureText(text).width;
  }

  shape(text: string, style: FontStyle, direction: Line['direction']): Line {
    const font = cssFont(style);
    const metrics = this.#context.measureText(this.#withDirection(text, direction));
    const colorful = EMOJI.test(text);
    const ink = inkBox(metrics, colorful ? style.size : 0);
    const key = `${font}\n${direction}\n${text}`;
    return { text, font, direction, key, width: metrics.width, ink, colorful };
  }

  /**
   * The texels of `area`, which is measured from the left end of the baseline, in the form of a premultiplied texture.
   * `color` is packed, and its alpha is ignored.
   */
  rasterise(line: Line, scale: number, color: number, { x, y, width, height }: Rectangle): Pixels<Uint8Array> {
    const context = this.#context;
    const { canvas } = context;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    context.clearRect(0, 0, width, height);
    context.setTransform(scale, 0, 0, scale, -x, -y);
    context.font = line.font;
    context.fillStyle = `rgb(${color & 255},${(color >> 8) & 255},${(color >> 16) & 255})`;
    context.fillText(this.#withDirection(line.text, line.direction), 0, 0);
    context.resetTransform();

    const data = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
    for (let at = 0; at < data.length; at += 4) {
      const alpha = data[at + 3];
      if (!alpha || alpha === 255) continue;
      for (let i = at; i < at + 3; i++) data[i] = data[i] === 255 ? this.#white[alpha] : premultiply(data[i], alpha);
    }
    return { width, height, data };
  }

  /** Prepares the context for a line of this direction, and returns the string to hand to it. */
  #withDirection(text: string, direction: Line['direction']): string {
    this.#context.textAlign = 'left';
    if (!this.#hasDirection) return EMBEDDINGS[direction] + text + END_EMBEDDING;
    this.#context.direction = direction;
    return text;
  }

  /** Rounded to whole pixels, as the browsers that report it round it. */
  #sampleExtent(style: FontStyle): FontExtent {
    const font = cssFont({ ...style, size: SAMPLE_SIZE });
    let extent = this.#sampledExtents.get(font);
    if (!extent) {
      extent = typeof document === 'undefined' ? emExtent(this.#context, font) : extentInPage(font);
      this.#sampledExtents.set(font, extent);
    }
    const scale = style.size / SAMPLE_SIZE;
    return { ascent: Math.round(extent.ascent * scale), descent: Math.round(extent.descent * scale) };
  }
}

/** What a line's glyphs cover. `emojiSize` is the font's size if the line has emoji, and otherwise 0. */
function inkBox(metrics: TextMetrics, emojiSize: number): Rectangle {
  const { width } = metrics;
  let left = -metrics.actualBoundingBoxLeft;
  let right = metrics.actualBoundingBoxRight;
  let top = -metrics.actualBoundingBoxAscent;
  let bottom = metrics.actualBoundingBoxDescent;
  // Firefox 91 leaves coloured glyphs out of its box.
  if (emojiSize) {
    left = Math.min(left, 0);
    right = Math.max(right, width);
    top = Math.min(top, -EMOJI_ASCENT * emojiSize);
    bottom = Math.max(bottom, EMOJI_DESCENT * emojiSize);
  }
  // Where directions mix, Firefox's box is only as wide as the widest run. The margin leaves room for an italic's lean.
  const margin = (bottom - top) / 4;
  if (right < width - margin) right = width + margin;
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function premultiply(byte: number, alpha: number): number {
  return Math.round(255 * linearToSrgb((srgbToLinear(byte / 255) * alpha) / 255));
}
