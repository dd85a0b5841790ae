/** Punctuation that stays with what comes before it, and with what comes after. */
const CLOSING = /^[\p{Pe}\p{Pf}\p{Pd}.,:;!?%…。、，．：；！？ー々]/u;
const OPENING = /[\p{Ps}\p{Pi}]$/u;
/** Spaces, but for those that forbid a break; hyphens and dashes; the zero-width space. */
const BREAKS_AFTER = /([^\S\u00a0\u2007\u202f\ufeff]|[-\u2010\u2013\u2014\u200b])$/;
/** Scripts that are written without spaces, and emoji. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\p{ExtPict}]/u;
const STARTS_RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u;

export function directionOf(paragraph: string): 'ltr' | 'rtl' {
  return STARTS_RIGHT_TO_LEFT.test(paragraph) ? 'rtl' : 'ltr';
}

/** Cuts paragraphs into lines. The browser finds the words and the clusters, so none is ever cut through. */
export class LineBreaker {
  readonly #words = new Intl.Segmenter(undefined, { granularity: 'word' });
  readonly #clusters = new Intl.Segmenter(undefined, { granularity: 'grapheme' });

  wrap(paragraph: string, fits: (line: string) => boolean): string[] {
    const lines: string[] = [];
    let line = '';
    const append = (piece: string): void => {
      if (line && !fits((line + piece).trimEnd())) {
        lines.push(line.trimEnd());
        line = '';
      }
      line += piece;
    };
    for (const word of this.#unbreakables(paragraph)) {
      if (fits(word.trimEnd())) append(word);
      else for (const { segment } of this.#clusters.segment(word)) if (segment.trim()) append(segment); else line += segment;
    }
    return [...lines, line.trimEnd()];
  }

  /** Each word, with its punctuation and the spaces that follow it. */
  #unbreakables(paragraph: string): string[] {
    const pieces: string[] = [];
    let previous = '';
    for (const { segment } of this.#words.segment(paragraph)) {
      if (!previous || mayBreak(previous, segment)) pieces.push(segment);
      else pieces[pieces.length - 1] += segment;
      previous = segment;
    }
    return pieces;
  }
}

function mayBreak(before: string, after: string): boolean {
  if (!after.trim()) return false;
  if (BREAKS_AFTER.test(before)) return true;
  return UNSPACED.test(before + after) && !!before.trim() && !CLOSING.test(after) && !OPENING.test(before);
}
