import { directionOf, wrap } from './line-breaks';
import type { Line, TextCanvas } from './text-canvas';
import type { TextMeasure, TextMetricsOptions } from './text-style';

/** All that decides a layout, with no default left to apply. `maxWidth` is infinite where nothing wraps. */
export type LayoutSettings = Required<Omit<TextMetricsOptions, 'direction'>> & Pick<TextMetricsOptions, 'direction'>;

/** One text with one set of settings, broken into lines. */
export class TextLayout {
  readonly text: string;
  readonly settings: LayoutSettings;
  lines: Line[] = [];
  measure!: TextMeasure;
  /** The canvas that laid it out, and the last frame that drew it. */
  canvas: TextCanvas | undefined;
  lastFrame = -Infinity;

  constructor(text: string, settings: LayoutSettings) {
    this.text = text;
    this.settings = { ...settings };
  }

  has({ size, font, weight, italic, maxWidth, lineHeight, direction }: LayoutSettings): boolean {
    const own = this.settings;
    const sameFont = size === own.size && font === own.font && weight === own.weight && italic === own.italic;
    return sameFont && maxWidth === own.maxWidth && lineHeight === own.lineHeight && direction === own.direction;
  }

  layOut(canvas: TextCanvas): void {
    const { size, maxWidth, lineHeight, direction } = this.settings;
    const { ascent, descent } = canvas.useFont(this.settings);
    // The slack lets a text fit in its own measured width, whatever rounding that has been through.
    const fits = (line: string): boolean => canvas.widthOf(line) <= maxWidth + 0.001;
    this.lines = this.text.replaceAll('\t', '    ').split(/\r\n|[\n\r\u2028\u2029]/).flatMap((paragraph) => {
      const lines = maxWidth === Infinity || fits(paragraph) ? [paragraph] : wrap(paragraph, fits);
      const paragraphDirection = direction ?? directionOf(paragraph);
      return lines.map((line) => canvas.shape(line, this.settings, paragraphDirection));
    });
    this.measure = Object.freeze({
      width: this.lines.reduce((widest, { width }) => Math.max(widest, width), 0),
      height: this.lines.length * size * lineHeight,
      baseline: (size * lineHeight + ascent - descent) / 2,
      lines: Object.freeze(this.lines.map(({ text }) => text)),
    });
    this.canvas = canvas;
  }
}
