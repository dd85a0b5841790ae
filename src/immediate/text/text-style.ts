import type { Color } from '../../math/color';
import type { OptionKinds } from '../../math/options';

/** What decides the shape and size of a text. */
export interface TextMetricsOptions {
  /** The font's size. Default 16 CSS pixels. */
  size?: number;
  /** A CSS `font-family`, such as `'Inter, sans-serif'`. Default `'sans-serif'`. */
  font?: string;
  /** Default `'normal'`. */
  weight?: number | 'normal' | 'bold';
  italic?: boolean;
  /** Longer lines wrap: between words where they can. By default only a newline ends a line. */
  maxWidth?: number;
  /** From one baseline to the next, as a multiple of `size`. Default 1.2. */
  lineHeight?: number;
  /** By default each paragraph takes the direction of its first letter. */
  direction?: 'ltr' | 'rtl';
}

export interface TextStyle extends TextMetricsOptions {
  /** Default white. Emoji keep their own colours. */
  color?: Color;
  /** Which part of each line lies at the position. */
  align?: 'left' | 'center' | 'right';
  /** Which part of the whole text lies at the position. `'baseline'` is the first line's. */
  verticalAlign?: 'top' | 'middle' | 'baseline' | 'bottom';
  /** In radians, clockwise about the position. */
  rotation?: number;
}

/** @internal */
export const TEXT_STYLE: OptionKinds<TextStyle> = {
  size: 'number',
  font: 'string',
  weight: 'any',
  italic: 'boolean',
  maxWidth: 'number',
  lineHeight: 'number',
  direction: 'string',
  color: 'any',
  align: 'string',
  verticalAlign: 'string',
  rotation: 'number',
};

/** The box that a text's lines fill. */
export interface TextMeasure {
  readonly width: number;
  readonly height: number;
  /** From the top to the first line's baseline. */
  readonly baseline: number;
  readonly lines: readonly string[];
}

export type FontStyle = Required<Pick<TextMetricsOptions, 'size' | 'font' | 'weight' | 'italic'>>;

/** @internal The style as CSS's `font` shorthand. */
export function cssFont({ size, font, weight, italic }: FontStyle): string {
  return `${italic ? 'italic ' : ''}${weight} ${size}px ${font}`;
}
