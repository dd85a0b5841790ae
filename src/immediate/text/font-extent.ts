/** How far a font reaches above and below its baseline, for Firefox before 116, whose `measureText` doesn't say. */

export interface FontExtent {
  readonly ascent: number;
  readonly descent: number;
}

/** The font size to measure at, in pixels. It is large so that layout's rounding to whole pixels doesn't matter. */
export const SAMPLE_SIZE = 1000;

/** Lays the font out in the page, where an inline box reaches from the font's ascent to its descent. */
export function extentInPage(font: string): FontExtent {
  const [block, inline, baselineMark] = ['div', 'span', 'span'].map((tag) => document.createElement(tag));
  block.style.cssText = 'all:initial;position:fixed;width:0;height:0;overflow:hidden;white-space:pre';
  inline.style.cssText = 'all:unset';
  inline.style.font = font;
  baselineMark.style.cssText = 'all:initial;display:inline-block';
  inline.append(baselineMark);
  block.append(inline);
  document.documentElement.append(block);
  const { top, bottom } = inline.getBoundingClientRect();
  const baseline = baselineMark.getBoundingClientRect().bottom;
  block.remove();
  return { ascent: baseline - top, descent: bottom - baseline };
}

/** A worker has no layout. The nearest measure there is the em square, which the baseline divides in the same ratio. */
export function emExtent(context: CanvasText & CanvasTextDrawingStyles & CanvasState, font: string): FontExtent {
  const inkTop = (baseline: CanvasTextBaseline): number => {
    context.textBaseline = baseline;
    return context.measureText('x').actualBoundingBoxAscent;
  };
  context.save();
  context.font = font;
  const extent = { ascent: inkTop('alphabetic') - inkTop('top'), descent: inkTop('bottom') - inkTop('alphabetic') };
  context.restore();
  return extent;
}
