import { splitGraphemes } from 'unicode-segmenter/grapheme';
import { last } from '../../base/arrays';

/** Punctuation, small kana and repeat marks, none of which may start a line. */
const CLOSING = /^[\p{Pe}\p{Pf}\p{Pd}.,:;!?%…。、，．：；！？・ー々ゝゞヽヾぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ]/u;
/** Punctuation that may not end a line. */
const OPENING = /[\p{Ps}\p{Pi}]$/u;
/** Spaces, except those that forbid a break; hyphens and dashes; the zero-width space. */
const BREAKS_AFTER = /([^\S\u00a0\u2007\u202f\ufeff]|[-\u2010\u2013\u2014\u200b])$/;
/** Chinese, Japanese and emoji, where a line may break on either side of each cluster. */
const IDEOGRAPHIC = /^[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{Extended_Pictographic}\p{Regional_Indicator}]/u;
/** Scripts that put no spaces between words, so that only a dictionary can find them. */
const NEEDS_DICTIONARY = /[\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
const STARTS_RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u;

export function directionOf(paragraph: string): 'ltr' | 'rtl' {
  return STARTS_RIGHT_TO_LEFT.test(paragraph) ? 'rtl' : 'ltr';
}

/** Breaks a paragraph into lines that fit: between words where it can, and never inside a grapheme cluster. */
export function wrap(paragraph: string, fits: (line: string) => boolean): string[] {
  const pieces = wordsOf(paragraph).flatMap((word) => (fits(word.trimEnd()) ? word : clustersOf(word)));
  const lines: string[] = [];
  for (let start = 0; start < pieces.length; ) {
    const lineOf = (count: number): string => pieces.slice(start, start + count).join('').trimEnd();
    const count = largestPassing(pieces.length - start, (each) => fits(lineOf(each)));
    lines.push(lineOf(count));
    start += count;
  }
  return lines;
}

/** Each word, with its punctuation and the spaces that follow it. */
function wordsOf(paragraph: string): string[] {
  const wordStarts = dictionaryWordStarts(paragraph);
  const words: string[] = [];
  let previous = '';
  let index = 0;
  for (const cluster of splitGraphemes(paragraph)) {
    if (!previous || mayBreak(previous, cluster, wordStarts.has(index))) words.push(cluster);
    else words[words.length - 1] += cluster;
    previous = cluster;
    index += cluster.length;
  }
  return words;
}

/** The clusters of a word that no line can hold. The last keeps the spaces that follow. */
function clustersOf(word: string): string[] {
  const letters = word.trimEnd();
  const clusters = [...splitGraphemes(letters)];
  return [...clusters.slice(0, -1), (last(clusters) ?? '') + word.slice(letters.length)];
}

/**
 * The indices at which the browser's dictionary starts a word. Firefox has none before version 125, so a phrase in Thai
 * counts as one long word there.
 */
function dictionaryWordStarts(paragraph: string): Set<number> {
  if (!NEEDS_DICTIONARY.test(paragraph) || !('Segmenter' in Intl)) return new Set();
  const words = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(paragraph);
  return new Set(Array.from(words, ({ index }) => index));
}

function mayBreak(before: string, after: string, startsWord: boolean): boolean {
  if (!after.trim()) return false;
  if (BREAKS_AFTER.test(before)) return true;
  if (!before.trim() || CLOSING.test(after) || OPENING.test(before)) return false;
  return IDEOGRAPHIC.test(before) || IDEOGRAPHIC.test(after) || (startsWord && NEEDS_DICTIONARY.test(before + after));
}

/**
 * The largest count from 1 to `limit` that passes, or 1 if none does. It is a binary search, since measuring a long
 * line again for each word would take seconds.
 */
function largestPassing(limit: number, passes: (count: number) => boolean): number {
  let count = 1;
  while (2 * count <= limit && passes(2 * count)) count *= 2;
  for (let step = count / 2; step >= 1; step /= 2) {
    if (count + step <= limit && passes(count + step)) count += step;
  }
  return count;
}
