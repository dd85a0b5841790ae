import { last } from '../../base/arrays';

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
    const pieces = this.#unbreakables(paragraph).flatMap((word) => (fits(word.trimEnd()) ? word : this.#split(word)));
    const lines: string[] = [];
    for (let start = 0; start < pieces.length; ) {
      const lineOf = (count: number): string => pieces.slice(start, start + count).join('').trimEnd();
      const count = mostThatPass(pieces.length - start, (each) => fits(lineOf(each)));
      lines.push(lineOf(count));
      start += count;
    }
    return lines;
  }

  /** The clusters of a word that no line can hold. The last keeps the spaces that follow. */
  #split(word: string): string[] {
    const letters = word.trimEnd();
    const clusters = Array.from(this.#clusters.segment(letters), ({ segment }) => segment);
    return [...clusters.slice(0, -1), (last(clusters) ?? '') + word.slice(letters.length)];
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

/** From 1 to `limit`. It doubles and then halves, since measuring a long line anew for each word would take seconds. */
function mostThatPass(limit: number, passes: (count: number) => boolean): number {
  let count = 1;
  while (2 * count <= limit && passes(2 * count)) count *= 2;
  for (let step = count / 2; step >= 1; step /= 2) if (count + step <= limit && passes(count + step)) count += step;
  return count;
}
