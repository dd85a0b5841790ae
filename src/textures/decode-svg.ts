/**
 * Draws an SVG file or element. Browsers disagree about an image that doesn't state its size in pixels, so the root tag
 * is first given one. It is edited as text, since a page that enforces trusted types may not use `DOMParser`.
 */
import { copyToCanvas } from './canvas';
import type { TextureContent } from './content';
import { VECTOR_SIDE } from './read-element';
import { svgToText } from './svg-to-text';

/** A canvas of this many pixels, and with sides of this length, works in every browser. */
const MAX_PIXELS = 4096 ** 2;
const MAX_SIDE = 16384;

const PIXELS_PER_UNIT: Record<string, number | undefined> = {
  '': 1, px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, q: 96 / 101.6, pt: 96 / 72, pc: 16, em: 16, rem: 16, ex: 8, ch: 8,
};

/** Comments, instructions and declarations are matched too, so that a tag that is quoted in one is passed over. */
const MARKUP = /<!--[^]*?-->|<\?[^]*?\?>|<!(?:"[^"]*"|'[^']*'|[^"'>[])*|(<[^\s!?/>]+)((?:"[^"]*"|'[^']*'|[^"'>/])*)/g;
const ATTRIBUTE = /([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g;

/** Rejects if the browser can't draw the image. */
export async function decodeSvg(source: Uint8Array | SVGSVGElement): Promise<TextureContent> {
  const { text, width, height } = withPixelSize('subarray' in source ? toText(source) : svgToText(source));
  const type = 'image/svg+xml';
  // A blob URL makes some browsers treat a `foreignObject` as another origin's, so it serves only where a content
  // security policy bars data URLs.
  const element = await load(`data:${type};charset=utf-8,${encodeURIComponent(text)}`).catch(() => {
    const url = URL.createObjectURL(new Blob([text], { type }));
    return load(url).finally(() => URL.revokeObjectURL(url));
  });
  return { width, height, image: copyToCanvas(element, { x: 0, y: 0, width, height }) };
}

async function load(src: string): Promise<HTMLImageElement> {
  const element = Object.assign(new Image(), { src });
  await element.decode();
  return element;
}

/** It drops the XML declaration, whose encoding no longer holds. */
function toText(file: Uint8Array): string {
  const declared = /^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(String.fromCharCode(...file.subarray(0, 200)))?.[1];
  let encoding = !declared || /^utf/i.test(declared) ? 'utf-8' : declared;
  if (file[0] === 0xff || !file[1]) encoding = 'utf-16le';
  if (file[0] === 0xfe || !file[0]) encoding = 'utf-16be';
  return new TextDecoder(encoding).decode(file).replace(/^\s*<\?xml\s[^>]*>/, '');
}

function withPixelSize(text: string): { text: string; width: number; height: number } {
  let root: RegExpMatchArray | undefined;
  for (root of text.matchAll(MARKUP)) if (root[1]) break;
  if (!root?.[1]?.endsWith('svg')) throw new Error('The root element is not <svg>.');
  const [whole, opening, list] = root;
  const quoted = new Map(Array.from(list.matchAll(ATTRIBUTE), ([, name, value]) => [name, value]));
  const read = (name: string): string => quoted.get(name)?.slice(1, -1).trim() ?? '';
  const write = (name: string, value: unknown): unknown => quoted.set(name, `"${value}"`);

  const [, , boxWidth, boxHeight] = read('viewBox').split(/[\s,]+/).map(Number);
  const aspect = boxWidth > 0 && boxHeight > 0 ? boxWidth / boxHeight : undefined;
  const own = ownSize(toPixels(read('width')), toPixels(read('height')), aspect);
  const scale = Math.min(Math.sqrt(MAX_PIXELS / (own[0] * own[1])), MAX_SIDE / Math.max(...own), 1);
  const [width, height] = own.map((side) => (scale < 1 ? Math.floor(scale * side) : Math.round(side)) || 1);

  write('width', width);
  write('height', height);
  if (!aspect) write('viewBox', `0 0 ${own[0]} ${own[1]}`);
  // Rounding the sides must not leave a clear sliver along two edges.
  if (!aspect || Math.abs(own[0] / aspect - own[1]) < 0.5) write('preserveAspectRatio', 'none');
  // Markup that was written for an HTML page has no namespace.
  if (opening === '<svg' && !quoted.has('xmlns')) write('xmlns', 'http://www.w3.org/2000/svg');
  const tag = [opening, ...Array.from(quoted, (pair) => pair.join('='))].join(' ');
  return { text: text.slice(0, root.index) + tag + text.slice(root.index! + whole.length), width, height };
}

/** With no `viewBox`, a side that isn't stated has the length that CSS gives it. */
function ownSize(width: number | undefined, height: number | undefined, aspect: number | undefined): number[] {
  if (!aspect) return [width ?? 300, height ?? 150];
  width ??= height ? height * aspect : VECTOR_SIDE * Math.min(aspect, 1);
  return [width, height ?? width / aspect];
}

/** A percentage states no size. */
function toPixels(length: string): number | undefined {
  const pixels = parseFloat(length) * (PIXELS_PER_UNIT[/[a-z%]*$/.exec(length.toLowerCase())![0]] ?? NaN);
  return pixels > 0 && pixels < Infinity ? pixels : undefined;
}
