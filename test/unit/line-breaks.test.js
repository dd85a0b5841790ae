import { wrap } from '../../src/immediate/text/line-breaks';

const { Segmenter } = Intl;
const wrapAt = (length, text) => wrap(text, (line) => line.length <= length);

describe.each(['with', 'without'])('%s Intl.Segmenter', (which) => {
  beforeAll(() => which === 'without' && delete Intl.Segmenter);
  afterAll(() => Object.assign(Intl, { Segmenter }));

  test.each([
    ['between words', 'one two, three', 8, ['one two,', 'three']],
    ['after a hyphen', 'far-fetched', 8, ['far-', 'fetched']],
    ['not at a no-break space', 'is 10\u00a0kg', 6, ['is', '10\u00a0kg']],
    ['not at an apostrophe or a decimal point', "a it's 3.14", 5, ['a', "it's", '3.14']],
    ['inside a word that no line holds', 'abcdefgh ij', 3, ['abc', 'def', 'gh', 'ij']],
    ['between ideographs, but not before a full stop', '山。川。', 3, ['山。', '川。']],
    ['not after an opening bracket', '山川「海」', 3, ['山川', '「海」']],
    ['not before a small kana', 'あきょう', 2, ['あ', 'きょ', 'う']],
    ['between Korean words', '가 나다라', 4, ['가', '나다라']],
  ])('a line breaks %s', (_, text, length, lines) => {
    expect(wrapAt(length, text)).toEqual(lines);
  });

  // Each is one extended grapheme cluster by Unicode's UAX #29.
  test.each([
    ['joined emoji', '👩‍👩‍👧'],
    ['a skin tone', '👍🏽'],
    ['a keycap', '1\ufe0f\u20e3'],
    ['a flag', '🇯🇵'],
    ['a flag of tags', '🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}'],
    ['combining marks', 'e\u0301\u0323'],
    ['Hangul jamo', '\u1112\u1161\u11ab'],
    ['a Devanagari conjunct', 'क्षि'],
    ['a Thai syllable', 'น้ำ'],
    ['an ideograph outside the basic plane', '𠮷'],
  ])('a line never breaks inside %s', (_, cluster) => {
    expect(wrapAt(1, cluster.repeat(3))).toEqual([cluster, cluster, cluster]);
  });
});

test("a line of Thai breaks between the words of the browser's dictionary", () => {
  expect(wrapAt(6, 'ภาษาไทย')).toEqual(['ภาษา', 'ไทย']);
});
