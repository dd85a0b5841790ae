import type { Rectangle } from '../../backend/resources';
import { checkChoice, type Owner } from '../../math/checks';
import { checkNumeric } from '../calls/arguments';
import { WHITE, writeColor } from '../calls/packed-color';
import type { QuadFrame } from '../quads/quad-frame';
import { openStyle, ROTATION, UV } from '../quads/rect-style';
import { PAGE_SIDE, type Patch, type TextAtlas } from './text-atlas';
import type { Line } from './text-canvas';
import type { TextLayout } from './text-layout';
import type { TextStyle } from './text-style';

const ALIGNS = ['left', 'center', 'right'] as const;
const VERTICAL_ALIGNS = ['top', 'middle', 'bottom', 'baseline'] as const;
const RGB = 0xffffff;

export type Alignment = Required<Pick<TextStyle, 'align' | 'verticalAlign'>>;

/** Turns the patches of a text into quads. Areas are in texels from the text's position. */
export interface PatchSink {
  shows(area: Rectangle): boolean;
  /** `tint` is packed, and the patch's style is the last of the frame. */
  add(area: Rectangle, image: number, tint: Uint32Array): void;
}

const inLine: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
const inText: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
const tint = new Uint32Array(1);

/** One text as it was called. It becomes quads only when drawn, since only then are the pixels and the fonts known. */
export class TextCall {
  layout!: TextLayout;
  /** Where it is drawn, in whatever form its caller needs. */
  readonly place = new Float64Array(16);
  rank = 0;
  /** Only a label has them. */
  layers = 0;
  rotation = 0;
  readonly #color = new Uint32Array(1);
  #align = 0;
  #verticalAlign: Alignment['verticalAlign'] = 'top';

  /** False if a number isn't finite. */
  setStyle(owner: Owner, style: TextStyle, defaults: Alignment): boolean {
    const { align = defaults.align, verticalAlign = defaults.verticalAlign } = style;
    this.#align = ALIGNS.indexOf(checkChoice(owner, 'align', align, ALIGNS));
    this.#verticalAlign = checkChoice(owner, 'verticalAlign', verticalAlign, VERTICAL_ALIGNS);
    this.rotation = checkNumeric(owner, 'rotation', style.rotation ?? 0) % (2 * Math.PI);
    return writeColor(owner, 'color', style.color ?? '#fff', this.#color, 0) && Number.isFinite(this.rotation);
  }

  /** Adds a quad to `frame` for each patch that shows, with `scale` texels for each pixel of the font. */
  emit(frame: QuadFrame, atlas: TextAtlas, scale: number, sink: PatchSink): void {
    const { lines, measure: { height, baseline }, settings } = this.layout;
    const align = this.#verticalAlign;
    const first = align === 'baseline' ? 0 : baseline - (VERTICAL_ALIGNS.indexOf(align) * height) / 2;
    // Hinting and antialiasing reach a little past the ink that was measured.
    const padding = 1 + Math.ceil(scale);
    for (let i = 0; i < lines.length; i++) {
      const line = lines[i];
      const { ink } = line;
      if (!(ink.width > 0 && ink.height > 0)) continue;
      const x = Math.round((-line.width * this.#align * scale) / 2);
      const y = Math.round((first + i * settings.size * settings.lineHeight) * scale);
      const right = Math.ceil((ink.x + ink.width) * scale) + padding;
      const bottom = Math.ceil((ink.y + ink.height) * scale) + padding;
      for (inLine.y = Math.floor(ink.y * scale) - padding; inLine.y < bottom; inLine.y += PAGE_SIDE) {
        for (inLine.x = Math.floor(ink.x * scale) - padding; inLine.x < right; inLine.x += PAGE_SIDE) {
          inText.x = x + inLine.x;
          inText.y = y + inLine.y;
          inText.width = inLine.width = Math.min(right - inLine.x, PAGE_SIDE);
          inText.height = inLine.height = Math.min(bottom - inLine.y, PAGE_SIDE);
          if (!sink.shows(inText)) continue;
          this.#emitPatch(frame, atlas.patch(line, scale, this.#inkOf(line), inLine), line, sink);
        }
      }
    }
  }

  /** Most lines are rasterised white and tinted, so that a change of colour costs nothing. */
  #inkOf({ colorful }: Line): number {
    return (colorful ? this.#color[0] : WHITE) & RGB;
  }

  #emitPatch({ styles, images }: QuadFrame, { page, region }: Patch, { colorful }: Line, sink: PatchSink): void {
    const at = openStyle(styles);
    const { floats } = styles;
    const side = page.texture.width;
    floats[at + UV] = region.x / side;
    floats[at + UV + 1] = region.y / side;
    floats[at + UV + 2] = (region.x + region.width) / side;
    floats[at + UV + 3] = (region.y + region.height) / side;
    floats[at + ROTATION] = this.rotation;
    styles.count++;
    tint[0] = colorful ? this.#color[0] | RGB : this.#color[0];
    sink.add(inText, images.numberOf(page) + 1, tint);
  }
}

/** One frame's texts. */
export class TextCalls {
  readonly calls: TextCall[] = [];
  count = 0;

  /** The next call to fill in. It joins the list once `count` is raised. */
  open(): TextCall {
    return (this.calls[this.count] ??= new TextCall());
  }

  clear(): void {
    if (this.calls.length > this.count) this.calls.length = this.count;
    this.count = 0;
  }
}
